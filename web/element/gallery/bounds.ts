// Axis-aligned rectangles in client coordinates. It reads no DOM.
import type { CornerRadii } from "../../protocol/commands.ts";

export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

export interface RoundedBounds {
  bounds: Bounds;
  /** It is empty if no corner is rounded. */
  radii: CornerRadii;
}

/** It exceeds the rounding errors of layout, in CSS pixels. */
const TOLERANCE = 0.04;

export const INFINITE_BOUNDS: Bounds = [-Infinity, -Infinity, Infinity, Infinity];

export const intersectBounds = (a: Bounds, b: Bounds): Bounds => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

export const uniteBounds = (a: Bounds, b: Bounds): Bounds => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

/** Moves each edge outward by `distance`, and then the whole by `x` and `y`. */
export const inflateBounds = (bounds: Bounds, distance: number, x = 0, y = 0): Bounds => [
  bounds[0] - distance + x,
  bounds[1] - distance + y,
  bounds[2] + distance + x,
  bounds[3] + distance + y,
];

export const getArea = ([left, top, right, bottom]: Bounds): number => (right - left) * (bottom - top);

export function areOverlapping(a: Bounds, b: Bounds): boolean {
  const [left, top, right, bottom] = intersectBounds(a, b);
  return right - left > TOLERANCE && bottom - top > TOLERANCE;
}

export const containsBounds = (outer: Bounds, inner: Bounds): boolean =>
  inner[0] > outer[0] - TOLERANCE &&
  inner[1] > outer[1] - TOLERANCE &&
  inner[2] < outer[2] + TOLERANCE &&
  inner[3] < outer[3] + TOLERANCE;

export const areBoundsEqual = (a: Bounds, b: Bounds): boolean => containsBounds(a, b) && containsBounds(b, a);
