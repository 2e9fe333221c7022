// Observes and controls the browser's own download of an image or a video.
import { addListeners } from "../base/dom.ts";
import { isImage, isVideo, type Media } from "../base/media.ts";

/** A new video has no source for a moment; one whose `<source>` elements have all failed remains so. */
const NO_SOURCE_DELAY_MS = 100;

/** Returns the attribute values that determine an image's pixels, or "" if it has no URL. */
export function getSourceKey(media?: Media): string {
  if (!isImage(media)) return "";
  const elements = [...(media.closest("picture")?.children ?? [media])];
  const urls = elements.flatMap((element) =>
    ["src", "srcset"].flatMap((name) => element.getAttribute(name) || []),
  );
  return urls.length ? `${[urls, media.crossOrigin]}` : "";
}

export function getSourceUrl(media?: Media): string {
  const { currentSrc, src } = (media ?? {}) as Partial<HTMLImageElement>;
  return currentSrc || src || "";
}

const isLazy = (media?: Media): boolean => isImage(media) && media.loading === "lazy";

/** The lazy images that have yet to enter the viewport, where the browser requests them at the latest. */
const deferredImages = new WeakMap<Element, () => void>();
let viewportObserver: IntersectionObserver | undefined;

/** Calls `onRequest` when the browser has started the deferred download of `media`, if it has one. */
export function observeDeferredRequest(media: Media | undefined, onRequest: () => void): void {
  if (!media || !isLazy(media)) return;
  viewportObserver ??= new IntersectionObserver((entries, observer) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      const callback = deferredImages.get(target);
      deferredImages.delete(target);
      observer.unobserve(target);
      callback?.();
    }
  });
  deferredImages.set(media, onRequest);
  viewportObserver.observe(media);
}

/** Whether a request has started, and no data has arrived yet. */
export function isAwaitingResponse(media?: Media): boolean {
  if (isVideo(media)) return media.networkState === media.NETWORK_LOADING && !media.readyState;
  if (!isImage(media) || (isLazy(media) && deferredImages.has(media))) return false;
  return !media.naturalWidth && !!getSourceKey(media);
}

/** Starts a download that the page has deferred. */
export function requestEagerly(media?: Media): void {
  if (isImage(media) && isLazy(media) && !media.naturalWidth) media.loading = "eager";
  if (isVideo(media) && !media.poster && !media.readyState) media.preload = "auto";
}

export async function requestAgain(media: Media | undefined, signal: AbortSignal): Promise<void> {
  if (isVideo(media) && !media.readyState) media.load();
  if (!isImage(media)) return;
  // Chromium would join a stalled request of the same URL, unless a reload has replaced it in the cache.
  if (!media.complete)
    await fetch(getSourceUrl(media), { cache: "reload", mode: "no-cors", signal }).catch(() => {});
  if (media.naturalWidth || signal.aborted) return;
  // Setting the attribute restarts the request, also if its value is unchanged.
  const name = media.srcset ? "srcset" : "src";
  media.setAttribute(name, media.getAttribute(name) ?? "");
}

/** Resolves to whether the browser can display `media`. */
export function waitForMedia(media?: Media): Promise<boolean> {
  const listeners = new AbortController();
  return new Promise<boolean>((resolve) => {
    if (!isImage(media) && !isVideo(media)) return resolve(true);
    const addListener = (types: string, listener: (event: Event) => unknown): void =>
      addListeners(media, types, listener, listeners.signal, { capture: true });
    addListener("load loadeddata", () => resolve(true));
    // After a `<source>` fails, a video tries the next one.
    addListener(
      "error",
      ({ target }) => (target as Element).matches("source:has(~source)") || resolve(false),
    );
    if (isImage(media)) {
      const awaitsLazyLoader =
        !getSourceKey(media) && /loading|data-.*(src|lazy|original)/.test(`${media.getAttributeNames()}`);
      if (!media.complete || awaitsLazyLoader) return;
      // An SVG may have no size, and only decoding distinguishes that from a failure.
      const decoding = media.naturalWidth ? Promise.resolve() : media.decode();
      return void decoding.then(
        () => resolve(true),
        () => resolve(false),
      );
    }
    if (media.error) return resolve(false);
    if (media.readyState > 1 || media.poster) return resolve(true);
    // iOS loads only the metadata, until a seek requests a frame.
    addListener("suspend", () => {
      if (media.readyState === 1 && media.paused) media.currentTime ||= 0.001;
    });
    const hasNoSource = (): unknown => media.networkState === media.NETWORK_NO_SOURCE && getSourceUrl(media);
    if (hasNoSource()) setTimeout(() => hasNoSource() && resolve(false), NO_SOURCE_DELAY_MS);
  }).finally(() => listeners.abort());
}
