// Parses computed CSS values.

/** Splits a CSS list at each `separator` that is outside parentheses and quotes. */
export const splitList = (list: string, separator = ","): string[] =>
  list.match(
    new RegExp(`(?:"[^"]*"|\\((?:"[^"]*"|\\((?:"[^"]*"|[^()])*\\)|[^()])*\\)|[^${separator}])+`, "g"),
  ) ?? [];

/** Resolves a computed `length`: pixels, a percentage of `referenceLength`, or a calc() of both. "auto" gives 0. */
export function toPixels(length = "", referenceLength = 0): number {
  let total = 0;
  for (const [, number, unit] of length.replace(/([+-]) /g, "$1").matchAll(/([-+\d.e]+)(%|px)/g))
    total += Number(number) * (unit === "%" ? referenceLength / 100 : 1);
  return total;
}

/** Matches a declaration that has no effect. The value of an unsupported property is empty. */
const NEUTRAL_DECLARATION = /:(none|auto|normal|static|visible|rgba\(0, 0, 0, 0\)|)$|opacity:1$/;

export const TRANSFORM_PROPERTIES = "transform translate rotate scale";

/** Returns whether any of the space-separated properties in `names` has an effect in the computed `style`. */
export const hasAnyValue = (style: CSSStyleDeclaration, names: string): boolean =>
  names.split(" ").some((name) => !NEUTRAL_DECLARATION.test(`${name}:${style.getPropertyValue(name)}`));

export const hasAnyStyle = (element: Element, names: string): boolean =>
  hasAnyValue(getComputedStyle(element), names);
