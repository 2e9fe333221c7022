// The files that a fuzzed page requests.
import { readdirSync, readFileSync } from "node:fs";
import { createImage } from "../support/images.mjs";
import { DIST_DIRECTORY } from "../support/site.mjs";

/** Any two of these, and each of them and the white page, differ by more than 100 in some channel. */
const COLORS = {
  red: [210, 45, 45],
  green: [45, 210, 45],
  blue: [45, 45, 210],
  yellow: [210, 210, 45],
  cyan: [45, 210, 210],
  magenta: [210, 45, 210],
  black: [45, 45, 45],
};
export const COLOR_NAMES = Object.keys(COLORS);

/** The mask is white in its left half. */
export const MASK_PATH = "/mask.png";

/** Maps the name of each group of files that a fault can affect to the pattern of their paths. */
export const RESOURCE_PATTERNS = {
  slides: /^\/slides\//,
  mask: /^\/mask/,
  "swish.wasm": /swish\.wasm/,
  "swish-engine.js": /swish-engine\.js/,
  "swish-text.js": /swish-text\.js/,
  "optional wasm": /swish-\w+\.wasm/,
};

const encodeImage = (getColor) => createImage(160, 120, getColor).png().toBuffer();

/** The pattern makes displacement visible, and is smooth so that scaling filters agree on it. */
const encodeSlide = (color) =>
  encodeImage((x, y) => color.map((channel) => channel + 40 * Math.sin(x * 25) * Math.sin(y * 19)));

/** Maps each path to its bytes. No fault affects `/reference/`, which has the same images as `/slides/`. */
export const FILES = new Map([
  [MASK_PATH, await encodeImage((x) => (x < 0.5 ? [255, 255, 255] : [0, 0, 0]))],
]);
for (const [name, color] of Object.entries(COLORS)) {
  const body = await encodeSlide(color);
  FILES.set(`/slides/${name}.png`, body).set(`/reference/${name}.png`, body);
}
for (const name of readdirSync(DIST_DIRECTORY).filter((fileName) => /^swish.*\.(js|wasm)$/.test(fileName)))
  FILES.set(`/swish/${name}`, readFileSync(`${DIST_DIRECTORY}/${name}`));
