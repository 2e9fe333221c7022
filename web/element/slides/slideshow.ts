import type { SwishOptions } from "../../generated/options.ts";
import { createValueError } from "../base/errors.ts";
import { CancellableTask } from "../base/tasks.ts";
import { toNumber } from "../base/validation.ts";
import type { LoadError } from "../lifecycle/load-machine.ts";
import type { Slide } from "../sources/slide.ts";

/** 1 and -1 play the transition forward and backward. 0 switches immediately. */
export type Direction = 1 | -1 | 0;

export interface SlideshowListener {
  onIndexChange(index: number): void;
  /** A navigation has selected its `target`. */
  onTargetChange(): void;
  /** A navigation has completed, or a slide has loaded or failed. */
  onChange(): void;
  /** Resolves once the page's own images may be swapped. It never rejects. */
  prepareToDisplay(slide: Slide, direction: Direction): unknown;
  onSlideError(error: LoadError): void;
  /** No slide can be displayed. */
  onFailure(error: LoadError): void;
}

/** Accepts a number or a numeric string. Throws for anything else. */
export function parseIndex(value: unknown): number {
  const index = toNumber(value);
  if (Number.isInteger(index) && index >= 0) return index;
  throw createValueError("index", value, "a non-negative integer");
}

const hasTransientError = (slide?: Slide): boolean => slide?.resource.error?.kind === "transient";

/** Owns the slide list, the index and the progress. A navigation sets `index` at once, and `displayed` follows. */
export class Slideshow {
  slides: Slide[] = [];
  index = 0;
  /** An index that was set while there were no slides. */
  pendingIndex?: number;
  /** The progress that a trigger has set. The `progress` attribute overrides it. */
  triggerProgress = 0;
  /** The slide that the page displays. It lags behind `current` while that loads. */
  displayed?: Slide;
  /** The slide that a navigation is waiting for: `current`, or the one that would replace it after a failure. */
  target?: Slide;
  /** The direction of the most recent navigation. */
  direction: Direction = 0;
  /**
   * `scheduled`: a navigation starts in a microtask. `loading`: it waits for `current`. `seeking`: that has failed, so
   * it also waits for a substitute. `blocked`: the network is down, so it waits for a retry of `current`.
   */
  #navigation: "none" | "scheduled" | "loading" | "seeking" | "blocked" = "none";
  readonly #displayTask = new CancellableTask();
  readonly #settings: { readonly options: SwishOptions };
  readonly #listener: SlideshowListener;

  constructor(settings: { readonly options: SwishOptions }, listener: SlideshowListener) {
    this.#settings = settings;
    this.#listener = listener;
  }

  get count(): number {
    return this.slides.length;
  }

  get current(): Slide | undefined {
    return this.slides[this.index];
  }

  /** While it is not null, it determines the index. */
  get progress(): number | null {
    const { progress, trigger } = this.#settings.options;
    const awaitsEntrance = trigger === "view" && this.count === 1 && !this.triggerProgress;
    return progress ?? (awaitsEntrance || trigger === "scroll" ? this.triggerProgress : null);
  }

  /**
   * Returns the nearest other slide in the direction `step` that has not failed. While there is a slide to keep on
   * display, the search ends at the second transient failure, which indicates that the network is down.
   */
  getNeighbor(step: number): Slide | undefined {
    const { count } = this;
    let transientCount = Number(hasTransientError(this.current));
    for (let distance = 1; distance < count; distance++) {
      const slide = this.slides[(this.index + step * distance + count) % count] as Slide;
      if (!slide.resource.error) return slide;
      if (hasTransientError(slide) && ++transientCount > 1 && this.displayed?.isLoaded) return;
    }
  }

