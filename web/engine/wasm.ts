import createModule from "swish-wasm";
import { BUILD } from "../generated/build.ts";
import type { WasmFunctions } from "../generated/wasm.ts";
import type { LoadFailure } from "../protocol/events.ts";

export interface Wasm extends WasmFunctions {
  HEAPF32: Float32Array;
  /** The context that SDL adopts in the next `_create_gpu` call. */
  context?: WebGL2RenderingContext;
  memory: WebAssembly.Memory;
  table: WebAssembly.Table;
  /**
   * A JavaScript exception skips the C++ epilogues that restore the stack pointer. Each callback resets one stack.
   */
  stackResetCallbacks: (() => void)[];
  _malloc(byteCount: number): number;
  _free(pointer: number): void;
  UTF8ToString(pointer: number): string;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

/** Returns the buffer for bulk arguments and results. Do not cache it: memory growth detaches the typed array. */
export const getScratchBuffer = (wasm: Wasm): Float32Array =>
  wasm.HEAPF32.subarray(wasm._get_scratch_buffer() / 4);

/** Copies `array` to wasm memory. The caller must free the returned pointer. */
export function allocateBytes(wasm: Wasm, array: Uint8Array | Int32Array): number {
  const pointer = wasm._malloc(array.byteLength);
  new Uint8Array(wasm.memory.buffer).set(new Uint8Array(array.buffer), pointer);
  return pointer;
}

/** Compiles `bytes` and checks its build ID. Rejects with a `LoadFailure`. */
export async function compileModule(bytes: ArrayBuffer): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(bytes).catch((reason) => {
    throw {
      cause: WebAssembly.validate(bytes) ? "blocked" : "invalid-module",
      detail: `${reason}`,
    } satisfies LoadFailure;
  });
  if (WebAssembly.Module.customSections(module, BUILD).length) return module;
  throw { cause: "mismatch", detail: "a wasm file is from another version" } satisfies LoadFailure;
}

export async function instantiateModule(module: WebAssembly.Module): Promise<Wasm> {
  let exportedValues: unknown[] = [];
  const wasm = await new Promise<Wasm>((resolve, reject) => {
    createModule({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          exportedValues = Object.values(instance.exports);
          receive(instance);
        }, reject);
      },
    }).then((created) => resolve(created as Wasm), reject);
  });
  const initialStackPointer = wasm.stackSave();
  return Object.assign(wasm, {
    memory: exportedValues.find((value) => value instanceof WebAssembly.Memory),
    table: exportedValues.find((value) => value instanceof WebAssembly.Table),
    stackResetCallbacks: [() => wasm.stackRestore(initialStackPointer)],
  });
}
