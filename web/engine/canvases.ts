import type { Size } from "../protocol/commands.ts";

export type Canvas = OffscreenCanvas | HTMLCanvasElement;
export type Context2d = OffscreenCanvasRenderingContext2D;

/** Sets only the dimensions that differ, because every assignment reallocates the canvas. */
export function resizeCanvas(canvas: Canvas, [width, height]: Size): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function getContext2d(canvas: Canvas, settings: CanvasRenderingContext2DSettings): Context2d {
  return (canvas as OffscreenCanvas).getContext("2d", settings) as Context2d;
}
