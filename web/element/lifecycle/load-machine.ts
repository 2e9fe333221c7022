// The state machine of one resource's loading, and the timeout and retry policy of all resources.
import type { SwishError } from "../base/api.ts";

/**
 * `transient`: a network error, a timeout or an overloaded server. `permanent`: a repeated request would fail too.
 * `unknown`: a server responded, but CORS hides its status.
 */
export type FailureKind = "transient" | "permanent" | "unknown";

/** An error without `kind` is permanent. */
export interface LoadError extends SwishError {
  kind?: FailureKind;
}

export interface LoadState {
  readonly status: "idle" | "loading" | "loaded" | "failed" | "disposed";
  /** The number of attempts so far, which is also the ID of the latest one. */
  readonly attemptCount: number;
  /** The first error of the current series of failures. It remains set during a retry. */
  readonly error?: LoadError;
}

export type LoadEvent =
  | { type: "request" }
  /** Any attempt may succeed, also one that has timed out. */
  | { type: "succeed" }
  /** In the `loaded` status it means that the value has become unusable, as when a worker terminates. */
  | { type: "fail"; attemptId: number; error: LoadError }
  | { type: "dispose" };

export const INITIAL_LOAD_STATE: LoadState = { status: "idle", attemptCount: 0 };

const INITIAL_TIMEOUT_MS = 8000;
const MAX_TIMEOUT_MS = 64_000;
const INITIAL_RETRY_DELAY_MS = 500;
export const MAX_RETRY_COUNT = 8;

/** Returns `state` itself if `event` has no effect. */
export function reduceLoad(state: LoadState, event: LoadEvent): LoadState {
  const { status, attemptCount, error } = state;
  if (status === "disposed") return state;
  if (event.type === "dispose") return { status: "disposed", attemptCount };
  const isInUse = status === "loading" || status === "loaded";
  if (event.type === "request")
    return isInUse ? state : { status: "loading", attemptCount: attemptCount + 1, error };
  if (event.type === "succeed") return status === "loaded" ? state : { status: "loaded", attemptCount };
  if (!isInUse || event.attemptId !== attemptCount) return state;
  const continuesSeries = error && error.kind === event.error.kind;
  return { status: "failed", attemptCount, error: continuesSeries ? error : event.error };
}

/** The timeout doubles with each attempt, so that a slow connection eventually succeeds. */
export const getTimeoutMs = ({ attemptCount }: LoadState): number =>
  Math.min(INITIAL_TIMEOUT_MS * 2 ** (attemptCount - 1), MAX_TIMEOUT_MS);

export const isRetryable = ({ status, error }: LoadState): boolean =>
  status === "failed" && (error?.kind ?? "permanent") !== "permanent";

/** Returns the exponential backoff before the next automatic retry, or undefined if there is none. */
export const getRetryDelayMs = (state: LoadState): number | undefined =>
  isRetryable(state) && state.attemptCount <= MAX_RETRY_COUNT
    ? INITIAL_RETRY_DELAY_MS * 2 ** (state.attemptCount - 1)
    : undefined;
