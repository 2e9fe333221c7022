// Backgrounds, borders, outlines and box shadows, which the browser paints on an empty box with the same style.

import { isTransparent, parsePixels, serializeDeclarations } from "./computed-style.ts";
import { snapRectangle } from "./layout.ts";
import { createDivMarkup, inflateRectangle, paintHtml } from "./markup.ts";
import { combinePaints, createUnsupportedError, type Paint, type RasterJob } from "./paint.ts";

const SIDE = "(top|right|bottom|left)";
const BOX_PROPERTIES = new RegExp(
  `^(background-|border-${SIDE}|border-image|outline-|box-shadow|padding-${SIDE}|mask-|clip-path|color$)`,
);
const POSITIONED_BOX_PROPERTIES = new RegExp(
  `${BOX_PROPERTIES.source}|^(position|${SIDE}|width|height|box-sizing|margin-${SIDE}|opacity|filter|transform|transform-origin|translate|rotate|scale)$`,
);

const hasBackground = (style: CSSStyleDeclaration): boolean =>
  style.backgroundImage !== "none" || !isTransparent(style.backgroundColor);

const hasEdgeDecorations = (style: CSSStyleDeclaration): boolean =>
  /[1-9]/.test(style.borderWidth) || style.boxShadow !== "none" || style.outlineStyle !== "none";

export const isClippedToText = (style: CSSStyleDeclaration): boolean =>
  style.backgroundClip.includes("text") && hasBackground(style);

/** Returns an upper bound, in CSS pixels, on how far shadows and outlines extend outside the border box. */
function getOverflowMargin({ boxShadow, outline, outlineOffset }: CSSStyleDeclaration): number {
  const lengths = `${boxShadow} ${outline} ${outlineOffset}`.match(/[\d.]+px/g) ?? [];
  return Math.ceil(2 * lengths.reduce((sum, length) => sum + parsePixels(length), 0));
}

/** Paints each line's fragment of a wrapped inline element as a slice of one unbroken box. */
function paintFragments(
  element: Element,
  style: CSSStyleDeclaration,
  extraDeclarations: string,
  job: RasterJob,
): Promise<Paint> {
  const fragments = [...element.getClientRects()].map(snapRectangle);
  if (style.direction === "rtl") fragments.reverse();
  const decorationBreak =
    style.getPropertyValue("box-decoration-break") || style.getPropertyValue("-webkit-box-decoration-break");
  const groups = decorationBreak === "clone" ? fragments.map((fragment) => [fragment]) : [fragments];
  const boxStyle = serializeDeclarations(style, BOX_PROPERTIES) + extraDeclarations;
  const overflowMargin = getOverflowMargin(style);
  const paints = groups.flatMap((group) => {
    const sumWidths = (rectangles: DOMRect[]): number =>
      rectangles.reduce((sum, { width }) => sum + width, 0);
    return group.map(async (fragment, i) => {
      const area = inflateRectangle(fragment, overflowMargin);
      if (i > 0) Object.assign(area, { x: fragment.x, width: area.width - overflowMargin });
      if (i < group.length - 1) area.width -= overflowMargin;
      const left = fragment.x - area.x - sumWidths(group.slice(0, i));
      const boxDeclarations = `left:${left}px;top:${overflowMargin}px;width:${sumWidths(group)}px;height:${fragment.height}px`;
      return paintHtml(
        await createDivMarkup(`${boxStyle}position:absolute;box-sizing:border-box;${boxDeclarations}`, job),
        area,
        job,
      );
    });
  });
  return combinePaints(paints);
}

/** Excludes a background with `background-clip: text`. */
export function paintBox(element: Element, style: CSSStyleDeclaration, job: RasterJob): Promise<Paint>[] {
  if (!hasEdgeDecorations(style) && (!hasBackground(style) || isClippedToText(style))) return [];
  return [paintFragments(element, style, isClippedToText(style) ? "background:none;" : "", job)];
}

export const paintBackground = (
  element: Element,
  style: CSSStyleDeclaration,
  job: RasterJob,
): Promise<Paint> =>
  paintFragments(
    element,
    style,
    "background-clip:border-box;border-color:#0000;box-shadow:none;outline:0;",
    job,
  );

/** The DOM cannot measure `::before` and `::after`, so their position must be computable from their style. */
export function paintPseudoElement(
  element: Element,
  style: CSSStyleDeclaration,
  pseudoSelector: "::before" | "::after",
  job: RasterJob,
): Promise<Paint>[] {
  if (element.matches("img,canvas,svg")) return [];
  const pseudoStyle = getComputedStyle(element, pseudoSelector);
  if (
    /^(none|normal|)$/.test(pseudoStyle.content) ||
    pseudoStyle.display === "none" ||
    pseudoStyle.visibility !== "visible"
  )
    return [];
  const isEmpty = /^"\s*"$/.test(pseudoStyle.content);
  if (isEmpty && !hasBackground(pseudoStyle) && !hasEdgeDecorations(pseudoStyle)) return [];
  const isPositioned = pseudoStyle.position === "absolute" && style.position !== "static";
  const isBlockInFlow =
    pseudoStyle.position !== "absolute" &&
    pseudoStyle.display === "block" &&
    /^(inline-)?block$/.test(style.display);
  if (!isEmpty || !(isPositioned || isBlockInFlow))
    throw createUnsupportedError(
      `in-flow ${pseudoSelector} content`,
      "Replace the pseudo-element with an element.",
    );

  const rectangle = snapRectangle(element.getBoundingClientRect());
  const overflowMargin =
    Math.ceil(Math.max(rectangle.height, parsePixels(pseudoStyle.width), parsePixels(pseudoStyle.height))) +
    getOverflowMargin(pseudoStyle);
  const containerDeclarations =
    serializeDeclarations(style, new RegExp(`^(border-${SIDE}-width|padding-${SIDE})$`)) +
    `border-style:solid;border-color:#0000;box-sizing:border-box;position:absolute;left:${overflowMargin}px;top:${overflowMargin}px;` +
    `width:${rectangle.width}px;height:${rectangle.height}px;` +
    `display:flex;flex-flow:${pseudoSelector === "::before" ? "column" : "column-reverse"}`;
  // WebKit resolves percentage insets incorrectly in an inline element, so the smaller inset is used.
  const anchorDeclaration =
    Math.abs(parsePixels(pseudoStyle.bottom)) < Math.abs(parsePixels(pseudoStyle.top)) ? "top:auto" : "";
  const html = createDivMarkup(
    `${serializeDeclarations(pseudoStyle, POSITIONED_BOX_PROPERTIES)}flex:none;${anchorDeclaration}`,
    job,
  ).then((content) => createDivMarkup(containerDeclarations, job, content));
  return [html.then((markup) => paintHtml(markup, inflateRectangle(rectangle, overflowMargin), job))];
}
