import { setAttribute } from "../../element/base/dom.ts";

export const getElement = <Type extends HTMLElement = HTMLElement>(id: string): Type =>
  document.getElementById(id) as Type;

/** Strings in `children` become text nodes and are never parsed as markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, unknown> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...children);
  return element;
}

export function createButton(
  attributes: Record<string, unknown>,
  onclick: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  return Object.assign(createElement("button", { type: "button", ...attributes }, ...children), { onclick });
}

function createSvg(child: string, attribute: string, value: string): SVGSVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const root = document.createElementNS(namespace, "svg");
  root.setAttribute("aria-hidden", "true");
  root.setAttribute("viewBox", "0 0 24 24");
  root.appendChild(document.createElementNS(namespace, child)).setAttribute(attribute, value);
  return root;
}

/** Creates an icon that references the symbol `name` in parts/icons.html. */
export const createIcon = (name: string): SVGSVGElement => createSvg("use", "href", `#icon-${name}`);
export const createPathIcon = (path: string): SVGSVGElement => createSvg("path", "d", path);

/** Sets the attribute only if its value differs, because setting it may reload an image. */
export function updateAttribute(element: Element, name: string, value: unknown): void {
  const text = value == null || value === false ? null : value === true ? "" : String(value);
  if (element.getAttribute(name) !== text) setAttribute(element, name, text);
}

/** Replaces the children only if they differ, because moving a node removes its focus. */
export function setChildren(parent: Element, children: Element[]): void {
  const isUnchanged =
    parent.children.length === children.length && children.every((child, i) => parent.children[i] === child);
  if (!isUnchanged) parent.replaceChildren(...children);
}

/** Caches the result of `create` for each key. */
export function memoize<Key extends object, Value>(create: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => cache.get(key) ?? (cache.set(key, create(key)).get(key) as Value);
}

export const setPressed = (button: Element, pressed: boolean): void =>
  button.setAttribute("aria-pressed", String(pressed));

/** Uses `aria-disabled`, because the `disabled` attribute removes the focus. */
export const setDisabled = (button: Element, disabled: boolean): void =>
  button.setAttribute("aria-disabled", String(disabled));

export const toTitleCase = (name: string): string =>
  name.replace(/-/g, " ").replace(/^./, (letter) => letter.toUpperCase());

export const isTextInput = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input[type=text], textarea");

const visibilityCallbacks = new WeakMap<Element, () => void>();
const visibilityObserver = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    visibilityObserver.unobserve(target);
    visibilityCallbacks.get(target)?.();
  }
});

/** Calls `callback` once, when `element` first intersects the viewport. */
export function observeFirstVisibility(element: Element, callback: () => void): void {
  visibilityCallbacks.set(element, callback);
  visibilityObserver.observe(element);
}

/** Starts a download of `blob`, and returns a confirmation message. */
export function saveBlob(blob: Blob, name: string): string {
  const href = URL.createObjectURL(blob);
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  const size = blob.size < 1e6 ? `${Math.ceil(blob.size / 1e3)} kB` : `${(blob.size / 1e6).toFixed(1)} MB`;
  return `Saved ${name} (${size}).`;
}
