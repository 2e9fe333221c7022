// The esbuild options and plugins that all of the library's scripts share.
import { resolve } from "node:path";
import { build } from "esbuild";
import { createPackageCollector, formatBanner } from "./license-notices.mjs";

export const NOTICES_PATH = "swish-licenses.txt";
/** Directories of the npm packages that `bundle` has included in any output so far. */
export const bundledPackages = new Set();

export const bundle = ({ plugins = [], ...options }) =>
  build({
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
    banner: { js: formatBanner(NOTICES_PATH) },
    plugins: [...plugins, createPackageCollector(bundledPackages)],
    ...options,
  });

/** Bundles `entry` as a classic script, and returns its source. */
export const bundleClassicScript = async (entry, options) =>
  (await bundle({ entryPoints: [entry], format: "iife", write: false, ...options })).outputFiles[0].text;

/** Returns a plugin that resolves every import that matches `filter` to `result`. */
export const createRedirectPlugin = (filter, result) => ({
  name: "redirect",
  setup: (pluginBuild) => pluginBuild.onResolve({ filter }, () => result),
});

export const emscriptenLoader = createRedirectPlugin(/^swish-wasm$/, {
  path: resolve("build/web/swish.cjs"),
});
