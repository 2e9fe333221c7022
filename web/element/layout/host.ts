import type { SwishOptions } from "../../generated/options.ts";
import type { Slide } from "../sources/slide.ts";

export interface DisplayState {
  options: SwishOptions;
  slides: Slide[];
  displayed?: Slide;
  /** Slides to lay out hidden, so that lazy loaders find them. */
  upcoming: Slide[];
  /** Less than 1 while a single image has yet to enter and no canvas draws it. It does not apply in print. */
  opacity: number | null;
}

/** What differs between `<swish-image>` and a target of `swish()`. */
export interface Host {
  readonly element: HTMLElement;
  /** Receives the focus and keyboard events. */
  readonly focusTarget: HTMLElement;
  readonly isConnected: boolean;
  /** Swish's own node around the images, which can contain the canvas. */
  readonly container?: HTMLElement;
  /** Returns the unparsed value of an option. */
  getAttribute(name: string): string | null;
  /** Returns the slides. An unchanged one of `knownSlides` is reused. */
  findSlides(options: SwishOptions, knownSlides: Slide[]): Slide[];
  /** Reads styles for `display`, and writes none. */
  measure(): void;
  display(state: DisplayState): void;
  /** Sets the CSS rules of the shadow tree that apply once the element receives input. */
  setInputRules?(rules: string): void;
  dispatchEvent(event: CustomEvent): void;
}
