import type { SwishOptions } from "../../generated/options.ts";
import { createElement, overrideStyle, setAttribute } from "../base/dom.ts";
import { getNaturalSize, isImage, MEDIA_SELECTOR } from "../base/media.ts";
import { areShallowEqual, CancellableTask } from "../base/tasks.ts";
import { findMedia, reuseOrCreateSlide } from "../sources/find-slide.ts";
import type { Slide } from "../sources/slide.ts";
import {
  BASE_STYLE,
  type Contents,
  chooseLayout,
  getAttributeRules,
  getAttributeSize,
  type Layout,
} from "./box-layout.ts";
import type { DisplayState, Host } from "./host.ts";

const MAX_SHEET_COUNT = 100;
const sheets = new Map<string, CSSStyleSheet>();

/** A slide that has failed to load has a size only if its attributes state one. */
const hasSize = (slide: Slide): boolean => !slide.resource.error || getAttributeSize(slide).every(Boolean);

/** Adopted sheets pass a strict CSP, and elements with identical rules share one. */
function getStyleSheet(rules: string): CSSStyleSheet {
  let sheet = sheets.get(rules);
  if (!sheet) {
    if (sheets.size > MAX_SHEET_COUNT) sheets.clear();
    sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    sheets.set(rules, sheet);
  }
  return sheet;
}

/** `nodes` must be distinct. An unchanged list is skipped, because WebKit recreates the host's renderers on each call. */
function assignNodes(slot: HTMLSlotElement, nodes: (Element | Text)[]): void {
  if (!areShallowEqual(nodes, slot.assignedNodes())) slot.assign(...nodes);
}

/** The shadow tree of `<swish-image>`. The page's own images are slotted into it, never copied. */
export class ShadowHost implements Host {
  readonly focusTarget: HTMLElement;
  readonly container: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #probe: HTMLElement;
  /** Has the aspect ratio of the first image, for an element with a height but no width. */
  readonly #sizer: HTMLCanvasElement;
  readonly #slots: HTMLSlotElement[];
  readonly #overlay: HTMLSlotElement;
  readonly #stretchTask = new CancellableTask();
  readonly #contents: Contents = { isSlideshow: false, hasOverlay: false };
  #layout?: Layout;
  #attributeRules = "";
  #inputRules = "";
  #rules = "";
  readonly element: HTMLElement;

  constructor(element: HTMLElement) {
    this.element = element;
    const root = element.attachShadow({ mode: "open", slotAssignment: "manual" });
    this.#root = root;
    this.#probe = createElement("i", root);
    this.#sizer = createElement("canvas", root, "sizer");
    this.focusTarget = this.container = createElement("div", root, "picture");
    this.#slots = ["first", "displayed", "upcoming"].map((id) => createElement("slot", this.container, id));
    this.#overlay = createElement("slot", root, "overlay");
  }

  get isConnected(): boolean {
    return this.element.isConnected;
  }

  getAttribute(name: string): string | null {
    return this.element.getAttribute(name);
  }

  setInputRules(rules: string): void {
    this.#inputRules = rules;
    this.#applyRules();
  }

  dispatchEvent(event: Event): void {
    this.element.dispatchEvent(event);
  }

