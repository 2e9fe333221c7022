import { addListeners } from "../base/dom.ts";
import type { Media } from "../base/media.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import type { Slide } from "../sources/slide.ts";
import type { Geometry } from "../view/geometry.ts";
import type { Layer, OpenLayerSource } from "../view/layer.ts";
import type { ShaderContext } from "../view/view.ts";
import type { TextureOptions } from "./texture-options.ts";
import { openTextureSource } from "./texture-source.ts";

interface Texture {
  readonly loadTask: CancellableTask;
  /** Undefined for a source that needs no loading. */
  slide?: Slide;
}

/** The layers of one view's samplers. A sampler keeps its layer, so its old pixels remain while new ones load. */
export class SamplerTextures {
  readonly #textures = new Map<string, Texture>();
  readonly #requiredLayers = new Map<string, Layer>();
  readonly #context: ShaderContext;

  constructor(context: ShaderContext) {
    this.#context = context;
  }

  requireLayer(name: string, { source, colorSpace }: TextureOptions, geometry: Geometry): Layer {
    const { layers, providers, settings, maxTextureSize } = this.#context;
    const { readables } = providers;
    const { crossorigin } = settings.options;
    const texture = this.#textures.get(name) ?? { loadTask: new CancellableTask() };
    this.#textures.set(name, texture);
    texture.loadTask.restartIfChanged([source, crossorigin], (signal) => {
      const needsLoading = typeof source === "string" || source instanceof Element;
      texture.slide = needsLoading ? this.#loadSlide(source, crossorigin, signal) : undefined;
    });

    const { slide } = texture;
    const readable = slide?.isLoaded ? readables.getResource(slide) : undefined;
    const openSource: OpenLayerSource = async () => {
      await slide?.resource.getValue();
      const media = slide ? await readables.getResource(slide).getValue() : source;
      return openTextureSource(media as Exclude<typeof source, string>, colorSpace, maxTextureSize);
    };
    const layer = layers.requireLayer(texture, "texture");
    const error = (readable ?? slide?.resource)?.error;
    layer.update([slide ?? source, readable, error, colorSpace], openSource, geometry, "");
    this.#requiredLayers.set(name, layer);
    return layer;
  }

  /** Stops loading the textures that have not been required since the last call. Returns the layers of the others. */
  releaseUnused(): Layer[] {
    for (const [name, { loadTask }] of this.#textures) {
      if (this.#requiredLayers.has(name)) continue;
      loadTask.cancel();
      this.#textures.delete(name);
    }
    const layers = [...this.#requiredLayers.values()];
    this.#requiredLayers.clear();
    return layers;
  }

  stopLoading(): void {
    for (const { loadTask } of this.#textures.values()) loadTask.cancel();
  }

  #loadSlide(source: Media | string, crossOrigin: string, signal: AbortSignal): Slide {
    const { providers, updateView } = this.#context;
    const slide = providers.createDetachedSlide(source, crossOrigin || null);
    slide.resource.subscribe(updateView);
    slide.loadEagerly();
    onAbort(signal, () => slide.resource.dispose());
    // The page may give its own element another source, or start a video that displays its poster.
    const handleMediaEvent = (): void => {
      slide.version++;
      if (slide.resource.error) slide.resource.load();
      updateView();
    };
    if (source instanceof Element) addListeners(source, "load loadeddata play", handleMediaEvent, signal);
    return slide;
  }
}
