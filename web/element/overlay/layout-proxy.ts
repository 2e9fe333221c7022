// An empty box that replicates the position, size, clipping and paint effects of an element of the page.
import type { CornerRadii, Size } from "../../protocol/commands.ts";
import { getAncestors } from "../base/flat-tree.ts";
import { getLayerValue } from "../sources/background.ts";
import { getBoxInsets, getCornerRadii, subtractInsets } from "../sources/box-model.ts";
import { hasAnyStyle, TRANSFORM_PROPERTIES, toPixels } from "../sources/css-values.ts";
import { addCornerMarkers, type ClientQuad, type Point } from "./client-quad.ts";
import { isPositioned } from "./stacking.ts";
import { copyStyles, createBox, formatLengths } from "./styled-boxes.ts";

const SHAPE_PROPERTIES = "box-sizing width height padding border-width border-radius corner-shape";
const PAINT_PROPERTIES = "filter opacity clip-path clip mask -webkit-mask visibility";
const PROXY_STYLE = "position:absolute;left:0;top:0;border:solid #0000";
/** The side of the square whose corners reveal the transform of the root. */
const REFERENCE_SIZE = 100;
/** The root overrides the page's important rules. It is empty and contained, so that nothing in it adds scroll bars. */
const ROOT_STYLE =
  "all:initial;position:absolute;contain:layout;pointer-events:none;visibility:inherit;".replaceAll(
    ";",
    "!important;",
  );

/** Returns the nearest ancestor that clips `element`, but would not clip a positioned child of `parent`. */
function findClippingAncestor(element: Element, parent: Element): Element | undefined {
  const containingBlock = getAncestors(parent).find(isPositioned);
  for (const node of getAncestors(element)) {
    if (node === containingBlock) return;
    if (node !== element && hasAnyStyle(node, "overflow")) return node;
  }
}

export class LayoutProxy {
  readonly root = document.createElement("swish-canvas");
  readonly borderBox: HTMLElement;
  /** The painting area of the image: the content box, or the `background-clip` box of a background. */
  readonly content: HTMLElement;
  /** The size of `content`, in CSS pixels. */
  size: Size = [0, 0];
  /** The corner radii of `content`. */
  radii: CornerRadii = [];
  /** The length to whose multiples layout rounds edges, in CSS pixels. */
  snapUnit = 1;
  /** A border that is thinner than a device pixel computes to exactly `snapUnit`. */
  readonly #hairline: HTMLElement;
  readonly #clipBox: HTMLElement;
  readonly #measureRoot: (size: Size) => ClientQuad;
  readonly #measureContent: (size: Size) => ClientQuad;
  readonly #isBackground: boolean;

  /** With `isBackground`, the proxy is a descendant of the element, whose transform and paint effects apply to it. */
  constructor(isBackground: boolean) {
    const { root } = this;
    this.#isBackground = isBackground;
    root.style.cssText = ROOT_STYLE;
    root.ariaHidden = "true";
    const wrapper = createBox(
      root.attachShadow({ mode: "open" }),
      `position:absolute;width:${REFERENCE_SIZE}px;height:${REFERENCE_SIZE}px`,
    );
    this.#measureRoot = addCornerMarkers(wrapper);
    this.#hairline = createBox(wrapper, "display:none;border:.05px solid");
    this.#clipBox = createBox(wrapper);
    this.borderBox = createBox(this.#clipBox, PROXY_STYLE);
    this.content = createBox(this.borderBox, "position:absolute;corner-shape:inherit");
    this.#measureContent = addCornerMarkers(this.content);
  }

  measureQuad(): ClientQuad {
    return this.#measureContent(this.size);
  }

  /** Compares only the bounding rectangles, which is much cheaper than `alignWith`. */
  isAlignedWith(element: Element): boolean {
    const proxyBounds = this.borderBox.getBoundingClientRect();
    const elementBounds = element.getBoundingClientRect();
    return (["x", "y", "width", "height"] as const).every(
      (key) => Math.abs(proxyBounds[key] - elementBounds[key]) < 0.05,
    );
  }

  copyPaintStyles(element: Element): void {
    copyStyles(`image-rendering ${this.#isBackground ? "" : PAINT_PROPERTIES}`, element, this.borderBox);
  }

  /** `root` must be a descendant of `parent`. */
  alignWith(element: HTMLElement, parent: Element): void {
    this.snapUnit = toPixels(getComputedStyle(this.#hairline).borderTopWidth) || 1;
    const clipBox = this.#clipBox;
    const clippingAncestor = findClippingAncestor(element, parent);
    if (!clippingAncestor) clipBox.style.cssText = "";
    else if (!clipBox.style.length) clipBox.style.cssText = `${PROXY_STYLE};overflow:clip`;
    if (clippingAncestor) this.#alignBox(clipBox, clippingAncestor);
    if (!this.#isBackground) copyStyles(`${TRANSFORM_PROPERTIES} transform-origin`, element, this.borderBox);
    this.#alignBox(this.borderBox, element);
    this.copyPaintStyles(element);
    this.#layOutContent(element);
  }

  #layOutContent(element: HTMLElement): void {
    const { content } = this;
    const style = getComputedStyle(element);
    const insets = getBoxInsets(style, this.#isBackground ? getLayerValue(style, "clip") : "content-box");
    this.radii = getCornerRadii(style, [element.offsetWidth, element.offsetHeight], insets);
    content.style.inset = formatLengths(subtractInsets(insets, getBoxInsets(style, "padding-box")));
    content.style.borderRadius = (["x", "y"] as const)
      .map((axis) => formatLengths(this.radii.map((radius) => radius[axis])))
      .join("/");
    const { width, height } = getComputedStyle(content);
    this.size = element.getClientRects().length ? [toPixels(width), toPixels(height)] : [0, 0];
  }

  /** Two boxes of the same shape coincide if their centers do, under any transforms of their ancestors. */
  #alignBox(proxy: HTMLElement, original: Element): void {
    copyStyles(SHAPE_PROPERTIES, original, proxy);
    const { toLocalPoint } = this.#measureRoot([REFERENCE_SIZE, REFERENCE_SIZE]);
    const getCenter = (element: Element): Point => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return toLocalPoint(x + width / 2, y + height / 2);
    };
    const [proxyX, proxyY] = getCenter(proxy);
    const [originalX, originalY] = getCenter(original);
    const shiftProxy = (side: "left" | "top", distance: number): void => {
      // Layout truncates lengths to multiples of `step`. One step less can round an edge to another pixel.
      const step = this.snapUnit / 64;
      const stepCount = Math.round((toPixels(proxy.style[side]) + distance) / step);
      proxy.style[side] = `${(stepCount + Math.sign(stepCount) / 4) * step}px`;
    };
    shiftProxy("left", originalX - proxyX);
    shiftProxy("top", originalY - proxyY);
  }
}
