// The shared canvas in the DOM: its position at an anchor, and copies of its regions.
import type { Rectangle, Size } from "../../protocol/commands.ts";
import { createElement } from "../base/dom.ts";
import { areBoundsEqual, type Bounds, inflateBounds } from "./bounds.ts";
import { getBounds } from "./box-styles.ts";

/** It is empty and contained, so that the canvas neither takes space nor adds scroll bars. */
const WRAPPER_STYLE = "position:absolute;contain:layout;pointer-events:none;opacity:0";

export class SharedCanvas {
  readonly element = Object.assign(createElement("canvas"), { width: 1, height: 1 });
  readonly wrapper = document.createElement("swish-gallery");
  /** The bounds of the canvas relative to the wrapper. */
  #localBounds: Bounds = [0, 0, 0, 0];
  readonly colorSpace: PredefinedColorSpace;

  constructor(colorSpace: PredefinedColorSpace) {
    this.colorSpace = colorSpace;
    this.wrapper.ariaHidden = "true";
    this.wrapper.append(this.element);
  }

  /** Inserts the canvas with `insert` so that it covers `bounds`. It is invisible until `show`. */
  mount(insert: (node: Element) => void, bounds: Bounds): void {
    this.wrapper.style.cssText = WRAPPER_STYLE;
    insert(this.wrapper);
    const [x, y] = getBounds(this.wrapper);
    this.#localBounds = inflateBounds(bounds, 0, -x, -y);
    const [left, top, right, bottom] = this.#localBounds;
    // Layout truncates lengths, which must not shorten the canvas by a pixel.
    this.element.style.cssText = `position:absolute;left:${left}px;top:${top}px;width:${right - left + 0.003}px;height:${bottom - top + 0.003}px`;
  }

  show(): void {
    this.wrapper.style.opacity = "";
  }

  /** Returns the present bounds of the canvas, or undefined if an ancestor scales, rotates or hides it. */
  measure(): Bounds | undefined {
    const [x, y] = getBounds(this.wrapper);
    const bounds = getBounds(this.element);
    return areBoundsEqual(bounds, inflateBounds(this.#localBounds, 0, x, y)) ? bounds : undefined;
  }

  /** Returns a new canvas with a region of this one, whose full resolution is `pixelSize`. */
  copyRegion([x, y, width, height]: Rectangle, pixelSize: Size): HTMLCanvasElement {
    const copy = Object.assign(createElement("canvas"), { width, height });
    copy.getContext("2d", { colorSpace: this.colorSpace })?.drawImage(this.element, -x, -y, ...pixelSize);
    return copy;
  }
}
