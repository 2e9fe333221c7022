import { forceStyle } from "../base/forced-style.ts";
import { getBoxInsets, getCornerRadii } from "../sources/box-model.ts";
import { parsePixels } from "./computed-style.ts";

/** Returns the children in the flat tree, which includes shadow roots and slotted nodes. */
export function getRenderedChildren(element: Element): Node[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** Returns `element` and its descendants. An SVG element is a leaf, because it is rasterized as one image. */
export function getSubtreeElements(element: Element): Element[] {
  const children = element instanceof SVGElement ? [] : getRenderedChildren(element);
  return [element, ...children.filter((child) => child instanceof Element).flatMap(getSubtreeElements)];
}

export function getAncestors(element: Element): Element[] {
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return parent ? [parent, ...getAncestors(parent)] : [];
}

/** Returns `rotate`, `scale` and `transform` combined in one 2D matrix. */
function getTransformMatrix({ rotate, scale, transform, transformOrigin }: CSSStyleDeclaration): DOMMatrix {
  const [x = 0, y = 0] = transformOrigin.split(" ").map(parsePixels);
  const [scaleX = 1, scaleY = scaleX] = scale === "none" ? [] : scale.split(" ").map(Number);
  return new DOMMatrix()
    .translate(x, y)
    .rotate(parsePixels(rotate))
    .scale(scaleX, scaleY)
    .multiply(new DOMMatrix(transform))
    .translate(-x, -y);
}

/**
 * Runs `measure` with rotation and scaling disabled, because the DOM reports only the bounding box of a transformed
 * rectangle. `measure` receives the disabled transforms.
 */
export function measureWithoutTransforms<Result>(
  nodes: Element[],
  box: Element,
  measure: (transforms: Map<Element, DOMMatrix>) => Result,
): Result {
  const elements = new Set([
    box,
    ...getAncestors(box),
    ...nodes.flatMap(getAncestors),
    ...nodes.flatMap(getSubtreeElements),
  ]);
  const transforms = new Map<Element, DOMMatrix>();
  for (const element of elements) {
    const style = getComputedStyle(element);
    if (style.display === "inline" && !element.matches("img,svg,canvas")) continue;
    if (!element.getClientRects().length) continue;
    const matrix = getTransformMatrix(style);
    if (matrix.a !== 1 || matrix.b || matrix.c || matrix.d !== 1) transforms.set(element, matrix);
  }
  // `none` would change the containing block of positioned descendants.
  const identityTransform = { transform: "matrix(1, 0, 0, 1, 0, 0)", rotate: "0deg", scale: "1" };
  const overrides = new AbortController();
  for (const element of transforms.keys()) forceStyle(element, identityTransform, overrides.signal);
  try {
    return measure(transforms);
  } finally {
    overrides.abort();
  }
}

/** Returns the padding box or the content box of an element whose border box is `borderBox`. */
export function getInnerBox(
  { x, y, width, height }: DOMRect,
  style: CSSStyleDeclaration,
  boxName: "padding-box" | "content-box",
): DOMRect {
  const [top, right, bottom, left] = getBoxInsets(style, boxName);
  return new DOMRect(x + left, y + top, width - left - right, height - top - bottom);
}

/** Returns the outline of the padding box or the content box, with its rounded corners. */
export function createOutlinePath(
  borderBox: DOMRect,
  style: CSSStyleDeclaration,
  boxName: "padding-box" | "content-box",
): Path2D {
  const { x, y, width, height } = getInnerBox(borderBox, style, boxName);
  const radii = getCornerRadii(style, [borderBox.width, borderBox.height], getBoxInsets(style, boxName));
  const path = new Path2D();
  path.roundRect(x, y, width, height, radii);
  return path;
}

/** Rounds `length` to device pixels, as browsers do for boxes and images. */
export const snapLength = (length: number): number =>
  Math.round(length * devicePixelRatio) / devicePixelRatio;

export const snapRectangle = ({ left, top, right, bottom }: DOMRect): DOMRect =>
  new DOMRect(
    snapLength(left),
    snapLength(top),
    snapLength(right) - snapLength(left),
    snapLength(bottom) - snapLength(top),
  );
