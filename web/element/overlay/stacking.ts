// Gives the overlay the paint order of the image that it replaces.
import { overrideStyle } from "../base/dom.ts";
import { getAncestors } from "../base/flat-tree.ts";
import { forceStyle } from "../base/forced-style.ts";
import { onAbort } from "../base/tasks.ts";
import { hasAnyStyle, TRANSFORM_PROPERTIES } from "../sources/css-values.ts";

const STACKING_CONTEXT_PROPERTIES = `${TRANSFORM_PROPERTIES} z-index isolation opacity filter backdrop-filter perspective clip-path mask-image mix-blend-mode will-change contain`;
const MIN_Z_INDEX = "-2147483648";

export const isPositioned = (element: Element): boolean => hasAnyStyle(element, "position");

const isStackingContext = (element: Element): boolean =>
  hasAnyStyle(element, STACKING_CONTEXT_PROPERTIES) ||
  /fixed|sticky/.test(getComputedStyle(element).position);

/** Returns the `z-index` at which the image of `element` is painted in `parent`, or undefined in the normal flow. */
export function getZIndex(element: Element, parent: Element): string | undefined {
  // A stacking context paints its background below all of its descendants, including those with a negative z-index.
  if (element === parent) return isStackingContext(parent) ? MIN_Z_INDEX : undefined;
  const ancestors = getAncestors(element);
  const parentIndex = ancestors.indexOf(parent);
  const positioned = (parentIndex < 0 ? ancestors : ancestors.slice(0, parentIndex)).findLast(isPositioned);
  if (positioned) return getComputedStyle(positioned).zIndex;
  if (hasAnyStyle(element, "mix-blend-mode")) return "auto";
}

export interface Stacking {
  blendMode: string;
  /** Undefined in the normal flow. The parent must then be isolated, so that its background stays below the overlay. */
  zIndex?: string;
}

/** Returns how the image of `element` is painted in `parent`. For a background, `element` equals `parent`. */
export const readStacking = (element: Element, parent: Element): Stacking => ({
  blendMode: element === parent ? "normal" : getComputedStyle(element).mixBlendMode,
  zIndex: getZIndex(element, parent),
});

/**
 * Stacks `root` directly below the foreground of its image until `signal` aborts, so that borders, outlines, selection
 * highlights and video controls stay visible.
 */
export function stackOverlay(root: HTMLElement, { blendMode, zIndex }: Stacking, signal: AbortSignal): void {
  root.style.setProperty("mix-blend-mode", blendMode, "important");
  root.style.setProperty("z-index", zIndex ?? "-1", "important");
  // Content above a composited canvas needs a layer of its own, which is unnecessary at rest.
  onAbort(signal, () => root.style.setProperty("z-index", "auto", "important"));
}

/** Makes the page's element `parent` a stacking context, with its boxes of a negative z-index below the overlay. */
export function isolateParent(parent: Element, signal: AbortSignal): void {
  if (getComputedStyle(parent, "::after").zIndex === "-1")
    overrideStyle(parent, { zIndex: -2 }, signal, "::after");
  forceStyle(parent, { isolation: "isolate" }, signal);
}
