// Tracks each press on the image, so that a gesture has one owner: the element or the page.
import { addListeners } from "../base/dom.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import { classifyPress, getSwipeDirection, type TouchAction } from "./arbitration.ts";
import type { InputContext } from "./context.ts";
import { isInDraggable, isPressOnImage } from "./hit-testing.ts";
import type { PointerForwarder } from "./pointer-forwarder.ts";

interface Press {
  x: number;
  y: number;
  kind: ReturnType<typeof classifyPress>;
}

const clickSuppression = new CancellableTask();
const stopPropagation = (event: Event): void => event.stopPropagation();

/** The browser fires a click after a drag, which would activate a link or a lightbox around the image. */
function suppressNextClick(): void {
  const suppress = (event: MouseEvent): void => {
    clickSuppression.cancel();
    if (event.type !== "click" || !event.detail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addListeners(window, "click pointerdown", suppress, clickSuppression.start(), { capture: true });
}

export class PressTracker {
  readonly #presses = new Map<number, Press>();
  /** The listeners that exist only during a press. */
  readonly #pressListeners = new CancellableTask();
  /** Whether the last press that ended was a drag that the element consumed. */
  #hasConsumedDrag = false;
  readonly #context: InputContext;
  readonly #pointers: PointerForwarder;
  readonly #target: HTMLElement;
  readonly #touchAction: TouchAction;

  constructor(
    context: InputContext,
    pointers: PointerForwarder,
    target: HTMLElement,
    touchAction: TouchAction,
    signal: AbortSignal,
  ) {
    this.#context = context;
    this.#pointers = pointers;
    this.#target = target;
    this.#touchAction = touchAction;
    const presses = this.#presses;
    const addListener = (types: string, listener: (event: PointerEvent) => void, capture: boolean): void =>
      addListeners(target, types, listener, signal, { capture, passive: true });
    addListener(
      "pointermove",
      (event) => (presses.size ? this.#handleDrag(event) : pointers.forwardMove(event)),
      true,
    );
    addListener("pointerdown", (event) => this.#handleDown(event), true);
    addListener("pointerup", (event) => this.#handleUp(event), true);
    addListener("pointercancel", (event) => this.#endPress("cancel", event), true);
    addListener("pointerenter", (event) => pointers.forwardEvent("move", event), false);
    addListener("pointerleave", (event) => pointers.forwardEvent("leave", event), false);
    if (touchAction !== "auto")
      addListener("pointerup touchend", (event) => this.#replaceWithCancel(event), false);
    onAbort(signal, () => this.cancelAll());
  }

  get pressCount(): number {
    return this.#presses.size;
  }

  cancelAll(): void {
    for (const pointerId of this.#presses.keys())
      this.#endPress("cancel", new PointerEvent("", { pointerId }));
  }

  #handleDown(event: PointerEvent): void {
    const { conditions, slideshow } = this.#context;
    const consumesDrags = this.#touchAction !== "auto";
    const isOwned =
      (consumesDrags || conditions.hasEffects) &&
      isPressOnImage(event, this.#target, slideshow.displayed?.box);
    this.#hasConsumedDrag = false;
    this.#pointers.forwardEvent(isOwned ? "down" : "move", event);
    if (!isOwned) return;
    this.#presses.set(event.pointerId, { x: event.clientX, y: event.clientY, kind: "click" });
    // The pressed node captures the pointer, so that it still receives a click. A synthetic pointer cannot be captured.
    if (event.isTrusted) (event.composedPath()[0] as Element).setPointerCapture(event.pointerId);

    const signal = this.#pressListeners.start();
    // A drag selects no text. It stirs the image instead of starting a drag-and-drop, unless the page asks for one.
    const isDraggable = !consumesDrags && isInDraggable(event);
    addListeners(
      document,
      isDraggable ? "selectstart" : "selectstart dragstart",
      (startEvent) => startEvent.preventDefault(),
      signal,
    );
    // An enclosing slider does not receive a mouse press that the element consumes. A touch may still become a scroll,
    // so the slider receives its press, but no movement until then.
    const hiddenTypes = event.pointerType === "touch" ? "pointermove touchmove" : "pointerdown mousedown";
    if (consumesDrags) addListeners(this.#target, hiddenTypes, stopPropagation, signal, { passive: true });
  }

  #handleDrag(event: PointerEvent): void {
    const press = this.#updatePress(event);
    // If no button is down, the page has missed the release.
    const wasReleased = press && event.isTrusted && !event.buttons;
    if (wasReleased || press?.kind === "scroll") this.#endPress("cancel", event);
    else this.#pointers.forwardMove(event);
  }

  /** Returns the press of `event`. Its kind is final once it has moved too far to be a click. */
  #updatePress({ pointerId, clientX, clientY, pointerType }: PointerEvent): Press | undefined {
    const press = this.#presses.get(pointerId);
    if (press?.kind === "click")
      press.kind = classifyPress(clientX - press.x, clientY - press.y, pointerType, this.#touchAction);
    return press;
  }

  #handleUp(event: PointerEvent): void {
    const { conditions, slideshow, effects } = this.#context;
    const press = this.#updatePress(event);
    // The transition of a swipe starts from its drag, so the engine receives the release first.
    this.#endPress("up", event);
    if (!press || press.kind === "click") return;
    this.#hasConsumedDrag = true;
    suppressNextClick();
    const direction = getSwipeDirection(event.clientX - press.x, event.clientY - press.y);
    const isHandledByEffect = conditions.hasTrait("handlesSwipe") && effects.acceptsGestures;
    if (direction && !this.pressCount && conditions.canSwipe && !isHandledByEffect)
      slideshow.goToAdjacent(direction);
  }

  #endPress(phase: "up" | "cancel", event: PointerEvent): void {
    this.#presses.delete(event.pointerId);
    if (!this.pressCount) this.#pressListeners.cancel();
    this.#pointers.forwardEvent(phase, event);
  }

  /** The page has received the start of a touch. If the element consumed its drag, the page receives a cancellation. */
  #replaceWithCancel(event: Event): void {
    const isTouchEvent = event.type === "touchend";
    if (!this.#hasConsumedDrag || !(isTouchEvent || (event as PointerEvent).pointerType === "touch")) return;
    event.stopPropagation();
    const EventClass = event.constructor as typeof Event;
    this.#target.parentNode?.dispatchEvent(
      new EventClass(isTouchEvent ? "touchcancel" : "pointercancel", event),
    );
  }
}
