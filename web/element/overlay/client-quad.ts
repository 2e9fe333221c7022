// Measures the corners of a box in the viewport, under any CSS transform.
import type { Size } from "../../protocol/commands.ts";
import { createBox } from "./styled-boxes.ts";

export type Point = [x: number, y: number];

/** The corners of a box in client coordinates. */
export interface ClientQuad {
  origin: Point;
  topRight: Point;
  bottomLeft: Point;
  /** Converts client coordinates to CSS pixels from the box's top left corner. */
  toLocalPoint(x: number, y: number): Point;
}

/** Inserts a marker in each corner of `box`. Returns a function that measures them, given the size of `box`. */
export function addCornerMarkers(box: HTMLElement): (size: Size) => ClientQuad {
  const markers = [0, 1, 2, 3].map((corner) =>
    createBox(box, `position:absolute;left:${(corner & 1) * 100}%;top:${(corner >> 1) * 100}%`),
  );
  return ([width, height]) => {
    const points = markers.map((marker): Point => {
      const { x, y } = marker.getBoundingClientRect();
      return [x, y];
    }) as [Point, Point, Point, Point];
    const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = points;
    // `g` and `h` are the perspective terms of the homography from the unit square to the four corners.
    const [skewX, skewY] = [x0 - x1 - x2 + x3, y0 - y1 - y2 + y3];
    const determinant = (x1 - x3) * (y2 - y3) - (x2 - x3) * (y1 - y3);
    const g = (skewX * (y2 - y3) - (x2 - x3) * skewY) / determinant;
    const h = ((x1 - x3) * skewY - skewX * (y1 - y3)) / determinant;
    const toLocalPoint = (x: number, y: number): Point => {
      const [a, b] = [(x1 - x) * (g + 1) - (x0 - x), (x2 - x) * (h + 1) - (x0 - x)];
      const [c, d] = [(y1 - y) * (g + 1) - (y0 - y), (y2 - y) * (h + 1) - (y0 - y)];
      const scale = a * d - b * c;
      return [
        (width * ((x - x0) * d - b * (y - y0))) / scale,
        (height * (a * (y - y0) - c * (x - x0))) / scale,
      ];
    };
    return { origin: points[0], topRight: points[1], bottomLeft: points[2], toLocalPoint };
  };
}
