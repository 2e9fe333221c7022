// Reads the layers of a CSS background. The image layer is the first one with a URL.
import { getAncestors } from "../base/flat-tree.ts";
import { getBoxInsets, type Insets } from "./box-model.ts";
import { hasAnyStyle, splitList, TRANSFORM_PROPERTIES } from "./css-values.ts";

/** Returns -1 if no layer has a URL. */
export const getImageLayerIndex = (style: CSSStyleDeclaration): number =>
  splitList(style.backgroundImage).findIndex((layer) => layer.includes("url("));

/** Returns the value of `background-${name}` for one layer. As in CSS, a list with too few values repeats. */
export function getLayerValue(
  style: CSSStyleDeclaration,
  name: string,
  layerIndex = getImageLayerIndex(style),
): string {
  const values = splitList(style.getPropertyValue(`background-${name}`));
  return values[layerIndex % values.length]?.trim() ?? "";
}

/** Returns whether the image layer is positioned in the viewport. A transform disables a `fixed` attachment. */
export const hasFixedBackground = (element: Element): boolean =>
  getLayerValue(getComputedStyle(element), "attachment") === "fixed" &&
  !getAncestors(element).some((node) => hasAnyStyle(node, TRANSFORM_PROPERTIES));

/** Returns the distances from the border box of `element` to the positioning area of its image layer. */
export function getPositioningInsets(element: Element): Insets {
  const style = getComputedStyle(element);
  if (!hasFixedBackground(element)) return getBoxInsets(style, getLayerValue(style, "origin"));
  const { top, right, bottom, left } = element.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  return [-top, right - clientWidth, bottom - clientHeight, -left];
}
