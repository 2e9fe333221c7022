// Produces the bitmap of a static image, at a cost that follows its displayed size.
import type { Rectangle, Size } from "../../protocol/commands.ts";
import { createError, quoteValue } from "../base/errors.ts";
import type { Media } from "../base/media.ts";
import { fetchImageFile, getPixelSize, hasFormat, isCrossOrigin } from "./image-file.ts";
import { waitForMedia } from "./media-loading.ts";
import { paintBitmap, type Raster, readThumbnail } from "./pixels.ts";

/** Drawing an `<img>` decodes it on the main thread, so a larger image is decoded from its file. */
const LARGE_PIXEL_COUNT = 1e6;
/** Another origin's cache cannot be read without the risk of a download, which only a larger image justifies. */
const HUGE_PIXEL_COUNT = 4e6;
/** A retained mip level has at least this many pixels, so that a thumbnail can grow without another decode. */
const MIN_RETAINED_PIXEL_COUNT = 250_000;
const OPAQUE_BLACK = 0xff000000;

/** How a slide is drawn into the frame. */
export interface RasterOptions extends Raster {
  place(media?: Media): Rectangle;
  smooth: boolean;
  repeat?: string;
}

/** The fields of an `upload-layer` command. */
export interface RasterizedImage {
  source?: ImageBitmap;
  placement: Rectangle;
  retainedLevel?: number;
  /** The mip level of the file that the engine retains after this command, or Infinity if it retains none. */
  fileLevel?: number;
}

/** Returns how often an image of `size` can be halved and still cover `displayedSize`. Both are in pixels. */
export function getMipLevel([width, height]: Size, [displayedWidth, displayedHeight]: Size): number {
  const maxReduction = Math.min(
    width / displayedWidth,
    height / displayedHeight,
    Math.sqrt((width * height) / MIN_RETAINED_PIXEL_COUNT),
  );
  return Math.max(Math.floor(Math.log2(maxReduction)) || 0, 0);
}

async function readFile(image: HTMLImageElement, pixelCount: number): Promise<Blob | undefined> {
  const response = await fetchImageFile(image, pixelCount > HUGE_PIXEL_COUNT && isCrossOrigin(image));
  return response?.blob().catch(() => undefined);
}

/** Images are decoded one at a time, because each briefly needs memory for its full size. */
let lastDecode: Promise<unknown> | undefined;

/** Resolves to undefined if `source` is corrupt. A Blob is decoded off the main thread. */
function decodeImage(source: Blob | HTMLImageElement): Promise<ImageBitmap | undefined> {
  const decode = Promise.resolve(lastDecode)
    .then(() => createImageBitmap(source))
    .catch(() => undefined);
  lastDecode = decode.then(() => {});
  return decode;
}

/** Whether a background leaves part of its box uncovered, and fills that with copies of itself. */
function isTiled([x, y, width, height]: Rectangle, { size, repeat = "" }: RasterOptions): boolean {
  const hasGap = Math.max(x, y, size[0] - x - width, size[1] - y - height) > 0.5;
  return hasGap && /^repeat(-.)?$/.test(repeat);
}

function drawFrame(
  context: CanvasRenderingContext2D,
  image: HTMLImageElement | ImageBitmap,
  placement: Rectangle,
  options: RasterOptions,
): void {
  const [x, y, width, height] = placement;
  context.imageSmoothingEnabled = options.smooth;
  if (isTiled(placement, options)) {
    const pattern = context.createPattern(image, options.repeat as string) as CanvasPattern;
    const { naturalWidth = image.width, naturalHeight = image.height } = image as HTMLImageElement;
    pattern.setTransform({ a: width / naturalWidth, d: height / naturalHeight, e: x, f: y });
    context.fillStyle = pattern;
    context.fillRect(0, 0, ...options.size);
  } else {
    context.drawImage(image, x, y, width, height);
  }
}

/**
 * The result has no `source` if the mip level that the engine has retained, `fileLevel`, is large enough.
 * `fileLevel` is undefined for the first upload.
 */
export async function rasterizeImage(
  image: HTMLImageElement,
  options: RasterOptions,
  fileLevel?: number,
): Promise<RasterizedImage> {
  // An image that is reloading cannot be drawn.
  while (!image.complete) await waitForMedia(image);
  const placement = options.place(image);
  const size = getPixelSize(image);
  const pixelCount = size[0] * size[1];
  const displayedSize: Size = [placement[2] * options.scale, placement[3] * options.scale];
  const level = getMipLevel(size, displayedSize);
  const isEnlarged = displayedSize[0] > size[0] + 1 || displayedSize[1] > size[1] + 1;
  // The engine can neither tile an image nor enlarge it without smoothing.
  const needsPainting = isTiled(placement, options) || (isEnlarged && !options.smooth);
  if (!needsPainting && level >= (fileLevel ?? Infinity)) return { placement, fileLevel };

  const isLarge = pixelCount > LARGE_PIXEL_COUNT;
  const isJpeg = hasFormat(image, "jpe?g");
  const file = isLarge ? await readFile(image, pixelCount) : undefined;
  const isSvg = file?.type.includes("svg");
  const encodedImage = isLarge ? !isSvg && file : isJpeg && image;
  const bitmap = encodedImage && (await decodeImage(encodedImage));
  // Most images are never resized, so a copy at the file's full size is retained only from the first resize on.
  const isRetained = isLarge && (level > 0 || fileLevel !== undefined);
  if (bitmap && !needsPainting)
    return {
      source: bitmap,
      placement,
      ...(isRetained ? { retainedLevel: level, fileLevel: level } : { fileLevel: Infinity }),
    };
  if (!bitmap && !image.complete) return rasterizeImage(image, options);

  // Unlike `createImageBitmap`, a canvas accepts all that an `<img>` displays, such as a partly corrupt file.
  try {
    // Chromium draws the first rows of a truncated JPEG on a canvas, although its `<img>` displays nothing.
    if (isJpeg && encodedImage && !bitmap && (readThumbnail(image).at(-1) as number) < OPAQUE_BLACK)
      throw new Error("the JPEG is truncated");
    // An SVG must be drawn at its displayed size. The engine enlarges any other image, off the main thread.
    const mayBeSvg = hasFormat(image, "svg") || !hasFormat(image, "png|webp|avif|gif|jpe?g");
    if (needsPainting || (isEnlarged && mayBeSvg)) {
      const source = await paintBitmap(options, (context) =>
        drawFrame(context, bitmap || image, placement, options),
      );
      return { source, placement: [0, 0, ...options.size] };
    }
    const source = await paintBitmap({ ...options, size, scale: 0.5 ** level }, (context) => {
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, ...size);
    });
    return { source, placement, ...(level && !isSvg && { retainedLevel: 0, fileLevel: level }) };
  } catch (error) {
    throw createError("not-a-picture", `The browser cannot draw ${quoteValue(image.currentSrc)} (${error}).`);
  } finally {
    if (bitmap) bitmap.close();
  }
}
