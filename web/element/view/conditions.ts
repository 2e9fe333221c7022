import type { SwishOptions } from "../../generated/options.ts";
import { encodeParameters, type TextureName, type Trait } from "../../generated/table.ts";
import { toPropertyName } from "../base/dom.ts";
import type { EngineClient } from "../engine-client/engine-client.ts";
import type { SourceMachine, SourcePhase } from "../lifecycle/source-machine.ts";
import { getRequirements, type Replacement, type Requirements } from "../options/requirements.ts";
import type { Settings } from "../options/settings.ts";
import type { Slideshow } from "../slides/slideshow.ts";
import type { Visibility } from "./visibility.ts";

type FileState = Pick<EngineClient, "failedFiles">;

interface Cache {
  inputs: unknown[];
  requirements: Requirements;
  parameters?: number[];
}

/** Read-only facts that derive from an element's settings, slides, source, visibility and files. */
export class Conditions {
  readonly #settings: Settings;
  readonly #slideshow: Slideshow;
  readonly #source: SourceMachine;
  readonly #visibility: Visibility;
  readonly #files: FileState;
  #cache?: Cache;

  constructor(
    settings: Settings,
    slideshow: Slideshow,
    source: SourceMachine,
    visibility: Visibility,
    files: FileState,
  ) {
    this.#settings = settings;
    this.#slideshow = slideshow;
    this.#source = source;
    this.#visibility = visibility;
    this.#files = files;
  }

  get options(): SwishOptions {
    return this.#settings.options;
  }

  get phase(): SourcePhase {
    return this.#source.phase;
  }

  get hasEffects(): boolean {
    return this.phase !== "fallback" && this.#requirements.hasEffects;
  }

  /** Whether the engine uses pointer input. A transition starts at the pointer, even without an effect. */
  get usesPointer(): boolean {
    return this.hasEffects || this.#slideshow.count > 1;
  }

  /** Whether the engine uses the pointer's path, and not only its position at the start of a transition. */
  get tracksPointer(): boolean {
    return this.passNames.length + Object.keys(this.#settings.shaders).length > 0;
  }

  /** Whether the next slide is a prize, which gestures uncover without changing the slide. */
  get isCard(): boolean {
    const { revealThreshold, heal } = this.options;
    return (
      this.hasEffects &&
      (revealThreshold === null ? !heal && this.hasTrait("revealsOnly") : this.hasTrait("reveals"))
    );
  }

  /** Whether a gesture may change the slide. */
  get canSwipe(): boolean {
    const { count, progress } = this.#slideshow;
    return count > 1 && this.options.trigger === "swipe" && progress === null && !this.isCard;
  }

  get isVisible(): boolean {
    return this.options.clock === "manual" || (!!this.#visibility.isInViewport && !document.hidden);
  }

  get isRunning(): boolean {
    return this.isVisible && !this.options.paused;
  }

  /** Whether the element differs from the unmodified image without any input. */
  get requiresScene(): boolean {
    const { autoplay, view, stats } = this.options;
    const isAlwaysLive = autoplay || view === "field" || stats || this.hasTrait("alwaysLive");
    return (this.hasEffects && isAlwaysLive) || this.#slideshow.progress !== null;
  }

  get encodedParameters(): number[] {
    const cache = this.#refreshCache();
    cache.parameters ??= encodeParameters(this.#settings.parameters, (name) =>
      Reflect.get(this.options, toPropertyName(name)),
    );
    return cache.parameters;
  }

  get passNames(): string[] {
    return this.#requirements.passNames;
  }

  get replacements(): Replacement[] {
    return this.#requirements.replacements;
  }

  get textureNames(): TextureName[] {
    return this.#requirements.textureNames;
  }

  get effectFiles(): string[] {
    return this.#requirements.effectFiles;
  }

  /** It is empty if no transition can play. */
  get transitionFiles(): string[] {
    const { count, progress } = this.#slideshow;
    const canTransition = count > 1 || progress !== null || this.options.trigger === "view";
    return canTransition ? this.#requirements.transitionFiles : [];
  }

  get #requirements(): Requirements {
    return this.#refreshCache().requirements;
  }

  #refreshCache(): Cache {
    const { options, shaders } = this.#settings;
    const { failedFiles } = this.#files;
    const inputs = [options, shaders, failedFiles];
    if (!this.#cache?.inputs.every((input, index) => input === inputs[index])) {
      this.#cache = { inputs, requirements: getRequirements(options, Object.keys(shaders), failedFiles) };
    }
    return this.#cache;
  }

  hasTrait(trait: Trait): boolean {
    return this.#requirements.traits.includes(trait);
  }
}
