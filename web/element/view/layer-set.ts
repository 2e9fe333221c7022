import type { TextureName } from "../../generated/table.ts";
import type { LayerId, UploadLayer } from "../../protocol/commands.ts";
import { CancellableTask } from "../base/tasks.ts";
import type { Channel } from "../engine-client/channel.ts";
import type { EngineClient } from "../engine-client/engine-client.ts";
import type { RasterizerModule } from "../engine-client/file-source.ts";
import { isUsable } from "../lifecycle/upload-machine.ts";
import { hideText } from "../overlay/original-pixels.ts";
import type { ReadableCache } from "../sources/readable-cache.ts";
import type { createDetachedSlide, Slide } from "../sources/slide.ts";
import type { Geometry } from "./geometry.ts";
import { Layer, type LayerListener, type OpenLayerSource } from "./layer.ts";
import { createStillSource, createTextSource, openMediaSource } from "./layer-sources.ts";

export interface LayerProviders {
  readables: ReadableCache;
  scripts: Pick<EngineClient, "requireScript">;
  createDetachedSlide: typeof createDetachedSlide;
}

/** The layers of one view. Each `require` method creates or updates one, and `releaseUnused` frees the others. */
export class LayerSet {
  readonly #layers = new Map<object | "text", Layer>();
  readonly #requiredLayers = new Set<Layer>();
  readonly #textHidingTask = new CancellableTask();
  /** The images of the input textures, by name, CORS mode and URL. */
  readonly #textureImages = new Map<string, Slide>();
  #textNodes: Element[] = [];
  readonly #channel: Channel;
  readonly #providers: LayerProviders;
  readonly #listener: LayerListener;

  constructor(channel: Channel, providers: LayerProviders, listener: LayerListener) {
    this.#channel = channel;
    this.#providers = providers;
    this.#listener = listener;
  }

  /** Returns undefined unless `slide` has loaded. */
  requireSlide(slide: Slide | undefined, geometry: Geometry): Layer | undefined {
    if (!slide?.isLoaded) return;
    const readable = this.#providers.readables.getResource(slide);
    const layer = this.requireLayer(slide, "image");
    const openSource: OpenLayerSource = async (_, invalidate) =>
      openMediaSource(await readable.getValue(), (latest) => latest.getRasterOptions(slide), invalidate);
    layer.update([readable, readable.error], openSource, geometry, geometry.getRasterOptions(slide).key);
    return layer;
  }

  /** Returns the `slides` whose layers have one of `ids`. */
  findSlides(slides: readonly Slide[], ids: LayerId[]): Slide[] {
    return slides.filter((slide) => ids.includes(this.#layers.get(slide)?.id ?? 0));
  }

  /** An input texture is positioned like the displayed slide. */
  requireTexture(name: TextureName, url: string, crossOrigin: string, geometry: Geometry): Layer | undefined {
    if (!url) return;
    const { readables, createDetachedSlide } = this.#providers;
    const key = `${[name, crossOrigin, url]}`;
    const image = this.#textureImages.get(key) ?? createDetachedSlide(url, crossOrigin || null);
    if (!this.#textureImages.has(key)) image.resource.subscribe(() => this.#listener.onChange());
    this.#textureImages.set(key, image);
    const readable = image.isLoaded ? readables.getResource(image) : undefined;
    const layer = this.requireLayer(image, name === "mask" ? name : "texture");
    const getOptions = (latest: Geometry) => latest.getRasterOptions(latest.displayed);
    const openSource: OpenLayerSource = async () => {
      await image.resource.getValue();
      return createStillSource(await readables.getResource(image).getValue(), getOptions);
    };
    layer.update(
      [readable, (readable ?? image.resource).error],
      openSource,
      geometry,
      getOptions(geometry).key,
    );
    return layer;
  }

  /** Returns the layer of the outermost `data-swish` descendants of `element`, if it has any. */
  requireText(element: Element, geometry: Geometry): Layer | undefined {
    const nodes = [...element.querySelectorAll("[data-swish]")].filter(
      (node) => !node.parentElement?.closest("[data-swish]"),
    );
    this.#textNodes = nodes;
    if (!nodes.length) return;
    const rasterizer = this.#providers.scripts.requireScript<RasterizerModule>("text");
    const layer = this.requireLayer("text", "text");
    const { grid, colorSpace, frame } = geometry;
    const openSource: OpenLayerSource = async (signal, invalidate) =>
      createTextSource(await rasterizer.getValue(), nodes, signal, invalidate);
    layer.update(
      [rasterizer.error, ...nodes],
      openSource,
      geometry,
      `${[grid.pixelSize, grid.scale, colorSpace, frame]}`,
    );
    return layer;
  }

  /** Returns the layer of `key`. The caller updates it. */
  requireLayer(key: object | "text", role: UploadLayer["role"]): Layer {
    const layer = this.#layers.get(key) ?? new Layer(role, this.#channel, this.#listener);
    this.#layers.set(key, layer);
    this.#requiredLayers.add(layer);
    return layer;
  }

  releaseUnused(): void {
    for (const [key, layer] of this.#layers) {
      if (this.#requiredLayers.has(layer)) continue;
      layer.discard();
      this.#layers.delete(key);
      this.#channel.send({ type: "release-layer", layer: layer.id });
    }
    this.#requiredLayers.clear();
    this.#disposeTextureImages((image) => !this.#layers.has(image));
  }

  /** Hides the page's own text while the live canvas displays its copy. */
  updateTextVisibility(isLive: boolean): void {
    const nodes = isLive && isUsable(this.#layers.get("text")?.state) ? this.#textNodes : [];
    this.#textHidingTask.restartIfChanged(nodes, (signal) => {
      for (const node of nodes) hideText(node, signal);
    });
  }

  isBlank(slide?: Slide): boolean {
    return !!slide && !!this.#layers.get(slide)?.isBlank;
  }

  resumeFrames(): void {
    for (const layer of this.#layers.values()) layer.resume();
  }

  expireFrames(): void {
    for (const layer of this.#layers.values()) layer.expireFrame();
  }

  /** Call when the engine has dropped the pixels of all layers. */
  discardAll(): void {
    for (const layer of this.#layers.values()) layer.discard();
    this.#disposeTextureImages(() => true);
  }

  #disposeTextureImages(isUnused: (image: Slide) => boolean): void {
    for (const [key, image] of this.#textureImages) {
      if (!isUnused(image)) continue;
      image.resource.dispose();
      this.#textureImages.delete(key);
    }
  }
}
