// Lays out the shared canvas and its regions on the screen's pixels. It reads no DOM.
import type { Rectangle, Size } from "../../protocol/commands.ts";
import { getMaxScale } from "../overlay/pixel-grid.ts";
import {
  type Bounds,
  containsBounds,
  getArea,
  intersectBounds,
  type RoundedBounds,
  uniteBounds,
} from "./bounds.ts";

/** The images must cover this fraction of the canvas, all of which the browser composites on each frame. */
const MIN_COVERAGE = 1 / 3;

export interface Screen {
  /** Device pixels per CSS pixel. */
  deviceScale: number;
  /** Layout rounds edges to multiples of this length, in CSS pixels. */
  snapUnit: number;
}

/** Rounds each edge as layout does. The bias makes an exact half round up despite errors of measurement. */
const snapBounds = (bounds: Bounds, { snapUnit }: Screen): Bounds =>
  bounds.map((edge) => Math.round(edge / snapUnit + 0.005) * snapUnit) as unknown as Bounds;

/** Returns the bounds of a canvas for `imageBounds`, or undefined if it would be too large or mostly empty. */
export function computeCanvasBounds(
  imageBounds: Bounds[],
  screen: Screen,
  maxTextureSize: number,
): Bounds | undefined {
  if (!imageBounds.length) return;
  const bounds = snapBounds(imageBounds.reduce(uniteBounds), screen);
  const coveredArea = imageBounds.reduce((sum, image) => sum + getArea(image), 0);
  const maxScale = getMaxScale([bounds[2] - bounds[0], bounds[3] - bounds[1]], maxTextureSize);
  if (coveredArea >= MIN_COVERAGE * getArea(bounds) && screen.deviceScale <= maxScale) return bounds;
}

/** Converts `bounds` to pixels from the top left corner of the canvas. */
function toCanvasPixels(bounds: Bounds, canvasBounds: Bounds, screen: Screen): Bounds {
  const origin = snapBounds(canvasBounds, screen);
  return snapBounds(bounds, screen).map(
    (edge, side) => (edge - (origin[side % 2] as number)) * screen.deviceScale,
  ) as unknown as Bounds;
}

/** Returns the pixels of the canvas that `bounds` covers, or undefined unless they are whole pixels within it. */
export function computeRegion(bounds: Bounds, canvasBounds: Bounds, screen: Screen): Rectangle | undefined {
  const edges = toCanvasPixels(bounds, canvasBounds, screen);
  const isWhole = edges.every((edge) => Math.abs(edge - Math.round(edge)) < 0.05);
  if (!isWhole || !containsBounds(toCanvasPixels(canvasBounds, canvasBounds, screen), edges)) return;
  const [left, top, right, bottom] = edges.map(Math.round) as unknown as Bounds;
  return [left, top, right - left, bottom - top];
}

export const computeCanvasSize = (canvasBounds: Bounds, screen: Screen): Size | undefined =>
  computeRegion(canvasBounds, canvasBounds, screen)?.slice(2) as Size | undefined;

/** Returns the `cornerVertices` of `set-gallery` that clip `region` to `shape`. */
export function computeCornerVertices(
  shape: RoundedBounds,
  [x, y, width, height]: Rectangle,
  canvasBounds: Bounds,
  screen: Screen,
): number[] {
  const [left, top, right, bottom] = toCanvasPixels(shape.bounds, canvasBounds, screen);
  return shape.radii.flatMap((radius, corner) => {
    const [radiusX, radiusY] = [radius.x * screen.deviceScale, radius.y * screen.deviceScale];
    const [cornerX, centerX] = corner % 3 ? [right - radiusX, right - radiusX] : [left, left + radiusX];
    const [cornerY, centerY] = corner < 2 ? [top, top + radiusY] : [bottom - radiusY, bottom - radiusY];
    const [x0, y0, x1, y1] = intersectBounds(
      [cornerX, cornerY, cornerX + radiusX, cornerY + radiusY],
      [x, y, x + width, y + height],
    );
    if (x0 >= x1 || y0 >= y1) return [];
    const createVertex = (vertexX: number, vertexY: number): number[] => [
      vertexX,
      vertexY,
      (vertexX - centerX) / radiusX,
      (vertexY - centerY) / radiusY,
    ];
    const diagonal = [...createVertex(x1, y0), ...createVertex(x0, y1)];
    return [...createVertex(x0, y0), ...diagonal, ...diagonal, ...createVertex(x1, y1)];
  });
}
