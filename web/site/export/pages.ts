// Exports a complete page: as one self-contained HTML file, or as a zip of a page and its files.
import { readAsDataUrl } from "../../element/base/data-url.ts";
import { type NamedFile, runFileOperation } from "../model/file-worker.ts";
import { getOptionalFiles } from "../model/settings.ts";
import { createSubtask, type Task } from "../model/task.ts";
import { getAspectRatio, type Work } from "../model/work.ts";
import { createCleanFiles, downloadSiteFiles, getFileNames, getMaskFile } from "./files.ts";
import { escapeHtml, toHtml } from "./markup.ts";
import {
  createElementTag,
  getScrollStoryHeight,
  getTitle,
  isScrollTriggered,
  type MediaUrls,
} from "./tags.ts";

/**
 * Hides all slides but the first until the element is defined. They would otherwise be laid out as ordinary
 * images.
 */
export const FIRST_SLIDE_ONLY_CSS =
  "swish-image:not(:defined) > :is(img, video) + :is(img, video) { display: none }";

const LICENSES_FILE_NAME = "swish-licenses.txt";

const getWasmFileName = (file: string): string => `swish-${file}.wasm`;

/**
 * A scroll story plays while the element is sticky. Other pages must not be sticky: WebKitGTK displays a sticky
 * element blank for one frame when its slots are reassigned.
 */
const createScrollStoryCss = (work: Work): string =>
  `main { height: calc(${getScrollStoryHeight(work)} - 2 * var(--gap)) }
swish-image { position: sticky; top: var(--gap) }
`;

/** The box is as large as the window allows at its aspect ratio, so it fills an iframe of that ratio. */
function createPageHtml(work: Work, mediaUrls: MediaUrls, scripts: string): string {
  const title = escapeHtml(getTitle(work));
  const ratio = getAspectRatio(work).toFixed(4);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>
body { margin: 0 }
main { --gap: max(0px, 50vh - 50vw / ${ratio}); margin: var(--gap) auto }
main { width: min(100%, 100vh * ${ratio}) }
h1 { position: absolute; margin: 0; font-size: 1px; clip-path: inset(50%) }
swish-image { display: block }
swish-image:not(:defined) > :is(img, video) { width: 100%; height: 100%; object-fit: cover }
${FIRST_SLIDE_ONLY_CSS}
${isScrollTriggered(work) ? createScrollStoryCss(work) : ""}</style>
<main>
<h1>${title}</h1>
${toHtml(createElementTag(work, mediaUrls))}
</main>
${scripts}
</html>
`;
}

/** A template is not rendered. Lines are escaped separately, so that the notices stay readable in the page's source. */
const formatLicenseTemplate = (notices: string): string =>
  `<template data-file="${LICENSES_FILE_NAME}">${notices.split("\n").map(escapeHtml).join("\n")}</template>`;

/** The exported file makes no network requests. */
export async function createHtmlFile(work: Work, task: Task): Promise<Blob> {
  const dataUrls: Blob[] = [];
  for (const copy of await createCleanFiles(work.images, createSubtask(task, 0, 3)))
    dataUrls.push(await runFileOperation("encodeDataUrl", [copy], task.signal));
  const mask = work.mask && (await readAsDataUrl(await getMaskFile(work.mask, createSubtask(task, 1, 3))));
  const optionalFiles = getOptionalFiles(work.settings);
  const files = await downloadSiteFiles(
    ["swish-standalone.js", LICENSES_FILE_NAME, ...optionalFiles.map(getWasmFileName)],
    createSubtask(task, 2, 3),
  );
  const [engine, notices, ...modules] = files.map(([, content]) => content) as [Blob, Blob, ...Blob[]];
  const scripts = (await Promise.all(modules.map(readAsDataUrl))).map(
    (url, i) =>
      `<script type="application/wasm;base64" data-swish-file="${optionalFiles[i]}">${url.split(",")[1]}</script>`,
  );
  scripts.push(`<script>${(await engine.text()).replace(/<(?=\/script|!--)/gi, "\\x3C")}</script>`);
  scripts.push(formatLicenseTemplate(await notices.text()));
  // The markup has a placeholder for each image, because a string of megabytes is slow to escape and to encode.
  const delimiter = crypto.getRandomValues(new Uint32Array(4)).join("");
  const images = dataUrls.map((_, i) => delimiter + i + delimiter);
  const parts = createPageHtml(work, { images, mask }, scripts.join("\n"))
    .split(delimiter)
    .map((text, i) => (i % 2 ? (dataUrls[Number(text)] as Blob) : text));
  return new Blob(parts, { type: "text/html" });
}

/**
 * Returns the paths of the images and the mask in the zip. They cannot collide, because an image's name has no
 * underscore.
 */
export const getZipPaths = ({ images, mask }: Work): MediaUrls => ({
  images: getFileNames(images),
  mask: mask && `swish_mask.${/(?:^data:image\/|\.)(svg|webp|avif|jpe?g)\b/i.exec(mask)?.[1] ?? "png"}`,
});

export async function createZip(work: Work, task: Task): Promise<Blob> {
  const mediaUrls = getZipPaths(work);
  const copies = await createCleanFiles(work.images, createSubtask(task, 0, 3));
  const files = copies.map((copy, i): NamedFile => [mediaUrls.images[i] as string, copy]);
  if (work.mask) files.push([mediaUrls.mask, await getMaskFile(work.mask, createSubtask(task, 1, 3))]);
  const engine = [
    "swish-image.js",
    "swish-engine.js",
    "swish.wasm",
    LICENSES_FILE_NAME,
    ...getOptionalFiles(work.settings).map(getWasmFileName),
  ];
  if (work.headline) engine.push("swish-text.js");
  files.push(...(await downloadSiteFiles(engine, createSubtask(task, 2, 3))));
  const page = createPageHtml(work, mediaUrls, '<script type="module" src="swish-image.js"></script>');
  return runFileOperation("zipFiles", [[["index.html", new Blob([page])], ...files]], task.signal);
}
