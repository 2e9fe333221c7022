// Editors store layer names in id, class and data-* attributes. Those are kept only where a URL, a selector
// or an animation refers to them.
import { unescapeCss } from "./css.ts";

const IDENTIFIER = String.raw`(?:[\w\u0080-\uffff-]|\\[\da-f]{1,6}\s?|\\.)+`;
const ID_OR_CLASS_SELECTOR = new RegExp(`([#.])(${IDENTIFIER})`, "gi");
const ATTRIBUTE_SELECTOR = new RegExp(
  String.raw`\[\s*(?:[\w*-]*\|(?!=))?(${IDENTIFIER})((?:"[^"]*"|'[^']*'|[^\]"'])*)\]`,
  "gi",
);
const ATTR_FUNCTION = new RegExp(String.raw`attr\(\s*(${IDENTIFIER})`, "gi");
const STRUCTURAL_SELECTOR = /:(nth|first|last|only)-|:empty|:has\(|\+/i;

export class References {
  readonly ids = new Set<string>();
  readonly classNames = new Set<string>();
  /** True if a selector depends on the positions of elements, which removing a sibling would change. */
  hasStructuralSelector = false;
  /** Maps an attribute's local name to the selectors of the elements that need that attribute. */
  readonly #attributeSelectors = new Map<string, Set<string>>();

  addSelector(selector: string): void {
    for (const [, prefix, name = ""] of selector.matchAll(ID_OR_CLASS_SELECTOR))
      (prefix === "#" ? this.ids : this.classNames).add(unescapeCss(name));
    for (const [, name = "", condition] of selector.matchAll(ATTRIBUTE_SELECTOR))
      this.#addAttribute(name, `[*|${name}${condition}]`);
    this.hasStructuralSelector ||= STRUCTURAL_SELECTOR.test(selector);
  }

  addAttrFunctions(css: string): void {
    for (const [, name = ""] of css.matchAll(ATTR_FUNCTION)) this.#addAttribute(name, "*");
  }

  /** `fragment` is the part of a URL after `#`. */
  addFragment(fragment: string): void {
    this.ids.add(fragment).add(new URLSearchParams(`id=${fragment}`).get("id") ?? "");
  }

  /** `timing` is a begin or end attribute, such as "fade.end + 1s; 0s". */
  addTiming(timing: string): void {
    for (const [, id = ""] of timing.matchAll(/([^\s;]+?)(?<!\\)\.[a-z]/gi))
      this.ids.add(id.replaceAll("\\", ""));
  }

  isAttributeSelected(element: Element, { localName }: Attr): boolean {
    return [...(this.#attributeSelectors.get(localName) ?? [])].some((selector) => element.matches(selector));
  }

  #addAttribute(escapedName: string, selector: string): void {
    if (!CSS.supports(`selector(${selector})`)) return;
    const name = unescapeCss(escapedName);
    this.#attributeSelectors.set(
      name,
      (this.#attributeSelectors.get(name) ?? new Set<string>()).add(selector),
    );
  }
}
