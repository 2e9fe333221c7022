// Builds the npm package: dist/npm/ for bundlers, the type declarations, and the tarball.
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { bundle, bundleClassicScript, createRedirectPlugin, emscriptenLoader } from "./bundle.mjs";

const readText = (path) => readFileSync(path, "utf8");

/** Returns a plugin that provides the virtual module `swish-chunks`, and the worker and wasm chunks that it imports. */
function createChunksPlugin(workerSource, wasmFiles) {
  const entries = [...wasmFiles.keys()].map((name) => `"${name}": () => import("chunk:${name}")`);
  const createStringModule = (text) => `export default ${JSON.stringify(text)}`;
  const modules = new Map([
    ["swish-chunks", `export const importWorker = () => import("chunk:worker"), wasmChunks = { ${entries} }`],
    ["chunk:worker", createStringModule(workerSource)],
    // Base64 alone would make the download a third larger, even from a host that compresses it.
    ...[...wasmFiles].map(([name, bytes]) => [
      `chunk:${name}`,
      createStringModule(gzipSync(bytes, { level: 9 }).toString("base64")),
    ]),
  ]);
  return {
    name: "chunks",
    setup(pluginBuild) {
      pluginBuild.onResolve({ filter: /^(swish-chunks$|chunk:)/ }, ({ path }) => ({
        path,
        namespace: "chunk",
      }));
      pluginBuild.onLoad({ filter: /./, namespace: "chunk" }, ({ path }) => ({
        contents: modules.get(path),
      }));
    },
  };
}

function writeDeclarations(outputDirectory) {
  const api = readText("web/element/base/api.ts").replace(/^import [^;]*;\n/, "");
  writeFileSync(`${outputDirectory}/swish-image.d.ts`, readText("web/generated/options.ts") + api);
  const props = readText("web/react/props.ts").replace(/"\.\.\/.*\.ts"/g, '"./swish-image.js"');
  writeFileSync(`${outputDirectory}/react.d.ts`, props);
}

export async function buildPackage(outputDirectory, wasmFiles) {
  const workerSource = await bundleClassicScript("web/entries/worker.ts", { plugins: [emscriptenLoader] });
  await bundle({
    entryPoints: { index: "web/element/swish-image.ts", react: "web/react/index.ts" },
    outdir: `${outputDirectory}/npm`,
    splitting: true,
    external: ["react"],
    plugins: [
      emscriptenLoader,
      createChunksPlugin(workerSource, wasmFiles),
      createRedirectPlugin(/\/files\.ts$/, { path: resolve("web/element/bootstrap/files.npm.ts") }),
    ],
  });
  writeDeclarations(outputDirectory);
}

/** Packs the current contents of dist/ into dist/swish-image.tgz. */
export function packTarball() {
  // This may run inside `npm pack`, so the inherited options are overridden.
  const options = [
    "--ignore-scripts",
    "--silent",
    "--dry-run=false",
    "--json=false",
    "--pack-destination=dist",
  ];
  const name = execFileSync("npm", ["pack", ...options], { encoding: "utf8" }).trim();
  renameSync(`dist/${name}`, "dist/swish-image.tgz");
}
