// Applies the page's scrolling: the `scroll` and `view` triggers, and `scroll-force`.
import { addListeners, matchReducedMotion } from "../base/dom.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import type { InputContext } from "./context.ts";
import { getEntranceThreshold, getScrollProgress } from "./scroll-geometry.ts";

export interface ScrollListener {
  /** `target` is the document or the element that has scrolled. */
  onScroll(target: EventTarget | null): void;
  onProgressChange(): void;
  /** Resolves once the engine has the first frame of the entrance. After a jump, it has no view yet. */
  prepareEntrance(): Promise<void>;
}

export class Scrolling {
  #lastTop?: number;
  readonly #scrollListeners = new CancellableTask();
  readonly #entranceObserver = new CancellableTask();
  readonly #context: InputContext;
  readonly #listener: ScrollListener;

  constructor(context: InputContext, listener: ScrollListener) {
    this.#context = context;
    this.#listener = listener;
  }

  /** With `hasCanvas`, scrolling is reported even if no option depends on it. */
  update(hasCanvas: boolean): void {
    const { conditions, slideshow, host } = this.#context;
    const { trigger, scrollForce } = conditions.options;
    if (trigger === "scroll") this.#updateProgress();
    if (conditions.isVisible && (trigger === "scroll" || scrollForce > 0 || hasCanvas))
      this.#scrollListeners.restartIfChanged([scrollForce > 0], (signal) => this.#addScrollListeners(signal));
    else this.#scrollListeners.cancel();
    if (
      trigger === "view" &&
      conditions.isVisible &&
      conditions.phase !== "loading" &&
      !slideshow.triggerProgress
    ) {
      const box = slideshow.displayed?.box ?? host.element;
      const threshold = getEntranceThreshold(box);
      this.#entranceObserver.restartIfChanged([box, threshold], (signal) =>
        this.#observeEntrance(box, threshold, signal),
      );
    } else {
      this.#entranceObserver.cancel();
    }
  }

  dispose(): void {
    this.#scrollListeners.cancel();
    this.#entranceObserver.cancel();
  }

  #addScrollListeners(signal: AbortSignal): void {
    this.#lastTop = undefined;
    this.#applyScrollForce();
    const handleScroll = ({ target }: Event): void => {
      this.#listener.onScroll(target);
      if (this.#context.conditions.options.trigger === "scroll") this.#updateProgress();
      this.#applyScrollForce();
    };
    // Scroll events do not propagate out of a shadow tree.
    for (const root of new Set([document, this.#context.host.element.getRootNode()]))
      addListeners(root, "scroll", handleScroll, signal, { capture: true });
  }

  #applyScrollForce(): void {
    const { host, conditions, effects } = this.#context;
    if (!conditions.options.scrollForce) return;
    const { top } = host.element.getBoundingClientRect();
    const distance = (this.#lastTop ?? top) - top;
    this.#lastTop = top;
    if (distance && !matchReducedMotion().matches) effects.performAction("scroll", distance);
  }

  #updateProgress(): void {
    const { host, conditions, slideshow } = this.#context;
    const { count } = slideshow;
    if (!conditions.options.paused)
      this.#setProgress(getScrollProgress(host.element, count < 2) * Math.max(count - 1, 1));
  }

  #setProgress(progress: number): void {
    const { slideshow } = this.#context;
    if (progress === slideshow.triggerProgress) return;
    slideshow.triggerProgress = progress;
    this.#listener.onProgressChange();
  }

  #observeEntrance(box: Element, threshold: number, signal: AbortSignal): void {
    const observer = new IntersectionObserver(
      async (entries) => {
        if (signal.aborted || !entries.some(({ intersectionRatio }) => intersectionRatio >= threshold))
          return;
        observer.disconnect();
        await this.#listener.prepareEntrance();
        if (signal.aborted) return;
        this.#setProgress(1);
        this.#context.slideshow.goToAdjacent(1);
      },
      { threshold },
    );
    observer.observe(box);
    onAbort(signal, () => observer.disconnect());
  }
}
