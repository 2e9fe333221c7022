// The loader of every resource: slides, masks, the engine and its optional files. It runs load-machine.ts on timers.
import { toSwishError } from "../base/errors.ts";
import { CancellableTask, onAbort, startTimer } from "../base/tasks.ts";
import {
  getRetryDelayMs,
  getTimeoutMs,
  INITIAL_LOAD_STATE,
  isRetryable,
  type LoadError,
  type LoadEvent,
  type LoadState,
  reduceLoad,
} from "./load-machine.ts";

export interface Attempt {
  /** 0 for the first attempt. */
  retryCount: number;
  /** Aborts when this attempt fails or times out, or the resource is disposed. */
  signal: AbortSignal;
  /** Reports that the loaded value has become unusable. */
  fail(error: LoadError): void;
}

export interface ResourceLoader<Value> {
  load(attempt: Attempt): Promise<Value>;
  /** `reason` describes the timeout. */
  createTimeoutError(reason: string): LoadError;
  /** If false, no timeout applies, because the page has deferred the request or its response is arriving. */
  isAwaitingResponse?(): boolean;
}

/** Requests queue behind one another on a slow connection, so each success restarts every timeout. */
let successCount = 0;
const TIMEOUT_STEP_MS = 1000;

class Resource<Value> {
  #state = INITIAL_LOAD_STATE;
  #value?: Value;
  #settlement = Promise.resolve();
  #resolveSettlement?: () => void;
  readonly #loader: ResourceLoader<Value>;
  readonly #listeners = new Set<() => void>();
  readonly #attempt = new CancellableTask();
  readonly #timer = new CancellableTask();

  constructor(loader: ResourceLoader<Value>) {
    this.#loader = loader;
  }

  get status(): LoadState["status"] {
    return this.#state.status;
  }

  /** It remains set during a retry. */
  get error(): LoadError | undefined {
    return this.#state.error;
  }

  get value(): Value | undefined {
    return this.status === "loaded" ? this.#value : undefined;
  }

  /** Whether the first attempt has yet to succeed or fail. Nothing blocks on a retry. */
  get isPending(): boolean {
    return this.status !== "loaded" && !this.error;
  }

  /** Calls `listener` after each success and each failure. */
  subscribe(listener: () => void, signal?: AbortSignal): void {
    this.#listeners.add(listener);
    if (signal) onAbort(signal, () => this.#listeners.delete(listener));
  }

  /** Starts the first attempt, or retries immediately after a failure. Resolves when that attempt has ended. */
  load(): Promise<void> {
    this.#dispatch({ type: "request" });
    return this.#settlement;
  }

  /** Resolves to the value or rejects with the error, as soon as the resource is not pending. */
  async getValue(): Promise<Value> {
    if (this.isPending) await this.load();
    if (this.error) throw this.error;
    return this.#value as Value;
  }

  /** Cancels all retries and notifications. */
  dispose(): void {
    this.#listeners.clear();
    this.#dispatch({ type: "dispose" });
  }

  #dispatch(event: LoadEvent): void {
    const previous = this.#state;
    const state = reduceLoad(previous, event);
    this.#state = state;
    if (state !== previous && state.status === "loading") this.#startAttempt(state.attemptCount);
    this.#updateTimer();
    if (state === previous || state.status === "loading") return;
    if (state.status !== "loaded") this.#attempt.cancel();
    this.#resolveSettlement?.();
    for (const listener of this.#listeners) listener();
  }

  #startAttempt(attemptId: number): void {
    this.#settlement = new Promise((resolve) => {
      this.#resolveSettlement = resolve;
    });
    const fail = (error: unknown): void =>
      this.#dispatch({ type: "fail", attemptId, error: toSwishError(error) });
    const succeed = (value: Value): void => {
      if (this.status !== "loaded") this.#value = value;
      successCount++;
      this.#dispatch({ type: "succeed" });
    };
    this.#loader.load({ retryCount: attemptId - 1, signal: this.#attempt.start(), fail }).then(succeed, fail);
  }

  #updateTimer(): void {
    const state = this.#state;
    const hasTimeout = state.status === "loading" && this.#loader.isAwaitingResponse?.() !== false;
    if (hasTimeout) this.#timer.restartIfChanged([state], (signal) => this.#startTimeout(signal));
    else if (isRetryable(state))
      this.#timer.restartIfChanged([state], (signal) => this.#scheduleRetry(signal));
    else this.#timer.cancel();
  }

  /** It counts intervals instead of time, so that a blocked or frozen page causes no false timeout. */
  #startTimeout(signal: AbortSignal): void {
    const timeoutMs = getTimeoutMs(this.#state);
    let elapsedMs = 0;
    let knownSuccessCount = successCount;
    const intervalId = setInterval(() => {
      elapsedMs = TIMEOUT_STEP_MS + (knownSuccessCount === successCount ? elapsedMs : 0);
      knownSuccessCount = successCount;
      if (elapsedMs < timeoutMs) return;
      clearInterval(intervalId);
      if (this.#loader.isAwaitingResponse?.() === false) return;
      const error = this.#loader.createTimeoutError(`no response within ${timeoutMs / 1000} seconds`);
      const attemptId = this.#state.attemptCount;
      this.#dispatch({ type: "fail", attemptId, error: Object.assign(error, { kind: "transient" }) });
    }, TIMEOUT_STEP_MS);
    onAbort(signal, () => clearInterval(intervalId));
  }

  #scheduleRetry(signal: AbortSignal): void {
    const retry = (): unknown => this.load();
    const delayMs = getRetryDelayMs(this.#state);
    if (delayMs) startTimer(retry, delayMs, signal);
    // The listener retains the resource, so it outlives the retries only while the browser is offline.
    if (delayMs || !navigator.onLine) addEventListener("online", retry, { signal });
  }
}

export type { Resource };

export const createResource = <Value>(loader: ResourceLoader<Value>): Resource<Value> => new Resource(loader);
export type CreateResource = typeof createResource;
