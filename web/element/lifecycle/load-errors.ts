import { BUILD } from "../../generated/build.ts";
import type { SwishErrorCode } from "../base/api.ts";
import { createError } from "../base/errors.ts";
import type { FailureKind, LoadError } from "./load-machine.ts";

export const createLoadError = (code: SwishErrorCode, message: string, kind: FailureKind): LoadError =>
  Object.assign(createError(code, message), { kind });

/** Returns the error for one of Swish's own files. */
export const createFileError = (name: string, reason: unknown, kind: FailureKind = "transient"): LoadError =>
  createLoadError(
    "wasm-download",
    `Cannot use ${name} (${reason}). Serve it from the same directory as swish-image.js` +
      `${name.endsWith(".js") ? ", and allow it in script-src" : ""}.${kind === "transient" ? " The request is retried." : ""}`,
    kind,
  );

/** Resolves to the exports of the script `name`, or rejects with the error that names the cause. */
export async function verifyScript<Module extends { BUILD: string }>(
  name: string,
  importing: Promise<Module>,
): Promise<Module> {
  const module = await importing.catch((reason) => {
    throw createFileError(name, reason);
  });
  if (module.BUILD === BUILD) return module;
  throw createFileError(name, "it is from another version, possibly a stale cache entry", "permanent");
}

export const classifyHttpStatus = (status: number): FailureKind =>
  status >= 500 || status === 408 || status === 429 ? "transient" : "permanent";
