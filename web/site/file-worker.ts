// The entry of site/file-worker.js.
import { readAsDataUrl } from "../element/base/data-url.ts";
import { cleanBinaryFile } from "./export/metadata/binary.ts";
import type { FileOperations, FileReply } from "./model/file-worker.ts";

function encodePng(bitmap: ImageBitmap, colorSpace?: PredefinedColorSpace): Promise<Blob> {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d", { colorSpace })?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.convertToBlob();
}

const OPERATIONS: FileOperations = {
  removeMetadata: cleanBinaryFile,
  convertToPng: async (file) => encodePng(await createImageBitmap(file), "display-p3"),
  async resizeImage(file, resizeWidth, resizeHeight) {
    return encodePng(await createImageBitmap(file, { resizeWidth, resizeHeight, resizeQuality: "medium" }));
  },
  encodeDataUrl: async (file) => new Blob([await readAsDataUrl(file)]),
  /** Entries are stored uncompressed, because images are already compressed. */
  async zipFiles(files) {
    const { zipSync } = await import("fflate");
    const entries = files.map(async ([name, blob]) => [name, new Uint8Array(await blob.arrayBuffer())]);
    const bytes = zipSync(Object.fromEntries(await Promise.all(entries)), { level: 0 });
    return new Blob([bytes], { type: "application/zip" });
  },
};

addEventListener("message", ({ data: { name, args } }) =>
  Reflect.get(
    OPERATIONS,
    name,
  )(...args).then(
    (result: Blob) => postMessage({ result } satisfies FileReply),
    (error: Error) => postMessage({ error: error.message } satisfies FileReply),
  ),
);
