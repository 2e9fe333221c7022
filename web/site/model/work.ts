import { createSampleImages, type SlideImage } from "./images.ts";
import { getProbeResult } from "./probe.ts";
import type { Settings } from "./settings.ts";

/** The selectable aspect ratios. `auto` uses that of the first image. */
export const SHAPES = ["auto", "21:9", "16:9", "3:2", "1:1", "4:5", "9:16"];

export const MAX_HEADLINE_LENGTH = 500;
export const DEFAULT_HEADLINE_COLOR = "#ffffff";

const FALLBACK_IMAGE_SIZE = [1600, 1000] as const;

/** The document that the user edits. It is immutable. */
export interface Work {
  readonly settings: Settings;
  readonly shape: string;
  readonly images: readonly SlideImage[];
  readonly headline: string;
  /** The format is `#rrggbb`. */
  readonly headlineColor: string;
  /** The mask's absolute URL, a data URL for a painted mask, or "" for no mask. */
  readonly mask: string;
}

export const createDefaultWork = (): Work => ({
  settings: {},
  shape: "auto",
  images: createSampleImages(),
  headline: "",
  headlineColor: DEFAULT_HEADLINE_COLOR,
  mask: "",
});

/** Returns a string that is equal for equal works. Local files are compared by their source's id. */
export const getFingerprint = ({ settings, shape, headline, headlineColor, mask, images }: Work): string =>
  JSON.stringify([
    [settings, shape, headline, headlineColor, mask],
    images.map(({ source, alt }) => [source.file ? source.id : source.url, alt]),
  ]);

/** Returns the images that are displayed and exported: all except those that failed to load. */
export const getUsableImages = ({ images }: Work): SlideImage[] =>
  images.filter(({ source }) => !getProbeResult(source)?.error);

export const getImageSize = (image: SlideImage | undefined): readonly [width: number, height: number] =>
  (image && getProbeResult(image.source)?.info?.size) ?? FALLBACK_IMAGE_SIZE;

/** Returns the box's width divided by its height. */
export function getAspectRatio(work: Work): number {
  const [width, height] =
    work.shape === "auto" ? getImageSize(getUsableImages(work)[0]) : work.shape.split(":");
  return Number(width) / Number(height);
}

/** Returns the aspect ratio as a CSS `aspect-ratio` value. */
export const getCssAspectRatio = (work: Work): string =>
  work.shape === "auto" ? String(Number(getAspectRatio(work).toFixed(4))) : work.shape.replace(":", " / ");
