// Glyphs are drawn with the canvas text API, which has access to all of the page's fonts.

import { splitList } from "../sources/css-values.ts";
import { parsePixels } from "./computed-style.ts";
import { snapLength } from "./layout.ts";
import { type Context, createContext, type Paint, runPaint } from "./paint.ts";
import { getLineRectangles, getTextRuns, type TextRun } from "./text-runs.ts";

export interface Glyphs {
  /** The distance from the top of a text run's rectangle to its baseline. */
  ascent: number;
  /** `fill` and `stroke` use the context's current `fillStyle` and `strokeStyle`. */
  fill: Paint;
  stroke: Paint;
}

const FONT_STRETCH_PERCENTAGES = {
  "ultra-condensed": 50,
  "extra-condensed": 62.5,
  condensed: 75,
  "semi-condensed": 87.5,
  normal: 100,
  "semi-expanded": 112.5,
  expanded: 125,
  "extra-expanded": 150,
  "ultra-expanded": 200,
};

/** A canvas font has no variation axes and no percentage stretch, so this uses the weight and the nearest keyword. */
export function getCanvasFont(style: CSSStyleDeclaration, zoom = 1): string {
  const getAxisValue = (tag: string): string | undefined =>
    style.fontVariationSettings.match(new RegExp(`"${tag}" ([\\d.]+)`))?.[1];
  const percent = parsePixels(getAxisValue("wdth") ?? style.fontStretch) || 100;
  const [stretch] = Object.entries(FONT_STRETCH_PERCENTAGES).reduce((closest, candidate) =>
    Math.abs(candidate[1] - percent) < Math.abs(closest[1] - percent) ? candidate : closest,
  );
  const variantCaps = style.fontVariantCaps === "small-caps" ? "small-caps" : "normal";
  const size = parsePixels(style.fontSize) * zoom;
  return `${style.fontStyle} ${variantCaps} ${getAxisValue("wght") ?? style.fontWeight} ${stretch} ${size}px ${style.fontFamily}`;
}

let measurementContext: Context | undefined;

/** Browsers round the ascent to device pixels or to CSS pixels. Uses the rounding that reproduces `height`. */
function measureAscent(context: Context, style: CSSStyleDeclaration, height: number): number {
  const [closest] = [devicePixelRatio, 1]
    .map((zoom) => {
      context.font = getCanvasFont(style, zoom);
      const { fontBoundingBoxAscent: fontAscent, fontBoundingBoxDescent: fontDescent } =
        context.measureText("x");
      return { ascent: fontAscent / zoom, error: Math.abs((fontAscent + fontDescent) / zoom - height) };
    })
    .sort((a, b) => a.error - b.error);
  return closest?.ascent ?? 0;
}

export function createGlyphs(node: Text, style: CSSStyleDeclaration): Glyphs | undefined {
  const [line] = getLineRectangles(node);
  if (!line) return;
  measurementContext ??= createContext();
  const spacing = `${parsePixels(style.letterSpacing)}px`;
  // If the canvas cannot reproduce the spacing, each grapheme is drawn at its measured position.
  const isPerGrapheme =
    (spacing !== "0px" && !("letterSpacing" in CanvasRenderingContext2D.prototype)) ||
    style.fontVariantNumeric !== "normal";
  const runs = getTextRuns(node, style, isPerGrapheme);
  const ascent = measureAscent(measurementContext, style, line.height);
  const contextState = {
    font: getCanvasFont(style),
    fontKerning: style.fontKerning,
    letterSpacing: isPerGrapheme ? "0px" : spacing,
    textAlign: "left",
    textBaseline: "alphabetic",
  };
  const placeRun = (context: Context, { text, rectangle, direction }: TextRun): void => {
    Object.assign(context, contextState, { direction });
    const { width } = context.measureText(text);
    const targetWidth = rectangle.width - (isPerGrapheme ? parsePixels(spacing) : 0);
    context.translate(rectangle.x, snapLength(rectangle.y + ascent));
    // WebKit rounds rectangles outward by up to 2 px. A larger difference is a font feature that the canvas lacks.
    if (isPerGrapheme || Math.abs(targetWidth - width) <= 2) context.translate((targetWidth - width) / 2, 0);
    else context.scale(targetWidth / width, 1);
  };
  const createPaint = (method: "fillText" | "strokeText") => async (context: Context) => {
    for (const run of runs) {
      await runPaint(context, () => {
        placeRun(context, run);
        context[method](run.text, 0, 0);
      });
    }
  };
  return { ascent, fill: createPaint("fillText"), stroke: createPaint("strokeText") };
}

/** Paints only the `text-shadow`s of `paintShape`, by drawing the shape itself outside the canvas. */
export function paintTextShadows(paintShape: Paint, { textShadow }: CSSStyleDeclaration): Paint {
  const shadows = textShadow === "none" ? [] : splitList(textShadow).reverse();
  return async (context) => {
    const matrix = context.getTransform();
    const offscreenOffset = 2 * context.canvas.width + 1000;
    context.setTransform(new DOMMatrix().translate(-offscreenOffset).multiply(matrix));
    context.fillStyle = "#000";
    for (const shadow of shadows) {
      const [color = "", ...lengths] = splitList(shadow, " ");
      const [x = 0, y = 0, blur = 0] = lengths.map(parsePixels);

      context.shadowColor = color;
      context.shadowOffsetX = offscreenOffset + matrix.a * x + matrix.c * y;
      context.shadowOffsetY = matrix.b * x + matrix.d * y;
      context.shadowBlur = blur * Math.hypot(matrix.a, matrix.b);
      await paintShape(context);
    }
  };
}

/** Paints the glyphs with their fill color and `-webkit-text-stroke`. */
export function paintGlyphs({ fill, stroke }: Glyphs, style: CSSStyleDeclaration): Paint {
  const contextState = {
    fillStyle: style.webkitTextFillColor,
    strokeStyle: style.webkitTextStrokeColor,
    lineWidth: parsePixels(style.webkitTextStrokeWidth),
    miterLimit: 4,
  };
  const paints = contextState.lineWidth ? [fill, stroke] : [fill];
  if (style.paintOrder.startsWith("stroke")) paints.reverse();
  return async (context) => {
    Object.assign(context, contextState);
    for (const paint of paints) await paint(context);
  };
}
