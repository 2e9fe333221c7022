// Measures how far scrolling has brought an element into view.
import { getAncestors } from "../base/flat-tree.ts";

/** An element enters once this fraction of it is visible, or half of the most that can be. */
const ENTRANCE_RATIO = 0.4;

/** Returns the scroll distance that `element` has covered, and the distance that remains, in CSS pixels. */
function measureScrollDistances(
  element: Element,
  endsAtCenter: boolean,
): [covered: number, remaining: number] {
  for (const node of getAncestors(element)) {
    if (getComputedStyle(node).position !== "sticky") continue;
    // Scroll progress of a sticky element is measured against its parent.
    const box = node.getBoundingClientRect();
    const track = (node.parentElement ?? node).getBoundingClientRect();
    if (track.height > box.height + 1) return [box.top - track.top, track.bottom - box.bottom];
  }
  const { top, height } = element.getBoundingClientRect();
  return [innerHeight - top, endsAtCenter ? top + (height - innerHeight) / 2 : top + height];
}

const isScrollContainer = (node: Element): boolean =>
  /auto|scroll/.test(getComputedStyle(node).overflowY) && node.scrollHeight > node.clientHeight;

/** Returns the progress of `element` through the viewport, from 0 to 1. */
export function getScrollProgress(element: Element, endsAtCenter: boolean): number {
  let [covered, remaining] = measureScrollDistances(element, endsAtCenter);
  if (!getAncestors(element).some(isScrollContainer)) {
    // The ends of the page limit both distances.
    const { scrollHeight, clientHeight } = document.scrollingElement ?? document.documentElement;
    covered = Math.min(covered, scrollY);
    remaining = Math.min(remaining, Math.floor(scrollHeight - clientHeight - scrollY));
  }
  if (remaining <= 0) return covered > 0 || endsAtCenter ? 1 : 0;
  return covered > 0 ? covered / (covered + remaining) : 0;
}

/** Returns the intersection ratio at which `box` enters. The viewport or an ancestor may be smaller than it. */
export function getEntranceThreshold(box: Element): number {
  const clippingBoxes = getAncestors(box)
    .filter((node) => getComputedStyle(node).overflow !== "visible")
    .map((node) => node.getBoundingClientRect());
  const rectangle = box.getBoundingClientRect();
  // The viewport of an iframe may be larger than the screen.
  const getMaxRatio = (side: "width" | "height", viewportLength: number): number =>
    Math.min(rectangle[side], viewportLength, screen[side], ...clippingBoxes.map((clip) => clip[side])) /
    rectangle[side];
  const maxRatio = getMaxRatio("width", innerWidth) * getMaxRatio("height", innerHeight);
  return Math.min(maxRatio / 2 || ENTRANCE_RATIO, ENTRANCE_RATIO);
}
