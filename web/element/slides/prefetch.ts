// Selects the slides that download, and that are laid out, before a navigation reaches them.
import type { Slide } from "../sources/slide.ts";
import type { Slideshow } from "./slideshow.ts";

/** Returns the slides that the next gesture, or the current `progress`, would display. */
export function getPrefetchedSlides(slideshow: Slideshow, includesFirst: boolean): Slide[] {
  const { progress, slides, displayed } = slideshow;
  // The displayed slide downloads first.
  if (!displayed?.isLoaded) return [];
  const start = Math.floor(progress ?? 0);
  const nearby = progress === null ? [slideshow.getNeighbor(1)] : slides.slice(start, start + 3);
  return [...nearby, includesFirst ? slides[0] : undefined].flatMap((slide) => slide ?? []);
}

/**
 * Returns the adjacent slides to lay out hidden, without fetching a lazy one. One that is laid out remains so, because
 * a lazy loader cancels the download of an image that leaves the layout.
 */
export function getRetainedSlides(slideshow: Slideshow): Slide[] {
  const [next, previous] = [1, -1].map((step) => slideshow.getNeighbor(step));
  return [next, previous].filter(
    (slide): slide is Slide =>
      !!slide && (!!slide.node.assignedSlot || (slide === previous && slide.isLoaded)),
  );
}
