// Loads a source to determine its kind, size and thumbnail, or the reason why it is unusable. Results are cached.
import { readAsDataUrl } from "../../element/base/data-url.ts";
import { quoteValue } from "../../element/base/errors.ts";
import { runFileOperation } from "./file-worker.ts";
import { findSample, type Source } from "./images.ts";
import { describeFileError, describeUrlError } from "./load-errors.ts";
import { getErrorMessage, raceWithAbort } from "./task.ts";

type Media = HTMLImageElement | HTMLVideoElement;
type Size = readonly [width: number, height: number];

export interface MediaInfo {
  kind: Source["kind"];
  size: Size;
  thumbnail?: string;
  /** False if the source can be displayed but its pixels cannot be read, because its host sends no CORS headers. */
  isReadable: boolean;
}

export type ProbeResult = { info: MediaInfo; error?: undefined } | { info?: undefined; error: string };

const LOAD_TIMEOUT_SECONDS = 60;
const THUMBNAIL_SIZE_PIXELS = 240;
/** Drawing an `<img>` decodes it on the main thread, so a larger file is decoded in a worker. */
const LARGE_PIXEL_COUNT = 1e6;
const MAX_MEGAPIXELS = 268;
const MEDIA_EXTENSION_PATTERN = /\.(jpe?g|png|webp|avif|gif|svg|mp4|m4v|webm|ogv|mov)$/i;

const resultCache = new WeakMap<Source, ProbeResult>();
const pendingProbes = new WeakMap<Source, Promise<ProbeResult>>();
const listeners: (() => void)[] = [];
/** Files are resized one at a time, because each briefly needs memory for its full size. */
let lastResize: Promise<Blob | undefined> = Promise.resolve(undefined);

export const addProbeListener = (listener: () => void): unknown => listeners.push(listener);

export function getProbeResult(source: Source): ProbeResult | undefined {
  const sample = findSample(source);
  return sample ? { info: { kind: "image", isReadable: true, ...sample } } : resultCache.get(source);
}

export const getMediaKind = (source: Source): Source["kind"] =>
  getProbeResult(source)?.info?.kind ?? source.kind;

export const isKindUncertain = ({ file, stream, name }: Source): boolean =>
  !file && !stream && !MEDIA_EXTENSION_PATTERN.test(name);

const getMediaSize = (media: Media): Size =>
  media instanceof HTMLImageElement
    ? [media.naturalWidth || 300, media.naturalHeight || 150]
    : [media.videoWidth, media.videoHeight];

/**
 * Returns a downscaled copy as a data URL, so that a list of 100 photos does not keep them all decoded. Returns
 * undefined if `media` taints the canvas, as a file without CORS or an SVG with a `<foreignObject>` does.
 */
async function createThumbnail(
  media: Media,
  file: Blob | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  const size = getMediaSize(media);
  const [width = 1, height = 1] = size.map((side) =>
    Math.ceil((THUMBNAIL_SIZE_PIXELS * side) / Math.max(...size)),
  );
  if (file && media instanceof HTMLImageElement && size[0] * size[1] > LARGE_PIXEL_COUNT) {
    // A worker cannot decode an SVG.
    lastResize = lastResize
      .then(() => runFileOperation("resizeImage", [file, width, height], signal))
      .catch(() => undefined);
    const thumbnail = await lastResize;
    if (thumbnail) return readAsDataUrl(thumbnail);
    signal.throwIfAborted();
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  context.imageSmoothingQuality = "medium";
  context.drawImage(media, 0, 0, canvas.width, canvas.height);
  try {
    return canvas.toDataURL();
  } catch {
    return undefined;
  }
}

/** Resolves to undefined if the browser cannot decode `source` as `kind`. */
async function loadMediaInfo(
  source: Source,
  kind: Source["kind"],
  isReadable: boolean,
  signal: AbortSignal,
): Promise<MediaInfo | undefined> {
  const media = kind === "image" ? new Image() : document.createElement("video");
  const loaded = new Promise<boolean>((resolve) => {
    media.onload = media.onloadeddata = () => resolve(getMediaSize(media)[0] > 0);
    media.onerror = () => resolve(false);
  });
  if (isReadable) media.crossOrigin = "anonymous";
  Object.assign(media, source.stream ? { srcObject: source.stream } : { src: source.url });
  // iOS loads no frame of a video until it plays.
  if (media instanceof HTMLVideoElement)
    Object.assign(media, { muted: true, playsInline: true })
      .play()
      .catch(() => {});
  try {
    if (!(await raceWithAbort(loaded, signal))) return;
    const size = getMediaSize(media);
    if (size[0] * size[1] > MAX_MEGAPIXELS * 1e6)
      throw new Error(
        `is ${size.join(" × ")} pixels, over the limit of ${MAX_MEGAPIXELS} megapixels. Scale it down.`,
      );
    const fallbackThumbnail = kind === "image" ? source.url : undefined;
    const thumbnail = (await createThumbnail(media, source.file, signal)) ?? fallbackThumbnail;
    return { kind, size, isReadable, thumbnail };
  } finally {
    // Removing the source aborts the download.
    media.removeAttribute("src");
    if (media instanceof HTMLVideoElement) Object.assign(media, { srcObject: null }).load();
  }
}

async function detectMediaInfo(source: Source, signal: AbortSignal): Promise<MediaInfo> {
  // A file's name and MIME type are often wrong, so both kinds are tried.
  const otherKind = source.kind === "image" ? "video" : "image";
  const kinds = source.file || isKindUncertain(source) ? ([source.kind, otherKind] as const) : [source.kind];
  for (const isReadable of source.file ? [true] : [true, false]) {
    for (const kind of kinds) {
      const info = await loadMediaInfo(source, kind, isReadable, signal);
      if (info) return info;
    }
  }
  if (source.stream) throw new Error("delivers no video. Close other apps that use it, then try again.");
  throw new Error(
    await (source.file
      ? describeFileError(source.file, source.name)
      : describeUrlError(new URL(source.url), signal)),
  );
}

async function runProbe(source: Source, cancelSignal?: AbortSignal): Promise<ProbeResult> {
  const controller = new AbortController();
  const timeoutError = new Error(`did not load within ${LOAD_TIMEOUT_SECONDS} seconds. Try again.`);
  const timer = setTimeout(() => controller.abort(timeoutError), LOAD_TIMEOUT_SECONDS * 1000);
  cancelSignal?.addEventListener("abort", () => controller.abort());
  const label = quoteValue(source.file || source.stream ? source.name : source.url);
  const probeResult = await detectMediaInfo(source, controller.signal).then(
    (info): ProbeResult => ({ info }),
    (error): ProbeResult => ({ error: `${label} ${getErrorMessage(error)}` }),
  );
  clearTimeout(timer);
  resultCache.set(source, probeResult);
  pendingProbes.delete(source);
  for (const listener of listeners) listener();
  return probeResult;
}

/** Probes `source`, unless a successful result is cached. A failed probe is retried. Never rejects. */
export async function probeSource(source: Source, signal?: AbortSignal): Promise<ProbeResult> {
  const cached = getProbeResult(source);
  if (cached?.info) return cached;
  if (!pendingProbes.has(source)) pendingProbes.set(source, runProbe(source, signal));
  return pendingProbes.get(source) as Promise<ProbeResult>;
}

/** Probes `source`, unless any result is cached. A failed probe is not retried. */
export const probeSourceOnce = async (source: Source): Promise<ProbeResult> =>
  getProbeResult(source) ?? probeSource(source);
