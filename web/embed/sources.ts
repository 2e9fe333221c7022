import type { SwishError } from "../element/base/api.ts";
import { createElement, matchReducedMotion } from "../element/base/dom.ts";
import { createValueError } from "../element/base/errors.ts";
import type { Download } from "./read-policy.ts";

export const VIDEO_EXTENSION = /\.(mp4|m4v|webm|ogv|mov)$/i;

const IMAGE_EXTENSION = /\.(jpe?g|png|gif|webp|avif|svg)$/i;

export type MediaKind = "img" | "video";

/** The result of loading a file for an element. */
export interface Source {
  /** The URL that the element receives. It may be a blob or data URL of the downloaded file. */
  elementUrl: string;
  kind: MediaKind;
  /** Why the file cannot be displayed. If this is set, `elementUrl` fails to load. */
  error?: SwishError;
  /** Whether a video that fails with CORS is requested again without it, with cookies, to play without effects. */
  retriesWithoutCors?: boolean;
  /** Set for a file that was fetched without credentials. */
  download?: Download;
}

export type SourceRole = "slide" | "texture";

export type SourceLoader = (url: URL, signal: AbortSignal, role: SourceRole) => Promise<Source>;

/** Throws unless `value` is an http(s), relative, blob or data-image URL. */
export function parseSourceUrl(value: unknown, name = "src"): URL {
  const text = typeof value === "string" ? value.trim() : "";
  try {
    const url = new URL(text, location.href);
    const isRelative =
      url.protocol === location.protocol && !/^[a-z][a-z\d+.-]*:/i.test(text.replace(/\s/g, ""));
    if (text && (isRelative || /^(https?:|blob:|data:image\/)/i.test(url.href))) return url;
  } catch {
    // A URL that does not parse gets the same error as a disallowed scheme.
  }
  throw createValueError(name, value, "an http(s), relative, blob or data:image URL");
}

function canLoad(media: HTMLImageElement | HTMLVideoElement, url: string): Promise<boolean> {
  return new Promise((resolve) => {
    media.onload = media.onloadedmetadata = () => resolve(true);
    media.onerror = () => resolve(false);
    media.src = url;
  });
}

/** Tries `url` in an `<img>` and a `<video>`, which needs neither CORS nor a correct content type. */
export async function detectMediaKind(url: string, likelyKind: MediaKind): Promise<MediaKind | undefined> {
  for (const kind of likelyKind === "video" ? (["video", "img"] as const) : (["img", "video"] as const)) {
    const media = Object.assign(createElement(kind), { preload: "metadata" });
    if (await canLoad(media, url)) return kind;
  }
}

/** Passes the URL to the element unchanged, so the browser sends the visitor's cookies. */
export const loadWithCookies: SourceLoader = async ({ href, pathname, protocol }) => {
  const source: Source = {
    elementUrl: href,
    kind: VIDEO_EXTENSION.test(pathname) ? "video" : "img",
    retriesWithoutCors: true,
  };
  if (source.kind === "video" || IMAGE_EXTENSION.test(pathname) || protocol === "data:") return source;
  return { ...source, kind: (await detectMediaKind(href, "img")) ?? "img" };
};

/** Creates a muted, looping video. If CORS fails, `onReplace` receives a replacement without `crossorigin`. */
export function createVideo(
  { elementUrl, retriesWithoutCors }: Source,
  onReplace: (replacement: HTMLElement) => void,
): HTMLElement {
  const createVideoElement = (crossOrigin: string | null): HTMLVideoElement =>
    Object.assign(createElement("video"), {
      crossOrigin,
      muted: true,
      loop: true,
      playsInline: true,
      autoplay: !matchReducedMotion().matches,
      preload: "auto",
      src: elementUrl,
    });
  const video = createVideoElement("anonymous");
  if (retriesWithoutCors)
    video.addEventListener("error", () => onReplace(createVideoElement(null)), { once: true });
  return video;
}
