import type { SwishError, SwishImageElement } from "../element/base/api.ts";
import { createElement } from "../element/base/dom.ts";
import { createValueError, quoteValue, toSwishError } from "../element/base/errors.ts";
import { CancellableTask, onAbort } from "../element/base/tasks.ts";
import { type TextureName, textureNames } from "../generated/table.ts";
import { createVideo, type Source, type SourceLoader, type SourceRole } from "./sources.ts";

export type ErrorDetail = Pick<SwishError, "code" | "message">;

type TextureUrls = Partial<Record<TextureName, URL>>;

/** One <swish-image>, which loads all its files through one `SourceLoader`. */
export class Viewer {
  readonly element: SwishImageElement = createElement("swish-image");
  readonly headline = createElement("h2");
  urls: URL[] = [];
  readonly textureUrls: TextureUrls = {};
  alts: string[] = [];
  /** Each slide is a placeholder `<img>` with no `src` until the element requests it. */
  #slides: HTMLElement[] = [];
  #slideLoads: Promise<void>[] = [];
  readonly #textureLoads = new Map<TextureName, { task: CancellableTask; promise?: Promise<void> }>();
  /** Maps each source to its requested URL. The element's errors contain only `elementUrl`. */
  readonly #requestedUrls = new Map<Source, URL>();
  readonly #slidesTask = new CancellableTask();
  readonly #loadSource: SourceLoader;
  readonly #onLoadError?: () => void;

  constructor(loadSource: SourceLoader, onLoadError?: () => void) {
    this.#loadSource = loadSource;
    this.#onLoadError = onLoadError;
    this.headline.dataset.swish = "";
  }

  get #currentLoads(): (Promise<void> | undefined)[] {
    return [
      this.#slideLoads[this.element.index],
      ...textureNames.map((name) => this.#textureLoads.get(name)?.promise),
    ];
  }

  /** Resolves once the element has its current slide and its input textures. */
  async waitUntilLoaded(): Promise<void> {
    const loads = this.#currentLoads;
    await Promise.all(loads);
    if (this.#currentLoads.some((load, index) => load !== loads[index])) await this.waitUntilLoaded();
  }

  setSlides(urls: URL[]): void {
    const signal = this.#slidesTask.start();
    for (const slide of this.#slides) slide.remove();
    this.urls = urls;
    this.#slides = urls.map((_, index) =>
      Object.assign(createElement("img"), { loading: index ? "lazy" : "eager" }),
    );
    this.element.prepend(...this.#slides);
    this.#slideLoads = urls.length ? [this.#loadSlide(0, signal)] : [];

    // The element requests a lazy slide by setting its `loading` attribute to `eager`.
    const observer = new MutationObserver((records) => {
      for (const { target } of records) {
        const index = this.#slides.indexOf(target as HTMLElement);
        this.#slideLoads[index] ??= this.#loadSlide(index, signal);
      }
    });
    for (const slide of this.#slides) observer.observe(slide, { attributeFilter: ["loading"] });
    onAbort(signal, () => observer.disconnect());
  }

  setTexture(name: TextureName, url: URL | undefined): void {
    const task = this.#textureLoads.get(name)?.task ?? new CancellableTask();
    const signal = task.start();
    const applySource = (source: Source): void => {
      // A streamed video keeps its original URL, which the element would request with cookies as an image.
      if (source.kind === "video") this.reportError(createValueError(name, url, "an image"));
      else this.element.setAttribute(name, source.elementUrl);
    };
    this.textureUrls[name] = url;
    this.element.removeAttribute(name);
    this.#textureLoads.set(name, {
      task,
      promise: url && this.#loadAndApply(url, signal, "texture", applySource),
    });
  }

  setTextures(urls: TextureUrls): void {
    for (const name of textureNames) this.setTexture(name, urls[name]);
  }

  /** A single entry in `alts` also describes the whole slideshow. */
  setAlts(alts: string[]): void {
    this.alts = alts;
    Reflect.set(this.element, "alt", alts.length === 1 && alts[0]);
    for (const index of this.#slides.keys()) this.#updateSlideAlt(index);
  }

  setHeadline(text: string): void {
    this.headline.textContent = text;
    if (text.trim()) this.element.append(this.headline);
    else this.headline.remove();
  }

  /** Rewrites an error of the element to name the requested URL, or replaces it with the loader's error. */
  translateError({ code, message }: ErrorDetail): ErrorDetail {
    for (const [{ elementUrl, error }, url] of this.#requestedUrls) {
      if (!message.includes(quoteValue(elementUrl))) continue;
      if (error) return { code: error.code, message: error.message };
      return { code, message: message.replace(quoteValue(elementUrl), () => quoteValue(url)) };
    }
    return { code, message };
  }

  reportError(error: unknown): void {
    const { code, message } = toSwishError(error);
    console.warn(`<swish-image> ${message}`);
    this.element.dispatchEvent(new CustomEvent("swish-error", { detail: { code, message } }));
  }

  async #loadAndApply(
    url: URL,
    signal: AbortSignal,
    role: SourceRole,
    applySource: (source: Source) => void,
  ): Promise<void> {
    const source = await this.#loadSource(url, signal, role);
    if (signal.aborted) return;
    this.#requestedUrls.set(source, url);
    onAbort(signal, () => this.#requestedUrls.delete(source));
    if (source.error) {
      console.warn(`<swish-image> ${source.error.message}`);
      this.#onLoadError?.();
    }
    applySource(source);
  }

  #loadSlide(index: number, signal: AbortSignal): Promise<void> {
    const replaceSlide = (node: HTMLElement): void => {
      if (signal.aborted) return;
      this.#slides[index]?.replaceWith(node);
      this.#slides[index] = node;
      this.#updateSlideAlt(index);
    };
    return this.#loadAndApply(this.urls[index] as URL, signal, "slide", (source) => {
      if (source.kind === "video") return replaceSlide(createVideo(source, replaceSlide));
      this.#slides[index]?.setAttribute("src", source.elementUrl);
      this.#updateSlideAlt(index);
    });
  }

  /** Skips a placeholder without `src`, for which the browser would display the alt text. */
  #updateSlideAlt(index: number): void {
    const slide = this.#slides[index] as HTMLElement;
    const alt = this.alts[index] ?? "";
    if (slide instanceof HTMLVideoElement) slide.ariaLabel = alt || null;
    else if (slide.hasAttribute("src")) slide.setAttribute("alt", alt);
  }
}
