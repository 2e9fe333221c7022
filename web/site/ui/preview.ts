// Plays a scripted preview after an edit, because an image at rest looks the same under all settings.
import { matchReducedMotion } from "../../element/base/dom.ts";
import { createCues, createsPieces } from "../model/gestures.ts";
import { getActiveEffects, type Module, resolveSettings } from "../model/settings.ts";
import type { Store } from "../model/store.ts";
import { getUsableImages } from "../model/work.ts";
import type { Stage } from "./stage.ts";

/** The pause at the end of a transition, before it plays in reverse. */
const TRANSITION_PAUSE_SECONDS = 0.4;
/** The timeout for settings under which the image never comes to rest. */
const MAX_PREVIEW_SECONDS = 8;

export class Preview {
  #controller = new AbortController();
  private readonly store: Store;
  private readonly stage: Stage;

  constructor(store: Store, stage: Stage) {
    this.store = store;
    this.stage = stage;
    // User input stops the preview, so that it acts on the unmodified work.
    for (const type of ["pointermove", "pointerdown", "focusin", "wheel"])
      stage.element.addEventListener(type, () => this.stop(), { capture: true, passive: true });
  }

  stop(): void {
    this.#controller.abort();
  }

  /** Plays the effects if they have scripted gestures, and otherwise the transition. */
  playDefault(): void {
    const effects = getActiveEffects(this.store.work.settings);
    if (createCues(effects).length) this.playEffects(effects);
    else this.playTransition();
  }

  playEffects(effects: Module[]): void {
    const signal = this.#startPreview();
    if (!signal) return;
    const { element } = this.stage;
    const cues = createCues(effects);
    if (createsPieces(effects)) this.stage.mode = { name: "single-image" };
    const schedule = (seconds: number, action: () => void): void => {
      const timer = setTimeout(action, seconds * 1000);
      signal.addEventListener("abort", () => clearTimeout(timer));
    };
    for (const cue of cues) schedule(cue.seconds, () => cue.play(element));
    schedule(cues.at(-1)?.seconds ?? 0, () =>
      element.addEventListener("swish-rest", () => this.stop(), { signal }),
    );
    schedule(MAX_PREVIEW_SECONDS, () => this.stop());
  }

  /** Plays the transition forward and in reverse, so that the next preview uses the same two images. */
  playTransition(): void {
    const signal = this.#startPreview();
    if (!signal) return;
    const { work } = this.store;
    const imageCount = getUsableImages(work).length;
    const duration = Number(resolveSettings(work.settings).duration);
    const startIndex = imageCount > 1 ? this.stage.element.index : 1;
    const direction = startIndex < imageCount - 1 ? 1 : -1;
    let [seconds, previousTime] = [0, performance.now()];
    const renderFrame = (): void => {
      if (signal.aborted) return;
      const now = performance.now();
      if (!this.stage.element.paused) seconds += (now - previousTime) / 1000;
      previousTime = now;
      const fraction =
        Math.min(seconds, duration, 2 * duration + TRANSITION_PAUSE_SECONDS - seconds) / duration;
      if (fraction < 0) this.stop();
      else this.stage.mode = { name: "transition", progress: startIndex + direction * fraction };
      requestAnimationFrame(renderFrame);
    };
    renderFrame();
  }

  /**
   * Resets the element to the unmodified image. Returns the preview's signal, or undefined if no preview may
   * play.
   */
  #startPreview(): AbortSignal | undefined {
    const { stage } = this;
    this.stop();
    if (stage.mode.name === "painting" || !getUsableImages(this.store.work).length) return;
    stage.element.paused = false;
    stage.element.reset();
    if (matchReducedMotion().matches) return;
    this.#controller = new AbortController();
    this.#controller.signal.onabort = () => {
      stage.mode = { name: "live" };
    };
    return this.#controller.signal;
  }
}
