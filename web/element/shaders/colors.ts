// Converts CSS colors to components. The browser parses them, so every syntax that it supports works.
import { overrideStyle } from "../base/dom.ts";
import { createContext } from "../sources/pixels.ts";
import type { ParseColor } from "./encode.ts";

const MAX_CACHE_SIZE = 256;
/** Matches a color that depends on an element's styles. */
const CONTEXTUAL_COLOR = /var\(|currentcolor|light-dark\(/i;
/** Matches a canvas's serialization of a translucent color, and captures the parts before and after the separator. */
const TRANSLUCENT_COLOR = /^(rgba\(.*(?=,)|.*(?=\/)).(.*)\)$/;

/** Returns "" if `color` is invalid, as with an undefined variable. A color property would have a fallback value. */
function resolveColor(color: string, element: Element): string {
  const override = new AbortController();
  overrideStyle(element, { boxShadow: `0 0 ${color}` }, override.signal);
  const { boxShadow } = getComputedStyle(element);
  override.abort();
  return boxShadow.slice(0, boxShadow.lastIndexOf(")") + 1);
}

function readColor(color: string, context: CanvasRenderingContext2D): number[] | undefined {
  // The canvas ignores an invalid color, so that the gradient remains.
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = color;
  if (typeof context.fillStyle !== "string") return;
  // The color is drawn opaque, because premultiplication would lose precision.
  const [, opaqueColor, alpha = 1] = TRANSLUCENT_COLOR.exec(context.fillStyle) ?? [];
  if (opaqueColor) context.fillStyle = `${opaqueColor})`;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return [red / 255, green / 255, blue / 255, +alpha || 0];
}

/** The components are in `colorSpace`, and are not premultiplied. `element` provides variables and `currentColor`. */
export function createColorParser(element: Element, colorSpace: PredefinedColorSpace): ParseColor {
  const cache = new Map<string, number[] | undefined>();
  let context: CanvasRenderingContext2D | undefined;
  return (text) => {
    const color = CONTEXTUAL_COLOR.test(text) ? resolveColor(text, element) : text;
    context ??= createContext([1, 1], { colorSpace, willReadFrequently: true });
    if (cache.size > MAX_CACHE_SIZE) cache.clear();
    if (!cache.has(color)) cache.set(color, readColor(color, context));
    return cache.get(color);
  };
}
