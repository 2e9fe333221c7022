import type { LayerId, UploadLayer } from "../../protocol/commands.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import type { Channel } from "../engine-client/channel.ts";
import { INITIAL_UPLOAD_STATE, reduceUpload, type UploadEvent } from "../lifecycle/upload-machine.ts";
import type { Geometry } from "./geometry.ts";

export type LayerPixels = Pick<
  UploadLayer,
  "source" | "placement" | "isDynamic" | "retainedLevel" | "samplerColorSpace" | "imageData"
>;

export interface LayerSource {
  /** Resolves to undefined if there are no pixels at the moment. The previous ones then remain. */
  render(geometry: Geometry): Promise<LayerPixels | undefined>;
  /** Only a dynamic source has it. Resolves when there may be a new frame. */
  waitForFrame?(): Promise<unknown>;
}

/** The source calls `invalidate` when `render` would give another result. */
export type OpenLayerSource = (signal: AbortSignal, invalidate: () => void) => Promise<LayerSource>;

export interface LayerListener {
  /** Whether a dynamic source should keep uploading frames. */
  needsFrames(): boolean;
  /** An upload has changed `state` or `isBlank`. */
  onChange(): void;
}

let lastId = 0;

/** The engine's copy of a slide, an input texture or text. It runs upload-machine.ts. */
export class Layer {
  readonly id: LayerId = ++lastId;
  state = INITIAL_UPLOAD_STATE;
  /** Whether the source has never had pixels, like a canvas before its first frame. */
  isBlank = false;
  #geometry!: Geometry;
  #geometryKey = "";
  #source?: LayerSource;
  /** Set while the source is dynamic and its next frame is awaited. */
  #isPlaying = false;
  #resumeLoop?: () => void;
  readonly #task = new CancellableTask();
  readonly #role: UploadLayer["role"];
  readonly #channel: Channel;
  readonly #listener: LayerListener;

  constructor(role: UploadLayer["role"], channel: Channel, listener: LayerListener) {
    this.#role = role;
    this.#channel = channel;
    this.#listener = listener;
  }

  /** Opens a new source if `contentKeys` have changed, and renders again if `geometryKey` has. */
  update(contentKeys: unknown[], openSource: OpenLayerSource, geometry: Geometry, geometryKey: string): void {
    this.#geometry = geometry;
    if (geometryKey !== this.#geometryKey) this.#dispatch({ type: "resize" });
    this.#geometryKey = geometryKey;
    this.#task.restartIfChanged(contentKeys, (signal) => {
      this.#dispatch({ type: "replace" });
      this.#runUploadLoop(openSource, signal);
    });
  }

  /** Restarts the frames of a dynamic source, which uploads none at rest. */
  resume(): void {
    if (!this.#isPlaying && this.state.upload === "idle") this.expireFrame();
  }

  /** Requires a new frame of a dynamic source before the next draw. */
  expireFrame(): void {
    if (this.#source?.waitForFrame) this.#dispatch({ type: "expire" });
  }

  /** Call when the engine has dropped the pixels. The ID remains, because the scene refers to it. */
  discard(): void {
    this.#task.cancel();
    this.#dispatch({ type: "discard" });
  }

  #dispatch(event: UploadEvent): void {
    this.state = reduceUpload(this.state, event);
    if (this.state.upload === "queued") this.#resumeLoop?.();
  }

  async #runUploadLoop(openSource: OpenLayerSource, signal: AbortSignal): Promise<void> {
    onAbort(signal, () => {
      this.#source = this.#resumeLoop = undefined;
      this.#isPlaying = false;
    });
    const invalidate = (): unknown => signal.aborted || this.#dispatch({ type: "resize" });
    for (;;) {
      const { isBlank: wasBlank } = this;
      this.#dispatch({ type: "start" });
      const isRequested = this.state.upload !== "idle";
      try {
        const source = this.#source ?? (await openSource(signal, invalidate));
        if (signal.aborted) return;
        this.#source = source;
        await this.#upload(source, signal);
        if (signal.aborted) return;
        this.#dispatch({ type: "complete" });
      } catch (error) {
        if (signal.aborted) return;
        this.#dispatch({ type: "fail", error });
      }
      // An ordinary video frame changes nothing that the view depends on.
      if (isRequested || this.state.error || this.isBlank !== wasBlank) this.#listener.onChange();
      if (!signal.aborted && this.state.upload !== "queued") await this.#waitForWork(signal);
      if (signal.aborted) return;
    }
  }

  async #upload(source: LayerSource, signal: AbortSignal): Promise<void> {
    const geometry = this.#geometry;
    const { frameSize, framePixelSize: pixelSize } = geometry;
    const radii = this.#role === "image" ? geometry.radii : undefined;
    const rendered = await source.render(geometry);
    if (!rendered && this.state.pixels !== "none") return;
    const pixels = rendered ?? {
      source: await createImageBitmap(new ImageData(1, 1)),
      placement: [0, 0, ...frameSize],
      isDynamic: true,
    };
    if (signal.aborted) return pixels.source?.close();
    this.isBlank = !rendered;
    this.#channel.send(
      { type: "upload-layer", layer: this.id, role: this.#role, frameSize, pixelSize, radii, ...pixels },
      pixels.source && [pixels.source],
    );
  }

  /** Resolves when an upload is requested, or when a dynamic source has a frame that is needed. */
  #waitForWork(signal: AbortSignal): Promise<void> {
    const source = this.#source;
    if (source?.waitForFrame && !this.#isPlaying && !this.state.error && this.#listener.needsFrames()) {
      this.#isPlaying = true;
      source.waitForFrame().then(() => {
        if (signal.aborted) return;
        this.#isPlaying = false;
        if (this.#listener.needsFrames()) this.#resumeLoop?.();
      });
    }
    return new Promise((resolve) => {
      this.#resumeLoop = resolve;
    });
  }
}
