// Templates for common uses. Apart from the examples, no other file of the page refers to effects by name.

import { createSampleImages, isSample, isSiteAsset, resolveSiteUrl } from "./images.ts";
import { normalizeSettings, type Settings } from "./settings.ts";
import type { Work } from "./work.ts";

export interface StartingPoint {
  name: string;
  title: string;
  help: string;
  settings: Settings;
  shape: string;
  sampleNames: string[];
  headline?: string;
  /** The URL of a mask that matches only the first sample. */
  mask?: string;
}

export const startingPoints: StartingPoint[] = [
  {
    name: "hero",
    title: "Hero",
    help: "A headline that melts with its image.",
    settings: { preset: "melt" },
    shape: "16:9",
    sampleNames: ["harbour"],
    headline: "Stay for\nthe lights",
  },
  {
    name: "card",
    title: "Hover card",
    help: "Swaps to a second image while the pointer is on it.",
    settings: { effect: "none", transition: "stir", trigger: "hover", duration: 0.9 },
    shape: "4:5",
    sampleNames: ["vase-moon-1", "vase-moon-2"],
  },
  {
    name: "slideshow",
    title: "Slideshow",
    help: "Each image pours in as ink.",
    settings: { effect: "stir", transition: "fluid", autoplay: true, duration: 2 },
    shape: "auto",
    sampleNames: ["harbour", "pond", "garden", "peaks"],
  },
  {
    name: "reveal",
    title: "Reveal",
    help: "The pointer uncovers a second image. At Heal 0 it is a scratch card.",
    settings: { preset: "peek", heal: 1 },
    shape: "auto",
    sampleNames: ["sketch", "harbour"],
  },
  {
    name: "story",
    title: "Scroll story",
    help: "Scrolling plays the transitions, forward and back.",
    settings: { effect: "none", transition: "water", trigger: "scroll" },
    shape: "16:9",
    sampleNames: ["lake", "pond", "harbour"],
  },
  {
    name: "smash",
    title: "Smash",
    help: "A press shatters it like glass.",
    settings: { effect: "glass" },
    shape: "3:2",
    sampleNames: ["lake"],
  },
  {
    name: "poster",
    title: "Cloth",
    help: "It sways, folds and tears.",
    settings: { effect: "cloth", bleed: 40 },
    shape: "auto",
    sampleNames: ["garden"],
  },
  {
    name: "lake",
    title: "Rainy lake",
    help: "Rain on the water only, in perspective. Paint the water under Mask.",
    settings: { preset: "lake", horizon: 0.6 },
    shape: "auto",
    sampleNames: ["lake"],
    mask: "assets/lake-mask.webp",
  },
];

const getUserMask = ({ mask }: Work): string => (isSiteAsset(mask) ? "" : mask);

/** Removes all images, and the mask if it belongs to a sample. */
export const removeSamples = (work: Work): Work => ({ ...work, images: [], mask: getUserMask(work) });

/**
 * Applies `point` to `work`. The user's own images, headline and mask are preserved; sample content is replaced.
 */
export function applyStartingPoint(point: StartingPoint, work: Work): Work {
  const hasUserImages = !work.images.every(isSample);
  const hasUserHeadline = work.headline && !startingPoints.some(({ headline }) => headline === work.headline);
  const sampleMask = point.mask && !hasUserImages ? resolveSiteUrl(point.mask) : "";
  return {
    ...work,
    settings: normalizeSettings(point.settings).settings,
    shape: point.shape,
    images: hasUserImages ? work.images : createSampleImages(point.sampleNames),
    headline: hasUserHeadline ? work.headline : (point.headline ?? ""),
    mask: sampleMask || getUserMask(work),
  };
}
