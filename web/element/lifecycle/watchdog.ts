const PING_INTERVAL_SECONDS = 1;
/** After this much silence, the worker fails if it no longer exists. */
const SILENCE_TIMEOUT_SECONDS = 6;
/** After this much, it fails in any case. A slow GPU can block a worker for much longer than a frame. */
const HANG_TIMEOUT_SECONDS = 30;

export interface WatchedWorker {
  sendPing(): void;
  /** Resolves to whether the worker still exists, without needing its thread. */
  checkExists(): Promise<boolean>;
  onTimeout(seconds: number): void;
}

/**
 * Detects a worker that has terminated or hangs, for which browsers fire no event. It runs only while the worker has
 * work. It counts intervals instead of time, so that a blocked or frozen page causes no false timeout.
 */
export class Watchdog {
  /** The time since the first ping that has had no response, or undefined if there is none. */
  #silentSeconds?: number;
  #hasUnconfirmedWork = false;
  #timerId?: ReturnType<typeof setInterval>;
  readonly #worker: WatchedWorker;

  constructor(worker: WatchedWorker) {
    this.#worker = worker;
  }

  /** Call for each command, and whenever the worker reports that it is busy. */
  recordWork(): void {
    this.#hasUnconfirmedWork = true;
    this.#timerId ??= setInterval(() => this.#tick(), PING_INTERVAL_SECONDS * 1000);
  }

  /** Call for each message from the worker. */
  recordHeartbeat(): void {
    this.#silentSeconds = undefined;
  }

  stop(): void {
    clearInterval(this.#timerId);
    this.#timerId = this.#silentSeconds = undefined;
  }

  #tick(): void {
    if (this.#silentSeconds !== undefined) {
      this.#silentSeconds += PING_INTERVAL_SECONDS;
      if (this.#silentSeconds % SILENCE_TIMEOUT_SECONDS === 0) this.#checkSilence(this.#silentSeconds);
    } else if (this.#hasUnconfirmedWork) {
      this.#hasUnconfirmedWork = false;
      this.#silentSeconds = 0;
      this.#worker.sendPing();
    } else {
      this.stop();
    }
  }

  async #checkSilence(seconds: number): Promise<void> {
    const isBusy = seconds < HANG_TIMEOUT_SECONDS && (await this.#worker.checkExists());
    if (isBusy || !this.#silentSeconds) return;
    this.stop();
    this.#worker.onTimeout(seconds);
  }
}
