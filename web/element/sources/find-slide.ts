// Finds the slides in the page's markup.
import { MEDIA_SELECTOR, type Media } from "../base/media.ts";
import { getSourceKey } from "./media-loading.ts";
import { createDetachedSlide, Slide } from "./slide.ts";

/** Returns the media that `node` is or wraps. Image components mark their placeholders `aria-hidden`. */
export const findMedia = (node: Element): Media | null =>
  node.matches(MEDIA_SELECTOR)
    ? (node as Media)
    : node.querySelector(`:is(${MEDIA_SELECTOR}):not([aria-hidden=true],[data-swish],[data-swish] *)`);

/** Returns `knownSlide` if it still describes `node` and `media`, and otherwise a new slide. */
export function reuseOrCreateSlide(node: Element, media: Media | undefined, knownSlide?: Slide): Slide {
  const isUnchanged =
    knownSlide?.node === node && knownSlide.media === media && knownSlide.sourceKey === getSourceKey(media);
  return isUnchanged ? knownSlide : new Slide(node, media, media ?? (node as HTMLElement));
}

/** Returns the URL of an element's background image; of an `image-set()`, the one for this screen. */
function getBackgroundUrl(element: Element): string | undefined {
  const matches = [...getComputedStyle(element).backgroundImage.matchAll(/url\("(.*?)"\)(?: ([\d.]+))?/g)];
  const match = matches.find(([, , density]) => !(Number(density) < devicePixelRatio)) ?? matches.at(-1);
  return match?.[1]?.replace(/\\(.)/g, "$1");
}

/** Returns the slide of a target of `swish()`: itself, its background, a descendant, or only its `data-swish` text. */
export function findTargetSlide(element: HTMLElement, knownSlide?: Slide): Slide | undefined {
  const media = findMedia(element) ?? undefined;
  const url = media !== element && getBackgroundUrl(element);
  if (url) {
    const isUnchanged = knownSlide?.box === element && knownSlide.media?.getAttribute("src") === url;
    return isUnchanged ? knownSlide : createDetachedSlide(url, null, element);
  }
  if (media || element.querySelector("[data-swish]")) return reuseOrCreateSlide(element, media, knownSlide);
}
