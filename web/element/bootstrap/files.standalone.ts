// files.ts for swish-standalone.js, which embeds the engine and also works from file://.
import type { EngineFileSource, EngineModule } from "../runtime/contract.ts";
import { scriptImporters } from "./optional-scripts.ts";

/** Runs what is otherwise swish-engine.js, and returns its exports. */
declare function runEngineScript(): EngineModule;
declare const WASM_BASE64: string;

const base = (document.currentScript as HTMLScriptElement | null)?.src || document.baseURI;

export const files: EngineFileSource = {
  importEngine: async () => runEngineScript(),
  importScript: (name) => scriptImporters[name](),

  async fetchWasm(name, init) {
    const file = /-(.+)\./.exec(name)?.[1];
    const base64 = file
      ? document.querySelector(`script[data-swish-file="${file}"]`)?.textContent
      : WASM_BASE64;
    if (!base64) return fetch(new URL(name, base), init);
    return new Response(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  },

  createWorker: () =>
    new Worker(URL.createObjectURL(new Blob([`(${runEngineScript})()`], { type: "text/javascript" }))),
};
