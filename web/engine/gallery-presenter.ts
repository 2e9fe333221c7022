// Draws several views side by side on the gallery canvas, so that a frame needs no copy and one compositor surface.
// It is part of swish-gallery.js.
import { BUILD } from "../generated/build.ts";
import type { SetGallery, Size } from "../protocol/commands.ts";
import type { Event } from "../protocol/events.ts";
import type { AdaptiveResolution } from "./adaptive-resolution.ts";
import { resizeCanvas } from "./canvases.ts";
import { CornerEraser } from "./corner-eraser.ts";
import type { Gpu } from "./gpu.ts";
import type { DrawRequest, FramePresenter, Outputs } from "./outputs.ts";
import type { View } from "./view.ts";

type Views = ReadonlyMap<number, View>;
type Resolution = Pick<AdaptiveResolution, "scale">;

export class GalleryPresenter implements FramePresenter {
  #command?: SetGallery;
  #reportOverload?: () => void;
  /** Whether the next frame must draw the gallery canvas, even if no view has changed. */
  #isStale = false;
  /** The views whose regions are drawn. */
  readonly #drawnViewIds = new Set<number>();
  /** The views whose own canvases have missed frames. */
  readonly #outdatedViewIds = new Set<number>();
  readonly #cornerErasers = new WeakMap<Gpu, CornerEraser>();
  readonly #defaultAtlasSize: Size;
  readonly #outputs: Outputs;
  readonly #views: Views;
  readonly #resolution: Resolution;

  constructor(outputs: Outputs, views: Views, resolution: Resolution) {
    this.#outputs = outputs;
    this.#views = views;
    this.#resolution = resolution;
    this.#defaultAtlasSize = outputs.maxAtlasSize;
  }

  configure(command: SetGallery & { viewId: number }, emit: (event: Event) => void): void {
    const { regions, viewId, revision } = command;
    const { galleryGpu } = this.#outputs;
    this.#command = regions.length ? command : undefined;
    this.#reportOverload = command.adaptiveResolution
      ? () => emit({ type: "gallery-overloaded", viewId })
      : undefined;
    this.#isStale = true;
    this.#drawnViewIds.clear();
    for (const region of regions) if (region.isRetained) this.#drawnViewIds.add(region.viewId);
    this.#collectModifiedViews();
    if (!regions.length) {
      this.#outputs.maxAtlasSize = this.#defaultAtlasSize;
      if (galleryGpu) resizeCanvas(galleryGpu.gl.canvas, [1, 1]);
    }
    // A running frame loop has requested its callback earlier, and so presents first.
    requestAnimationFrame(() => {
      if (this.#isStale) this.presentFrames([]);
      requestAnimationFrame(() => emit({ type: "gallery-presented", revision, viewId }));
    });
  }

  /** Returns the view with `viewId`, if it is attached to the gallery's context. */
  #getView(viewId: number): View | undefined {
    const view = this.#views.get(viewId);
    return view?.output && view.output.gpu === this.#outputs.galleryGpu ? view : undefined;
  }

  #collectModifiedViews(): void {
    for (const { viewId } of this.#command?.regions ?? [])
      if (!this.#drawnViewIds.has(viewId) && this.#getView(viewId)?.isModified)
        this.#drawnViewIds.add(viewId);
  }

  presentFrames(requests: readonly DrawRequest[]): void {
    const command = this.#command;
    const { galleryGpu } = this.#outputs;
    this.#collectModifiedViews();
    const separateRequests = new Map(requests.map((request) => [request.output, request]));
    const exclusiveIds = command?.isExclusive ? command.regions.map(({ viewId }) => viewId) : [];
    for (const viewId of exclusiveIds) {
      const output = this.#drawnViewIds.has(viewId) && this.#getView(viewId)?.output;
      if (output && separateRequests.delete(output)) this.#outdatedViewIds.add(viewId);
    }
    for (const viewId of this.#outdatedViewIds) {
      if (exclusiveIds.includes(viewId)) continue;
      this.#outdatedViewIds.delete(viewId);
      const request = this.#getView(viewId)?.createDrawRequest(1);
      if (request && !separateRequests.has(request.output)) separateRequests.set(request.output, request);
    }

    // The gallery canvas is also the atlas of its context, and a snapshot without a request may have overwritten it.
    const needsFrame =
      this.#isStale || !requests.length || requests.some(({ output }) => output.gpu === galleryGpu);
    this.#isStale = false;
    if (this.#resolution.scale < 1) this.#reportOverload?.();
    if (command) this.#outputs.maxAtlasSize = command.pixelSize;
    this.#outputs.presentFrames([...separateRequests.values()]);
    if (command && galleryGpu && needsFrame) this.#drawRegions(command, galleryGpu);
  }

  #drawRegions({ pixelSize, regions, cornerVertices }: SetGallery, gpu: Gpu): void {
    const { gl } = gpu;
    if (gl.isContextLost()) return;
    const bindCanvas = (): void => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, ...pixelSize);
      gl.scissor(0, 0, ...pixelSize);
    };
    resizeCanvas(gl.canvas, pixelSize);
    bindCanvas();
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const { viewId, rectangle } of regions) {
      if (!this.#drawnViewIds.has(viewId)) continue;
      const [x, y, width, height] = rectangle;
      this.#getView(viewId)
        ?.createDrawRequest(1, [width, height])
        ?.draw(x, pixelSize[1] - y - height);
    }
    if (!cornerVertices.length || gl.isContextLost()) return;
    const eraser = this.#cornerErasers.get(gpu) ?? new CornerEraser(gl);
    this.#cornerErasers.set(gpu, eraser);
    bindCanvas();
    eraser.eraseCorners(cornerVertices, pixelSize);
  }
}

/** Throws if `build`, the engine's build ID, differs from that of this script. */
export function createGalleryPresenter(
  build: string,
  outputs: Outputs,
  views: Views,
  resolution: Resolution,
): GalleryPresenter {
  if (build !== BUILD) throw new Error("swish-gallery.js is from another build");
  return new GalleryPresenter(outputs, views, resolution);
}
