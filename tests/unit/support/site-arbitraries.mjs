// fast-check generators for the hosted page's works. Importing this module also defines the page's globals.
import * as fc from "fast-check";
import { parameters, presets } from "../../../web/generated/catalog.ts";
import { createUrlSource } from "../../../web/site/model/images.ts";
import { normalizeSettings } from "../../../web/site/model/settings.ts";
import { SITE_URL } from "./site-globals.mjs";

export const assertProperty = (numRuns, arbitrary, predicate) =>
  fc.assert(fc.property(arbitrary, predicate), { seed: 5, numRuns });

/** Strings that have a meaning in HTML, JSX, JavaScript or a URL. */
const SPECIAL_STRINGS = [
  ...["</script>", "<!--", "</title>", "&amp;", "<b>", "{x}", "%2F", "$&"],
  ..."\"'`&\\%+#=\n\r\u2028 ",
];

// HTML cannot represent U+0000.
const unicodeArbitrary = fc.string({ unit: "binary", maxLength: 3 }).filter((text) => !text.includes("\0"));

export const textArbitrary = fc
  .array(fc.oneof(fc.constantFrom(...SPECIAL_STRINGS), unicodeArbitrary), { maxLength: 6 })
  .map((parts) => parts.join(""));

function createValueArbitrary({ choices, flags, min, max }) {
  if (!choices && !flags && max === undefined) return fc.boolean();
  if (flags) return fc.subarray(flags).map((words) => words.join(" ") || "none");
  return choices
    ? fc.constantFrom(...choices.filter((choice) => choice !== "custom"))
    : fc.double({ min, max, noNaN: true }).map((number) => number + 0);
}

const settingsArbitrary = fc.record(
  {
    ...Object.fromEntries(parameters.map((row) => [row.name, createValueArbitrary(row)])),
    preset: fc.constantFrom(...Object.keys(presets)),
    autoplay: fc.boolean(),
    position: fc.constantFrom("left top", "30% 70%"),
  },
  { requiredKeys: [] },
);

const urlArbitrary = fc
  .tuple(textArbitrary, fc.constantFrom("png", "webm"), textArbitrary)
  .map(([name, type, query]) => new URL(`/p/x${encodeURIComponent(name)}.${type}?${query}`, SITE_URL).href);

const imageArbitrary = fc.record({ url: urlArbitrary, alt: textArbitrary }, { noNullPrototype: true });

/** Generates the user's input: settings that are not normalized, and images as `{ url, alt }`. */
export const workInputArbitrary = fc.record({
  settings: settingsArbitrary,
  headline: textArbitrary,
  headlineColor: fc.constantFrom("#ffffff", "#0a1b2c"),
  mask: fc.constantFrom("", "https://example.com/m.png?a=1&b=2", "data:image/png;base64,a+b/c="),
  shape: fc.constantFrom("auto", "16:9", "4:5"),
  images: fc.array(imageArbitrary, { minLength: 1, maxLength: 3 }),
});

/** Builds the work that the page makes from `input`. */
export const createWork = (input) => ({
  ...input,
  settings: normalizeSettings(input.settings).settings,
  images: input.images.map(({ url, alt }) => ({ source: createUrlSource(new URL(url)), alt })),
});

/** Reduces a list of elements, each an object of attributes, to the `{ url, alt }` of those that have a `src`. */
export const extractImages = (elements) =>
  elements
    .filter(({ src }) => src)
    .map((element) => ({ url: element.src, alt: element.alt ?? element["aria-label"] ?? "" }));
