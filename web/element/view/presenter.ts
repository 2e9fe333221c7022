// Keeps the engine's current layer, and the layers around it, consistent with the slideshow.
import type { SwishOptions } from "../../generated/options.ts";
import type { TextureName } from "../../generated/table.ts";
import type { LayerId } from "../../protocol/commands.ts";
import type { Channel } from "../engine-client/channel.ts";
import { getReadiness, isMissing, isUsable, Readiness } from "../lifecycle/upload-machine.ts";
import type { Direction, Slideshow } from "../slides/slideshow.ts";
import type { Slide } from "../sources/slide.ts";
import type { Geometry } from "./geometry.ts";
import type { Layer } from "./layer.ts";
import type { LayerSet } from "./layer-set.ts";

type OptionalLayer = Layer | undefined;

/** The layers that do not depend on navigation. */
interface BaseLayers {
  displayed: Layer;
  text: OptionalLayer;
  textures: Map<TextureName, OptionalLayer>;
  /** The textures of the page's GLSL. */
  samplers: Layer[];
}

const getUsableId = (layer?: Layer): LayerId => (layer && isUsable(layer.state) ? layer.id : 0);
const getStates = (layers: OptionalLayer[]) => layers.map((layer) => layer?.state);

export class Presenter {
  /** The layers that the scene refers to. Their slides stay uploaded, so that they outlast a new canvas. */
  usedLayerIds: LayerId[] = [];
  /** What the engine displays. It is `unknown` after the engine has navigated by itself. */
  #lastSent: LayerId | "none" | "scrub" | "unknown" = "none";
  readonly #slideshow: Slideshow;
  readonly #channel: Channel;
  readonly #layers: LayerSet;

  constructor(slideshow: Slideshow, channel: Channel, layers: LayerSet) {
    this.#slideshow = slideshow;
    this.#channel = channel;
    this.#layers = layers;
  }

  /** Makes the next `update` send every command again. */
  invalidate(engineState: "none" | "unknown"): void {
    this.#lastSent = engineState;
    this.#channel.invalidateCommand("set-layers");
    this.#channel.invalidateCommand("scrub-transition");
  }

  /** Without `canTransition`, the transition's file is still loading, and the displayed slide remains. */
  update(
    geometry: Geometry,
    { displayed, text, textures, samplers }: BaseLayers,
    trigger: SwishOptions["trigger"],
    canTransition: boolean,
  ): Readiness {
    const slideshow = this.#slideshow;
    const requireSlide = (slide?: Slide): OptionalLayer => this.#layers.requireSlide(slide, geometry);
    const current = requireSlide(slideshow.current);
    const endpoints = this.#getProgressEndpoints().map(requireSlide);
    const usedLayers = this.#layers.findSlides(slideshow.slides, this.usedLayerIds).map(requireSlide);
    // The displayed slide uploads first.
    const neighbors = isMissing(displayed.state)
      ? []
      : [1, -1].map((step) => requireSlide(slideshow.getNeighbor(step)));
    const readiness = getReadiness({
      displayed: displayed.state,
      decorations: getStates([...textures.values(), ...samplers, text]),
      targets: getStates([current, ...endpoints]),
      neighbors: getStates([...neighbors, ...usedLayers]),
    });
    if (readiness === Readiness.none) return readiness;

    const target = canTransition && current && getUsableId(current) ? current : displayed;
    const [next, previous] = target === current ? neighbors : [];
    this.#channel.sendIfChanged({
      type: "set-layers",
      next: getUsableId(next),
      previous: getUsableId(previous),
      text: getUsableId(text),
      textures: Object.fromEntries([...textures].map(([name, layer]) => [name, getUsableId(layer)])),
    });
    if (!(canTransition && this.#scrub(endpoints))) this.#show(displayed, target, trigger);
    return readiness;
  }

  /** Returns the two slides that `progress` lies between. A single image starts from none. */
  #getProgressEndpoints(): (Slide | undefined)[] {
    const { progress, slides } = this.#slideshow;
    if (progress === null) return [];
    if (slides.length === 1) return progress < 1 ? [undefined, slides[0]] : [];
    const index = Math.floor(progress);
    return progress > index ? slides.slice(index, index + 2) : [];
  }

  /** Returns false if there is no transition to scrub, or if its layers are missing. */
  #scrub(endpoints: OptionalLayer[]): boolean {
    const { count, progress } = this.#slideshow;
    const [from = 0, to = 0] = endpoints.map(getUsableId);
    if (!to || (count > 1 && !from)) return false;
    this.#channel.sendIfChanged({ type: "scrub-transition", from, to, progress: (progress as number) % 1 });
    this.#lastSent = "scrub";
    return true;
  }

  #show(displayed: Layer, target: Layer, trigger: SwishOptions["trigger"]): void {
    const showLayer = ({ id }: Layer, direction: Direction): void => {
      if (id !== this.#lastSent) this.#channel.send({ type: "show-layer", layer: id, direction });
      this.#lastSent = id;
    };
    const isEntrance = this.#lastSent === "scrub" && trigger === "view";
    // A transition needs a layer to start from.
    if (this.#lastSent === "none") showLayer(displayed, 0);
    showLayer(target, isEntrance ? 1 : this.#slideshow.direction);
    this.#channel.invalidateCommand("scrub-transition");
  }
}
