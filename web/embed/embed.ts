// The script of embed.html. It configures one <swish-image> from the query string and exposes it to the parent.
import { toSwishError } from "../element/base/errors.ts";
import { Frame } from "./frame.ts";
import { serveParent } from "./messages.ts";
import { findName, requireName } from "./names.ts";
import { parseQuery } from "./query.ts";
import { createSettings, toText } from "./settings.ts";
import { parseSourceUrl } from "./sources.ts";

// A frame is opaque if its color scheme differs from its parent's. Only a same-origin parent's scheme is readable.
if (frameElement) document.documentElement.style.colorScheme = getComputedStyle(frameElement).colorScheme;

const frame = new Frame(document.querySelector("main") as HTMLElement);
const { exposedViewer } = frame;
const settings = createSettings(frame);
serveParent(frame, settings);

const settingNames = Object.keys(settings);
const parameters = parseQuery(location.search && (location.search + location.hash).slice(1), settingNames);
const getValues = (name: string): string[] =>
  parameters.flatMap(([rawName, value]) => (findName([name], rawName) ? toText(value) : []));

for (const [rawName, value] of parameters) {
  if (findName(["", "v", "src", "alt"], rawName)) continue;
  try {
    const name = requireName('The name after "?" or "&"', settingNames, rawName);
    settings[name]?.set([name === "effect" ? getValues(name).join(" ") : value]);
  } catch (error) {
    exposedViewer.reportError(error);
  }
}

let noticeText = "Add an image to this frame's URL, as in embed.html?src=photo.jpg";
const alts = getValues("alt");
const srcTexts = getValues("src");
const slides = srcTexts.flatMap((text, index) => {
  try {
    return [{ url: parseSourceUrl(text), alt: alts[index] ?? "" }];
  } catch (error) {
    exposedViewer.reportError(error);
    noticeText = toSwishError(error).message;
    return [];
  }
});
exposedViewer.setAlts(alts.length > 1 ? slides.map(({ alt }) => alt) : alts);
frame.setSlides(slides.map(({ url }) => url));
if (!slides.length && (srcTexts.length || !exposedViewer.headline.isConnected)) frame.showNotice(noticeText);
