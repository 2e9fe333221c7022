import type { LoadFailure } from "../../protocol/events.ts";
import { createError } from "../base/errors.ts";
import { createFileError, createLoadError } from "../lifecycle/load-errors.ts";
import type { LoadError } from "../lifecycle/load-machine.ts";

export const createWasmBlockedError = (): LoadError =>
  createError("wasm-blocked", "The page's CSP blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.");

export const createWorkerError = (reason: string): LoadError =>
  createLoadError(
    "internal",
    `The engine's worker has stopped (${reason}). It is being restarted.`,
    "transient",
  );

/** Converts the engine's reason for rejecting the file `name`. */
export function toLoadError(name: string, { cause, detail }: LoadFailure): LoadError {
  if (cause === "no-webgl2")
    return createError(cause, "Effects require WebGL2. Enable hardware acceleration, or update the browser.");
  if (cause === "blocked") return createWasmBlockedError();
  const reason =
    cause === "invalid-module"
      ? "it is not a valid WebAssembly module"
      : `${detail}, possibly a stale cache entry`;
  return createFileError(name, reason, "permanent");
}
