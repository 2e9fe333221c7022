import { CancellableTask, onAbort } from "./tasks.ts";

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  parent?: Node,
  id?: string,
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (id) element.id = id;
  parent?.appendChild(element);
  return element;
}

export function setAttribute(element: Element, name: string, value: unknown): void {
  if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

export const toPropertyName = (name: string): string =>
  name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

export const matchReducedMotion = (): MediaQueryList => matchMedia("(prefers-reduced-motion: reduce)");

/** Iframes share the browser's few GL contexts, so an element in one holds none at rest. */
export const isInIframe = (): boolean => window.top !== window;

export const clamp = (value: number, min: number, max: number): number => Math.max(Math.min(value, max), min);

/** Listens for each of the space-separated `types` until `signal` aborts. */
export function addListeners<EventType extends Event>(
  target: EventTarget,
  types: string,
  listener: (event: EventType) => unknown,
  signal?: AbortSignal,
  options?: AddEventListenerOptions,
): void {
  for (const type of types.split(" "))
    target.addEventListener(type, listener as EventListener, { signal, ...options });
}

/**
 * Keeps one Animation per element or pseudo-element alive while the element lives, also after it is canceled.
 *
 * Chromium caches the unanimated style of an element that has an Animation, and reuses it when an animation starts.
 * Once the last Animation is garbage-collected, changes of inherited properties such as `visibility` and `color` no
 * longer update that cache. The next `animate()`, Swish's or the page's, would then restore the stale values.
 */
const retainedAnimations = new WeakMap<Element, Record<string, Animation>>();

/** Applies `style` to `element` until `signal` aborts. It uses an animation, which causes no DOM mutation. */
export function overrideStyle(
  element: Element,
  style: Keyframe,
  signal: AbortSignal,
  pseudoElement?: string,
): void {
  const animation = element.animate([style, style], { fill: "both", pseudoElement });
  animation.persist();
  retainedAnimations.set(element, { ...retainedAnimations.get(element), [pseudoElement ?? ""]: animation });
  onAbort(signal, () => animation.cancel());
}

/** Runs `run` until `signal` aborts. Its own signal also aborts for printing, and it runs again afterward. */
export function runExceptInPrint(run: (signal: AbortSignal) => void, signal: AbortSignal): void {
  const task = new CancellableTask();
  const printQuery = matchMedia("print");
  const update = (event?: Event): void => {
    if (event?.type === "beforeprint" || (event?.type !== "afterprint" && printQuery.matches)) task.cancel();
    else task.restartIfChanged([], run);
  };
  addListeners(window, "beforeprint afterprint", update, signal);
  addListeners(printQuery, "change", update, signal);
  onAbort(signal, () => task.cancel());
  update();
}
