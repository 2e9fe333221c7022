// Reads computed CSS values.

export const parsePixels = (value: string): number => Number.parseFloat(value) || 0;

export const isTransparent = (color: string): boolean => /^rgba\(.*, 0\)$|\/ 0\)$/.test(color);

/** The names of the standard properties that match each pattern. Enumerating a computed style is slow. */
const propertyNames = new Map<string, string[]>();

/** Returns the standard declarations whose names match `namePattern`, as the text of a `style` attribute. */
export function serializeDeclarations(style: CSSStyleDeclaration, namePattern: RegExp): string {
  const names =
    propertyNames.get(namePattern.source) ??
    [...getComputedStyle(document.documentElement)].filter((name) => namePattern.test(name));
  // Gecko computes no styles in a hidden iframe.
  if (names.length) propertyNames.set(namePattern.source, names);
  return names.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");
}
