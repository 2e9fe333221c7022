import type { Slideshow } from "../slides/slideshow.ts";
import type { Slide } from "../sources/slide.ts";

/** Without `reveal-threshold`, the next slide counts as uncovered at this `revealed` fraction. */
const LEGIBLE_FRACTION = 0.75;

/** Tracks the slide that an effect has uncovered, whose label is then given to screen readers. */
export class UncoveredSlide {
  #isRevealed = false;
  /** `slide` is valid only while `current` is the slideshow's current slide. */
  #record?: { current?: Slide; slide?: Slide };
  readonly #slideshow: Pick<Slideshow, "current" | "getNeighbor">;
  readonly #onChange: () => void;

  constructor(slideshow: Pick<Slideshow, "current" | "getNeighbor">, onChange: () => void) {
    this.#slideshow = slideshow;
    this.#onChange = onChange;
  }

  getSlide(): Slide | undefined {
    if (this.#record?.current !== this.#slideshow.current) this.#record = undefined;
    return this.#record?.slide;
  }

  setSlide(slide?: Slide): void {
    this.#record = { current: this.#slideshow.current, slide };
    this.#onChange();
  }

  /** With a `threshold`, the remainder clears, so the next slide is uncovered at a `fraction` of 1. */
  setRevealed(fraction: number, threshold: number | null): void {
    const isRevealed = fraction >= (threshold === null ? LEGIBLE_FRACTION : 1);
    if (isRevealed !== this.#isRevealed)
      this.setSlide(isRevealed ? this.#slideshow.getNeighbor(1) : undefined);
    this.#isRevealed = isRevealed;
  }
}
