// Long-running operations, which report progress and can be cancelled.
import { quoteValue } from "../../element/base/errors.ts";

export interface Task {
  signal: AbortSignal;
  /** Reports the completed `fraction`, from 0 to 1. */
  reportProgress(fraction: number): void;
}

/** A download fails when it receives no data for this long. */
export const DOWNLOAD_TIMEOUT_SECONDS = 30;

export const getErrorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Returns the task for step `stepIndex` of `stepCount` equal steps. */
export const createSubtask = (
  { signal, reportProgress }: Task,
  stepIndex: number,
  stepCount: number,
): Task => ({
  signal,
  reportProgress: (fraction) => reportProgress((stepIndex + fraction) / stepCount),
});

/** Rejects when `signal` aborts. Use it for an operation that has no cancellation of its own. */
export function raceWithAbort<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export async function downloadBlob(url: string, name: string, task: Task): Promise<Blob> {
  const createError = (cause: string): Error =>
    new Error(`${quoteValue(name)} cannot be downloaded (${cause}).`);
  const controller = new AbortController();
  const { signal } = controller;
  let timer: number | undefined;
  const restartTimeout = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), DOWNLOAD_TIMEOUT_SECONDS * 1000);
  };
  const readBody = async (): Promise<Blob | Error> => {
    // Some hosts send CORS headers only for CORS requests, so a cached response may lack them. The retry bypasses
    // the cache.
    const response = await fetch(url, { signal }).catch(() => fetch(url, { signal, cache: "reload" }));
    if (!response.ok || !response.body) return createError(`HTTP ${response.status}`);
    const totalBytes = Number(response.headers.get("content-length")) || Number.POSITIVE_INFINITY;
    const reader = response.body.getReader();
    const chunks = [];
    let receivedBytes = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      restartTimeout();
      chunks.push(chunk.value);
      receivedBytes += chunk.value.length;
      task.reportProgress(Math.min(receivedBytes / totalBytes, 1));
    }
    return new Blob(chunks, { type: response.headers.get("content-type") ?? "" });
  };
  const createNetworkError = (): Error =>
    createError(
      signal.aborted
        ? `no data arrived for ${DOWNLOAD_TIMEOUT_SECONDS} seconds`
        : "offline, or its site does not allow CORS",
    );
  restartTimeout();
  try {
    const result = await raceWithAbort(readBody().catch(createNetworkError), task.signal);
    if (result instanceof Error) throw result;
    return result;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}
