// Observes each element's size and visibility. All elements share one set of observers and page listeners.
import { addListeners, matchReducedMotion } from "../base/dom.ts";
import { CancellableTask, onAbort, waitForNextTask } from "../base/tasks.ts";

export interface VisibilityListener {
  /** The element's size or visibility, the screen or the visitor's preferences have changed. */
  invalidateLayout(): void;
  /** The page may not receive the release of the current presses. */
  cancelPresses(): void;
}

const visibilities = new WeakMap<Element, Visibility>();
const intersecting = new Set<Visibility>();
let observers: [ResizeObserver, IntersectionObserver] | undefined;

function createObservers(): [ResizeObserver, IntersectionObserver] {
  const broadcast = (method: keyof VisibilityListener) => (): void => {
    for (const { listener } of intersecting) listener[method]();
  };
  const invalidateLayout = broadcast("invalidateLayout");
  const cancelPresses = broadcast("cancelPresses");
  addListeners(window, "resize pageshow", invalidateLayout);
  addListeners(window, "blur pagehide", cancelPresses);
  for (const listener of [cancelPresses, invalidateLayout])
    addListeners(document, "visibilitychange", listener);
  for (const query of [matchReducedMotion(), matchMedia("(prefers-color-scheme: dark)")])
    addListeners(query, "change", invalidateLayout);
  return [
    new ResizeObserver(async (entries) => {
      // Changing a size inside this callback would raise an error on the page.
      await waitForNextTask();
      for (const entry of entries) visibilities.get(entry.target)?.handleResize(entry);
    }),
    new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const visibility = visibilities.get(target);
        if (!visibility) continue;
        intersecting[isIntersecting ? "add" : "delete"](visibility);
        if (visibility.isInViewport !== isIntersecting) visibility.listener.invalidateLayout();
        visibility.isInViewport = isIntersecting;
      }
    }),
  ];
}

export class Visibility {
  /** Undefined until the first observation. */
  isInViewport?: boolean;
  readonly listener: VisibilityListener;
  #element?: Element;
  readonly #sizes = { element: "", box: "" };
  readonly #task = new CancellableTask();

  constructor(listener: VisibilityListener) {
    this.listener = listener;
  }

  /** Observes the sizes of `element` and `box`, and whether `box` is in the viewport. */
  observe(element: Element, box: Element): void {
    this.#element = element;
    this.#task.restartIfChanged([box], (signal) => {
      observers ??= createObservers();
      const [resizeObserver, intersectionObserver] = observers;
      for (const target of [element, box]) {
        visibilities.set(target, this);
        resizeObserver.observe(target);
        onAbort(signal, () => resizeObserver.unobserve(target));
      }
      intersectionObserver.observe(box);
      onAbort(signal, () => {
        intersectionObserver.unobserve(box);
        visibilities.delete(box);
        intersecting.delete(this);
      });
    });
  }

  /** Ignores the initial observation of a slide that has the size of the previous one. */
  handleResize({ target, contentRect: { width, height } }: ResizeObserverEntry): void {
    const role = target === this.#element ? "element" : "box";
    const size = `${[width, height]}`;
    if (size !== this.#sizes[role]) this.listener.invalidateLayout();
    this.#sizes[role] = size;
  }

  /** Measures `box` synchronously if no observation has arrived yet. */
  initialize(box: Element): void {
    if (this.isInViewport !== undefined) return;
    const { top, bottom, width } = box.getBoundingClientRect();
    this.isInViewport = width > 0 && bottom > 0 && top < innerHeight;
  }

  dispose(): void {
    this.#task.cancel();
  }
}
