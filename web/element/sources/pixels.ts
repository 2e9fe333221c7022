// 2D canvases on the main thread.
import type { Size } from "../../protocol/commands.ts";
import { createElement } from "../base/dom.ts";

export function createContext(
  [width, height]: Size,
  options?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  return Object.assign(createElement("canvas"), { width, height }).getContext(
    "2d",
    options,
  ) as CanvasRenderingContext2D;
}

/** Returns the RGBA pixels of `source`, scaled to 32 x 32. Red is the lowest byte. */
export function readThumbnail(source: CanvasImageSource): Uint32Array {
  const context = createContext([32, 32]);
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, 32, 32);
  return new Uint32Array(context.getImageData(0, 0, 32, 32).data.buffer);
}

export interface Raster {
  /** `size` is in CSS pixels, and `scale` is the number of device pixels per CSS pixel. */
  size: Size;
  scale: number;
  colorSpace: PredefinedColorSpace;
}

/** Returns a bitmap of `size` times `scale` pixels. The coordinates of `draw` are CSS pixels. */
export async function paintBitmap(
  { size, scale, colorSpace }: Raster,
  draw: (context: CanvasRenderingContext2D) => unknown,
): Promise<ImageBitmap> {
  const [width, height] = size.map((side) => Math.max(Math.round(side * scale), 1)) as [number, number];
  const context = createContext([width, height], { colorSpace, willReadFrequently: true });
  context.scale(width / size[0], height / size[1]);
  await draw(context);
  const bitmap = await createImageBitmap(context.canvas);
  // Safari frees a canvas's memory only when the canvas shrinks.
  context.canvas.width = 0;
  return bitmap;
}
