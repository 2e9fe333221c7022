// Presents frames on each view's canvas. A large view, or the first one, has a dedicated GL context on its canvas.
// The others share one context: each frame draws them all into an atlas and then copies each region out, because a
// copy blocks until all preceding drawing has finished.
import type { AttachCanvas, Size } from "../protocol/commands.ts";
import { type Canvas, type Context2d, getContext2d, resizeCanvas } from "./canvases.ts";
import { createContext, Gpu, releaseContext } from "./gpu.ts";
import type { Wasm } from "./wasm.ts";

/** Chromium allows a worker four contexts, one of which is the shared context. The gallery's counts as dedicated. */
const MAX_DEDICATED_CONTEXT_COUNT = 3;
/** From this area on, copying each frame costs more than a dedicated context. */
const MIN_DEDICATED_PIXEL_COUNT = 500_000;
const ATLAS_SIZE: Size = [2048, 2048];

export interface Output {
  readonly gpu: Gpu;
  /** The 2D context that frames are copied to. It is absent if the view has a dedicated GL context. */
  readonly copyTarget?: Context2d;
}

export interface DrawRequest {
  output: Output;
  size: Size;
  /** Draws the view with its lower left corner at `x`, `y`. */
  draw(x: number, y: number): void;
}

export interface FramePresenter {
  presentFrames(requests: readonly DrawRequest[]): void;
}

export interface OutputListener {
  onContextLost(gpu: Gpu): void;
  onContextRestored(): void;
}

/** Resizes `target` to `size`, and copies to it the region of `source` at `x`, `y` in GL coordinates (y up). */
export function copyRegion(
  source: Canvas | ImageBitmap,
  x: number,
  y: number,
  size: Size,
  target: Context2d,
): void {
  resizeCanvas(target.canvas, size);
  target.clearRect(0, 0, ...size);
  target.drawImage(source, x, source.height - y - size[1], ...size, 0, 0, ...size);
}

export class Outputs implements FramePresenter {
  /** The context of the gallery canvas. It is a shared one, whose canvas the page can display. */
  galleryGpu?: Gpu;
  /** The size up to which a shared canvas grows. */
  maxAtlasSize = ATLAS_SIZE;
  readonly #openOutputs = new Set<Output>();
  private readonly wasm: Wasm;
  private readonly createCanvas: () => Canvas;
  private readonly listener: OutputListener;

  constructor(wasm: Wasm, createCanvas: () => Canvas, listener: OutputListener) {
    this.wasm = wasm;
    this.createCanvas = createCanvas;
    this.listener = listener;
  }

  /** Returns undefined if no WebGL context is available. */
  openOutput({ canvas, colorSpace, galleryCanvas }: AttachCanvas, [width, height]: Size): Output | undefined {
    const otherOutputs = [...this.#openOutputs];
    const canAddContext =
      otherOutputs.filter(({ copyTarget }) => !copyTarget).length + (this.galleryGpu ? 1 : 0) <
      MAX_DEDICATED_CONTEXT_COUNT;
    if (typeof galleryCanvas === "object" && canAddContext)
      this.galleryGpu = this.#createGpu(galleryCanvas, colorSpace);
    const galleryGpu = galleryCanvas && this.galleryGpu;
    const isDedicated =
      !galleryGpu && (!otherOutputs.length || (width * height >= MIN_DEDICATED_PIXEL_COUNT && canAddContext));
    const sharedGpu =
      galleryGpu ??
      otherOutputs.find(
        ({ copyTarget, gpu }) => copyTarget && gpu !== this.galleryGpu && gpu.colorSpace === colorSpace,
      )?.gpu;
    const gpu = isDedicated
      ? this.#createGpu(canvas, colorSpace)
      : (sharedGpu ?? this.#createGpu(this.createCanvas(), colorSpace));
    if (!gpu) return;
    const output = isDedicated ? { gpu } : { gpu, copyTarget: getContext2d(canvas, { colorSpace }) };
    this.#openOutputs.add(output);
    return output;
  }

  closeOutput(output: Output): void {
    this.#openOutputs.delete(output);
    // Safari frees a canvas's memory only when the canvas shrinks.
    if (output.copyTarget) resizeCanvas(output.copyTarget.canvas, [1, 1]);
    if ([...this.#openOutputs].some(({ gpu }) => gpu === output.gpu)) return;
    if (output.gpu === this.galleryGpu) this.galleryGpu = undefined;
    output.gpu.close();
  }

  /** Presents each request on the canvas of its own view. */
  presentFrames(requests: readonly DrawRequest[]): void {
    for (const { output, size, draw } of requests) {
      if (output.copyTarget) continue;
      resizeCanvas(output.gpu.gl.canvas, size);
      draw(0, 0);
    }
    let pendingRequests = requests.filter(({ output }) => output.copyTarget);
    while (pendingRequests.length) pendingRequests = this.#presentAtlas(pendingRequests);
  }

  /** Packs as many `requests` as fit into rows of one shared canvas, presents them, and returns the remainder. */
  #presentAtlas(requests: DrawRequest[]): DrawRequest[] {
    const { gpu } = (requests[0] as DrawRequest).output;
    const { canvas } = gpu.gl;
    const packedRequests: (DrawRequest & { x: number; y: number })[] = [];
    const remainingRequests: DrawRequest[] = [];
    let x = 0;
    let y = 0;
    let right = canvas.width;
    let top = 0;
    for (const request of requests) {
      const [width, height] = request.size;
      if (x + width > this.maxAtlasSize[0]) [x, y] = [0, top];
      if (request.output.gpu !== gpu || (y > 0 && y + height > this.maxAtlasSize[1])) {
        remainingRequests.push(request);
        continue;
      }
      packedRequests.push({ ...request, x, y });
      x += width;
      right = Math.max(right, x);
      top = Math.max(top, y + height);
    }
    resizeCanvas(canvas, [right, Math.max(canvas.height, top)]);
    for (const { draw, x, y } of packedRequests) draw(x, y);
    // Using the canvas itself as the source would copy the whole atlas for each region.
    const atlas = canvas instanceof OffscreenCanvas ? canvas.transferToImageBitmap() : undefined;
    for (const { output, size, x, y } of packedRequests)
      copyRegion(atlas ?? canvas, x, y, size, output.copyTarget as Context2d);
    atlas?.close();
    return remainingRequests;
  }

  #createGpu(canvas: Canvas, colorSpace: PredefinedColorSpace): Gpu | undefined {
    // `drawOn` reads the canvas, so its buffer is preserved. A canvas transferred to a worker always keeps its last
    // frame.
    const gl = createContext(canvas, { preserveDrawingBuffer: !(canvas instanceof OffscreenCanvas) });
    if (!gl) return;
    const gpu = new Gpu(this.wasm, gl, colorSpace);
    canvas.addEventListener("webglcontextlost", (event) => {
      if (![...this.#openOutputs].some((output) => output.gpu === gpu)) return;
      // This requests restoration. The restored context is not reused: it only signals that a new one can be
      // created.
      event.preventDefault();
      this.listener.onContextLost(gpu);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      releaseContext(gl);
      this.listener.onContextRestored();
    });
    return gpu;
  }
}
