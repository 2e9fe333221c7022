// Renders a work on a <swish-image>, with the same markup as its exports.
import type { SwishImageElement } from "../../element/base/api.ts";
import { serializeStyle } from "../export/markup.ts";
import { createHeadlineTag, createMediaTag, HEADLINE_CONTAINER_STYLE } from "../export/tags.ts";
import type { SlideImage, Source } from "../model/images.ts";
import { getProbeResult } from "../model/probe.ts";
import { settingDefinitions, toAttributeValues } from "../model/settings.ts";
import { getAspectRatio, getUsableImages, type Work } from "../model/work.ts";
import { createElement, setChildren, updateAttribute } from "./dom.ts";

export class WorkElement {
  /** The sources of the element's slides, in order. */
  sources: Source[] = [];
  readonly #slideCache = new WeakMap<Source, HTMLElement>();
  readonly #headline = createElement("h2", { "data-swish": true });
  readonly element: SwishImageElement;

  constructor(element: SwishImageElement) {
    this.element = element;
  }

  render(work: Work): void {
    const { element } = this;
    const images = getUsableImages(work);
    this.sources = images.map(({ source }) => source);
    // The node of an image that failed to load is evicted, so that a successful retry gets a new one.
    for (const { source } of work.images) if (getProbeResult(source)?.error) this.#slideCache.delete(source);
    const values = toAttributeValues(work.settings);
    for (const { name } of settingDefinitions) updateAttribute(element, name, values[name]);
    updateAttribute(element, "mask", work.mask || null);
    for (const [name, value] of Object.entries(HEADLINE_CONTAINER_STYLE))
      element.style.setProperty(name, work.headline ? value : null);
    const slides = images.map((image) => this.#getSlide(image));
    const addedSlides = slides.filter((slide) => !slide.isConnected);
    setChildren(element, work.headline ? [...slides, this.#renderHeadline(work)] : slides);
    // A video pauses when it is disconnected, and does not resume when undo reinserts it.
    for (const slide of addedSlides) if (slide instanceof HTMLVideoElement) slide.play().catch(() => {});
  }

  #renderHeadline(work: Work): HTMLElement {
    updateAttribute(
      this.#headline,
      "style",
      serializeStyle(Object.entries(createHeadlineTag(work).style ?? {})),
    );
    if (this.#headline.textContent !== work.headline) this.#headline.textContent = work.headline;
    return this.#headline;
  }

  #getSlide({ source, alt }: SlideImage): HTMLElement {
    // Slides are lazy, so that only the element starts downloads. The file name substitutes for an empty `alt`,
    // with which the element would not be focusable.
    const { name, attributes } = createMediaTag({ source, alt: alt || source.name }, source.url, true);
    let node = this.#slideCache.get(source);
    if (node?.localName !== name) {
      node = createElement(name as "img" | "video");
      if (node instanceof HTMLVideoElement)
        Object.assign(node, { muted: true, srcObject: source.stream ?? null });
      this.#slideCache.set(source, node);
    }
    for (const [key, value] of Object.entries(attributes)) updateAttribute(node, key, value);
    return node;
  }
}

/**
 * Calls `callback` with a temporary, invisible element that displays `work` at `width` CSS pixels. Its clock is
 * manual: only `advance` moves it.
 */
export async function withManualElement<Result>(
  work: Work,
  width: number,
  callback: (element: SwishImageElement) => Promise<Result>,
): Promise<Result> {
  const element = createElement("swish-image", { clock: "manual" });
  const container = createElement("div", { class: "offscreen", inert: true }, element);
  Object.assign(element.style, { width: `${width}px`, height: `${width / getAspectRatio(work)}px` });
  // Disables the triggers and autoplay, so that only `callback` changes slides.
  new WorkElement(element).render({
    ...work,
    settings: { ...work.settings, trigger: "swipe", autoplay: false, quality: "full" },
  });
  document.body.append(container);
  try {
    await element.ready;
    return await callback(element);
  } finally {
    container.remove();
  }
}
