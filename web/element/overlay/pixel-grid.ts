// Sizes the canvas so that each of its pixels covers one device pixel. It reads no DOM.
import type { Rectangle, Size } from "../../protocol/commands.ts";

/** The maximum canvas area on iOS. */
const MAX_PIXEL_COUNT = 4096 * 4096;

/** How a box is displayed. Lengths are in the box's own CSS pixels. */
export interface ScreenMetrics {
  size: Size;
  /** Device pixels per CSS pixel. */
  deviceScale: number;
  /** Layout rounds edges to multiples of this length. It is one device pixel, except under device emulation. */
  snapUnit: number;
  /** The offset of the box from such a multiple, in fractions of `snapUnit`. */
  subpixelOffset: readonly [x: number, y: number];
}

export interface PixelGrid {
  /** Canvas pixels per CSS pixel. */
  scale: number;
  /** The size of the box in canvas pixels. */
  pixelSize: Size;
  /** The margin of the canvas on each side of the box, in canvas pixels. */
  bleed: number;
  /** The CSS declarations that position the canvas in the box. */
  canvasStyle: string;
  /** Moves the edges of a rectangle in the box to the pixels that layout rounds them to. */
  snapRectangle(rectangle: Rectangle): Rectangle;
}

/** Returns the largest scale at which `size` fits into a canvas or a texture. */
export const getMaxScale = ([width, height]: Size, maxTextureSize: number): number =>
  Math.min(maxTextureSize / Math.max(width, height), Math.sqrt(MAX_PIXEL_COUNT / (width * height)));

/** `cssBleed` is in CSS pixels. `exportWidth`, in canvas pixels, replaces the screen's resolution. */
export function computePixelGrid(
  { size, deviceScale, snapUnit, subpixelOffset }: ScreenMetrics,
  cssBleed: number,
  maxTextureSize: number,
  exportWidth?: number,
): PixelGrid {
  const scale = Math.min(
    exportWidth ? exportWidth / size[0] : deviceScale,
    getMaxScale([size[0] + 2 * cssBleed, size[1] + 2 * cssBleed], maxTextureSize),
  );
  const matchesScreen = !exportWidth && scale === deviceScale;
  const bleed = Math.round(cssBleed * scale);
  const margin = Math.round(bleed / scale / snapUnit) * snapUnit;
  const layOutAxis = (axis: 0 | 1) => {
    const offset = subpixelOffset[axis];
    // The bias exceeds the error of computed lengths, so that an exact half rounds up as it does in layout.
    const snap = (edge: number): number =>
      (Math.round(offset + edge / snapUnit + 0.005) - Math.round(offset)) * snapUnit;
    const length = snap(size[axis]) || snapUnit;
    const outerLength = length + 2 * margin;
    const pixelCount = Math.max(Math.round((matchesScreen ? length : size[axis]) * scale), 1);
    const pixelLength = matchesScreen ? 1 / scale : length / pixelCount;
    return {
      pixelCount,
      snapEdge: (edge: number): number => (matchesScreen ? snap(edge) : edge),
      // A multiple of `snapUnit` is not rounded at any offset. The percentages apply only while the box is resized.
      cssLength: `clamp(100% + ${2 * margin - snapUnit}px,${outerLength + 0.003}px,100% + ${2 * margin + snapUnit}px)`,
      // The transform differs from the identity only if `snapUnit` is not a whole number of canvas pixels.
      translation: (margin - bleed * pixelLength).toFixed(3),
      stretch: (((pixelCount + 2 * bleed) * pixelLength) / outerLength).toFixed(5),
    };
  };
  const [x, y] = [layOutAxis(0), layOutAxis(1)];
  return {
    scale,
    pixelSize: [x.pixelCount, y.pixelCount],
    bleed,
    canvasStyle:
      `position:absolute;inset:${-margin}px;width:${x.cssLength};height:${y.cssLength};transform-origin:0 0;` +
      `transform:matrix(${x.stretch},0,0,${y.stretch},${x.translation},${y.translation})`,
    snapRectangle([left, top, width, height]) {
      const [snappedLeft, snappedTop] = [x.snapEdge(left), y.snapEdge(top)];
      return [
        snappedLeft,
        snappedTop,
        x.snapEdge(left + width) - snappedLeft,
        y.snapEdge(top + height) - snappedTop,
      ];
    },
  };
}
