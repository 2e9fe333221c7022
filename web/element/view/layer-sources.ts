// The sources of a layer's pixels: media, and `data-swish` text.
import type { Size } from "../../protocol/commands.ts";
import { isImage, type Media } from "../base/media.ts";
import { RateLimiter, sleep } from "../base/tasks.ts";
import type { RasterizerModule } from "../engine-client/file-source.ts";
import { type FrameSource, openFrameSource } from "../sources/frames.ts";
import { paintBitmap } from "../sources/pixels.ts";
import { createCorsError } from "../sources/readable-media.ts";
import { type RasterOptions, rasterizeImage } from "../sources/still-image.ts";
import type { Geometry } from "./geometry.ts";
import type { LayerSource } from "./layer.ts";

type GetRasterOptions = (geometry: Geometry) => RasterOptions;

const MAX_OPENING_DELAY_MS = 250;

/** Decoding an image can take as long as a frame. */
const rateLimiter = new RateLimiter(1);

export function createStillSource(media: Media | undefined, getOptions: GetRasterOptions): LayerSource {
  let retainedFileLevel: number | undefined;
  return {
    async render(geometry) {
      await rateLimiter.acquire();
      if (!isImage(media)) return;
      const { fileLevel, ...pixels } = await rasterizeImage(media, getOptions(geometry), retainedFileLevel);
      retainedFileLevel = fileLevel;
      return { ...pixels, isDynamic: false };
    },
  };
}

function createDynamicSource(media: Media, frames: FrameSource, getOptions: GetRasterOptions): LayerSource {
  let cache: { geometry: Geometry; placement: ReturnType<RasterOptions["place"]> } | undefined;
  return {
    async render(geometry) {
      const source = await frames.grab().catch((error) => {
        throw error.name === "SecurityError" ? createCorsError(media) : error;
      });
      if (cache?.geometry !== geometry) cache = { geometry, placement: getOptions(geometry).place(media) };
      return source && { source, placement: cache.placement, isDynamic: true };
    },
    waitForFrame: () => frames.next(),
  };
}

/**
 * An image is static until its file has turned out to be animated. The first upload waits briefly for that, because
 * the static image is the animation's first frame.
 */
export async function openMediaSource(
  media: Media | undefined,
  getOptions: GetRasterOptions,
  invalidate: () => void,
): Promise<LayerSource> {
  const source = createStillSource(media, getOptions);
  if (!media) return source;
  const opening = openFrameSource(media).then((frames) => {
    if (frames) Object.assign(source, createDynamicSource(media, frames, getOptions));
    if (frames && isImage(media)) invalidate();
  });
  await Promise.race([opening, sleep(MAX_OPENING_DELAY_MS)]);
  return source;
}

export function createTextSource(
  { drawText, watchText }: RasterizerModule,
  nodes: Element[],
  signal: AbortSignal,
  invalidate: () => void,
): LayerSource {
  watchText(nodes, invalidate, signal);
  return {
    async render(geometry) {
      const { frame, grid, colorSpace } = geometry;
      const { scale, pixelSize } = grid;
      const size: Size = [pixelSize[0] / scale, pixelSize[1] / scale];
      // Watching the text, allocating the canvas and measuring the text can each take as long as a frame.
      await rateLimiter.acquire();
      const source = await paintBitmap({ size, scale, colorSpace }, async (context) => {
        await rateLimiter.acquire();
        await drawText(nodes, geometry.displayed.box, context, signal);
      });
      return { source, placement: [-frame[0], -frame[1], ...size], isDynamic: false };
    },
  };
}
