const WINDOW_FRAME_COUNT = 12;
const SLOW_FRAME_MS = 24;
const SCALES = [1, 0.75, 0.5];
/**
 * The number of consecutive fast windows before a higher resolution is retried. Each retry doubles the count
 * (exponential backoff), so that a slow device rarely stutters.
 */
const INITIAL_BACKOFF_WINDOW_COUNT = 10;
const MAX_BACKOFF_WINDOW_COUNT = 320;

/** Measures the frame rate, and lowers the resolution to maintain it on a slow device. */
export class AdaptiveResolution {
  #intervalsMs: number[] = [];
  #lastFrameTimeMs = 0;
  #scaleIndex = 0;
  #fullScaleIntervalMs = 0;
  #isFrameRateCapped = false;
  #fastWindowCount = 0;
  #backoffWindowCount = INITIAL_BACKOFF_WINDOW_COUNT;

  get scale(): number {
    return SCALES[this.#scaleIndex] ?? 1;
  }

  recordFrame(timeMs: number): void {
    if (this.#lastFrameTimeMs) this.#intervalsMs.push(timeMs - this.#lastFrameTimeMs);
    this.#lastFrameTimeMs = timeMs;
    if (this.#intervalsMs.length < WINDOW_FRAME_COUNT) return;
    const medianMs = this.#intervalsMs.sort((a, b) => a - b)[WINDOW_FRAME_COUNT / 2] ?? 0;
    this.#intervalsMs = [];
    if (medianMs < SLOW_FRAME_MS) this.#handleFastWindow();
    else if (!this.#isFrameRateCapped) this.#handleSlowWindow(medianMs);
  }

  /** Restores the full resolution when the frame loop stops, so that every gesture starts with it. */
  reset(): void {
    this.#lastFrameTimeMs = this.#scaleIndex = 0;
    this.#intervalsMs = [];
    this.#backoffWindowCount = INITIAL_BACKOFF_WINDOW_COUNT;
  }

  /** Autoplay and `ripple` never stop the frame loop, so the resolution must also recover after a temporary load. */
  #handleFastWindow(): void {
    this.#isFrameRateCapped = false;
    if (!this.#scaleIndex || ++this.#fastWindowCount < this.#backoffWindowCount) return;
    this.#scaleIndex--;
    this.#fastWindowCount = 0;
    this.#backoffWindowCount = Math.min(this.#backoffWindowCount * 2, MAX_BACKOFF_WINDOW_COUNT);
  }

  #handleSlowWindow(intervalMs: number): void {
    this.#fastWindowCount = 0;
    if (!this.#scaleIndex) this.#fullScaleIntervalMs = intervalMs;
    if (this.#scaleIndex < SCALES.length - 1) {
      this.#scaleIndex++;
    } else if (intervalMs > this.#fullScaleIntervalMs * 0.9) {
      // The lower resolution did not help, so the browser is capping the frame rate, as in low power mode.
      this.#isFrameRateCapped = true;
      this.#scaleIndex = 0;
    }
  }
}
