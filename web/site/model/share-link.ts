// Serializes and parses a share link's fragment: the query string of embed.html, plus `shape`, `local` and
// `samples`.
import { quoteValue } from "../../element/base/errors.ts";
import { parseSourceUrl } from "../../embed/sources.ts";
import {
  createSampleImages,
  createUrlSource,
  hasUrl,
  MAX_IMAGE_COUNT,
  type SlideImage,
  toPortableUrl,
} from "./images.ts";
import { normalizeSettings, settingDefinitions } from "./settings.ts";
import { openUrl } from "./source-loaders.ts";
import { getErrorMessage } from "./task.ts";
import { DEFAULT_HEADLINE_COLOR, MAX_HEADLINE_LENGTH, SHAPES, type Work } from "./work.ts";

const LINK_VERSION = 1;
const NON_SETTING_KEYS = [
  "v",
  "src",
  "alt",
  "shape",
  "local",
  "samples",
  "headline",
  "headline-color",
  "mask",
];

/** A work, and an error message for each part of it that could not be loaded. */
export interface LoadedWork {
  work: Work;
  errors: string[];
}

/** Returns the parameters common to a share link and an iframe URL. Local files and the camera are omitted. */
export function toQuery({ settings, headline, headlineColor, mask, images }: Work): URLSearchParams {
  const query = new URLSearchParams({ v: String(LINK_VERSION) });
  for (const [name, value] of Object.entries(settings)) query.append(name, String(value));
  if (headline) query.append("headline", headline);
  if (headlineColor !== DEFAULT_HEADLINE_COLOR) query.append("headline-color", headlineColor);
  if (mask) query.append("mask", toPortableUrl(mask));
  const urlImages = images.filter(hasUrl);
  const hasDescriptions = urlImages.some(({ alt }) => alt);
  for (const { source, alt } of urlImages) {
    query.append("src", toPortableUrl(source.url));
    if (hasDescriptions) query.append("alt", alt);
  }
  return query;
}

/** Serializes `query` with slashes and colons unescaped, which is valid and easier to read. */
export const formatQuery = (query: URLSearchParams): string =>
  String(query).replace(/%2F|%3A/g, decodeURIComponent);

export function serializeShareLink(work: Work): string {
  const { images, shape } = work;
  const serializeImages = (imageList: readonly SlideImage[]): string =>
    JSON.stringify(imageList.map(({ source, alt }) => [source.url, alt]));
  const query = toQuery(
    serializeImages(images) === serializeImages(createSampleImages()) ? { ...work, images: [] } : work,
  );
  const localCount = images.filter((image) => !hasUrl(image)).length;
  if (shape !== "auto") query.append("shape", shape);
  if (localCount) query.append("local", String(localCount));
  if (!images.length) query.append("samples", "no");
  return formatQuery(query);
}

function parseUrlValue(subject: string, text: string, errors: string[]): URL | undefined {
  try {
    const url = parseSourceUrl(text);
    if (url.protocol !== "blob:") return url;
  } catch {
    // Reported below.
  }
  errors.push(`The link's ${subject} ${quoteValue(text)} was skipped, because it is not a web URL.`);
  return undefined;
}

async function parseImages(query: URLSearchParams, errors: string[]): Promise<SlideImage[]> {
  const [urlTexts, alts] = [query.getAll("src"), query.getAll("alt")];
  if (urlTexts.length > MAX_IMAGE_COUNT)
    errors.push(`Only the link's first ${MAX_IMAGE_COUNT} images are used.`);
  const images: SlideImage[] = [];
  for (const [i, text] of urlTexts.slice(0, MAX_IMAGE_COUNT).entries()) {
    const url = parseUrlValue("image", text, errors);
    if (!url) continue;
    try {
      images.push({
        source: url.protocol === "data:" ? await openUrl(url) : createUrlSource(url),
        alt: alts[i] ?? "",
      });
    } catch (error) {
      errors.push(getErrorMessage(error));
    }
  }
  return images.length || query.get("samples") === "no" ? images : createSampleImages();
}

function parseHeadline(query: URLSearchParams, errors: string[]): Pick<Work, "headline" | "headlineColor"> {
  const characters = [...(query.get("headline") ?? "")];
  if (characters.length > MAX_HEADLINE_LENGTH)
    errors.push(`Only the headline's first ${MAX_HEADLINE_LENGTH} characters are used.`);
  const color = query.get("headline-color") ?? DEFAULT_HEADLINE_COLOR;
  const hexDigits = /^#?([\da-f]{6})$/.exec(color.trim().toLowerCase())?.[1];
  if (!hexDigits) errors.push(`headline-color is ${quoteValue(color)}, but must be a color such as #ffcc00.`);
  return {
    headline: characters.slice(0, MAX_HEADLINE_LENGTH).join(""),
    headlineColor: hexDigits ? `#${hexDigits}` : DEFAULT_HEADLINE_COLOR,
  };
}

function describeMissingImages(count: number): string {
  const [subject, pronoun] =
    count === 1 ? ["One image was a local file", "it"] : [`${count} images were local files`, "them"];
  return `${subject} or the camera, which a link cannot contain. The settings were restored: add ${pronoun} again to see ${pronoun}.`;
}

/** Never rejects: invalid values are reported in `errors`. Resolves to undefined if `fragment` has no known key. */
export async function parseShareLink(fragment: string): Promise<LoadedWork | undefined> {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const names = settingDefinitions.map(({ name }) => name);
  const isKnown = (key: string): boolean => NON_SETTING_KEYS.includes(key) || names.includes(key);
  if (![...query.keys()].some(isKnown)) return;

  const { settings, errors } = normalizeSettings(
    Object.fromEntries([...query].filter(([key]) => names.includes(key))),
  );
  const version = query.get("v") ?? String(LINK_VERSION);
  const unknownKeys = [...new Set(query.keys())].filter((key) => !isKnown(key));
  if (Number(version) > LINK_VERSION)
    errors.unshift("This link is from a newer version of Swish, so it may look different here.");
  else if (Number(version) !== LINK_VERSION)
    errors.unshift(`This link's version, ${quoteValue(version)}, is unknown. It may have been truncated.`);
  if (unknownKeys.length)
    errors.push(
      `The link has settings that this page does not support: ${quoteValue(unknownKeys.join(", "))}.`,
    );

  const shape = query.get("shape") ?? "auto";
  if (!SHAPES.includes(shape))
    errors.push(`shape is ${quoteValue(shape)}, but must be one of ${SHAPES.join(", ")}.`);
  const missingCount = Number(query.get("local"));
  if (Number.isInteger(missingCount) && missingCount > 0) errors.push(describeMissingImages(missingCount));
  const mask = query.get("mask");
  const work: Work = {
    settings,
    shape: SHAPES.includes(shape) ? shape : "auto",
    images: await parseImages(query, errors),
    ...parseHeadline(query, errors),
    mask: (mask && parseUrlValue("mask", mask, errors)?.href) || "",
  };
  return { work, errors };
}
