import type { SwishError } from "../base/api.ts";
import { createElement } from "../base/dom.ts";
import { createError } from "../base/errors.ts";
import { TASK_BUDGET_MS, waitForNextTask } from "../base/tasks.ts";

export type Context = CanvasRenderingContext2D;

/** Draws in viewport coordinates, from captured data only. It never reads the DOM, so it may span tasks. */
export type Paint = (context: Context) => void | Promise<void>;

/** The parameters of one `drawText` call. */
export interface RasterJob {
  box: Element;
  /** The transforms that are disabled during measurement, each relative to its element's top left corner. */
  transforms: Map<Element, DOMMatrix>;
  /** Canvas pixels per CSS pixel. */
  scale: number;
  signal: AbortSignal;
}

export const createContext = (width = 1, height = 1): Context =>
  Object.assign(createElement("canvas"), { width, height }).getContext("2d", {
    willReadFrequently: true,
  }) as Context;

let deadlineMs = 0;

/** Runs `paint` and restores the state of `context`. Continues in a new task once `TASK_BUDGET_MS` has elapsed. */
export async function runPaint(context: Context, paint: Paint): Promise<void> {
  context.save();
  await paint(context);
  context.restore();
  // A canvas only records its commands until its pixels are read, and would then rasterize them all in one task.
  context.getImageData(0, 0, 1, 1);
  if (performance.now() < deadlineMs) return;
  await waitForNextTask();
  deadlineMs = performance.now() + TASK_BUDGET_MS;
}

export async function combinePaints(pendingPaints: (Paint | Promise<Paint>)[]): Promise<Paint> {
  const paints = await Promise.all(pendingPaints);
  return async (context) => {
    for (const paint of paints) await runPaint(context, paint);
  };
}

/** Returns the pixels of the canvas that `areas` cover, as `[left, top, right, bottom]`. */
function getPixelBounds(context: Context, areas: DOMRect[]): [number, number, number, number] {
  const matrix = context.getTransform();
  const corners = areas.flatMap(({ left, top, right, bottom }) =>
    [left, right].flatMap((x) => [top, bottom].map((y) => matrix.transformPoint({ x, y }))),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  // The margin of one pixel covers rounding to the pixel grid.
  return [
    Math.max(Math.floor(Math.min(...xs)) - 1, 0),
    Math.max(Math.floor(Math.min(...ys)) - 1, 0),
    Math.min(Math.ceil(Math.max(...xs)) + 1, context.canvas.width),
    Math.min(Math.ceil(Math.max(...ys)) + 1, context.canvas.height),
  ];
}

/**
 * Runs `paint` on a temporary canvas, and composites it with the alpha, filter and operation of `context`. That canvas
 * covers only `areas`, if the result is known to lie within them.
 */
export async function paintInLayer(context: Context, paint: Paint, areas?: DOMRect[]): Promise<void> {
  const { width, height } = context.canvas;
  const [left, top, right, bottom] = areas ? getPixelBounds(context, areas) : [0, 0, width, height];
  if (right <= left || bottom <= top) return;
  const layer = createContext(right - left, bottom - top);
  layer.setTransform(new DOMMatrix().translate(-left, -top).multiply(context.getTransform()));
  await runPaint(layer, paint);
  await runPaint(context, () => {
    context.resetTransform();
    context.drawImage(layer.canvas, left, top);
  });
  // Safari retains a canvas's memory long after its last use, unless its size is 0.
  layer.canvas.width = 0;
}

export const createUnsupportedError = (feature: string, suggestion: string): SwishError =>
  createError("bad-value", `A data-swish child has ${feature}, which cannot be rasterized. ${suggestion}`);
