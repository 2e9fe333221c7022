/** Names the optional script swish-NAME.js. */
export type ScriptName = "text" | "shaders" | "gallery";

/** What every optional script exports. */
export interface ScriptModule {
  BUILD: string;
}

/** The exports of swish-text.js. */
export type RasterizerModule = typeof import("../rasterizer/index.ts");

/** Provides Swish's other files. Each kind of build has its own implementation, in bootstrap/. */
export interface FileSource {
  importScript(name: ScriptName, retryCount: number): Promise<ScriptModule>;
  /** `name` is swish.wasm, or that of an optional file such as swish-glass.wasm. */
  fetchWasm(name: string, init?: RequestInit): Promise<Response>;
  /** If it throws, the engine runs on the main thread. `createFromUrl` starts a module from any origin. */
  createWorker(createFromUrl: (url: URL) => Worker): Worker;
}
