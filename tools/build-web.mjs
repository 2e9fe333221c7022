// Builds dist/ from web/, assets/ and the compiled engine in build/web.
import "./generate/index.mjs";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { minify } from "terser";
import { buildPackage, packTarball } from "./build-package.mjs";
import { buildSite } from "./build-site.mjs";
import {
  bundle,
  bundleClassicScript,
  bundledPackages,
  createRedirectPlugin,
  emscriptenLoader,
  NOTICES_PATH,
} from "./bundle.mjs";
import { readWasmFiles } from "./generate/wasm.mjs";
import { formatBanner, formatNotices } from "./license-notices.mjs";
import { optionalScripts } from "./optional-scripts.mjs";

const OUTPUT_DIRECTORY = "dist";
const wasmFiles = readWasmFiles();

const bundleFile = (entry, name, options) =>
  bundle({ entryPoints: [entry], outfile: `${OUTPUT_DIRECTORY}/${name}`, ...options });

/** Bundles a script that pages download. It compresses better after Terser than after esbuild alone. */
async function bundleScript(entry, name, options) {
  const { outputFiles } = await bundleFile(entry, name, { write: false, ...options });
  // The closures of an inlined function would retain the variables of its caller.
  const compress = { inline: false, reduce_funcs: false, passes: 2 };
  const { code } = await minify(outputFiles[0].text, { module: true, ecma: 2022, compress });
  writeFileSync(`${OUTPUT_DIRECTORY}/${name}`, code);
}

/** Builds one classic script with the engine in a function. The page calls it; its source is the worker's script. */
async function buildStandalone() {
  const [engineSource, elementSource] = await Promise.all([
    bundleClassicScript("web/entries/engine.ts", { globalName: "engine", plugins: [emscriptenLoader] }),
    bundleClassicScript("web/entries/standalone.ts", {
      banner: {},
      define: { WASM_BASE64: JSON.stringify(wasmFiles.get("swish.wasm").toString("base64")) },
      plugins: [
        createRedirectPlugin(/\/files\.ts$/, { path: resolve("web/element/bootstrap/files.standalone.ts") }),
      ],
    }),
  ]);
  writeFileSync(
    `${OUTPUT_DIRECTORY}/swish-standalone.js`,
    `${formatBanner(NOTICES_PATH)}\n(()=>{function runEngineScript(){${engineSource}return engine}${elementSource}})();\n`,
  );
}

rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true });
mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
await Promise.all([
  bundleScript("web/element/swish-image.ts", "swish-image.js", {
    plugins: [
      createRedirectPlugin(/entries\/engine\.ts$/, { path: "./swish-engine.js", external: true }),
      ...optionalScripts.map(({ specifier, fileName }) =>
        createRedirectPlugin(new RegExp(`${specifier}$`), { path: `./${fileName}`, external: true }),
      ),
    ],
  }),
  bundleScript("web/entries/engine.ts", "swish-engine.js", {
    plugins: [
      emscriptenLoader,
      createRedirectPlugin(/gallery-presenter\.ts$/, { path: "./swish-gallery.js", external: true }),
    ],
  }),
  ...optionalScripts.map(({ entryPath, fileName }) => bundleScript(entryPath, fileName)),
  bundleScript("web/embed/embed.ts", "embed.js"),
  bundleFile("web/embed/embed.css", "embed.css"),
  buildStandalone(),
  buildPackage(OUTPUT_DIRECTORY, wasmFiles),
]);

for (const [name, bytes] of wasmFiles) writeFileSync(`${OUTPUT_DIRECTORY}/${name}`, bytes);
writeFileSync(`${OUTPUT_DIRECTORY}/${NOTICES_PATH}`, formatNotices(bundledPackages));
cpSync("web/embed/embed.html", `${OUTPUT_DIRECTORY}/embed.html`);
cpSync("assets", `${OUTPUT_DIRECTORY}/assets`, {
  recursive: true,
  filter: (path) => !path.includes("painter"),
});
packTarball();
await buildSite(OUTPUT_DIRECTORY);