  /** Replaces the list, and keeps the current slide current. Returns true if the displayed slide was removed. */
  setSlides(slides: Slide[]): boolean {
    const { current, displayed } = this;
    const hasCommonSlide = this.#updateSubscriptions(slides);
    // A framework may have rendered the same image again, or a lazy loader may have set the URL of the same node.
    const isReplacement = (slide?: Slide): boolean =>
      !!slide &&
      (slide.node === current?.node || (!!slide.sourceKey && slide.sourceKey === current?.sourceKey));
    let index = slides.indexOf(current as Slide);
    const isCurrentRemoved = index < 0;
    if (isCurrentRemoved)
      index = isReplacement(slides[this.index]) ? this.index : slides.findIndex(isReplacement);
    if (index < 0) index = hasCommonSlide ? Math.min(this.index, slides.length - 1) : 0;
    this.slides = slides;
    this.#setIndex(index);
    if (!displayed || !slides.includes(displayed)) {
      this.displayed = slides[index];
      return this.displayed !== displayed;
    }
    if (isCurrentRemoved) this.start(this.direction);
    else queueMicrotask(() => this.#seek());
    return false;
  }

  /** Navigates to `index`, unless `progress` is set. Throws if it is out of range. */
  goTo(index: number, direction: Direction): void {
    const { count } = this;
    this.pendingIndex = count ? undefined : index;
    if (count && index >= count) throw createValueError("index", index, `an integer from 0 to ${count - 1}`);
    if (count && index !== this.index && this.progress === null) this.#navigate(index, direction);
  }

  goToAdjacent(step: 1 | -1): void {
    const { index, count } = this;
    if (count > 1) this.goTo((index + step + count) % count, step);
  }

  /** Navigates to the slide that is nearest to `progress`, unless it has failed. */
  followProgress(): void {
    const { progress } = this;
    const index = Math.min(Math.round(progress ?? 0), this.count - 1);
    const slide = this.slides[index];
    if (progress !== null && index !== this.index && slide && !slide.resource.error) this.#navigate(index, 0);
  }

  /** Displays the current slide once it has loaded, or else the next one that does. A later call supersedes it. */
  start(direction: Direction): void {
    const signal = this.#displayTask.start();
    this.direction = direction;
    this.#navigation = "scheduled";
    // Of several consecutive navigations, only the last one starts a download.
    queueMicrotask(() => {
      if (signal.aborted) return;
      this.#navigation = "loading";
      this.current?.resource.load();
      this.#seek();
    });
  }

  stop(): void {
    this.#displayTask.cancel();
    this.#navigation = "none";
    this.direction = 0;
    this.target = undefined;
  }

  /** Disposes of the slides that `slides` removes, and observes those that it adds. Returns whether any is kept. */
  #updateSubscriptions(slides: Slide[]): boolean {
    const addedSlides = new Set(slides);
    for (const slide of this.slides) if (!addedSlides.delete(slide)) slide.resource.dispose();
    for (const slide of addedSlides) slide.resource.subscribe(() => this.#handleLoadResult(slide));
    return addedSlides.size < slides.length;
  }

  #navigate(index: number, direction: Direction): void {
    this.#setIndex(index);
    this.start(direction);
  }

  #setIndex(index: number): void {
    if (index === this.index) return;
    this.index = index;
    this.#listener.onIndexChange(index);
  }

  #handleLoadResult(slide: Slide): void {
    const { error } = slide.resource;
    // A network outage is reported once, not for every slide.
    const isKnownOutage =
      hasTransientError(slide) && this.slides.some((other) => other !== slide && hasTransientError(other));
    if (error && !isKnownOutage) this.#listener.onSlideError(error);
    if (error && slide === this.current && this.#navigation === "loading") this.#navigation = "seeking";
    this.#seek();
    this.#listener.onChange();
  }

  /** Selects the target of the pending navigation, and displays it if it has loaded. */
  #seek(): void {
    const { current, direction } = this;
    if (!current || this.#navigation === "none" || this.#navigation === "scheduled") return;
    const hasImage = !!this.displayed?.isLoaded;
    const hasFailed = !!current.resource.error && this.#navigation !== "loading";
    const isNetworkDown = this.#navigation === "blocked" || (hasImage && !navigator.onLine);
    const isBlocked = isNetworkDown && hasTransientError(current);
    const substitute = hasFailed && !isBlocked ? this.getNeighbor(direction || 1) : undefined;
    const target = substitute ?? current;
    if (hasFailed && !substitute && hasImage) this.#navigation = "blocked";
    this.target = target;
    // With no image to keep on display, the slide appears as it arrives, like an `<img>`.
    if (!hasImage) this.displayed = target;
    if (this.displayed !== target || substitute || direction || !target.sourceKey) target.loadEagerly();
    if (hasFailed && !substitute && !hasImage) this.#listener.onFailure(current.resource.error as LoadError);
    if (target.isLoaded) this.#setIndex(this.slides.indexOf(target));
    this.#listener.onTargetChange();
    if (target.isLoaded)
      this.#displayTask.restartIfChanged([target], (signal) => this.#display(target, signal));
  }

  async #display(slide: Slide, signal: AbortSignal): Promise<void> {
    await this.#listener.prepareToDisplay(slide, this.direction);
    if (signal.aborted) return;
    if (this.displayed !== slide) this.displayed?.setPaused(true);
    this.displayed = slide;
    this.target = undefined;
    this.#navigation = "none";
    this.#listener.onChange();
  }
}
