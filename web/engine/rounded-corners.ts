// Makes the corners of a layer transparent, so that they stay rounded when an effect moves them out of the box.
import type { CornerRadii, Rectangle, Size } from "../protocol/commands.ts";
import { getContext2d } from "./canvases.ts";

/** `scale` converts `radii` to the pixels of `size`. */
export function createRoundedPath(size: Size, radii: CornerRadii, scale: number): Path2D {
  const path = new Path2D();
  path.roundRect(
    0,
    0,
    ...size,
    radii.map(({ x, y }) => ({ x: x * scale, y: y * scale })),
  );
  return path;
}

/** Draws a frame of a dynamic source at `placement` on a new canvas of `size`. Unlike `resampleImage`, it uses the GPU. */
export function drawClipped(
  source: CanvasImageSource,
  size: Size,
  placement: Rectangle,
  colorSpace: PredefinedColorSpace,
  clipPath: Path2D,
): OffscreenCanvas {
  const context = getContext2d(new OffscreenCanvas(...size), { colorSpace });
  context.imageSmoothingQuality = "medium";
  context.clip(clipPath);
  context.drawImage(source, ...placement);
  return context.canvas;
}
