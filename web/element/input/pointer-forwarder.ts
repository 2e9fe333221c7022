// Sends pointer events to the engine, in the coordinates of the image's box.
import type { HandlePointer, PointerPhase } from "../../protocol/commands.ts";
import { isInIframe } from "../base/dom.ts";
import type { Channel } from "../engine-client/channel.ts";
import { Readiness } from "../lifecycle/upload-machine.ts";
import type { ClientQuad } from "../overlay/client-quad.ts";
import type { Conditions } from "../view/conditions.ts";
import type { ViewController } from "../view/view-controller.ts";

/** No event reports that the page has moved the image, so its position is measured at this interval. */
const POSITION_LIFETIME_MS = 250;
/** After a longer gap between two events, the coalesced samples between them are sent too. */
const MAX_SAMPLE_GAP_MS = 25;
/** A larger movement of the image ends the trail, so that scrolling under a stationary mouse is not a stroke. */
const MAX_POSITION_SHIFT = 4;
/** The first pointer ID for touches that the browser has taken over for scrolling. */
const SCROLLING_TOUCH_BASE_ID = 1 << 20;

type Sample = Pick<PointerEvent, "clientX" | "clientY" | "timeStamp">;

const createCommand = (
  pointerId: number,
  phase: PointerPhase,
  samples: number[],
  sendTimeMs = 0,
): HandlePointer => ({
  type: "handle-pointer",
  pointerId,
  phase,
  samples,
  sendTimeMs,
});

export class PointerForwarder {
  /** Whether a pointer is likely to return soon: a mouse is over the image, or the last pointer was a touch. */
  isNear = false;
  #position?: ClientQuad;
  /** Until `expiryMs`, moves go directly to `channel` with the cached position. */
  #fastPath?: { channel: Channel; expiryMs: number; sendsEveryMove: boolean };
  /** The last move of the fast path, until it is sent. Without effects, only the start of a transition needs it. */
  #pendingMove?: HandlePointer;
  #lastMoveMs = 0;
  #isTouchScrolling = false;
  readonly #conditions: Conditions;
  readonly #views: ViewController;
  readonly #onActivity: () => void;

  constructor(conditions: Conditions, views: ViewController, onActivity: () => void) {
    this.#conditions = conditions;
    this.#views = views;
    this.#onActivity = onActivity;
  }

  flushMove(): void {
    if (this.#pendingMove) this.#fastPath?.channel.send(this.#pendingMove);
    this.#pendingMove = undefined;
  }

  invalidatePosition(): void {
    this.flushMove();
    this.#fastPath = undefined;
  }

  /** This is the hot path: it runs for every event of a moving pointer. */
  forwardMove(event: PointerEvent): void {
    const { timeStamp, pointerId } = event;
    const fastPath = this.#fastPath;
    const gapMs = timeStamp - this.#lastMoveMs;
    this.#lastMoveMs = timeStamp;
    if (fastPath && timeStamp < fastPath.expiryMs && gapMs < MAX_SAMPLE_GAP_MS) {
      const samples: number[] = (this.#position as ClientQuad).toLocalPoint(event.clientX, event.clientY);
      samples.push(timeStamp);
      this.#pendingMove = createCommand(pointerId, "move", samples, timeStamp);
      if (fastPath.sendsEveryMove || event.buttons) this.flushMove();
      return;
    }
    const coalescedEvents = event.getCoalescedEvents?.();
    this.isNear = true;
    this.#send(pointerId, "move", coalescedEvents?.length ? coalescedEvents : [event]);
  }

  forwardEvent(phase: PointerPhase, event: PointerEvent): void {
    const isTouch = event.pointerType === "touch";
    this.isNear = phase !== "leave" || isTouch;
    if (isTouch && phase !== "leave") this.#isTouchScrolling = phase === "cancel";
    this.invalidatePosition();
    this.#send(event.pointerId, phase, [event]);
    // Eviction waits until the engine has reported whether the gesture left anything moving.
    if (phase === "leave" && isInIframe())
      this.#views.view?.channel.request().then(() => this.#views.evictInIframe());
  }

  /** A touch that scrolls the page fires no more pointer events, but it should still stir the image. */
  forwardTouch({ type, changedTouches, timeStamp }: TouchEvent): void {
    if (!this.#isTouchScrolling) return;
    for (const { identifier, clientX, clientY } of changedTouches) {
      const pointerId = SCROLLING_TOUCH_BASE_ID + (identifier % SCROLLING_TOUCH_BASE_ID);
      this.#send(pointerId, type === "touchmove" ? "move" : "leave", [{ clientX, clientY, timeStamp }]);
    }
  }

  #send(pointerId: number, phase: PointerPhase, events: Sample[]): void {
    this.flushMove();
    const views = this.#views;
    const { timeStamp } = events.at(-1) as Sample;
    const endTrail = (endPhase: PointerPhase): void =>
      views.view?.sendGesture(createCommand(pointerId, endPhase, [0, 0, timeStamp]));
    if (phase === "cancel" || phase === "leave") {
      endTrail(phase);
      return;
    }
    if (!this.#conditions.usesPointer) return;
    const view = phase === "down" ? views.activateForGesture() : views.activate();
    if (view?.readiness === undefined) return;

    const hasExpired = timeStamp >= (this.#fastPath?.expiryMs ?? 0);
    if (hasExpired) {
      const previousOrigin = this.#position?.origin;
      this.#position = view.overlay.measureQuad();
      const [x, y] = this.#position.origin;
      if (previousOrigin && Math.hypot(x - previousOrigin[0], y - previousOrigin[1]) > MAX_POSITION_SHIFT)
        endTrail("leave");
      this.#onActivity();
    }
    const { toLocalPoint } = this.#position as ClientQuad;
    const samples = events.flatMap((event) => [
      ...toLocalPoint(event.clientX, event.clientY),
      event.timeStamp,
    ]);
    views.sendGesture(createCommand(pointerId, phase, samples));
    if (hasExpired && view.readiness >= Readiness.complete && view.gestures.isEmpty)
      this.#fastPath = {
        channel: view.channel,
        expiryMs: timeStamp + POSITION_LIFETIME_MS,
        sendsEveryMove: this.#conditions.tracksPointer,
      };
  }
}
