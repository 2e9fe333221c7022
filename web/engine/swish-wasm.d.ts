/** Emscripten's loader. The bundler resolves this name to the compiler's output. */
declare module "swish-wasm" {
  export default function createModule(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<unknown>;
}
