// Every exported image and video passes through here. Each format's module copies only what is needed to
// display or play the file, so metadata of an unknown kind is dropped too.
import { quoteValue } from "../../../element/base/errors.ts";
import { detectFormat } from "../../model/file-format.ts";
import { runFileOperation } from "../../model/file-worker.ts";
import { getErrorMessage, type Task } from "../../model/task.ts";

const copyCache = new WeakMap<Blob, Blob>();

async function cleanFile(file: Blob, kind: "image" | "video", signal: AbortSignal): Promise<Blob> {
  const { cleaning, type } = await detectFormat(file, kind);
  if (cleaning === "svg") {
    const { cleanSvg } = await import("./svg/index.ts");
    return cleanSvg(file, { signal, cleanImage: (image) => cleanFile(image, "image", signal) });
  }
  // A browser's PNG encoder writes metadata of its own, so a converted image is cleaned too.
  const input = cleaning === "convert" ? await runFileOperation("convertToPng", [file], signal) : file;
  return runFileOperation("removeMetadata", [input, type], signal);
}

/** Returns a copy of `file` without private metadata. If it cannot be cleaned, the error names the cause. */
export async function cleanCopy(
  file: Blob,
  kind: "image" | "video",
  name: string,
  task: Task,
): Promise<Blob> {
  try {
    const copy = copyCache.get(file) ?? (await cleanFile(file, kind, task.signal));
    copyCache.set(file, copy);
    return copy;
  } catch (error) {
    task.signal.throwIfAborted();
    throw new Error(
      `The private metadata of ${quoteValue(name)} could not be removed, so nothing was saved. Cause: ${getErrorMessage(error)}`,
    );
  }
}
