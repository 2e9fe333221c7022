// Describes a work's markup. The stage and every export use it, so they cannot diverge.

import { createSampleImages, type SlideImage } from "../model/images.ts";
import { getMediaKind } from "../model/probe.ts";
import {
  DEBUG_SETTING_NAMES,
  omitSettings,
  resolveSettings,
  type Settings,
  toAttributeValues,
} from "../model/settings.ts";
import { getCssAspectRatio, getUsableImages, type Work } from "../model/work.ts";
import type { Tag } from "./markup.ts";

/** Removes the debugging settings, the camera and the images that failed to load. */
export function toExportableWork(work: Work): Work {
  const usableImages = getUsableImages(work);
  const exportedImages = usableImages.filter(({ source }) => !source.stream);
  // If the camera is the only image, a sample replaces it.
  const images =
    usableImages.length && !exportedImages.length ? createSampleImages(["harbour"]) : exportedImages;
  return { ...work, settings: omitSettings(work.settings, DEBUG_SETTING_NAMES), images };
}

export const getTitle = ({ headline, images }: Work): string =>
  headline.trim() || images[0]?.alt.trim() || "Interactive image";

export function createMediaTag({ source, alt }: SlideImage, url: string, isLazy: boolean): Tag {
  if (getMediaKind(source) === "image")
    return { name: "img", attributes: { ...(isLazy && { loading: "lazy" }), src: url, alt } };
  const playback = { autoplay: true, muted: true, loop: true, playsinline: true };
  const cors = /^https?:/.test(url) && { crossorigin: "anonymous" };
  return {
    name: "video",
    attributes: { ...cors, ...(url && { src: url }), ...(alt && { "aria-label": alt }), ...playback },
  };
}

/** The element's styles that center the headline and let its font size scale with the element's width. */
export const HEADLINE_CONTAINER_STYLE = {
  display: "grid",
  "place-items": "center",
  "container-type": "inline-size",
};

/** embed.css applies the same style to an iframe's headline. */
export const createHeadlineTag = ({ headline, headlineColor }: Work): Tag => ({
  name: "h2",
  attributes: { "data-swish": true },
  style: {
    margin: "0",
    padding: "5%",
    color: headlineColor,
    font: "800 clamp(24px, 9cqw, 160px)/1.05 system-ui, sans-serif",
    "letter-spacing": "-0.02em",
    "text-align": "center",
    "text-shadow": "0 0.04em 0.3em #0006",
    "white-space": "pre-line",
    "overflow-wrap": "anywhere",
  },
  text: headline,
});

/** The URLs that an export uses for the images, in order, and for the mask. */
export interface MediaUrls {
  images: string[];
  mask: string;
}

export const getBoxStyle = (work: Work): Record<string, string> => ({
  width: "100%",
  "aspect-ratio": getCssAspectRatio(work),
});

export function createElementTag(work: Work, { images, mask }: MediaUrls): Tag {
  const attributes: Settings = { ...toAttributeValues(work.settings), ...(mask && { mask }) };
  const children = work.images.map((image, i) => createMediaTag(image, images[i] as string, i > 0));
  const style = { ...getBoxStyle(work), ...(work.headline && HEADLINE_CONTAINER_STYLE) };
  const headline = work.headline ? [createHeadlineTag(work)] : [];
  const [firstChild] = children;
  if (children.length === 1 && firstChild?.name === "img")
    return {
      name: "swish-image",
      attributes: { ...firstChild.attributes, ...attributes },
      style,
      children: headline,
    };
  return { name: "swish-image", attributes, style, children: [...children, ...headline] };
}

export const isScrollTriggered = ({ settings }: Work): boolean =>
  resolveSettings(settings).trigger === "scroll";

/** Returns the CSS height of a scroll story's container. Each transition takes one viewport height of scrolling. */
export const getScrollStoryHeight = ({ images }: Work): string => `${100 * Math.max(images.length, 2)}vh`;
