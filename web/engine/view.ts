import { TICKS_PER_SECOND } from "../generated/wasm.ts";
import type {
  AttachCanvas,
  Configure,
  LayerId,
  Size,
  UploadLayer,
  ViewCommand,
} from "../protocol/commands.ts";
import type { ViewEvent } from "../protocol/events.ts";
import { getContext2d, resizeCanvas } from "./canvases.ts";
import { FrameStats } from "./frame-stats.ts";
import { LayerSources } from "./layer-sources.ts";
import { hasPartialAlpha, uploadLayer } from "./layers.ts";
import { copyRegion, type DrawRequest, type FramePresenter, type Output, type Outputs } from "./outputs.ts";
import { Scene } from "./scene.ts";
import { sendSnapshot } from "./snapshots.ts";
import { UserShaders } from "./user-shaders.ts";
import { getScratchBuffer, type Wasm } from "./wasm.ts";

/** The parts of the engine that a view depends on. */
export interface ViewHost {
  readonly wasm: Wasm;
  readonly outputs: Outputs;
  readonly presenter: FramePresenter;
  /** Converts milliseconds on the page's clock to seconds on the engine's clock. */
  toEngineSeconds(pageTimeMs: number): number;
  /** Call during long work, so that the page does not consider the engine unresponsive. */
  reportProgress(): void;
  /** Closes `view` in a microtask, because the other views of its context may have yet to be drawn. */
  handleDrawError(view: View, error: unknown): void;
}

/** The engine's state for one element: its scene, and the canvas that displays it. */
export class View {
  readonly id: number;
  output?: Output;
  readonly #scene: Scene;
  readonly #shaders: UserShaders;
  readonly #layerSources = new LayerSources();
  /** `stale`: the canvas must be redrawn. `unprepared`: it is stale, and shaders must also be precompiled. */
  #canvasState: "unprepared" | "stale" | "current" = "unprepared";
  /** Whether the canvas differs from the unmodified image. */
  #isLive = false;
  /** The flags of the last `status` event. The element assumes that all start as false. */
  #lastEmittedFlags: boolean[] = [];
  /** The layers that have been uploaded and not released. They outlast the canvas. */
  readonly #layerIds = new Set<LayerId>();
  #lastEmittedLayers = "";
  #manualClockSeconds = 0;
  #stats?: FrameStats;
  private readonly host: ViewHost;
  private configuration: Configure;
  readonly emit: (event: ViewEvent, transfer?: Transferable[]) => void;

  constructor(
    id: number,
    host: ViewHost,
    configuration: Configure,
    emit: (event: ViewEvent, transfer?: Transferable[]) => void,
  ) {
    this.id = id;
    this.host = host;
    this.configuration = configuration;
    this.emit = emit;
    this.#scene = new Scene(host.wasm);
    this.#shaders = new UserShaders(host.wasm, this.#scene.handle);
  }

  get needsFrame(): boolean {
    return (
      this.#isDrawable && (this.#canvasState !== "current" || (this.#isClockRunning && this.#scene.isMoving))
    );
  }

  get isModified(): boolean {
    return this.#scene.isModified;
  }

  get #isDrawable(): boolean {
    const { wasm } = this.host;
    return this.configuration.playback !== "hidden" && !!wasm._is_drawable(this.#scene.handle);
  }

