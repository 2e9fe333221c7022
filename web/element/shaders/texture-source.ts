// Reads the pixels of a sampler's source at their own size, without premultiplication.
import type { Size } from "../../protocol/commands.ts";
import { createError, quoteValue } from "../base/errors.ts";
import { getNaturalSize, isImage, type Media } from "../base/media.ts";
import type { CreateFrameBitmap } from "../sources/frame-source.ts";
import { openFrameSource } from "../sources/frames.ts";
import { fetchImageFile, getPixelSize, hasFormat } from "../sources/image-file.ts";
import { paintBitmap } from "../sources/pixels.ts";
import { createCorsError } from "../sources/readable-media.ts";
import type { LayerPixels, LayerSource } from "../view/layer.ts";
import { altersBitmaps, readStoredPixels } from "./stored-pixels.ts";
import type { TextureOptions } from "./texture-options.ts";

type ColorSpace = TextureOptions["colorSpace"];
type StillSource = HTMLImageElement | ImageBitmap | ImageData;

/** Decoding an `<img>` blocks the main thread, so a larger image is decoded from its file. */
const LARGE_PIXEL_COUNT = 1e6;
/** The size of an SVG that has none. */
const DEFAULT_SVG_SIDE = 512;

function getBitmapOptions(
  [width, height]: Size,
  colorSpace: ColorSpace,
  maxSide: number,
): ImageBitmapOptions {
  return {
    premultiplyAlpha: "none",
    colorSpaceConversion: colorSpace === "none" ? "none" : "default",
    ...(Math.max(width, height) > maxSide && {
      resizeWidth: Math.min(width, maxSide),
      resizeHeight: Math.min(height, maxSide),
      resizeQuality: "high",
    }),
  };
}

async function decodeImage(
  image: HTMLImageElement,
  colorSpace: ColorSpace,
  maxSide: number,
): Promise<ImageBitmap> {
  const [width, height] = getPixelSize(image);
  const options = getBitmapOptions([width, height], colorSpace, maxSide);
  const response = width * height > LARGE_PIXEL_COUNT ? await fetchImageFile(image, false) : undefined;
  const decodeFile = async (): Promise<ImageBitmap> =>
    createImageBitmap((await response?.blob()) ?? image, options);
  // Unlike `createImageBitmap`, a canvas accepts all that an `<img>` displays.
  const paintImage = async (): Promise<ImageBitmap> => {
    const size: Size = [
      Math.min(width || DEFAULT_SVG_SIDE, maxSide),
      Math.min(height || DEFAULT_SVG_SIDE, maxSide),
    ];
    const bitmap = await paintBitmap({ size, scale: 1, colorSpace: "srgb" }, (context) =>
      context.drawImage(image, 0, 0, ...size),
    );
    return createImageBitmap(bitmap, options).finally(() => bitmap.close());
  };
  return decodeFile().catch(paintImage);
}

/** Returns the pixels that must bypass `createImageBitmap`, if `source` has any. */
function findImageData(source: StillSource, colorSpace: ColorSpace, maxSide: number): ImageData | undefined {
  const [width, height] = isImage(source) ? getPixelSize(source) : [source.width, source.height];
  if (Math.min(width, height) < 1 || Math.max(width, height) > maxSide) return;
  if (source instanceof ImageData) return source;
  // An SVG stores no pixels, and WebGL would draw it at the element's size.
  const isData = isImage(source) && colorSpace === "none" && !hasFormat(source, "svg");
  if (isData && altersBitmaps()) return readStoredPixels(source, Math.round(width), Math.round(height));
}

const copyBitmap = (
  pixels: ImageBitmap | ImageData,
  colorSpace: ColorSpace,
  maxSide: number,
): Promise<ImageBitmap> =>
  createImageBitmap(pixels, getBitmapOptions([pixels.width, pixels.height], colorSpace, maxSide));

async function readStillSource(
  source: StillSource,
  colorSpace: ColorSpace,
  maxSide: number,
): Promise<Partial<LayerPixels>> {
  try {
    const imageData = findImageData(source, colorSpace, maxSide);
    if (imageData) return { imageData };
    return {
      source: await (isImage(source)
        ? decodeImage(source, colorSpace, maxSide)
        : copyBitmap(source, colorSpace, maxSide)),
    };
  } catch (reason) {
    const name = isImage(source) ? quoteValue(source.currentSrc) : "a texture's pixels";
    throw createError("not-a-picture", `The browser cannot read ${name} (${reason}).`);
  }
}

export async function openTextureSource(
  source: Media | StillSource,
  colorSpace: ColorSpace,
  maxSide: number,
): Promise<LayerSource> {
  // Gecko keeps the premultiplication of a bitmap that it copies, so each frame is created without it.
  const createBitmap: CreateFrameBitmap = (frame) =>
    createImageBitmap(frame, getBitmapOptions(getNaturalSize(source as Media), colorSpace, maxSide));
  const frames = source instanceof Element ? await openFrameSource(source, createBitmap) : undefined;
  const fields: LayerPixels = { placement: [0, 0, 1, 1], isDynamic: !!frames, samplerColorSpace: colorSpace };
  if (!frames)
    return {
      render: async () => ({
        ...fields,
        ...(await readStillSource(source as StillSource, colorSpace, maxSide)),
      }),
    };
  return {
    async render() {
      const frame = await frames.grab().catch((error) => {
        throw error.name === "SecurityError" ? createCorsError(source as Media) : error;
      });
      return frame && { ...fields, source: frame };
    },
    waitForFrame: () => frames.next(),
  };
}
