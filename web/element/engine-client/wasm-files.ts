import { createError } from "../base/errors.ts";
import { classifyHttpStatus, createFileError } from "../lifecycle/load-errors.ts";
import type { Attempt } from "../lifecycle/resource.ts";
import { detectCspViolation } from "../sources/network.ts";
import { createWasmBlockedError } from "./errors.ts";
import type { FileSource } from "./file-source.ts";

/** A module that only declares a function that returns a 128-bit vector. */
const SIMD_PROBE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

export async function assertWasmSupport(): Promise<void> {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE))
    throw createError(
      "no-simd",
      "Effects require WebAssembly with SIMD. Update the browser, or enable WebAssembly.",
    );
  // A worker has its own CSP, but the page's is the one that its author intends.
  await WebAssembly.compile(SIMD_PROBE).catch(() => {
    throw createWasmBlockedError();
  });
}

/** Downloads the file `name` without streaming compilation, which would depend on its Content-Type. */
export async function downloadWasm(
  files: FileSource,
  name: string,
  { retryCount, signal }: Attempt,
  earlyResponse?: Promise<Response>,
): Promise<ArrayBuffer> {
  // A request that failed before the CSP listener existed is repeated, to find the cause.
  const earlyResult = await earlyResponse?.catch(() => undefined);
  // The HTTP cache would make a retry wait for an earlier request that has stalled.
  const init: RequestInit = { signal, cache: retryCount ? "no-store" : "default" };
  const [{ ok, status, url }, bytes] = await detectCspViolation(async () => {
    const response = earlyResult ?? (await files.fetchWasm(name, init));
    return [response, await response.arrayBuffer()] as const;
  }).catch((error) => {
    if (!error.cause) throw createFileError(name, error.message);
    throw createError("wasm-blocked", `The page's CSP blocks ${name}. Allow its URL in ${error.cause}.`);
  });
  if (!ok) throw createFileError(name, `HTTP ${status} for ${url}`, classifyHttpStatus(status));
  return bytes;
}