  get #isClockRunning(): boolean {
    return this.configuration.playback === "running" && !this.configuration.manualClock;
  }

  runCommand(command: ViewCommand): void {
    const { wasm } = this.host;
    const scene = this.#scene;
    const now = this.configuration.manualClock ? this.#manualClockSeconds : performance.now() / 1000;
    this.output?.gpu.makeCurrent();
    switch (command.type) {
      case "configure":
        this.configure(command);
        break;
      case "attach-canvas":
        this.#attachCanvas(command);
        break;
      case "detach-canvas":
        this.detachCanvas();
        break;
      case "upload-layer":
        this.#layerIds.add(command.layer);
        if (this.output) this.#uploadLayer(this.output, command);
        this.#invalidateCanvas(!command.isDynamic);
        break;
      case "release-layer":
        this.#layerIds.delete(command.layer);
        if (this.output) wasm._release_layer(scene.handle, command.layer);
        this.#layerSources.releaseLayer(command.layer);
        break;
      case "set-layers":
        scene.setLayers(command);
        this.#canvasState = "unprepared";
        break;
      case "show-layer":
        wasm._show_layer(
          scene.handle,
          command.layer,
          this.configuration.playback === "running" ? command.direction : 0,
          now,
        );
        if (command.velocity !== undefined) wasm._set_transition_velocity(scene.handle, command.velocity);
        this.#drawFirstFrame();
        break;
      case "scrub-transition":
        scene.scrubTransition(command);
        this.#drawFirstFrame();
        break;
      case "handle-pointer":
        scene.handlePointer(command, this.configuration.manualClock ? () => now : this.host.toEngineSeconds);
        if (command.phase === "move") this.#runFirstTick(now);
        this.#invalidateCanvas();
        break;
      case "perform-action":
        scene.performAction(command, now);
        this.#invalidateCanvas();
        break;
      case "play-stroke":
        scene.playStroke(command);
        this.#invalidateCanvas();
        break;
      case "reset-scene":
        wasm._reset_scene(scene.handle);
        this.#invalidateCanvas();
        break;
      case "set-shaders":
        this.#shaders.setShaders(command);
        this.configure();
        this.#drawNow();
        break;
      case "set-uniforms":
        this.#shaders.setUniforms(command.uniforms);
        this.#invalidateCanvas();
        break;
      case "track-motion":
        wasm._add_page_motion(scene.handle, ...command.displacements, now);
        break;
      case "advance-clock":
        this.#advanceBy(command.seconds);
        break;
      case "sync":
        this.flushEvents();
        this.emit({ type: "reply", requestId: command.requestId });
        break;
      case "take-snapshot":
        sendSnapshot(this.#takeSnapshot(command.pixelSize), command, this.emit);
    }
    this.flushEvents();
  }

  /**
   * Applies `configuration` to the scene. It is also called without an argument after an optional file has loaded.
   */
  configure(configuration = this.configuration): void {
    this.configuration = configuration;
    this.#scene.configure(configuration);
    if (!this.#isClockRunning) this.host.wasm._pause_clock(this.#scene.handle);
    this.#canvasState = "unprepared";
  }

  /** Advances the scene to `timeMs`, and returns what to draw. `scale` is the adaptive resolution's factor. */
  advanceFrame(timeMs: number, scale: number): DrawRequest | undefined {
    if (!this.needsFrame) return;
    if (this.#isClockRunning && this.#scene.isMoving) {
      this.host.wasm._advance_to(this.#scene.handle, timeMs / 1000);
      this.#invalidateCanvas();
    }
    if (this.#canvasState === "current") return;
    return this.createDrawRequest(
      this.configuration.adaptiveResolution && this.#isClockRunning && this.#scene.isMoving ? scale : 1,
    );
  }

  /** Emits the scene's pending events, and `used-layers` and `status` if they have changed. */
  flushEvents(): void {
    for (let event = this.#scene.takeEvent(); event; event = this.#scene.takeEvent()) this.emit(event);
    const layers = [...this.#layerIds].filter((id) => this.host.wasm._uses_layer(this.#scene.handle, id));
    if (`${layers}` !== this.#lastEmittedLayers) this.emit({ type: "used-layers", layers });
    this.#lastEmittedLayers = `${layers}`;
    const { isMoving, isModified, isDamaged } = this.#scene;
    const isLive = this.#isLive;
    const flags = [isMoving, isModified, isDamaged, isLive];
    if (!isMoving || this.configuration.playback !== "running") this.#stats = undefined;
    if (flags.some((flag, index) => flag !== !!this.#lastEmittedFlags[index]))
      this.emit({ type: "status", isMoving, isModified, isDamaged, isLive });
    this.#lastEmittedFlags = flags;
  }

  detachCanvas(): void {
    const { output } = this;
    if (!output) return;
    output.gpu.makeCurrent();
    this.host.wasm._detach_gpu(this.#scene.handle);
    this.host.wasm._pause_clock(this.#scene.handle);
    this.#layerSources.releaseAll();
    this.output = undefined;
    this.#isLive = false;
    this.host.outputs.closeOutput(output);
  }

  close(): void {
    this.detachCanvas();
    this.host.wasm._destroy_view(this.#scene.handle);
    this.#shaders.free();
  }

  #attachCanvas(command: AttachCanvas): void {
    this.detachCanvas();
    this.output = this.host.outputs.openOutput(command, this.configuration.pixelSize);
    this.#canvasState = "unprepared";
    if (this.output) this.host.wasm._attach_gpu(this.#scene.handle, this.output.gpu.handle);
    else this.emit({ type: "context-lost" });
  }

  #uploadLayer({ gpu }: Output, command: UploadLayer): void {
    const { wasm, outputs } = this.host;
    const isCard = gpu === outputs.galleryGpu && command.role === "image";
    let canOverlap = false;
    uploadLayer(wasm, this.#scene.handle, gpu, command, this.#layerSources, (context) => {
      canOverlap = isCard && !hasPartialAlpha(context);
    });
    if (isCard) this.emit({ type: "gallery-upload", canOverlap });
  }

  /**
   * Marks the canvas as stale. A hidden canvas is redrawn only for a new image, so that it never displays an
   * outdated one when it becomes live.
   */
  #invalidateCanvas(hasNewImage = false): void {
    if (this.#canvasState === "current" && (hasNewImage || this.#isLive || this.#scene.isModified))
      this.#canvasState = "stale";
  }

  /**
   * Draws the first frame of a transition synchronously, because the canvas must cover the image before the page
   * swaps it.
   */
  #drawFirstFrame(): void {
    this.#invalidateCanvas(true);
    if (!this.#isLive && this.#scene.isModified) this.#drawNow();
  }

  /**
   * Runs the first tick of a stroke at once, instead of one interval later. The page needs that interval to display
   * the canvas. Frames interpolate toward the last tick, so the motion starts no earlier.
   */
  #runFirstTick(nowSeconds: number): void {
    if (this.#isLive || !this.#isClockRunning || !this.#scene.isMoving || !this.#isDrawable) return;
    this.host.wasm._advance_to(this.#scene.handle, nowSeconds + 1 / TICKS_PER_SECOND);
    if (this.#scene.isModified) this.#drawFirstFrame();
  }

  #drawNow(): void {
    const drawRequest = this.#isDrawable && this.#canvasState !== "current" && this.createDrawRequest(1);
    this.host.presenter.presentFrames(drawRequest ? [drawRequest] : []);
  }

  #advanceBy(seconds: number): void {
    // The scene's clock discards any time step that is too long for one frame.
    const MAX_STEP_SECONDS = 0.2;
    const { wasm } = this.host;
    wasm._advance_to(this.#scene.handle, this.#manualClockSeconds);
    for (let remainingSeconds = seconds; remainingSeconds > 0; remainingSeconds -= MAX_STEP_SECONDS) {
      this.#manualClockSeconds += Math.min(remainingSeconds, MAX_STEP_SECONDS);
      wasm._advance_to(this.#scene.handle, this.#manualClockSeconds);
      this.host.reportProgress();
    }
    this.#invalidateCanvas();
  }

  /** Returns a request that draws the scene at `scale` times `size`. */
  createDrawRequest(scale: number, size = this.configuration.pixelSize): DrawRequest | undefined {
    const { output, configuration } = this;
    if (!output || output.gpu.gl.isContextLost()) return;
    const frameStartMs = performance.now();
    const pixelSize: Size = [Math.ceil(size[0] * scale), Math.ceil(size[1] * scale)];
    const bleed = Math.ceil(configuration.bleed * scale);
    const draw = (x: number, y: number): void => {
      try {
        this.#drawFrame(output, x, y, pixelSize, bleed);
      } catch (error) {
        this.host.handleDrawError(this, error);
        return;
      }
      this.#canvasState = "current";
      this.#isLive = this.#scene.isModified;
      if (configuration.reportStats) this.#stats ??= new FrameStats();
      const stats = this.#stats?.recordFrame(frameStartMs, pixelSize);
      if (stats) this.emit(stats);
    };
    return { output, size: [pixelSize[0] + 2 * bleed, pixelSize[1] + 2 * bleed], draw };
  }

  #drawFrame({ gpu }: Output, x: number, y: number, pixelSize: Size, bleed: number): void {
    const { wasm } = this.host;
    gpu.makeCurrent();
    wasm._draw_frame(this.#scene.handle, x, y, ...pixelSize, bleed, this.#canvasState === "unprepared");
    const logPointer = wasm._take_shader_error(gpu.handle);
    if (!logPointer || gpu.gl.isContextLost()) return;
    const log = wasm.UTF8ToString(logPointer);
    const [userShaderId] = getScratchBuffer(wasm);
    if (!userShaderId) throw new Error(`a built-in shader failed to compile on this GPU: ${log}`);
    this.emit({
      type: "error",
      code: "bad-value",
      message: this.#shaders.disableFailedShader(userShaderId, log),
    });
    this.#scene.configure(this.configuration);
    this.#drawFrame(this.output as Output, x, y, pixelSize, bleed);
  }

  #takeSnapshot(pixelSize: Size): OffscreenCanvas | undefined {
    const { output } = this;
    if (!output || output.gpu.gl.isContextLost() || !this.host.wasm._is_drawable(this.#scene.handle)) return;
    const { gpu } = output;
    // With `bleed`, a margin of one pixel suffices to render the edges as they are on screen.
    const bleed = Math.min(this.configuration.bleed, 1);
    resizeCanvas(gpu.gl.canvas, [pixelSize[0] + 2 * bleed, pixelSize[1] + 2 * bleed]);
    this.#drawFrame(output, 0, 0, pixelSize, bleed);
    const copyTarget = getContext2d(new OffscreenCanvas(1, 1), { colorSpace: gpu.colorSpace });
    copyRegion(gpu.gl.canvas, bleed, bleed, pixelSize, copyTarget);
    this.#invalidateCanvas(true);
    this.#drawNow();
    return copyTarget.canvas;
  }
}
