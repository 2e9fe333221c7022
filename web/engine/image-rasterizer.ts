// Scales an image to its displayed size. The browser has already decoded, oriented and color-managed it.
import type { Rectangle, Size } from "../protocol/commands.ts";
import { type Context2d, getContext2d, resizeCanvas } from "./canvases.ts";

export type StaticImage = ImageBitmap | OffscreenCanvas;

/** Safari frees a canvas's memory only when the canvas shrinks. */
export function releaseCanvas(context?: Context2d): void {
  if (context) resizeCanvas(context.canvas, [0, 0]);
}

/** Draws `source` at `placement` on a new, transparent canvas of `size`. These and `clipPath` are in its pixels. */
export function resampleImage(
  source: StaticImage,
  size: Size,
  colorSpace: PredefinedColorSpace,
  placement: Rectangle = [0, 0, ...size],
  clipPath?: Path2D,
): Context2d {
  // The image is halved repeatedly until it is within twice its target size, because not every browser averages
  // pixels when it downscales.
  const halveSide = (side: number, targetSide: number): number =>
    side > 2 * targetSide ? Math.ceil(side / 2) : side;
  const halfSize: Size = [halveSide(source.width, placement[2]), halveSide(source.height, placement[3])];
  if (halfSize[0] < source.width || halfSize[1] < source.height) {
    const half = resampleImage(source, halfSize, colorSpace);
    const result = resampleImage(half.canvas, size, colorSpace, placement, clipPath);
    releaseCanvas(half);
    return result;
  }
  const context = getContext2d(new OffscreenCanvas(...size), { colorSpace, willReadFrequently: true });
  if (clipPath) context.clip(clipPath);
  context.drawImage(source, ...placement);
  return context;
}

/** Scales a rectangle and rounds its edges to whole pixels, as browsers do for an `<img>`. */
export function snapToPixels([x, y, width, height]: Rectangle, [scaleX, scaleY]: Size): Rectangle {
  const left = Math.round(x * scaleX);
  const top = Math.round(y * scaleY);
  const right = Math.round((x + width) * scaleX);
  const bottom = Math.round((y + height) * scaleY);
  return [left, top, Math.max(right - left, 1), Math.max(bottom - top, 1)];
}
