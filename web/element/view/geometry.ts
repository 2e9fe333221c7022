import type { CornerRadii, Rectangle, Size } from "../../protocol/commands.ts";
import { getNaturalSize, isImage, type Media } from "../base/media.ts";
import type { CanvasOverlay } from "../overlay/canvas-overlay.ts";
import { computePixelGrid, getMaxScale, type PixelGrid, type ScreenMetrics } from "../overlay/pixel-grid.ts";
import { computePlacement, type PlacementStyle, readPlacementStyle } from "../sources/placement.ts";
import type { Slide } from "../sources/slide.ts";
import type { RasterOptions } from "../sources/still-image.ts";

const UNCROPPED_FIT: Partial<PlacementStyle> = { fit: "cover", position: "50% 50%", insets: undefined };

/** On a wide-gamut screen an `<img>` displays colors beyond sRGB, so the canvas must too. */
export function chooseColorSpace(slides: Slide[]): PredefinedColorSpace {
  const gl = globalThis.WebGL2RenderingContext?.prototype ?? {};
  // Safari cannot upload a video in Display P3, but still images are uploaded as bytes.
  const isSupported =
    "unpackColorSpace" in gl ||
    ("drawingBufferColorSpace" in gl && slides.every(({ media }) => isImage(media)));
  return isSupported && matchMedia("(color-gamut: p3)").matches ? "display-p3" : "srgb";
}

export interface GeometryInputs {
  displayed: Slide;
  /** If it is set, the frame is the uncropped image of this slide, whose pixels are in `media`. */
  frameSource?: { slide: Slide; media?: Media };
  bleed: number;
  colorSpace: PredefinedColorSpace;
  maxTextureSize: number;
  exportWidth?: number;
}

/** A measurement of an element's box, and of the placement of its slides. */
export class Geometry {
  readonly displayed: Slide;
  readonly size: Size;
  readonly grid: PixelGrid;
  /** The rectangle that a layer covers, in CSS pixels from the box's top left corner. */
  readonly frame: Rectangle;
  /** The size of `frame`, rounded to whole canvas pixels, in CSS pixels. Layers are rasterized at this size. */
  readonly frameSize: Size;
  readonly framePixelSize: Size;
  /** The corners of an image layer that must be transparent, because CSS does not clip a canvas with a bleed. */
  readonly radii?: CornerRadii;
  readonly colorSpace: PredefinedColorSpace;
  readonly #displayedFit: PlacementStyle;
  readonly #rasterOptions = new Map<Slide, RasterOptions & { key: string }>();
  readonly #isUncropped: boolean;
  readonly #colorScheme: string;
  readonly #scratchParent: Node;

  /** Reads the page's own styles, so it must run within `overlay.measure`. */
  constructor(overlay: CanvasOverlay, metrics: ScreenMetrics, inputs: GeometryInputs) {
    const { displayed, frameSource, bleed, maxTextureSize } = inputs;
    const { size } = metrics;
    const grid = computePixelGrid(metrics, bleed, maxTextureSize, inputs.exportWidth);
    this.size = size;
    this.grid = grid;
    this.colorSpace = inputs.colorSpace;
    this.displayed = displayed;
    this.#displayedFit = readPlacementStyle(displayed);
    this.#isUncropped = !!frameSource;
    this.#scratchParent = overlay.content;
    this.#colorScheme = `${getComputedStyle(displayed.box).colorScheme} ${matchMedia("(prefers-color-scheme: dark)").matches}`;
    this.frame = frameSource
      ? computePlacement(frameSource.media, this.#getFit(frameSource.slide), size, overlay.content)
      : [0, 0, ...size];
    const width = (this.frame[2] * grid.pixelSize[0]) / size[0];
    const height = (this.frame[3] * grid.pixelSize[1]) / size[1];
    const reduction = Math.min(getMaxScale([width, height], maxTextureSize), 1);
    this.frameSize = [width / grid.scale, height / grid.scale];
    this.framePixelSize = [
      Math.max(Math.round(width * reduction), 1),
      Math.max(Math.round(height * reduction), 1),
    ];
    const radii = bleed ? overlay.getCornerRadii() : [];
    if (radii.some(({ x }) => x)) this.radii = radii;
  }

  /** `key` differs whenever the rasterized result would. */
  getRasterOptions(slide: Slide): RasterOptions & { key: string } {
    const options = this.#rasterOptions.get(slide) ?? this.#createRasterOptions(slide);
    this.#rasterOptions.set(slide, options);
    return options;
  }

  #createRasterOptions(slide: Slide): RasterOptions & { key: string } {
    const { grid, colorSpace, frameSize: size } = this;
    const fit = { ...this.#getFit(slide), ...(this.#isUncropped && UNCROPPED_FIT) };
    const place = (media?: Media): Rectangle =>
      this.#isUncropped
        ? computePlacement(media, fit, size, this.#scratchParent)
        : grid.snapRectangle(computePlacement(media, fit, this.size, this.#scratchParent));
    return {
      size,
      scale: grid.scale,
      colorSpace,
      repeat: fit.repeat,
      smooth: !/pixelated|crisp/.test(fit.rendering),
      place,
      key: JSON.stringify([
        size,
        grid.scale,
        place(slide.media),
        fit,
        getNaturalSize(slide.media),
        this.radii,
        this.#colorScheme,
      ]),
    };
  }

  #getFit(slide: Slide): PlacementStyle {
    const fit = slide === this.displayed ? undefined : readPlacementStyle(slide);
    // A slide that is not laid out has no computed styles.
    return fit?.fit ? fit : this.#displayedFit;
  }
}
