// The element's side of one scene in the engine. `update` sends the engine whatever has changed.
import type { SwishOptions } from "../../generated/options.ts";
import type { AttachCanvas } from "../../protocol/commands.ts";
import type { ViewEvent } from "../../protocol/events.ts";
import { matchReducedMotion, toPropertyName } from "../base/dom.ts";
import type { Channel } from "../engine-client/channel.ts";
import type { Connection } from "../engine-client/connection.ts";
import type { EngineClient } from "../engine-client/engine-client.ts";
import type { Host } from "../layout/host.ts";
import type { Resource } from "../lifecycle/resource.ts";
import type { Readiness } from "../lifecycle/upload-machine.ts";
import type { Settings } from "../options/settings.ts";
import { CanvasOverlay } from "../overlay/canvas-overlay.ts";
import { mountInShadowRoot } from "../overlay/mount.ts";
import type { Slideshow } from "../slides/slideshow.ts";
import type { Slide } from "../sources/slide.ts";
import type { Conditions } from "./conditions.ts";
import { chooseColorSpace, Geometry } from "./geometry.ts";
import { type Gesture, GestureQueue } from "./gesture-queue.ts";
import type { Layer } from "./layer.ts";
import { type LayerProviders, LayerSet } from "./layer-set.ts";
import { Presenter } from "./presenter.ts";

/** For this long after a gesture, a video uploads frames, in case the gesture makes the canvas live. */
const GESTURE_WINDOW_MS = 400;

export interface ViewInputs {
  host: Pick<Host, "element" | "container" | "isConnected">;
  settings: Settings;
  slideshow: Slideshow;
  conditions: Conditions;
  files: Pick<EngineClient, "requireFile" | "requireScript">;
  providers: LayerProviders;
  /** The connected elements of the page, including targets of `swish()`. */
  elements: ReadonlySet<Element>;
}

export interface ViewListener {
  /** Whether the view should have a canvas and layers. */
  isActive(): boolean;
  onEvent(event: ViewEvent): void;
  /** Evicts the view unless it is in use, and creates another if the element needs one. */
  recreateView(): void;
  /** Called before the overlay appears or disappears. */
  onLiveChange(): void;
  /** The displayed slide cannot be drawn. */
  onFailure(error: unknown): void;
  /** An input texture, text or an optional file has failed. The other effects continue. */
  onError(error: unknown): void;
}

export interface ShaderContext extends ViewInputs {
  channel: Channel;
  layers: LayerSet;
  maxTextureSize: number;
  updateView(): void;
  onError(error: unknown): void;
}

/** The exports of swish-shaders.js. */
export interface ShaderModule {
  /** `update` sends the engine the page's GLSL and uniforms, and returns the layers of their textures. */
  createShaderSender(context: ShaderContext): { update(geometry: Geometry): Layer[]; suspend(): void };
}

export interface CardContext extends ViewInputs {
  view: View;
  recreateView(): void;
  /** It is passed, because it keeps the shadow roots that it has attached. */
  mountInShadowRoot: typeof mountInShadowRoot;
}

/** Presents a view on one canvas with its neighbors, where that looks the same. */
export interface GalleryCard {
  /** Returns the `galleryCanvas` of the view's `attach-canvas`. */
  attachCanvas(): AttachCanvas["galleryCanvas"];
  detachCanvas(): void;
  /** Call after any change of the view, with the event that caused it. */
  update(event?: ViewEvent): void;
  /** Returns the displayed frame, unless it is on the view's own canvas. */
  copyFrame(): HTMLCanvasElement | undefined;
}

/** The exports of swish-gallery.js. */
export interface GalleryModule {
  createCard(context: CardContext): GalleryCard;
}

/** Starts loading swish-gallery.js, if the page has enough elements for a gallery. */
export const requireGalleryScript = ({ elements, files }: ViewInputs): GalleryModule | undefined =>
  elements.size > 2 ? files.requireScript<GalleryModule>("gallery").value : undefined;

export class View {
  card?: GalleryCard;
  readonly connection: Connection;
  readonly channel: Channel;
  readonly overlay: CanvasOverlay;
  readonly gestures: GestureQueue;
  /** The last measurement that had a size. */
  geometry?: Geometry;
  /** Undefined if the view has no canvas, no loaded slide or no size, so that there is nothing to wait for. */
  readiness?: Readiness;
  /** Whether the canvas replaces the page's own image. */
  isLive = false;
  #measurement: "dirty" | "empty" | "valid" = "dirty";
  #hasCanvas = false;
  #isEngineLive = false;
  #appliedOptions?: SwishOptions;
  #exportWidth?: number;
  #lastGestureMs = -GESTURE_WINDOW_MS;
  #shaderSender?: ReturnType<ShaderModule["createShaderSender"]>;
  #waiters: (() => void)[] = [];
  readonly #colorSpace: PredefinedColorSpace;
  readonly #layers: LayerSet;
  readonly #presenter: Presenter;
  readonly #inputs: ViewInputs;
  readonly #listener: ViewListener;