  findSlides(options: SwishOptions, knownSlides: Slide[]): Slide[] {
    const { element } = this;
    const hasSource = options.src || options.srcset;
    const children = [...element.children].filter((child) => !child.matches("[data-swish]"));
    const bareChildren = children.filter((child) => child.matches(`picture,${MEDIA_SELECTOR}`));
    // Beside an unwrapped image, a wrapped one is an overlay, such as a logo.
    const slideNodes = hasSource
      ? bareChildren.filter((child) => this.#isFallback(child, options))
      : (bareChildren.length ? bareChildren : children).filter(findMedia);
    const slideNodeSet = new Set<Node>(slideNodes);
    const overlay = [...element.childNodes].filter(
      (node) => !slideNodeSet.has(node) && (node instanceof Element || node instanceof Text),
    ) as (Element | Text)[];
    assignNodes(this.#overlay, overlay);

    const slidesByNode = new Map(knownSlides.map((slide) => [slide.node, slide]));
    const getSlide = (node: Element): Slide =>
      reuseOrCreateSlide(node, findMedia(node) ?? undefined, slidesByNode.get(node));
    const isTextOnly = !slideNodes.length && element.querySelector("[data-swish]");
    const own = this.#updateOwnNode(hasSource && this.isConnected ? "img" : isTextOnly && "div", options);
    const slides = (own ? [own] : hasSource ? [] : slideNodes).map(getSlide);
    Object.assign(this.#contents, {
      first: slides.find(hasSize),
      isSlideshow: slides.length > 1,
      hasOverlay: overlay.some((node) => node instanceof Element || node.data.trim()),
    });
    // `measure` reads the styles that result from the attribute rules and the first slot.
    this.#attributeRules = getAttributeRules(options);
    if (!this.#layout) this.#assignSlots(this.#contents.first, undefined, []);
    this.#applyRules();
    return slides;
  }

  measure(): void {
    this.#layout = chooseLayout(this.element, this.#probe, this.#contents);
  }

  display({ options, slides, displayed, upcoming, opacity }: DisplayState): void {
    const first = slides.find(hasSize) ?? displayed;
    const others = [...new Set(upcoming)].filter((slide) => slide !== first && slide !== displayed);
    this.#contents.first = first;
    this.#assignSlots(first, displayed, others);
    this.#applyRules();
    this.#stretchWrappedImages(first, [displayed, ...others], options);
    this.container.style.opacity = `${opacity ?? ""}`;

    const size = getNaturalSize(first?.media);
    const attributeSize = getAttributeSize(first);
    const [width, height] = attributeSize.every(Boolean) ? attributeSize : size;
    if (this.#sizer.width !== width || this.#sizer.height !== height)
      Object.assign(this.#sizer, { width, height });
  }

  /** Whether `child` is the fallback for `src` until the script runs, as opposed to an overlay. */
  #isFallback(child: Element, { src, alt }: SwishOptions): boolean {
    const image = findMedia(child);
    if (!isImage(image)) return false;
    return (
      image.getAttribute("src") === src || (!!alt && image.alt === alt) || !child.matches("[class],[style]")
    );
  }

  /** Returns the `<img>` for `src`, or an empty box for text without an image. */
  #updateOwnNode(tag: "img" | "div" | null | false, { alt, loading }: SwishOptions): HTMLElement | undefined {
    const slot = this.#slots[0] as HTMLSlotElement;
    if (slot.firstElementChild?.localName !== tag) slot.replaceChildren();
    if (!tag) return;
    const node = (slot.firstElementChild as HTMLElement | null) ?? createElement(tag, slot, "own");
    if (!isImage(node)) return node;
    Object.assign(node, { alt, loading });
    for (const name of ["crossorigin", "sizes", "srcset", "src"]) {
      const value = this.getAttribute(name);
      if (value !== node.getAttribute(name)) setAttribute(node, name, value);
    }
    return node;
  }

  #assignSlots(
    first: Slide | undefined,
    displayed: Slide | undefined,
    upcoming: (Slide | undefined)[],
  ): void {
    const groups = [[first], displayed === first ? [] : [displayed], upcoming];
    for (const [i, slot] of this.#slots.entries()) {
      const nodes = groups[i]?.flatMap((slide) =>
        slide?.node.parentNode === this.element ? slide.node : [],
      );
      assignNodes(slot, nodes ?? []);
    }
    this.#slots[0]?.classList.toggle("behind", !!displayed && displayed !== first);
  }

  #applyRules(): void {
    const rules = this.#attributeRules + this.#inputRules + (this.#layout?.rules ?? "");
    if (rules !== this.#rules) this.#root.adoptedStyleSheets = [BASE_STYLE, rules].map(getStyleSheet);
    this.#rules = rules;
  }

  /** `::slotted` reaches only children, so a wrapped image needs a style override to fill its wrapper. */
  #stretchWrappedImages(
    first: Slide | undefined,
    others: (Slide | undefined)[],
    { fit, position }: SwishOptions,
  ): void {
    const { fillsWidth, fillsHeight } = this.#layout ?? {};
    const wrapped = [...new Set([first, ...others])].filter((slide) => slide?.node !== slide?.box) as Slide[];
    this.#stretchTask.restartIfChanged(
      [fillsWidth, fillsHeight, fit, position, first, ...wrapped],
      (signal) => {
        for (const slide of fillsWidth ? wrapped : []) {
          const { objectFit, objectPosition } = getComputedStyle(slide.box);
          const isFilling = fillsHeight || slide !== first;
          const style: Keyframe = isFilling
            ? { width: "100%", height: "100%", verticalAlign: "top" }
            : { minWidth: "100%", verticalAlign: "top" };
          if (objectFit === "fill") style.objectFit = fit;
          if (objectPosition === "50% 50%") style.objectPosition = position;
          for (
            let element: Element = slide.box;
            element !== slide.node;
            element = element.parentElement as Element
          )
            overrideStyle(element, style, signal);
        }
      },
    );
  }
}
