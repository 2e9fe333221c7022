// The CSS box model of an element, from its computed style. Lengths are in CSS pixels.
import type { CornerRadii, Size } from "../../protocol/commands.ts";
import { splitList, toPixels } from "./css-values.ts";

export type Insets = [top: number, right: number, bottom: number, left: number];

/** Returns the distances from the border box to `boxName`: "border-box", "padding-box" or "content-box". */
export function getBoxInsets(style: CSSStyleDeclaration, boxName: string): Insets {
  const depth = ["padding-box", "content-box"].indexOf(boxName) + 1;
  return ["top", "right", "bottom", "left"].map((side) =>
    [`border-${side}-width`, `padding-${side}`]
      .slice(0, depth)
      .reduce((sum, name) => sum + toPixels(style.getPropertyValue(name)), 0),
  ) as Insets;
}

export const subtractInsets = (a: Insets, b: Insets): Insets =>
  a.map((inset, side) => inset - (b[side] as number)) as Insets;

/** Returns the radii of the box that is `insets` inside a border box of the given size. */
export function getCornerRadii(
  style: CSSStyleDeclaration,
  [width, height]: Size,
  [top, right, bottom, left]: Insets,
): CornerRadii {
  return ["top-left", "top-right", "bottom-right", "bottom-left"].map((corner, index) => {
    const [x, y = x] = splitList(style.getPropertyValue(`border-${corner}-radius`), " ");
    return {
      x: Math.max(toPixels(x, width) - (index % 3 ? right : left), 0),
      y: Math.max(toPixels(y, height) - (index < 2 ? top : bottom), 0),
    };
  });
}
