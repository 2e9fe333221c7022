// Links an optional file into the running engine. Emscripten's dlopen can do this too, but every page would then
// download its loader and a relocatable engine.
import type { Wasm } from "./wasm.ts";

const STACK_BYTES = 256 * 1024;
const ALIGNMENT = 16;

const C_MATH_FUNCTIONS: Record<string, unknown> = {
  fmod: (a: number, b: number) => a % b,
  fmin: Math.min,
  fmax: Math.max,
  exp2: (power: number) => 2 ** power,
};

/** Returns the memory size and table size that a side module requires, from the start of its `dylink.0` section. */
function readMemoryInfo(module: WebAssembly.Module): [byteCount: number, slotCount: number] {
  const section = new Uint8Array(WebAssembly.Module.customSections(module, "dylink.0")[0] as ArrayBuffer);
  const numbers = [0];
  let shift = 0;
  // The numbers are encoded as unsigned LEB128: seven bits per byte, least significant first.
  for (const byte of section) {
    numbers.push((numbers.pop() as number) | ((byte & 127) << shift));
    shift = byte < 128 ? 0 : shift + 7;
    if (!shift) numbers.push(0);
  }
  const [_kind, _length, byteCount = 0, _alignment, slotCount = 0] = numbers;
  return [byteCount, slotCount];
}

export async function linkSideModule(wasm: Wasm, module: WebAssembly.Module): Promise<void> {
  const [byteCount, slotCount] = readMemoryInfo(module);
  const allocation = wasm._malloc(STACK_BYTES + byteCount + ALIGNMENT);
  // The module's stack grows downward from `base`, and its data starts at `base`.
  const base = (allocation + STACK_BYTES + ALIGNMENT) & -ALIGNMENT;
  new Uint8Array(wasm.memory.buffer).fill(0, base, base + byteCount);
  const stackPointer = new WebAssembly.Global({ value: "i32", mutable: true }, base);
  wasm.stackResetCallbacks.push(() => {
    stackPointer.value = base;
  });

  const env: Record<string, unknown> = {
    memory: wasm.memory,
    __indirect_function_table: wasm.table,
    __memory_base: base,
    __table_base: wasm.table.grow(slotCount),
    __stack_pointer: stackPointer,
  };
  for (const { name } of WebAssembly.Module.imports(module)) {
    const mathName = name.replace(/f$/, "");
    env[name] ??= Reflect.get(wasm, `_${name}`) ?? C_MATH_FUNCTIONS[mathName] ?? Reflect.get(Math, mathName);
  }
  const instance = await WebAssembly.instantiate(module, { env } as WebAssembly.Imports);
  const moduleExports = instance.exports as Record<string, (registry?: number) => void>;
  moduleExports.__wasm_apply_data_relocs?.();
  moduleExports.__wasm_call_ctors?.();
  moduleExports.register_file?.(wasm._get_registry());
}
