import { USER_NAME_PREFIX } from "../generated/glsl.ts";
import type { SetShaders, UserShader } from "../protocol/commands.ts";
import { allocateBytes, type Wasm } from "./wasm.ts";

interface Slot extends UserShader {
  /** 0 if there is no source, or if it has failed to compile. */
  id: number;
  sourcePointer: number;
  uniformsPointer: number;
}

let lastId = 0;

/** The page's GLSL for one view, and the values of its uniforms, stored in wasm memory. */
export class UserShaders {
  readonly #slots: Slot[] = [];
  readonly #wasm: Wasm;
  readonly #viewHandle: number;

  constructor(wasm: Wasm, viewHandle: number) {
    this.#wasm = wasm;
    this.#viewHandle = viewHandle;
  }

  setShaders({ shaders, uniforms }: SetShaders): void {
    for (const [index, shader] of shaders.entries()) {
      const { source } = shader;
      const slot = this.#slots[index];
      if (source === slot?.source) continue;
      this.#wasm._free(slot?.sourcePointer ?? 0);
      this.#slots[index] = {
        ...shader,
        id: source ? ++lastId : 0,
        sourcePointer: allocateBytes(this.#wasm, new TextEncoder().encode(`\n#line 1\n${source}\0`)),
        uniformsPointer: slot?.uniformsPointer ?? 0,
      };
    }
    this.setUniforms(uniforms);
  }

  setUniforms(uniforms: SetShaders["uniforms"]): void {
    for (const [index, slot] of this.#slots.entries()) {
      this.#wasm._free(slot.uniformsPointer);
      slot.uniformsPointer = allocateBytes(this.#wasm, new Int32Array([...(uniforms[index] as number[]), 0]));
      this.#sendToWasm(slot);
    }
  }

  /** Disables the shader `id`, which failed to compile with `log`, and returns the error message. */
  disableFailedShader(id: number, log: string): string {
    const slot = this.#slots.find((candidate) => candidate.id === id) as Slot;
    Object.assign(slot, { id: 0, usesTime: false, usesPointerVelocity: false });
    this.#sendToWasm(slot);
    const reason = log
      .replace(/ERROR: \d+:(\d+):/g, "line $1:")
      .replaceAll(USER_NAME_PREFIX, "")
      .trim();
    return `${slot.name} does not compile: ${reason}`;
  }

  /** Call when the view has been destroyed. */
  free(): void {
    for (const { sourcePointer, uniformsPointer } of this.#slots) {
      this.#wasm._free(sourcePointer);
      this.#wasm._free(uniformsPointer);
    }
  }

  #sendToWasm(slot: Slot): void {
    this.#wasm._set_user_shader(
      this.#viewHandle,
      this.#slots.indexOf(slot),
      slot.id,
      slot.sourcePointer,
      slot.uniformsPointer,
      slot.usesTime,
      slot.usesPointerVelocity,
    );
  }
}
