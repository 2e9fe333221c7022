// Made by tools/build-package.mjs.
declare module "swish-chunks" {
  type Chunk = () => Promise<{ default: string }>;
  /** The worker's script. */
  export const importWorker: Chunk;
  /** Each wasm file by its name, as base64 of its gzip. */
  export const wasmChunks: Record<string, Chunk>;
}
