// Generates the code snippets. Each function requires a work from `toExportableWork`.

import { hasUrl, resolveSiteUrl } from "../model/images.ts";
import { getOptionalFiles, omitSettings, resolveSettings, toAttributeValues } from "../model/settings.ts";
import { formatQuery, toQuery } from "../model/share-link.ts";
import { isLoopback } from "../model/typed-url.ts";
import type { Work } from "../model/work.ts";
import { getExportName } from "./files.ts";
import type { HostInfo } from "./host.ts";
import { type Tag, toHtml, toJsx } from "./markup.ts";
import { FIRST_SLIDE_ONLY_CSS, getZipPaths } from "./pages.ts";
import { createElementTag, getBoxStyle, getScrollStoryHeight, getTitle, isScrollTriggered } from "./tags.ts";

export interface Snippet {
  code: string;
  /** Instructions and limitations to display with the code. */
  notes: string[];
}

/** Many servers reject a longer URL. */
const MAX_URL_LENGTH = 8000;

const LOOPBACK_NOTE =
  "This page runs on your own computer, so the code works only there. Use the zip or the HTML file instead.";

const filterNotes = (...notes: (string | false)[]): string[] => notes.filter((note) => note !== false);

/**
 * Creates the element's tag. A file that another origin cannot read is referenced by its zip path, and listed in
 * `requiredFiles`.
 */
function createSnippetTag(work: Work, host: HostInfo): { tag: Tag; requiredFiles: string[] } {
  const zipPaths = getZipPaths(work);
  const requiredFiles: string[] = [];
  const selectUrl = (url: string, zipPath: string): string => {
    const isInaccessible =
      url.startsWith("blob:") || (!host.allowsCors && url.startsWith(`${location.origin}/`));
    if (isInaccessible) requiredFiles.push(zipPath);
    return isInaccessible ? zipPath : url;
  };
  const images = work.images.map(({ source }, i) => selectUrl(source.url, zipPaths.images[i] as string));
  const tag = createElementTag(work, { images, mask: selectUrl(work.mask, zipPaths.mask) });
  if (!isScrollTriggered(work)) return { tag, requiredFiles };
  // A scroll story plays while the element is sticky.
  const stickyTag = { ...tag, style: { ...tag.style, position: "sticky", top: "0" } };
  const height = getScrollStoryHeight(work);
  return { tag: { name: "div", attributes: {}, style: { height }, children: [stickyTag] }, requiredFiles };
}

function getUploadNote(requiredFiles: string[], destination: string): string | false {
  const fileList = requiredFiles.length > 3 ? `the ${requiredFiles.length} images` : requiredFiles.join(", ");
  return (
    requiredFiles.length > 0 &&
    `Download the zip, and put ${fileList} from it ${destination}. Those copies contain no private metadata.`
  );
}

function createIframeSnippet(work: Work): Snippet {
  const embedUrl = resolveSiteUrl(
    `embed.html?${formatQuery(toQuery({ ...work, settings: toAttributeValues(omitSettings(work.settings, ["scroll-force"])) }))}`,
  );
  const fallbackReason = !work.images.every(hasUrl)
    ? "An image from your computer has no URL yet"
    : embedUrl.length > MAX_URL_LENGTH && "This work is too large for one URL";
  const file = `${getExportName(work)}.html`;
  const attributes = { src: fallbackReason ? file : embedUrl, title: getTitle(work), loading: "lazy" };
  // On a dark page, an iframe with a different color scheme gets an opaque white background.
  const style = { ...getBoxStyle(work), border: "0", "color-scheme": "light" };
  const { bleed, "scroll-force": scrollForce } = resolveSettings(work.settings);
  return {
    code: toHtml({ name: "iframe", attributes, style }),
    notes: filterNotes(
      fallbackReason &&
        `${fallbackReason}, so this iframe shows ${file}. Download the HTML file and put it beside your page.`,
      (isScrollTriggered(work) || !!scrollForce) &&
        "An iframe has limited access to its parent page's scroll position. Use the element for that.",
      !!bleed && "Nothing can bleed out of an iframe. Use the element for that.",
      !fallbackReason && isLoopback(location) && LOOPBACK_NOTE,
    ),
  };
}

/** Loading a module or a wasm file across origins requires CORS. Loading a classic script does not. */
function getScriptAttributes(work: Work, host: HostInfo): Tag["attributes"] {
  if (host.allowsCors) return { type: "module", src: resolveSiteUrl("swish-image.js") };
  if (!getOptionalFiles(work.settings).length)
    return { defer: true, src: resolveSiteUrl("swish-standalone.js") };
  return { type: "module", src: "swish-image.js" };
}

function createElementSnippet(work: Work, host: HostInfo): Snippet {
  const { tag, requiredFiles } = createSnippetTag(work, host);
  const attributes = getScriptAttributes(work, host);
  const isSelfHosted = attributes.src === "swish-image.js";
  const rule = work.images.length > 1 ? `\n<style>${FIRST_SLIDE_ONLY_CSS}</style>` : "";
  return {
    code: `${toHtml({ name: "script", attributes })}${rule}\n\n${toHtml(tag)}`,
    notes: isSelfHosted
      ? ["Download the zip, and put all but its index.html beside your page."]
      : filterNotes(getUploadNote(requiredFiles, "beside your page"), isLoopback(location) && LOOPBACK_NOTE),
  };
}

function createReactSnippet(work: Work, host: HostInfo): Snippet {
  const { tag, requiredFiles } = createSnippetTag(work, host);
  return {
    code: `import { SwishImage } from "swish-image/react";

export function InteractiveImage() {
  return (
${toJsx(tag, "    ")}
  );
}`,
    notes: filterNotes(
      "Download the package, then run: npm install ./swish-image.tgz",
      getUploadNote(requiredFiles, "in your public directory"),
    ),
  };
}

export const snippets = {
  iframe: createIframeSnippet,
  element: createElementSnippet,
  react: createReactSnippet,
};
