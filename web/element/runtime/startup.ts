// Drives source-machine.ts from the state of the engine and of the displayed slide.
import type { EventEmitter } from "../base/event-emitter.ts";
import { CancellableTask } from "../base/tasks.ts";
import type { Connection } from "../engine-client/connection.ts";
import type { EngineClient } from "../engine-client/engine-client.ts";
import type { SourceMachine } from "../lifecycle/source-machine.ts";
import type { Slideshow } from "../slides/slideshow.ts";
import type { ReadableCache } from "../sources/readable-cache.ts";
import type { Slide } from "../sources/slide.ts";

export interface StartupInputs {
  source: SourceMachine;
  slideshow: Pick<Slideshow, "displayed">;
  client: Pick<EngineClient, "engine" | "retryEngine">;
  readables: ReadableCache;
  events: EventEmitter;
}

export interface StartupListener {
  /** Resolves once a gesture on `slide` would be displayed without delay. */
  prepare(slide: Slide): Promise<void>;
  onReady(): void;
  onFailure(error: unknown): void;
}

export class Startup {
  /** Why the engine cannot draw the displayed slide. It applies until that slide or its pixels change. */
  #renderError?: unknown;
  readonly #renderScope = new CancellableTask();
  readonly #sourceScope = new CancellableTask();
  readonly #preparation = new CancellableTask();
  readonly #inputs: StartupInputs;
  readonly #listener: StartupListener;

  constructor(inputs: StartupInputs, listener: StartupListener) {
    this.#inputs = inputs;
    this.#listener = listener;
  }

  /** The engine, if effects can run on the displayed slide. */
  get connection(): Connection | undefined {
    const { source, client } = this.#inputs;
    const canRun = source.phase === "ready" || (source.phase === "loading" && this.#preparation.isRunning);
    return canRun ? client.engine.value : undefined;
  }

  failRendering(error: unknown): void {
    this.#renderError = error;
    this.#listener.onFailure(error);
  }

  update(): void {
    const { source, slideshow, client, readables } = this.#inputs;
    const { displayed } = slideshow;
    const { engine } = client;
    this.#sourceScope.restartIfChanged([source.signal], () => client.retryEngine());
    const readable = displayed?.isLoaded ? readables.getResource(displayed) : undefined;
    this.#renderScope.restartIfChanged([source.signal, readable, readable?.error, engine.value], () => {
      this.#renderError = undefined;
    });
    // A new source waits for a retry that is in progress.
    const hasFailed = ({ status, error }: { status: string; error?: unknown }): unknown =>
      status === "failed" || (error && source.phase === "ready");
    const error = readable && ([engine, readable].find(hasFailed)?.error ?? this.#renderError);
    if (error) this.#listener.onFailure(error);
    if (error || !displayed || !engine.value || readable?.status !== "loaded") {
      this.#preparation.cancel();
      return;
    }
    source.recover();
    if (source.phase === "loading")
      this.#preparation.restartIfChanged([source.ready], (signal) => this.#prepare(displayed, signal));
  }

  dispose(): void {
    this.#preparation.cancel();
  }

  async #prepare(slide: Slide, signal: AbortSignal): Promise<void> {
    const { source, events } = this.#inputs;
    const { ready } = source;
    await this.#listener.prepare(slide);
    if (signal.aborted || ready !== source.ready || !source.succeed()) return;
    this.#listener.onReady();
    events.emit("swish-ready");
  }
}
