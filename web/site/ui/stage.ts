// Renders the work on the page's <swish-image>, and tracks the selected image.
import type { SwishImageElement } from "../../element/base/api.ts";
import { quoteValue } from "../../element/base/errors.ts";
import { isScrollTriggered } from "../export/tags.ts";
import type { Source } from "../model/images.ts";
import {
  addProbeListener,
  getProbeResult,
  isKindUncertain,
  probeSource,
  probeSourceOnce,
} from "../model/probe.ts";
import type { Settings } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { getCssAspectRatio, getUsableImages, type Work } from "../model/work.ts";
import { getElement, updateAttribute } from "./dom.ts";
import { showError } from "./notifications.ts";
import { WorkElement } from "./work-element.ts";

/** A temporary override of the displayed work. It is never saved or exported. */
export type StageMode =
  | { name: "live" }
  /** Displays only the selected image, so that a cut does not advance the slideshow. */
  | { name: "single-image" }
  | { name: "transition"; progress: number }
  /** Disables effects and autoplay while the mask is painted. */
  | { name: "painting" };

export class Stage {
  readonly element = getElement<SwishImageElement>("image");
  readonly #workElement = new WorkElement(this.element);
  readonly #scroller = getElement("scroller");
  readonly #reportedResults = new WeakSet<object>();
  #mode: StageMode = { name: "live" };
  #selectedSource?: Source;
  /** The selection's last index, which is used when the selected image is removed. */
  #selectedIndex = 0;
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
    const { element } = this;
    store.subscribe(() => this.#render());
    addProbeListener(() => store.notifySubscribers());
    this.#scroller.onscroll = () => this.#render();
    element.addEventListener("swish-change", () => {
      // Autoplay must not move the selection while its controls have the focus, or off an image that failed to
      // load.
      const isSelectionPinned =
        getElement("selection-controls").contains(document.activeElement) || this.#isSelectionUnloaded;
      // Deferred to a microtask, because changing the slides fires this event before the selection is restored.
      if (!isSelectionPinned) queueMicrotask(() => this.#selectDisplayedSlide());
    });
    element.addEventListener("pointerdown", () => this.#selectDisplayedSlide());
    element.addEventListener("swish-error", ({ detail }) => {
      const failedSource = this.#workElement.sources.find(({ url }) =>
        detail.message.includes(quoteValue(url)),
      );
      if (failedSource && /^not-/.test(detail.code) && !getProbeResult(failedSource))
        probeSource(failedSource);
      else showError(detail.message);
    });
  }

  get selectedSource(): Source | undefined {
    return this.#selectedSource;
  }

  get mode(): StageMode {
    return this.#mode;
  }

  set mode(mode: StageMode) {
    const hasChanged = mode.name !== this.#mode.name;
    this.#mode = mode;
    this.#render();
    if (hasChanged && mode.name === "live") this.#goToSelection();
  }

  /**
   * Selects and displays `source`, unmodified. A source that failed to load is retried, and stays selected if it
   * fails again.
   */
  async selectSource(source: Source): Promise<void> {
    this.#selectedSource = source;
    this.store.notifySubscribers();
    await probeSource(source);
    if (this.#selectedSource !== source) return;
    this.element.reset();
    this.#goToSelection();
  }

  get #isSelectionUnloaded(): boolean {
    return (
      !!this.#selectedSource &&
      !getProbeResult(this.#selectedSource)?.info &&
      !this.#workElement.sources.includes(this.#selectedSource)
    );
  }

  #goToSelection(): void {
    const { sources } = this.#workElement;
    const index = sources.indexOf(this.#selectedSource as Source);
    if (index < 0) return;
    const { scrollHeight, clientHeight } = this.#scroller;
    if (!isScrollTriggered(this.store.work)) this.element.index = index;
    else if (sources.length > 1)
      this.#scroller.scrollTop = ((scrollHeight - clientHeight) * index) / (sources.length - 1);
  }

  #selectDisplayedSlide(): void {
    const displayedSource = this.#workElement.sources[this.element.index];
    if (!displayedSource || displayedSource === this.#selectedSource || this.#mode.name !== "live") return;
    this.#selectedSource = displayedSource;
    this.store.notifySubscribers();
  }

  /** Maps the stage's scroll position to `progress`, emulating the page that would contain a scroll story. */
  #getScrollSettings(work: Work): Settings {
    if (!isScrollTriggered(work)) return {};
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const fraction = Math.min(Math.max(scrollTop / (scrollHeight - clientHeight || 1), 0), 1);
    // A single image starts fully visible, because an empty stage would look like an error.
    const imageCount = getUsableImages(work).length;
    return {
      trigger: "swipe",
      touch: "scroll",
      progress: imageCount > 1 ? fraction * (imageCount - 1) : 1 - fraction,
    };
  }

  #applyMode(work: Work): Work {
    const mode = this.#mode;
    // On this page the element captures all touches. The work's `touch` setting applies only to exports.
    const settings = { ...work.settings, touch: "capture", ...this.#getScrollSettings(work) };
    if (mode.name === "live") return { ...work, settings };
    if (mode.name === "transition") return { ...work, settings: { ...settings, progress: mode.progress } };
    const selectedImages = getUsableImages(work).filter(({ source }) => source === this.#selectedSource);
    const paintingSettings: Settings = mode.name === "painting" ? { effect: "none", autoplay: false } : {};
    const images = selectedImages.length ? selectedImages : getUsableImages(work).slice(0, 1);
    return {
      ...work,
      images,
      settings: { ...settings, ...paintingSettings, progress: null, trigger: "swipe" },
    };
  }

  #updateSelection({ images }: Work): void {
    const index = images.findIndex(({ source }) => source === this.#selectedSource);
    this.#selectedIndex = index < 0 ? Math.max(Math.min(this.#selectedIndex, images.length - 1), 0) : index;
    this.#selectedSource = images[this.#selectedIndex]?.source;
  }

  #probeSources(work: Work): void {
    const firstSource = getUsableImages(work)[0]?.source;
    for (const { source } of work.images) {
      const probeResult = getProbeResult(source);
      if (!probeResult && (source === firstSource || isKindUncertain(source))) probeSourceOnce(source);
      if (!probeResult?.error || this.#reportedResults.has(probeResult)) continue;
      this.#reportedResults.add(probeResult);
      showError(probeResult.error);
    }
  }

  #render(): void {
    const { work } = this.store;
    const imageCount = getUsableImages(work).length;
    const previousSources = this.#workElement.sources;
    this.#updateSelection(work);
    this.#probeSources(work);
    getElement("empty").hidden = imageCount > 0;
    this.#scroller.hidden = imageCount === 0;
    getElement("stage").style.setProperty("--ratio", getCssAspectRatio(work));
    getElement("stage").style.setProperty(
      "--screen-count",
      String(isScrollTriggered(work) ? Math.max(imageCount, 2) : 1),
    );
    this.#scroller.classList.toggle("scrollable", isScrollTriggered(work));
    updateAttribute(this.#scroller, "tabindex", isScrollTriggered(work) && 0);
    this.#workElement.render(this.#applyMode(work));
    const { sources } = this.#workElement;
    if (
      sources.length !== previousSources.length ||
      sources.some((source, i) => source !== previousSources[i])
    )
      this.#goToSelection();
  }
}
