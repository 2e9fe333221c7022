// Adds the listeners that the options require. It needs no engine, so a slideshow responds to input in fallback too.
import { addListeners } from "../base/dom.ts";
import { createValueError } from "../base/errors.ts";
import type { EventEmitter } from "../base/event-emitter.ts";
import { setInlineStyle } from "../base/forced-style.ts";
import { CancellableTask } from "../base/tasks.ts";
import { chooseTouchAction, type TouchAction } from "./arbitration.ts";
import type { InputContext } from "./context.ts";
import { isPressOnImage } from "./hit-testing.ts";
import { addHoverListeners } from "./hover.ts";
import type { PointerForwarder } from "./pointer-forwarder.ts";
import { PressTracker } from "./presses.ts";
import { addShortcutListeners } from "./shortcuts.ts";

/** Returns null if `selector` is invalid or matches nothing. */
function findPointerTarget(element: Element, selector: string): HTMLElement | null {
  try {
    const root = element.getRootNode() as ParentNode;
    return element.closest(selector) ?? root.querySelector(selector) ?? document.querySelector(selector);
  } catch {
    return null;
  }
}

export class Input {
  /** The `touch-action` for the element's own style sheet, while the element is the pointer target. */
  hostTouchAction?: TouchAction;
  #pressTracker?: PressTracker;
  readonly #listeners = new CancellableTask();
  readonly #context: InputContext;
  readonly #pointers: PointerForwarder;
  readonly #events: EventEmitter;

  constructor(context: InputContext, pointers: PointerForwarder, events: EventEmitter) {
    this.#context = context;
    this.#pointers = pointers;
    this.#events = events;
  }

  get isPressed(): boolean {
    return !!this.#pressTracker?.pressCount;
  }

  update(): void {
    const { host, conditions } = this.#context;
    const { pointerTarget, trigger, paused, pointer, touch } = conditions.options;
    const match = pointerTarget ? findPointerTarget(host.element, pointerTarget) : host.element;
    if (!match)
      this.#events.reportOnce(
        createValueError("pointer-target", pointerTarget, "a CSS selector that matches an element"),
      );
    const target = match ?? host.element;
    const touchAction = chooseTouchAction({
      hasEffects: conditions.hasEffects,
      hasDragEffect: conditions.hasTrait("drag"),
      canSwipe: conditions.canSwipe,
      capturesTouch: touch === "capture",
    });
    if (paused || pointer === "none") this.removeListeners();
    else
      this.#listeners.restartIfChanged(
        [target, trigger, touchAction, conditions.hasTrait("camera")],
        (signal) => this.#addListeners(target, touchAction, signal),
      );
  }

  removeListeners(): void {
    this.hostTouchAction = undefined;
    this.#listeners.cancel();
  }

  cancelPresses(): void {
    this.#pressTracker?.cancelAll();
  }

  #addListeners(target: HTMLElement, touchAction: TouchAction, signal: AbortSignal): void {
    const { host, conditions, slideshow } = this.#context;
    const { trigger } = conditions.options;
    this.#pressTracker = new PressTracker(this.#context, this.#pointers, target, touchAction, signal);
    this.hostTouchAction = target === host.element ? touchAction : undefined;
    addShortcutListeners(this.#context, target, signal);
    if (trigger === "hover") addHoverListeners(slideshow, target, signal);
    if (trigger === "click") {
      const handleClick = (event: MouseEvent): void => {
        if (isPressOnImage(event, target, slideshow.displayed?.box)) slideshow.goToAdjacent(1);
      };
      addListeners(target, "click", handleClick, signal);
    }
    if (touchAction === "auto") {
      const handleTouch = (event: TouchEvent): void => this.#pointers.forwardTouch(event);
      addListeners(target, "touchmove touchend touchcancel", handleTouch, signal, { passive: true });
    } else if (target !== host.element || !host.container) {
      // `touch-action` is not animatable.
      setInlineStyle(target, "touch-action", touchAction, signal);
    }
  }
}
