// Measures how many device pixels a box covers, under transforms, CSS zoom, pinch zoom and scaled iframes.
import type { Size } from "../../protocol/commands.ts";
import type { ClientQuad, Point } from "./client-quad.ts";

/** Pinch zoom enlarges a canvas up to this area. Most of a larger one is off screen, and phones have little memory. */
const MAX_PINCHED_PIXEL_COUNT = 3840 * 2160;

/** Lengths that differ by less than `tolerance`, a rounding error of layout, give exactly 1. */
const getScale = (displayedLength: number, length: number, tolerance: number): number =>
  Math.abs(displayedLength - length) < tolerance ? 1 : displayedLength / length;

/** Returns the scale that same-origin iframes around `view` and a pinch zoom of at most `maxPinchScale` add. */
function getWindowScale(view: Window, maxPinchScale: number): number {
  const frame = view.frameElement as HTMLElement | null;
  if (!frame) return Math.min(view.visualViewport?.scale ?? 1, maxPinchScale);
  // The CSS zoom of an iframe is already a factor of its `devicePixelRatio`.
  const displayedWidth = frame.getBoundingClientRect().width / (frame.currentCSSZoom ?? 1);
  return getScale(displayedWidth, frame.offsetWidth, 1) * getWindowScale(view.parent, maxPinchScale);
}

export interface ScreenScale {
  /** The displayed size of the box, divided by its size in layout. */
  magnification: number;
  /** The offset of the box from the grid that layout rounds to, in fractions of a cell. */
  subpixelOffset: Point;
}

/** `snapUnit` is the cell size of the grid that layout rounds to, in CSS pixels. */
export function measureScreenScale(
  { origin, topRight, bottomLeft }: ClientQuad,
  [width, height]: Size,
  snapUnit: number,
): ScreenScale {
  const getEdgeScale = ([x, y]: Point, length: number): number =>
    getScale(Math.hypot(x - origin[0], y - origin[1]), length, 0.1);
  const boxScale = Math.max(getEdgeScale(topRight, width), getEdgeScale(bottomLeft, height));
  const maxPinchScale = Math.max(Math.sqrt(MAX_PINCHED_PIXEL_COUNT / (width * height)) / devicePixelRatio, 1);
  return {
    magnification: Number((boxScale * getWindowScale(window, maxPinchScale)).toFixed(4)) || 1,
    // Layout has a precision of 1/64 of a cell.
    subpixelOffset: origin.map(
      (offset) => (Math.round((64 * offset) / boxScale / snapUnit) & 63) / 64,
    ) as Point,
  };
}
