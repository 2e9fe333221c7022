// Creates and styles the boxes in the overlay's shadow tree.
import { createElement } from "../base/dom.ts";

export function createBox(parent: Node, cssText = ""): HTMLElement {
  const box = createElement("div", parent);
  box.style.cssText = cssText;
  return box;
}

/** Copies the computed values of the space-separated properties in `names`. */
export function copyStyles(names: string, source: Element, target: HTMLElement): void {
  const style = getComputedStyle(source);
  const declarations = names.split(" ").map((name) => [name, style.getPropertyValue(name)] as const);
  for (const [name, value] of declarations) target.style.setProperty(name, value);
}

export const formatLengths = (lengths: number[]): string => lengths.map((length) => `${length}px`).join(" ");
