import { overrideStyle, runExceptInPrint } from "../base/dom.ts";
import { CancellableTask } from "../base/tasks.ts";
import { findTargetSlide } from "../sources/find-slide.ts";
import type { Slide } from "../sources/slide.ts";
import type { DisplayState, Host } from "./host.ts";

/** A target of `swish()`. The page lays it out, and its options are stored here instead of in attributes. */
export class TargetHost implements Host {
  isConnected = true;
  readonly element: HTMLElement;
  readonly focusTarget: HTMLElement;
  #slide?: Slide;
  readonly #attributes = new Map<string, string>();
  readonly #opacityTask = new CancellableTask();
  readonly #handle: EventTarget;
  readonly #invalidate: (attributeName?: string) => void;

  constructor(element: HTMLElement, handle: EventTarget, invalidate: (attributeName?: string) => void) {
    this.element = this.focusTarget = element;
    this.#handle = handle;
    this.#invalidate = invalidate;
  }

  getAttribute(name: string): string | null {
    return this.#attributes.get(name) ?? null;
  }

  setAttribute(name: string, text: string | null): void {
    if (text === null) this.#attributes.delete(name);
    else this.#attributes.set(name, text);
    this.#invalidate(name);
  }

  findSlides(): Slide[] {
    this.#slide = findTargetSlide(this.element, this.#slide);
    return this.#slide ? [this.#slide] : [];
  }

  /** A media query may have changed the background. */
  measure(): void {
    const previousSlide = this.#slide;
    if (this.findSlides()[0] !== previousSlide) this.#invalidate();
  }

  display({ displayed, opacity }: DisplayState): void {
    this.#opacityTask.restartIfChanged([displayed, opacity], (signal) => {
      if (!displayed || opacity === null || opacity >= 1) return;
      const { box, media } = displayed;
      const isBackground = media && media !== box;
      if (isBackground && opacity) return;
      // `opacity` on the element of a background would also hide its content.
      const style = isBackground ? { backgroundClip: "text" } : { opacity };
      runExceptInPrint((screenSignal) => overrideStyle(box, style, screenSignal), signal);
    });
  }

  dispatchEvent(event: CustomEvent): void {
    if (!this.isConnected) return;
    this.#handle.dispatchEvent(new CustomEvent(event.type, event));
    this.element.dispatchEvent(event);
  }

  disconnect(): void {
    this.isConnected = false;
    this.#opacityTask.cancel();
    this.#slide?.setPaused(false);
    this.#slide?.resource.dispose();
    this.#invalidate();
  }
}
