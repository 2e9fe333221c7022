import type { Canvas } from "./canvases.ts";
import type { Wasm } from "./wasm.ts";

export function createContext(
  canvas: Canvas,
  options?: WebGLContextAttributes,
): WebGL2RenderingContext | undefined {
  const gl = (canvas as OffscreenCanvas).getContext("webgl2", { antialias: false, depth: false, ...options });
  return gl && !gl.isContextLost() ? gl : undefined;
}

/**
 * Releases `gl` without waiting for garbage collection, because browsers limit contexts and iframes share the
 * limit.
 */
export function releaseContext(gl: WebGL2RenderingContext): void {
  if (!gl.isContextLost()) gl.getExtension("WEBGL_lose_context")?.loseContext();
}

export function getRendererName(gl: WebGL2RenderingContext): string {
  // Only Firefox reports the real renderer in `RENDERER`, and it logs a warning for the extension that the others
  // need.
  const maskedName: string = gl.getParameter(gl.RENDERER) ?? "";
  const debugInfo = /webkit/i.test(maskedName) && gl.getExtension("WEBGL_debug_renderer_info");
  return (debugInfo ? gl.getParameter(debugInfo.UNMASKED_RENDERER_WEBGL) : maskedName) || "WebGL2";
}

export const getMaxTextureSize = (gl: WebGL2RenderingContext): number =>
  Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE));

/** A WebGL context, and the programs and meshes that the wasm module has created in it. */
export class Gpu {
  readonly handle: number;
  readonly maxTextureSize: number;
  private readonly wasm: Wasm;
  readonly gl: WebGL2RenderingContext;
  readonly colorSpace: PredefinedColorSpace;

  constructor(wasm: Wasm, gl: WebGL2RenderingContext, colorSpace: PredefinedColorSpace) {
    this.wasm = wasm;
    this.gl = gl;
    this.colorSpace = colorSpace;
    if (colorSpace !== "srgb") gl.drawingBufferColorSpace = gl.unpackColorSpace = colorSpace;
    this.maxTextureSize = getMaxTextureSize(gl);
    const halfFloatExtension =
      gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");
    // SDL cannot set a context's attributes, but it adopts the existing context in `wasm.context`.
    wasm.context = gl;
    this.handle = wasm._create_gpu(!!halfFloatExtension);
    wasm.context = undefined;
  }

  makeCurrent(): void {
    this.wasm._make_gpu_current(this.handle);
  }

  close(): void {
    this.makeCurrent();
    this.wasm._destroy_gpu(this.handle);
    releaseContext(this.gl);
  }
}
