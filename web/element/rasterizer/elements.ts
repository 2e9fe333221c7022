// Traverses the element tree. Each function reads the DOM only before its first `await`.
import { isClippedToText, paintBackground, paintBox, paintPseudoElement } from "./boxes.ts";
import { paintDecoration } from "./decorations.ts";
import { createGlyphs, paintGlyphs, paintTextShadows } from "./glyphs.ts";
import { paintImage } from "./images.ts";
import {
  createOutlinePath,
  getAncestors,
  getRenderedChildren,
  getSubtreeElements,
  snapRectangle,
} from "./layout.ts";
import { combinePaints, createUnsupportedError, type Paint, paintInLayer, type RasterJob } from "./paint.ts";
import { paintInlineSvg } from "./svg.ts";

/** The styles of the ancestors whose `text-decoration` propagates to an element's text. */
type DecorationStyles = CSSStyleDeclaration[];

/** Returns the page's `opacity` and `filter`, without the override that hides a live `data-swish` root. */
export function getGroupEffects(
  style: CSSStyleDeclaration,
  isRoot: boolean,
): { opacity: number; filter: string } {
  const opacity = Number(style.opacity);
  if (!isRoot) return { opacity, filter: style.filter };
  return { opacity: opacity || 1, filter: style.filter.replace("opacity(0)", "").trim() || "none" };
}

async function paintTextNode(
  node: Text,
  style: CSSStyleDeclaration,
  decorationStyles: DecorationStyles,
  job: RasterJob,
): Promise<Paint> {
  const glyphs = createGlyphs(node, style);
  if (!glyphs) return combinePaints([]);
  if (style.writingMode !== "horizontal-tb")
    throw createUnsupportedError("a vertical writing-mode", "Use the CSS property rotate instead.");
  const isLineThrough = (decorationStyle: CSSStyleDeclaration): boolean =>
    decorationStyle.textDecorationLine === "line-through";
  const paintDecorations = (styles: DecorationStyles): Promise<Paint>[] =>
    styles.map((decorationStyle) => paintDecoration(node, glyphs, decorationStyle, job));
  return combinePaints([
    paintTextShadows(glyphs.fill, style),
    ...paintDecorations(decorationStyles.filter((decorationStyle) => !isLineThrough(decorationStyle))),
    paintGlyphs(glyphs, style),
    ...paintDecorations(decorationStyles.filter(isLineThrough)),
  ]);
}

/** Paints a background with `background-clip: text`, as in gradient text. */
async function paintTextClippedBackground(
  element: Element,
  style: CSSStyleDeclaration,
  job: RasterJob,
): Promise<Paint> {
  const glyphPaints = getSubtreeElements(element).flatMap((parent) =>
    getRenderedChildren(parent).flatMap(
      (node) => (node instanceof Text && createGlyphs(node, getComputedStyle(parent))?.fill) || [],
    ),
  );
  const areas = [element.getBoundingClientRect()];
  const [paintTextMask, background] = await Promise.all([
    combinePaints(glyphPaints),
    paintBackground(element, style, job),
  ]);
  return (context) =>
    paintInLayer(
      context,
      async (layer) => {
        await paintTextMask(layer);
        layer.globalCompositeOperation = "source-in";
        await paintInLayer(layer, background);
      },
      areas,
    );
}

/** Applies the element's transform, opacity and filter to `content`. */
async function paintGroup(
  element: Element,
  isRoot: boolean,
  content: Promise<Paint>,
  job: RasterJob,
): Promise<Paint> {
  const { opacity, filter } = getGroupEffects(getComputedStyle(element), isRoot);
  const { x, y } = element.getBoundingClientRect();
  const transform = job.transforms.get(element);
  const { a, b, c, d, e, f } = transform
    ? new DOMMatrix().translate(x, y).multiply(transform).translate(-x, -y)
    : new DOMMatrix();
  const paint = await content;
  return (context) => {
    context.transform(a, b, c, d, e, f);
    if (opacity === 1 && filter === "none") return paint(context);
    context.globalAlpha = opacity;
    // Lengths in a canvas filter are in canvas pixels.
    context.filter = filter.replace(/([\d.]+)px/g, (_, length: string) => `${Number(length) * job.scale}px`);
    return paintInLayer(context, paint);
  };
}

async function clipOverflow(
  element: Element,
  style: CSSStyleDeclaration,
  content: Promise<Paint>,
): Promise<Paint> {
  if (style.overflow === "visible" || style.display === "inline") return content;
  const borderBox = snapRectangle(element.getBoundingClientRect());
  const outline = createOutlinePath(borderBox, style, "padding-box");
  const paint = await content;
  return (context) => {
    context.clip(outline);
    return paint(context);
  };
}

async function paintContent(
  element: Element,
  style: CSSStyleDeclaration,
  inheritedDecorations: DecorationStyles,
  job: RasterJob,
): Promise<Paint> {
  const isVisible = style.visibility === "visible";
  if (element instanceof SVGElement) return paintInlineSvg(element, style, job);
  if (element instanceof HTMLImageElement || element instanceof HTMLCanvasElement)
    return isVisible ? paintImage(element, style) : combinePaints([]);
  if (element.matches("video,iframe,input,select,textarea,object,embed"))
    throw createUnsupportedError(`a <${element.localName}>`, "Move it out of the data-swish element.");

  const blocksDecorations = style.display.startsWith("inline-") || /absolute|fixed/.test(style.position);
  const decorations = [
    ...(blocksDecorations ? [] : inheritedDecorations),
    ...(style.textDecorationLine === "none" ? [] : [style]),
  ];
  const children = getRenderedChildren(element).flatMap((node) => {
    if (node instanceof Element) return paintElement(node, decorations, job);
    return node instanceof Text && isVisible ? paintTextNode(node, style, decorations, job) : [];
  });
  return clipOverflow(element, style, combinePaints(children));
}

async function paintElement(
  element: Element,
  decorations: DecorationStyles,
  job: RasterJob,
  isRoot = false,
): Promise<Paint> {
  const style = getComputedStyle(element);
  if (style.display === "none") return combinePaints([]);
  if (style.clipPath !== "none" || /url|gradient/.test(style.maskImage)) {
    // The common pattern for text that only screen readers present.
    if (element.clientWidth <= 1 && style.position === "absolute") return combinePaints([]);
    throw createUnsupportedError("a clip-path or a CSS mask", "Use overflow: hidden, or an inline SVG.");
  }
  const boxPaints =
    style.visibility === "visible"
      ? [
          ...paintBox(element, style, job),
          ...(isClippedToText(style) ? [paintTextClippedBackground(element, style, job)] : []),
          ...paintPseudoElement(element, style, "::before", job),
          ...paintPseudoElement(element, style, "::after", job),
        ]
      : [];
  return paintGroup(
    element,
    isRoot,
    combinePaints([...boxPaints, paintContent(element, style, decorations, job)]),
    job,
  );
}

/** Paints a `data-swish` node, with the transforms, opacity and filters of its ancestors inside `job.box`. */
export function paintSubtree(node: Element, job: RasterJob): Promise<Paint> {
  const commonAncestors = [job.box, ...getAncestors(job.box)];
  return getAncestors(node)
    .filter((ancestor) => !commonAncestors.includes(ancestor))
    .reduce(
      (content, wrapper) => paintGroup(wrapper, false, content, job),
      paintElement(node, [], job, true),
    );
}
