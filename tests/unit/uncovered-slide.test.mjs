import assert from "node:assert/strict";
import { test } from "node:test";
import { UncoveredSlide } from "../../web/element/view/uncovered-slide.ts";

/** The slides are their indices, starting at 1. */
function createTracker() {
  const slideshow = { current: 1, getNeighbor: (step) => slideshow.current + step };
  return { slideshow, tracker: new UncoveredSlide(slideshow, () => {}) };
}

test("the next slide is uncovered at 0.75, or with a threshold once the remainder has cleared", () => {
  for (const [threshold, expectedSlides] of [
    [null, [undefined, 2, 2, undefined]],
    [0.5, [undefined, undefined, 2, undefined]],
  ]) {
    const { tracker } = createTracker();
    const slides = [0.7, 0.8, 1, 0].map((fraction) => {
      tracker.setRevealed(fraction, threshold);
      return tracker.getSlide();
    });
    assert.deepEqual(slides, expectedSlides);
  }
});

test("a fraction from before a slide change does not uncover the next card's prize", () => {
  const { slideshow, tracker } = createTracker();
  tracker.setRevealed(0.8, null);
  slideshow.current = 3;
  tracker.setRevealed(0.9, null);
  assert.equal(tracker.getSlide(), undefined);
  slideshow.current = 1;
  assert.equal(tracker.getSlide(), undefined);
});
