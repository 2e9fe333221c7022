import { BUILD } from "../generated/build.ts";
import type { SetGallery, ViewCommand } from "../protocol/commands.ts";
import type { Event } from "../protocol/events.ts";
import { AdaptiveResolution } from "./adaptive-resolution.ts";
import type { Canvas } from "./canvases.ts";
import type { GalleryPresenter } from "./gallery-presenter.ts";
import { type DrawRequest, type FramePresenter, Outputs } from "./outputs.ts";
import { View, type ViewHost } from "./view.ts";
import type { Wasm } from "./wasm.ts";

const HEARTBEAT_INTERVAL_MS = 2000;

/** Owns all views of a page, and their shared frame loop. */
export class ViewManager implements ViewHost {
  readonly outputs: Outputs;
  /** It is `outputs` until a gallery has loaded its presenter. */
  presenter: FramePresenter;
  readonly #views = new Map<number, View>();
  /** The views that the next frame advances. The others cost nothing. */
  readonly #dueViews = new Set<View>();
  #gallery?: Promise<GalleryPresenter>;
  readonly #resolution = new AdaptiveResolution();
  #isFrameRequested = false;
  #lastHeartbeatMs = 0;
  /** The engine's clock minus the page's. The message with the lowest latency gives the best estimate. */
  #clockOffsetMs = Number.POSITIVE_INFINITY;
  readonly wasm: Wasm;
  private readonly emit: (event: Event, transfer?: Transferable[]) => void;

  constructor(
    wasm: Wasm,
    emit: (event: Event, transfer?: Transferable[]) => void,
    createCanvas: () => Canvas,
  ) {
    this.wasm = wasm;
    this.emit = emit;
    this.outputs = new Outputs(wasm, createCanvas, {
      onContextLost: (gpu) =>
        this.#forEachView(this.#views.values(), (view) => {
          if (view.output?.gpu !== gpu) return;
          view.detachCanvas();
          view.emit({ type: "context-lost" });
        }),
      onContextRestored: () =>
        this.#forEachView(
          this.#views.values(),
          (view) => view.output || view.emit({ type: "context-restored" }),
        ),
    });
    this.presenter = this.outputs;
  }

  readonly toEngineSeconds = (pageTimeMs: number): number => (pageTimeMs + this.#clockOffsetMs) / 1000;

  emitHeartbeat(isBusy = this.#isFrameRequested): void {
    this.#lastHeartbeatMs = Date.now();
    this.emit({ type: "heartbeat", isBusy });
  }

  reportProgress(): void {
    if (Date.now() - this.#lastHeartbeatMs > HEARTBEAT_INTERVAL_MS) this.emitHeartbeat(true);
  }

  runCommand(command: ViewCommand & { viewId: number }): void {
    this.reportProgress();
    const id = command.viewId;
    if (command.type === "configure" && !this.#views.has(id)) {
      this.#views.set(
        id,
        new View(id, this, command, (event, transfer) => this.emit({ ...event, viewId: id }, transfer)),
      );
    }
    if (command.type === "handle-pointer")
      this.#clockOffsetMs = Math.min(this.#clockOffsetMs, performance.now() - command.sendTimeMs);
    const view = this.#views.get(id);
    if (command.type === "set-gallery") this.#setGallery(command);
    else if (view && command.type === "close-view") this.#closeView(view);
    else if (view) this.#forEachView([view], () => view.runCommand(command));
    else if ("requestId" in command) this.emit({ type: "reply", requestId: command.requestId, viewId: id });
    if (command.type === "upload-layer") command.source?.close();
    if (view && this.#views.has(id) && view.needsFrame) this.#requestFrame(view);
  }

  /** Configures every view again, after an optional file has loaded. */
  reconfigureViews(): void {
    this.#forEachView(this.#views.values(), (view) => {
      view.configure();
      this.#requestFrame(view);
    });
  }

  handleDrawError(view: View, error: unknown): void {
    this.#resetStacks();
    queueMicrotask(() => this.#handleViewError(view, error));
  }

  #setGallery(command: SetGallery & { viewId: number }): void {
    this.#gallery ??= import("./gallery-presenter.ts").then((module) =>
      module.createGalleryPresenter(BUILD, this.outputs, this.#views, this.#resolution),
    );
    // Without the script nothing is confirmed, so the page keeps displaying each view's own canvas.
    this.#gallery.then(
      (gallery) => {
        this.presenter = gallery;
        gallery.configure(command, this.emit);
      },
      () => {},
    );
  }

  /** Returns false if `view` was already closed. */
  #closeView(view: View): boolean {
    const isOpen = this.#views.get(view.id) === view && this.#views.delete(view.id);
    this.#dueViews.delete(view);
    if (isOpen) view.close();
    return isOpen;
  }

  #requestFrame(view: View): void {
    if (!this.#isFrameRequested) requestAnimationFrame((timeMs) => this.#renderFrame(timeMs));
    this.#isFrameRequested = true;
    this.#dueViews.add(view);
  }

  #renderFrame(timeMs: number): void {
    this.#isFrameRequested = false;
    this.#resolution.recordFrame(timeMs);
    const drawRequests: DrawRequest[] = [];
    this.#forEachView(this.#dueViews, (view) => {
      const drawRequest = view.advanceFrame(timeMs, this.#resolution.scale);
      if (drawRequest) drawRequests.push(drawRequest);
    });
    this.presenter.presentFrames(drawRequests);
    this.#forEachView(this.#dueViews, (view) => {
      view.flushEvents();
      if (view.needsFrame) this.#requestFrame(view);
      else this.#dueViews.delete(view);
    });
    if (!this.#isFrameRequested) this.#resolution.reset();
  }

  /** An exception in `action` closes only its view, and does not affect the others. */
  #forEachView(views: Iterable<View>, action: (view: View) => unknown): void {
    for (const view of views) {
      try {
        action(view);
      } catch (error) {
        this.#resetStacks();
        this.#handleViewError(view, error);
      }
    }
  }

  #resetStacks(): void {
    for (const reset of this.wasm.stackResetCallbacks) reset();
  }

  #handleViewError(view: View, error: unknown): void {
    // A lost context returns null where Emscripten expects an object. The `webglcontextlost` event handles that
    // case.
    if (view.output?.gpu.gl.isContextLost() || !this.#closeView(view)) return;
    view.emit({ type: "exception", detail: `${error}` });
  }
}
