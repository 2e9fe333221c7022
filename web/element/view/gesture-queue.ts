import type { HandlePointer, PerformAction, PlayStroke } from "../../protocol/commands.ts";
import type { Channel } from "../engine-client/channel.ts";
import { Readiness } from "../lifecycle/upload-machine.ts";

/** A gesture that no pointer makes. */
export type Action = PerformAction | PlayStroke;
export type Gesture = Action | HandlePointer;

/** Beyond this length the queue drops its moves, so that a slow download is not followed by a long replay. */
const MAX_QUEUE_LENGTH = 200;

export const isAction = (gesture: Gesture): gesture is Action => gesture.type !== "handle-pointer";
const hasPhase = (gesture: Gesture, pattern: RegExp): boolean =>
  !isAction(gesture) && pattern.test(gesture.phase);

/** Delays gestures, in order, until the engine has the layers and files that they need. */
export class GestureQueue {
  #queue: Gesture[] = [];
  #unconfirmedCount = 0;
  readonly #channel: Channel;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  get isEmpty(): boolean {
    return !this.#queue.length;
  }

  /** Whether an action is queued, or the engine has yet to report its result. */
  get hasPendingAction(): boolean {
    return this.#unconfirmedCount > 0 || this.#queue.some(isAction);
  }

  add(gesture: Gesture): void {
    this.#queue.push(gesture);
    if (this.#queue.length > MAX_QUEUE_LENGTH)
      this.#queue = this.#queue.filter((item) => !hasPhase(item, /move/)).slice(-MAX_QUEUE_LENGTH);
  }

  clear(): void {
    this.#queue = [];
  }

  /** Sends the queued gestures if the engine is ready for all of them. Pointer movement waits for no file. */
  flush(readiness: Readiness, hasEffectFiles: boolean): void {
    const queue = this.#queue;
    const mayNavigate = queue.some((gesture) => isAction(gesture) || hasPhase(gesture, /up/));
    const needsFiles = mayNavigate || queue.some((gesture) => hasPhase(gesture, /down/));
    if (readiness < (mayNavigate ? Readiness.complete : Readiness.current) || (needsFiles && !hasEffectFiles))
      return;
    this.clear();
    for (const gesture of queue) {
      if (gesture.type === "handle-pointer") gesture.sendTimeMs = performance.now();
      this.#channel.send(gesture);
    }
    if (!queue.some(isAction)) return;
    this.#unconfirmedCount++;
    this.#channel.request().then(() => this.#unconfirmedCount--);
  }
}