  constructor(connection: Connection, inputs: ViewInputs, listener: ViewListener) {
    const { slideshow, conditions, host, providers } = inputs;
    this.connection = connection;
    this.#inputs = inputs;
    this.#listener = listener;
    this.#colorSpace = chooseColorSpace(slideshow.slides);
    this.channel = connection.openChannel((event) => this.#handleEvent(event));
    this.overlay = new CanvasOverlay(slideshow.displayed as Slide, host.container, () => {
      this.invalidateLayout();
      // The overlay may report a change during `update`.
      queueMicrotask(() => this.update());
    });
    this.gestures = new GestureQueue(this.channel);
    this.#layers = new LayerSet(this.channel, providers, {
      needsFrames: () =>
        conditions.isVisible && (this.isLive || performance.now() - this.#lastGestureMs < GESTURE_WINDOW_MS),
      onChange: () => this.update(),
    });
    this.#presenter = new Presenter(slideshow, this.channel, this.#layers);
  }

  invalidateLayout(): void {
    this.#measurement = "dirty";
  }

  /** Renders `width` pixels across. Without it, the screen determines the resolution. */
  setExportWidth(width?: number): void {
    if (width !== this.#exportWidth) this.invalidateLayout();
    this.#exportWidth = width;
    this.update();
  }

  /** Makes dynamic sources upload frames, because the canvas may become live. */
  anticipateGesture(): void {
    this.#lastGestureMs = performance.now();
    this.#layers.resumeFrames();
  }

  /** Requires a new frame of each dynamic source, which a script may have changed. */
  expireFrames(): void {
    this.#layers.expireFrames();
  }

  sendGesture(gesture: Gesture): void {
    // A script may have set an option in the same task, before the scheduled update.
    if (this.#appliedOptions !== this.#inputs.settings.options) this.update();
    this.anticipateGesture();
    this.gestures.add(gesture);
    this.#flushGestures();
  }

  /** Resolves once the layers reach `readiness` and `files` are no longer pending, or once that cannot happen. */
  waitUntil(readiness: Readiness, getFiles: () => string[]): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.readiness === undefined || (this.readiness >= readiness && this.#hasFiles(getFiles())))
          resolve();
        else this.#waiters.push(check);
      };
      check();
    });
  }

  update(): void {
    if (!this.channel.isOpen) return;
    this.#appliedOptions = this.#inputs.settings.options;
    this.card ??= requireGalleryScript(this.#inputs)?.createCard({
      ...this.#inputs,
      view: this,
      recreateView: this.#listener.recreateView,
      mountInShadowRoot,
    });
    if (!this.#listener.isActive()) this.#detachCanvas();
    const geometry = this.#listener.isActive() ? this.#measure() : undefined;
    this.#configure(!!geometry);
    if (geometry && !this.#hasCanvas) this.#attachCanvas();
    this.#setReadiness(geometry && this.#updateLayers(geometry));
  }

  close(): void {
    this.channel.close();
    this.#detachCanvas();
  }

  #measure(): Geometry | undefined {
    const { slideshow, conditions, providers } = this.#inputs;
    const { displayed } = slideshow;
    if (!displayed?.isLoaded) return;
    if (this.#measurement === "dirty" || this.geometry?.displayed !== displayed) {
      const slide = slideshow.slides.find(({ isLoaded }) => isLoaded) ?? displayed;
      const geometry = this.overlay.measure(
        displayed,
        (metrics) =>
          new Geometry(this.overlay, metrics, {
            displayed,
            frameSource: conditions.hasTrait("uncroppedImage")
              ? { slide, media: providers.readables.getMedia(slide) }
              : undefined,
            bleed: conditions.options.bleed,
            colorSpace: this.#colorSpace,
            maxTextureSize: this.connection.maxTextureSize,
            exportWidth: this.#exportWidth,
          }),
      );
      this.#measurement = geometry.size.every((length) => length >= 1) ? "valid" : "empty";
      if (this.#measurement === "valid") this.geometry = geometry;
    }
    return this.#measurement === "valid" ? this.geometry : undefined;
  }

  #configure(canDraw: boolean): void {
    if (!this.geometry) return;
    const { size, frame, grid } = this.geometry;
    const { settings, conditions } = this.#inputs;
    const { options } = settings;
    this.overlay.setPixelGrid(grid);
    this.channel.sendIfChanged({
      type: "configure",
      parameters: conditions.encodedParameters,
      passes: conditions.passNames,
      size,
      pixelSize: grid.pixelSize,
      bleed: grid.bleed,
      frame,
      playback: canDraw && conditions.isVisible ? (options.paused ? "paused" : "running") : "hidden",
      manualClock: options.clock === "manual",
      autoplay: options.autoplay,
      reducedMotion: matchReducedMotion().matches,
      canNavigate: conditions.canSwipe,
      adaptiveResolution: options.quality === "auto",
      reportStats: options.stats,
    });
  }

  /** Starts loading swish-shaders.js, if the page has set any GLSL. */
  #requireShaderScript(): Resource<ShaderModule> | undefined {
    const { settings, files } = this.#inputs;
    if (Object.keys(settings.shaders).length) return files.requireScript("shaders");
  }

  /** Starts loading `names` and the script of the shaders, reports their errors, and returns whether none is pending. */
  #hasFiles(names: string[]): boolean {
    const wasmFiles = names.map((name) => this.#inputs.files.requireFile(name, this.connection));
    const resources = [...wasmFiles, this.#requireShaderScript() ?? []].flat();
    for (const { error } of resources) if (error) this.#listener.onError(error);
    return !resources.some(({ isPending }) => isPending);
  }

  #updateLayers(geometry: Geometry): Readiness {
    const { host, settings, conditions } = this.#inputs;
    const { options } = settings;
    const layers = this.#layers;
    const displayed = layers.requireSlide(geometry.displayed, geometry) as Layer;
    const textures = new Map(
      conditions.textureNames.map((name) => {
        const url = options[toPropertyName(name) as keyof SwishOptions] as string;
        return [name, layers.requireTexture(name, url, options.crossorigin, geometry)];
      }),
    );
    const text = layers.requireText(host.element, geometry);
    const samplers = this.#updateShaders(geometry);
    const canTransition = this.#hasFiles(conditions.transitionFiles);
    const readiness = this.#presenter.update(
      geometry,
      { displayed, text, textures, samplers },
      options.trigger,
      canTransition,
    );
    layers.releaseUnused();
    if (displayed.state.error) this.#listener.onFailure(displayed.state.error);
    for (const layer of [...textures.values(), ...samplers, text])
      if (layer?.state.error) this.#listener.onError(layer.state.error);
    return readiness;
  }

  #updateShaders(geometry: Geometry): Layer[] {
    this.#shaderSender ??= this.#requireShaderScript()?.value?.createShaderSender({
      ...this.#inputs,
      channel: this.channel,
      layers: this.#layers,
      maxTextureSize: this.connection.maxTextureSize,
      updateView: () => this.update(),
      onError: this.#listener.onError,
    });
    return this.#shaderSender?.update(geometry) ?? [];
  }

  #attachCanvas(): void {
    const element = this.overlay.replaceCanvas();
    const canvas = this.connection.isWorker ? element.transferControlToOffscreen() : element;
    const galleryCanvas = this.card?.attachCanvas();
    this.channel.send(
      { type: "attach-canvas", canvas, colorSpace: this.#colorSpace, galleryCanvas },
      typeof galleryCanvas === "object" ? [canvas, galleryCanvas] : [canvas],
    );
    this.#hasCanvas = true;
    this.#presenter.invalidate("none");
  }

  #detachCanvas(): void {
    if (this.#hasCanvas) this.channel.send({ type: "detach-canvas" });
    this.#hasCanvas = this.#isEngineLive = false;
    this.card?.detachCanvas();
    this.#layers.discardAll();
    this.#shaderSender?.suspend();
    this.#setReadiness(undefined);
    this.overlay.remove();
    this.invalidateLayout();
  }

  #setReadiness(readiness?: Readiness): void {
    this.readiness = readiness;
    this.#updateOverlay();
    this.card?.update();
    this.#flushGestures();
    for (const check of this.#waiters.splice(0)) check();
  }

  #flushGestures(): void {
    if (this.readiness === undefined) this.gestures.clear();
    else this.gestures.flush(this.readiness, this.#hasFiles(this.#inputs.conditions.effectFiles));
  }

  #updateOverlay(): void {
    const wasLive = this.isLive;
    this.isLive = this.#isEngineLive && !!this.readiness;
    if (this.isLive !== wasLive) {
      this.#listener.onLiveChange();
      this.#layers.resumeFrames();
    }
    this.#layers.updateTextVisibility(this.isLive);
    this.overlay.setLive(this.isLive, this.#layers.isBlank(this.#inputs.slideshow.displayed));
  }

  #handleEvent(event: ViewEvent): void {
    if (event.type === "status") {
      this.#isEngineLive = event.isLive;
      this.#updateOverlay();
    }
    if (event.type === "used-layers") {
      this.#presenter.usedLayerIds = event.layers;
      this.update();
    }
    if (event.type === "scene-event" && event.name === "navigate") {
      // The engine has changed its layer, so it must be told which slide the element has chosen.
      this.#presenter.invalidate("unknown");
    }
    this.card?.update(event);
    this.#listener.onEvent(event);
  }
}
