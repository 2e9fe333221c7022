import type { LayerId, Size, UploadLayer } from "../protocol/commands.ts";
import { type Context2d, getContext2d, resizeCanvas } from "./canvases.ts";
import { releaseCanvas, resampleImage, type StaticImage } from "./image-rasterizer.ts";

/** Matches the primaries and transfer functions of wide-gamut and HDR video. */
const WIDE_COLOR_SPACE = /smpte432|bt2020|hlg|pq/;

/** The 2D canvases from which a view's layers are uploaded, when they are not uploaded from the command's source. */
export class LayerSources {
  /** The retained mip levels, which spare a resize the decoding of a large file. */
  readonly #mipLevels = new Map<LayerId, Context2d>();
  #videoContext?: Context2d;

  /** Returns the image to resample for a static layer, and retains a mip level if `command` requests that. */
  getStaticImage(
    { layer, source, retainedLevel }: UploadLayer,
    colorSpace: PredefinedColorSpace,
  ): StaticImage {
    const bitmap = source as ImageBitmap | undefined;
    if (bitmap) {
      this.releaseLayer(layer);
      if (retainedLevel === undefined) return bitmap;
      const reduceSide = (side: number): number => Math.ceil(side / 2 ** retainedLevel);
      const size: Size = [reduceSide(bitmap.width), reduceSide(bitmap.height)];
      this.#mipLevels.set(layer, resampleImage(bitmap, size, colorSpace));
    }
    return (this.#mipLevels.get(layer) as Context2d).canvas;
  }

  /**
   * Returns `frame`, or a copy of at most `displayedSize` if its colors need conversion. In Chromium, `texImage2D`
   * ignores a frame's primaries and transfer function, and only a 2D canvas maps its tones as the page does.
   */
  convertFrame(
    frame: VideoFrame,
    displayedSize: Size,
    colorSpace: PredefinedColorSpace,
  ): VideoFrame | OffscreenCanvas {
    const { primaries, transfer } = frame.colorSpace;
    if (!WIDE_COLOR_SPACE.test(`${primaries} ${transfer}`)) return frame;
    this.#videoContext ??= getContext2d(new OffscreenCanvas(1, 1), { colorSpace });
    const context = this.#videoContext;
    const size: Size = [
      Math.min(frame.displayWidth, displayedSize[0]),
      Math.min(frame.displayHeight, displayedSize[1]),
    ];
    resizeCanvas(context.canvas, size);
    context.globalCompositeOperation = "copy";
    context.drawImage(frame, 0, 0, ...size);
    return context.canvas;
  }

  releaseLayer(layer: LayerId): void {
    releaseCanvas(this.#mipLevels.get(layer));
    this.#mipLevels.delete(layer);
  }

  releaseAll(): void {
    for (const layer of this.#mipLevels.keys()) this.releaseLayer(layer);
    releaseCanvas(this.#videoContext);
    this.#videoContext = undefined;
  }
}
