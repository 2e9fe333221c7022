import type { Size } from "../protocol/commands.ts";
import type { ViewEvent } from "../protocol/events.ts";

const REPORT_INTERVAL_MS = 400;

/** Averages the frame rate and the frame time. */
export class FrameStats {
  #periodStartMs = 0;
  #frameCount = 0;
  #totalFrameMs = 0;

  /** Records a frame that began at `frameStartMs`. Returns a `stats` event once every `REPORT_INTERVAL_MS`. */
  recordFrame(frameStartMs: number, pixelSize: Size): ViewEvent | undefined {
    const nowMs = performance.now();
    this.#periodStartMs ||= frameStartMs;
    this.#frameCount++;
    this.#totalFrameMs += nowMs - frameStartMs;
    if (nowMs - this.#periodStartMs < REPORT_INTERVAL_MS) return;
    const framesPerSecond = (1000 * this.#frameCount) / (nowMs - this.#periodStartMs);
    const frameMilliseconds = this.#totalFrameMs / this.#frameCount;
    this.#periodStartMs = nowMs;
    this.#frameCount = this.#totalFrameMs = 0;
    return { type: "stats", framesPerSecond, frameMilliseconds, pixelSize };
  }
}
