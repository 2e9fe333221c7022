// Finds a copy of an image or a video whose pixels WebGL may read.
import { readAsDataUrl } from "../base/data-url.ts";
import { createError, quoteValue } from "../base/errors.ts";
import { isImage, isVideo, type Media } from "../base/media.ts";
import { createLoadError } from "../lifecycle/load-errors.ts";
import type { LoadError } from "../lifecycle/load-machine.ts";
import { getSourceUrl } from "./media-loading.ts";
import { loadImage, probeUrl } from "./network.ts";
import { createContext } from "./pixels.ts";

/** A pattern taints a canvas as drawing does, but decodes nothing. */
function isTainted(media: Media): boolean {
  const context = createContext([1, 1], { willReadFrequently: true });
  try {
    context.fillStyle = context.createPattern(media, "repeat") ?? "";
    context.getImageData(0, 0, 1, 1);
    return false;
  } catch (error) {
    return (error as Error).name === "SecurityError";
  }
}

export function createCorsError(media?: Media): LoadError {
  const url = getSourceUrl(media);
  return createError(
    "cors",
    `${url ? quoteValue(url) : "The canvas"} has cross-origin pixels without CORS permission. Serve it from the page's ` +
      `origin, or configure its server to send "Access-Control-Allow-Origin: *"${isVideo(media) ? " and add crossorigin to the <video>" : ""}.`,
  );
}

export const createCorsRequestError = (url: string, reason: string): LoadError =>
  createLoadError(
    "not-found",
    `Cannot load ${quoteValue(url)} with CORS (${reason}). The request is retried.`,
    "transient",
  );

/** Loads a second copy of an image that the page has loaded without CORS. */
function loadWithCors(url: string): Promise<HTMLImageElement> {
  return loadImage(url, "").catch(async () => {
    // Some hosts send CORS headers only for a request with `Origin`, so the cached response lacks them.
    await fetch(url, { method: "HEAD", cache: "no-store" });
    await (await fetch(url, { cache: "reload" })).blob();
    return loadImage(url, "");
  });
}

/** In Chromium, an SVG with a `<foreignObject>` taints a canvas unless it is loaded from a data URL. */
async function reloadAsDataUrl(url: string): Promise<HTMLImageElement> {
  const response = await fetch(url, { cache: "force-cache" });
  return loadImage(await readAsDataUrl(await response.blob()), null);
}

/** Returns the URL of the poster while a video displays it, and otherwise "". */
export function getDisplayedPoster(media?: Media): string {
  return isVideo(media) && media.paused && !media.played.length && !media.currentTime ? media.poster : "";
}

/** Resolves to `original` or its poster if their pixels are readable, and otherwise to a copy that is. */
export async function findReadableMedia(original: Media): Promise<Media> {
  const poster = getDisplayedPoster(original);
  const media = (poster && (await loadImage(poster, null).catch(() => {}))) || original;
  if (!isTainted(media)) return media;
  if (!isImage(media)) throw createCorsError(original);
  const url = getSourceUrl(media);
  const copy = await loadWithCors(url).catch(() => {});
  if (copy) return isTainted(copy) ? reloadAsDataUrl(url) : copy;
  const response = await probeUrl(url);
  const isOutage = response ? response.status >= 500 : !navigator.onLine;
  throw isOutage ? createCorsRequestError(url, "network error") : createCorsError(original);
}
