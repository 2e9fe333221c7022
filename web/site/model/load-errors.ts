// Error messages for a file or URL that failed to load. Each names the cause and the fix, and is appended to the
// source's name.
import { isLoopback } from "./typed-url.ts";

const FORMAT_ADVICE = "Use a JPEG, PNG, WebP, AVIF, GIF or SVG, or an MP4 or WebM video.";
const LOCAL_FILE_ADVICE = "Save the image and drop the file here instead.";

export const NO_CORS_MESSAGE = `is on a site that does not allow effects on its images (no CORS). ${LOCAL_FILE_ADVICE}`;

export async function describeFileError(file: Blob, name: string): Promise<string> {
  const firstByte = await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => undefined);
  if (!firstByte) return "cannot be read. If it is a directory, drop the images inside it.";
  if (!file.size) return "is empty (0 bytes). Save or download it again.";
  if (/\.(hei[cf]|tiff?|psd|dng|cr[23]|nef|arw|raf|jxl)$/i.test(name))
    return "is in a format that this browser cannot show. Export it as a JPEG or PNG.";
  if (file.type.startsWith("video/"))
    return "is damaged, or uses a codec that this browser does not support. Export it as MP4 (H.264) or WebM.";
  if (file.type.startsWith("image/"))
    return "is damaged, or is not in the format that its name indicates. Export it again.";
  return `is not an image or a video. ${FORMAT_ADVICE}`;
}

export async function describeUrlError(url: URL, signal: AbortSignal): Promise<string> {
  if (location.protocol === "https:" && url.protocol === "http:" && !isLoopback(url))
    return `is not secure (http), so this page may not load it. ${LOCAL_FILE_ADVICE}`;
  const response = await fetch(url, { signal }).catch(() => undefined);
  response?.body?.cancel();
  if (response && !response.ok) return `returned HTTP ${response.status}. Check the URL.`;
  const cause = response ? "is not an image or a video" : "cannot be reached, or is not an image";
  return `${cause}. Use the URL of the file itself: right-click the image and copy its URL.`;
}
