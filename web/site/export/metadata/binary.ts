// Cleans one binary file. It runs in the file worker.
import { cleanAvif } from "./avif.ts";
import { type ByteTree, concatBytes, hasText } from "./bytes.ts";
import { cleanGif } from "./gif.ts";
import { cleanJpeg } from "./jpeg.ts";
import { cleanMatroska } from "./matroska/index.ts";
import { cleanMp4 } from "./mp4.ts";
import { cleanPng } from "./png.ts";
import { cleanWebp } from "./webp.ts";

const MATROSKA_SIGNATURE = "\x1a\x45\xdf\xa3";

const CLEANERS: Record<string, (file: Uint8Array) => ByteTree> = {
  "image/jpeg": cleanJpeg,
  "image/png": cleanPng,
  "image/webp": cleanWebp,
  "image/gif": cleanGif,
  "image/avif": cleanAvif,
  "video/webm": cleanMatroska,
  "video/mp4": cleanMp4,
};

const createBlob = (content: ByteTree, type: string): Blob => new Blob([concatBytes(content)], { type });

/** `type` is the MIME type of the copy. A QuickTime or Matroska file has "video/mp4". */
export async function cleanBinaryFile(file: Blob, type: string): Promise<Blob> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (type === "video/mp4" && hasText(bytes, MATROSKA_SIGNATURE)) {
    const matroska = concatBytes(cleanMatroska(bytes));
    const mp4 = await (await import("./remux.ts")).remuxToMp4(matroska);
    // The muxer writes a creation time and handler names, so its output is cleaned too.
    return mp4 ? createBlob(cleanMp4(mp4), type) : new Blob([matroska], { type: "video/x-matroska" });
  }
  const clean = CLEANERS[type];
  if (!clean) throw new Error(`its type ${type} is not supported`);
  return createBlob(clean(bytes), type);
}
