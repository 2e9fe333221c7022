import { createError, quoteValue } from "../base/errors.ts";
import { isImage, isVideo, type Media } from "../base/media.ts";
import { classifyHttpStatus, createLoadError } from "../lifecycle/load-errors.ts";
import type { FailureKind, LoadError } from "../lifecycle/load-machine.ts";
import { getSourceUrl } from "./media-loading.ts";
import { detectCspViolation, loadImage, probeUrl } from "./network.ts";

export const createNotFoundError = (
  url: string,
  reason: string,
  kind: FailureKind,
  advice = kind === "transient" ? "The request is retried." : "Check the URL, and that the file is uploaded.",
): LoadError => createLoadError("not-found", `Cannot load ${quoteValue(url)} (${reason}). ${advice}`, kind);

/** Determines why `media` has failed to load, which its `error` event does not say. */
export async function diagnoseFailure(media: Media): Promise<LoadError> {
  const url = getSourceUrl(media);
  const createHttpError = (status: number): LoadError =>
    createNotFoundError(url, `HTTP ${status}`, classifyHttpStatus(status));
  const createNetworkError = (): LoadError => createNotFoundError(url, "network error", "transient");
  if (!url) return createError("not-found", "An image has no URL. Set its src attribute.");
  const timing = performance.getEntriesByName(url).at(-1) as PerformanceResourceTiming | undefined;
  if (timing && timing.responseStatus >= 400) return createHttpError(timing.responseStatus);
  if (isVideo(media) && media.error?.code === MediaError.MEDIA_ERR_NETWORK) return createNetworkError();

  const response = await probeUrl(url);
  // The image is requested after the probe, so that an outage that has just ended does not look like a bad file.
  if (isImage(media)) {
    const result = await detectCspViolation(() => loadImage(url, media.crossOrigin)).catch(
      (error: Error) => error,
    );
    if (!(result instanceof Error)) return createNetworkError();
    if (result.cause)
      return createNotFoundError(
        url,
        "the page's CSP blocks it",
        "permanent",
        `Allow its URL in ${result.cause}.`,
      );
  }
  if (!response) return createNetworkError();
  if (!response.status) return createNotFoundError(url, "no readable response", "unknown");
  if (!response.ok) return createHttpError(response.status);
  const type = response.headers.get("content-type")?.split(";")[0] || "unknown";
  // A file that claims to be media may be intact, and the earlier requests for it may have failed.
  return createLoadError(
    "not-a-picture",
    `${quoteValue(url)} is not an image or video that this browser can decode (its Content-Type is ${type}). ` +
      "Use the URL of the file itself, as a JPEG, PNG, WebP, AVIF, GIF or SVG.",
    /^(image|video)/.test(type) && timing?.responseStatus !== 200 ? "unknown" : "permanent",
  );
}
