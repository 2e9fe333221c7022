// Runs the operations whose duration grows with a file's size in a worker, so that they do not block the page.
import { resolveSiteUrl } from "./images.ts";
import { raceWithAbort } from "./task.ts";

export type NamedFile = [name: string, content: Blob];

/** web/site/file-worker.ts implements them. */
export interface FileOperations {
  /** Returns a copy of `file`, whose MIME type is `type`, without private metadata. */
  removeMetadata(file: Blob, type: string): Promise<Blob>;
  convertToPng(file: Blob): Promise<Blob>;
  /** Returns a PNG file of `width` x `height` pixels. */
  resizeImage(file: Blob, width: number, height: number): Promise<Blob>;
  /** Returns a text file with the data URL of `file`. */
  encodeDataUrl(file: Blob): Promise<Blob>;
  zipFiles(files: NamedFile[]): Promise<Blob>;
}

export type FileReply = { result: Blob } | { error: string };

const WORKER_PATH = "site/file-worker.js";
/** Reused, since an SVG or a slideshow can hold hundreds of images. */
let idleWorker: Worker | undefined;

export async function runFileOperation<Name extends keyof FileOperations>(
  name: Name,
  args: Parameters<FileOperations[Name]>,
  signal: AbortSignal,
): Promise<Blob> {
  const worker = idleWorker ?? new Worker(resolveSiteUrl(WORKER_PATH), { type: "module" });
  idleWorker = undefined;
  const pendingReply = new Promise<FileReply>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ error: `${WORKER_PATH} did not load` });
  });
  worker.postMessage({ name, args });
  try {
    const reply = await raceWithAbort(pendingReply, signal);
    if ("error" in reply) throw new Error(reply.error);
    idleWorker ??= worker;
    if (idleWorker !== worker) worker.terminate();
    return reply.result;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}
