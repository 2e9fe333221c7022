// The file that an `<img>` displays: its format, its size in pixels and its bytes.
import type { Size } from "../../protocol/commands.ts";
import { createElement } from "../base/dom.ts";

const FETCH_TIMEOUT_MS = 20_000;

export const isBlink = (): boolean => navigator.userAgent.includes("Chrome/");

export const isCrossOrigin = (image: HTMLImageElement): boolean =>
  !image.currentSrc.startsWith(`${location.origin}/`);

export const getResourceTiming = (
  image: HTMLImageElement,
): (PerformanceEntry & { responseEnd?: number; contentType?: string }) | undefined =>
  performance.getEntriesByName(image.currentSrc)[0];

/** Whether the Content-Type or, if the browser hides it, the URL indicates `format`, which is a regular expression. */
export const hasFormat = (image: HTMLImageElement, format: string): boolean =>
  new RegExp(`(\\.|image/)(${format})\\b`, "i").test(
    getResourceTiming(image)?.contentType || image.currentSrc,
  );

/** Returns the size of the file in pixels. `naturalWidth` is divided by the density of the `srcset` candidate. */
export function getPixelSize(image: HTMLImageElement): Size {
  const { naturalWidth, naturalHeight, currentSrc } = image;
  const nodes = [...(image.closest("picture")?.children ?? [image])];
  const srcset = nodes.map((node) => node.getAttribute("srcset")).join(" ");
  const [, , value = 1, unit] =
    [...srcset.matchAll(/([^\s,]\S*)(?:\s+([\d.]+)([wx])\b)?/g)].find(
      // Unlike `new URL`, a link does not throw for an invalid URL.
      ([, href]) => Object.assign(createElement("a"), { href }).href === currentSrc,
    ) ?? [];
  const density = Number(value) / (unit === "w" ? naturalWidth || 1 : 1);
  return [naturalWidth * density, naturalHeight * density];
}

/** Returns the `Accept` header of the browser's own image requests. Under `Vary: Accept`, any other misses the cache. */
async function getAcceptHeader(): Promise<string> {
  if (!isBlink()) return "image/avif,image/webp,image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5";
  const supportsJxl = await globalThis.ImageDecoder?.isTypeSupported("image/jxl");
  return `${supportsJxl ? "image/jxl," : ""}image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8`;
}

/**
 * Requests the file of `image` from the HTTP cache. Resolves to undefined if that fails. With `allowsDownload`, a
 * file that is not in the cache is downloaded again. Only then can another origin's file be requested.
 */
export async function fetchImageFile(
  image: HTMLImageElement,
  allowsDownload: boolean,
): Promise<Response | undefined> {
  const isCacheOnly = !allowsDownload && image.currentSrc.startsWith("http");
  if (isCacheOnly && isCrossOrigin(image)) return;
  const response = await fetch(image.currentSrc, {
    cache: isCacheOnly ? "only-if-cached" : "force-cache",
    mode: isCacheOnly ? "same-origin" : "cors",
    credentials: image.crossOrigin === "use-credentials" ? "include" : "same-origin",
    referrerPolicy: image.referrerPolicy as ReferrerPolicy,
    headers: { accept: await getAcceptHeader() },
    signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
  }).catch(() => {});
  return response?.ok ? response : undefined;
}
