// files.ts for the npm package. Every bundler keeps `import()` of a script, but each loses some other kind of file.
import { importWorker, wasmChunks } from "swish-chunks";
import type { EngineFileSource } from "../runtime/contract.ts";
import { scriptImporters } from "./optional-scripts.ts";

let workerScript: string;

export const files: EngineFileSource = {
  async importEngine() {
    const [engine, worker] = await Promise.all([import("../../entries/engine.ts"), importWorker()]);
    workerScript = worker.default;
    return engine;
  },

  importScript: (name) => scriptImporters[name](),

  async fetchWasm(name) {
    const chunk = await wasmChunks[name]?.();
    const compressed = Uint8Array.from(atob(chunk?.default ?? ""), (character) => character.charCodeAt(0));
    return new Response(new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip")));
  },

  createWorker: () => new Worker(URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }))),
};
