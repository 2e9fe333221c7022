// Detects a file's format from its content, because its name and declared MIME type are often wrong.

export interface FileFormat {
  /** The extension of the exported copy. */
  extension: string;
  type: string;
  /** The metadata removal method. `convert` is for formats that only some browsers decode: the copy is a PNG. */
  cleaning: "tags" | "svg" | "convert" | "video";
}

const WEB_IMAGE_EXTENSIONS = ["jpg", "png", "webp", "gif", "avif"];

export async function detectFormat(file: Blob, kind: "image" | "video"): Promise<FileFormat> {
  const { fileTypeFromBuffer } = await import("file-type");
  const detected = await fileTypeFromBuffer(await file.slice(0, 4100).arrayBuffer());
  if (kind === "video") {
    // A QuickTime file has the same tracks as an MP4 file, which every browser plays.
    const extension = detected?.ext === "webm" ? "webm" : "mp4";
    return { extension, type: `video/${extension}`, cleaning: "video" };
  }
  if (!detected || detected.ext === "xml")
    return { extension: "svg", type: "image/svg+xml", cleaning: "svg" };
  if (WEB_IMAGE_EXTENSIONS.includes(detected.ext))
    return { extension: detected.ext, type: detected.mime, cleaning: "tags" };
  return { extension: "png", type: "image/png", cleaning: detected.ext === "apng" ? "tags" : "convert" };
}
