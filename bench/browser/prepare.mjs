// Builds and caches the bundles, photo and videos that the pages load. With a copy of the cache, a machine needs no bundler.
import { existsSync, globSync, mkdirSync, writeFileSync } from "node:fs";

export const PREPARED_DIRECTORY = "build/bench";

const BUNDLE_SOURCES = {
  "ogl.js": 'export { Flowmap, Mesh, Program, Renderer, Texture, Triangle } from "ogl";',
  "hover-effect.js": 'export { default } from "hover-effect";',
  "mediabunny.js": 'export { BufferTarget, CanvasSource, Output, WebMOutputFormat } from "mediabunny";',
  "react.js": `export { createElement, forwardRef, useEffect, useImperativeHandle, useLayoutEffect, useRef } from "react";
    export { createRoot } from "react-dom/client";`,
};
const VIDEO_HEIGHTS = [1080, 2160];

export async function prepareBundles() {
  mkdirSync(PREPARED_DIRECTORY, { recursive: true });
  for (const [name, contents] of Object.entries(BUNDLE_SOURCES)) {
    const outfile = `${PREPARED_DIRECTORY}/${name}`;
    if (existsSync(outfile)) continue;
    const { build } = await import("esbuild");
    await build({ stdin: { contents, resolveDir: "." }, outfile, bundle: true, minify: true, format: "esm" });
  }
}

async function prepareLargePhoto() {
  const path = `${PREPARED_DIRECTORY}/50-megapixels.jpg`;
  if (existsSync(path)) return;
  const { default: sharp } = await import("sharp");
  await sharp(globSync("assets/**/*.webp").sort().at(-1)).resize(8660, 5774).jpeg().toFile(path);
}

export async function prepareAssets(browser, siteUrl) {
  await prepareBundles();
  await prepareLargePhoto();
  for (const height of VIDEO_HEIGHTS) {
    const path = `${PREPARED_DIRECTORY}/${height}.webm`;
    if (existsSync(path)) continue;
    const page = await browser.newPage();
    await page.goto(`${siteUrl}/page/`);
    const bytes = await page.evaluate(
      `import("./encode.js").then((module) => module.encodeVideo(${height}))`,
    );
    writeFileSync(path, Buffer.from(bytes));
    await page.close();
  }
}
