// Builds the hosted page and the examples page. Their own files are under site/, which no embed loads.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundledPackages } from "./bundle.mjs";
import { createPackageCollector, formatBanner, formatNotices } from "./license-notices.mjs";

const SOURCE = "web/site";
const NOTICES_PATH = "site/licenses.txt";
const PAGES = ["index", "examples"];
const STATIC_FILES = ["icon.svg", "swatch-front.svg", "swatch-back.svg", "pond.webm"];

const readSource = (path) => readFileSync(`${SOURCE}/${path}`, "utf8").trim();

const SCRIPT_TAG = '<script type="module" src="swish-image.js"></script>';

/** The examples share the page's script tag, so the code that users copy needs one added. */
const addScriptTag = (markup) => (markup.includes("<swish-image") ? `${SCRIPT_TAG}\n\n${markup}` : markup);

/** Renders `markup` both live and as a code listing, so that the two cannot diverge. */
const renderExample = (markup) => `<div class="live">${markup}</div>
<div class="source">
<div class="source-head"><span class="secondary-text">HTML</span><button type="button" class="button">Copy code</button></div>
<pre><code>${addScriptTag(markup).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</code></pre>
</div>`;

const renderTableOfContents = (page) =>
  [...page.matchAll(/class="example" id="(\w+)">.*?<h2>(.*?)</gs)]
    .map(([, id, title]) => `<a class="button" href="#${id}">${title}</a>`)
    .join("");

/** Replaces the page's `contents`, `include PATH` and `example PATH` comments. */
const expandDirectives = (page) =>
  page
    .replace("<!-- contents -->", renderTableOfContents(page))
    .replace(/<!-- (include|example) (\S+) -->/g, (_, kind, path) =>
      kind === "example" ? renderExample(readSource(path)) : readSource(path),
    );

export async function buildSite(out) {
  // The hosted page also serves the library, so its notices include the library's packages.
  const packageDirectories = new Set(bundledPackages);
  const common = {
    banner: { js: formatBanner(NOTICES_PATH) },
    outdir: `${out}/site`,
    bundle: true,
    minify: true,
    format: "esm",
    logLevel: "warning",
  };
  await Promise.all([
    // With code splitting, the export libraries download only when an export starts.
    build({
      ...common,
      entryPoints: PAGES.map((page) => `${SOURCE}/${page}.ts`),
      target: "es2022",
      splitting: true,
      plugins: [createPackageCollector(packageDirectories)],
      external: ["node:*"],
    }),
    build({
      ...common,
      entryPoints: PAGES.map((page) => `${SOURCE}/${page}.css`),
      target: ["chrome111", "firefox115", "safari16.4"],
      external: ["*.svg"],
    }),
    build({
      ...common,
      entryPoints: [`${SOURCE}/file-worker.ts`],
      target: "es2022",
      splitting: true,
      plugins: [createPackageCollector(packageDirectories)],
      external: ["node:*"],
    }),
  ]);
  writeFileSync(`${out}/${NOTICES_PATH}`, formatNotices(packageDirectories));
  for (const page of PAGES)
    writeFileSync(`${out}/${page}.html`, expandDirectives(readSource(`${page}.html`)));
  for (const file of STATIC_FILES) cpSync(`${SOURCE}/${file}`, `${out}/site/${file}`);
}
