// Loads files without credentials, for the element that is exposed to a cross-origin parent.
import type { SwishError } from "../element/base/api.ts";
import { readAsDataUrl } from "../element/base/data-url.ts";
import { createError, quoteValue } from "../element/base/errors.ts";
import { onAbort } from "../element/base/tasks.ts";
import type { Download } from "./read-policy.ts";
import { detectMediaKind, type Source, VIDEO_EXTENSION } from "./sources.ts";

/** The HTTP cache is bypassed too, because it may contain responses to requests with cookies. */
export const ANONYMOUS_REQUEST: RequestInit = { credentials: "omit", cache: "no-store" };

let failureCount = 0;

/** Returns a source with a unique URL that never decodes, so that the element skips it like any failed slide. */
export const createFailingSource = (error: SwishError): Source => ({
  elementUrl: `data:,${++failureCount}.`,
  kind: "img",
  error,
});

/** A blob URL has the frame's origin, so its content type must never be one that can run scripts as a document. */
async function createLocalUrl(blob: Blob, signal: AbortSignal): Promise<string> {
  if (blob.type.startsWith("image/svg+xml")) return readAsDataUrl(blob);
  const type = /^(image|video)\/[\w.-]+(;|$)/.test(blob.type) ? blob.type : "application/octet-stream";
  const blobUrl = URL.createObjectURL(blob.slice(0, blob.size, type));
  onAbort(signal, () => URL.revokeObjectURL(blobUrl));
  return blobUrl;
}

/** Fetches `url` without cookies. The error of a failed source includes no HTTP status and no content type. */
export async function loadAnonymously(url: URL, signal: AbortSignal): Promise<Source> {
  if (url.protocol === "data:") return { elementUrl: url.href, kind: "img" };
  const error = createError(
    "not-found",
    `${quoteValue(url)} returns no image or video to a request without cookies. Check the URL. ` +
      "A private file is displayed to the visitor, but a cross-origin parent receives no data about it.",
  );
  const request = { ...ANONYMOUS_REQUEST, signal };
  try {
    const response = await fetch(url, request);
    if (!response.ok) return createFailingSource(error);
    const isVideo =
      VIDEO_EXTENSION.test(url.pathname) || /^video\//i.test(response.headers.get("content-type") ?? "");
    const download: Download = {
      url,
      redirectUrl: response.redirected ? new URL(response.url) : undefined,
      allowOrigin: response.headers.get("access-control-allow-origin"),
    };
    if (isVideo && url.origin !== location.origin) {
      // `crossorigin="anonymous"` omits cookies only from cross-origin requests, so only those videos can stream.
      await response.body?.cancel();
      return { elementUrl: url.href, kind: "video", download };
    }
    download.body = await response.blob();
    const elementUrl = (await createLocalUrl(download.body, signal)) + url.hash;
    const kind = await detectMediaKind(elementUrl, isVideo ? "video" : "img");
    return kind ? { elementUrl, kind, download } : createFailingSource(error);
  } catch {
    const opaqueResponse = await fetch(url, { ...request, method: "HEAD", mode: "no-cors" }).catch(
      () => undefined,
    );
    if (opaqueResponse?.type !== "opaque") return createFailingSource(error);
    return createFailingSource(
      createError(
        "cors",
        `${quoteValue(url)} is on another origin that does not allow CORS, which effects need. Host it beside embed.html, ` +
          'or have that origin send "Access-Control-Allow-Origin: *".',
      ),
    );
  }
}
