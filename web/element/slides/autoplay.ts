/** Autoplay waits at least this long for a loading slide before it skips it. */
const SLIDE_TIMEOUT_SECONDS = 3;

/** Measures the time between autoplay's navigations. */
export class AutoplayTimer {
  #intervalSeconds = 0;
  #isManual = false;
  #timerId = 0;
  #elapsedSeconds = 0;
  readonly #isSlideLoading: () => boolean;
  readonly #onInterval: () => void;

  constructor(isSlideLoading: () => boolean, onInterval: () => void) {
    this.#isSlideLoading = isSlideLoading;
    this.#onInterval = onInterval;
  }

  /** An `intervalSeconds` of 0 stops the timer. With `isManual`, only `advance` advances it. */
  configure(intervalSeconds: number, isManual: boolean): void {
    if (intervalSeconds === this.#intervalSeconds && isManual === this.#isManual) return;
    this.#intervalSeconds = intervalSeconds;
    this.#isManual = isManual;
    this.restart();
  }

  restart(): void {
    const seconds = this.#intervalSeconds;
    clearInterval(this.#timerId);
    this.#elapsedSeconds = 0;
    if (seconds && !this.#isManual) this.#timerId = setInterval(() => this.advance(seconds), seconds * 1000);
  }

  advance(seconds: number): void {
    this.#elapsedSeconds += seconds;
    const delaySeconds = Math.max(this.#intervalSeconds, this.#isSlideLoading() ? SLIDE_TIMEOUT_SECONDS : 0);
    if (!this.#intervalSeconds || this.#elapsedSeconds < delaySeconds) return;
    this.#elapsedSeconds = 0;
    this.#onInterval();
  }
}
