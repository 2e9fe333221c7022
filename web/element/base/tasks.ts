// Cancellation and scheduling of asynchronous work.

/** Without a reason, each `abort` creates an exception and captures a stack trace, which is most of its cost. */
const ABORT_REASON = new DOMException("The task was canceled.", "AbortError");

/** Runs one task at a time: starting a task aborts the signal of the previous one. */
export class CancellableTask {
  #abortController?: AbortController;
  #dependencies?: unknown[];

  /** Whether a task has been started, and not canceled. */
  get isRunning(): boolean {
    return this.#abortController?.signal.aborted === false;
  }

  start(): AbortSignal {
    this.cancel();
    this.#abortController = new AbortController();
    return this.#abortController.signal;
  }

  /** Starts `run`, unless it is already running with identical `dependencies`. */
  restartIfChanged(dependencies: unknown[], run: (signal: AbortSignal) => unknown): void {
    if (this.#dependencies && areShallowEqual(this.#dependencies, dependencies)) return;
    const signal = this.start();
    this.#dependencies = dependencies;
    run(signal);
  }

  cancel(): void {
    this.#dependencies = undefined;
    this.#abortController?.abort(ABORT_REASON);
  }
}

export const areShallowEqual = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

export const onAbort = (signal: AbortSignal, listener: () => void): void =>
  signal.addEventListener("abort", listener);

/** Calls `callback` after `delayMs`, unless `signal` aborts first. */
export function startTimer(callback: () => void, delayMs: number, signal: AbortSignal): void {
  const timerId = setTimeout(callback, delayMs);
  onAbort(signal, () => clearTimeout(timerId));
}

export const sleep = (delayMs: number): Promise<unknown> =>
  new Promise((resolve) => setTimeout(resolve, delayMs));

/** Long work continues in a new task after this time. */
export const TASK_BUDGET_MS = 10;

/** All callers share one channel, because a page with a thousand elements yields thousands of times. */
let channel: MessageChannel | undefined;
const pendingResolvers: (() => void)[] = [];

/** Resolves in a new task. It uses no timer, because a background tab throttles timers. */
export function waitForNextTask(): Promise<void> {
  channel ??= new MessageChannel();
  channel.port1.onmessage = () => pendingResolvers.shift()?.();
  channel.port2.postMessage(0);
  return new Promise((resolve) => pendingResolvers.push(resolve));
}

/** Admits at most `permitsPerTask` callers in each task, so that a gallery causes no long task. */
export class RateLimiter {
  readonly #queue: (() => void)[] = [];
  readonly #permitsPerTask: number;

  constructor(permitsPerTask: number) {
    this.#permitsPerTask = permitsPerTask;
  }

  acquire(): Promise<void> {
    return new Promise((resolve) => {
      if (this.#queue.push(resolve) === 1) this.#drainQueue();
    });
  }

  async #drainQueue(): Promise<void> {
    while (this.#queue.length) {
      await waitForNextTask();
      for (const resolve of this.#queue.splice(0, this.#permitsPerTask)) resolve();
    }
  }
}
