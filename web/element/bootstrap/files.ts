// Locates Swish's other files beside swish-image.js. The npm and standalone builds replace this module.
import type { EngineFileSource } from "../runtime/contract.ts";
import { scriptImporters } from "./optional-scripts.ts";

const resolveUrl = (name: string): URL => new URL(name, import.meta.url);

/** A retry needs another URL, because browsers cache a failed import, and join one that has stalled. */
const retryImport = <Module>(name: string, retryCount: number): Promise<Module> =>
  import(resolveUrl(`${name}?retry=${retryCount}`).href);

export const files: EngineFileSource = {
  importEngine: (retryCount) =>
    retryCount ? retryImport("swish-engine.js", retryCount) : import("../../entries/engine.ts"),
  importScript: (name, retryCount) =>
    retryCount ? retryImport(`swish-${name}.js`, retryCount) : scriptImporters[name](),
  fetchWasm: (name, init) => fetch(resolveUrl(name), init),
  createWorker: (createFromUrl) => createFromUrl(new URL("swish-engine.js", import.meta.url)),
};
