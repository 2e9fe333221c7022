// The boundary between swish-image.js, which displays the page's own image, and swish-engine.js. It has only types.
import type { MethodName } from "../../generated/table.ts";
import type { SwishMembers, SwishState } from "../base/api.ts";
import type { EventEmitter } from "../base/event-emitter.ts";
import type { FileSource } from "../engine-client/file-source.ts";
import type { Host } from "../layout/host.ts";
import type { CreateResource } from "../lifecycle/resource.ts";
import type { SourceMachine } from "../lifecycle/source-machine.ts";
import type { Settings } from "../options/settings.ts";
import type { Direction, Slideshow } from "../slides/slideshow.ts";
import type { createDetachedSlide, Slide } from "../sources/slide.ts";

export interface ElementCallbacks {
  /** Schedules `Runtime.update`. */
  requestUpdate(): void;
  /** Schedules an update that measures the element again. */
  invalidateLayout(): void;
  /** Applies the slideshow's state to the page's own images, synchronously. */
  updateDisplay(): void;
  /** Enters `fallback` and reports `error`. */
  fail(error: unknown): void;
}

/** The parts of an element that exist before its runtime does. */
export interface ElementParts {
  host: Host;
  settings: Settings;
  slideshow: Slideshow;
  source: SourceMachine;
  events: EventEmitter;
  callbacks: ElementCallbacks;
}

/** Everything that a connected element does beyond displaying its image: input, autoplay, prefetching and effects. */
export interface Runtime {
  /** Valid in the `ready` phase. */
  readonly state: SwishState;
  readonly revealed: number;
  /** Whether a canvas replaces the page's own image. */
  readonly isLive: boolean;
  /** The slides to lay out hidden, besides those of a pending navigation. */
  readonly upcomingSlides: Slide[];
  readonly gestures: Pick<SwishMembers, "stroke"> & { callMethod(name: MethodName, args: unknown[]): void };
  readonly capture: Pick<SwishMembers, "snapshot" | "advance" | "drawOn">;
  update(): void;
  invalidateLayout(): void;
  restartAutoplay(): void;
  /** Resolves once the canvas covers the displayed slide with the first frame of the transition, if there is one. */
  prepareToDisplay(slide: Slide, direction: Direction): Promise<void>;
  reset(): void;
  dispose(): void;
}

export type CreateRuntime = (parts: ElementParts) => Runtime;

/** The functions of swish-image.js that swish-engine.js calls, so that their code downloads once. */
export interface PageServices {
  files: FileSource;
  createResource: CreateResource;
  createDetachedSlide: typeof createDetachedSlide;
}

/** The exports of swish-engine.js. */
export interface EngineModule {
  BUILD: string;
  /** Starts the page's engine. `wasmResponse` is the request for swish.wasm that is already in flight. */
  initialize(services: PageServices, wasmResponse: Promise<Response>): CreateRuntime;
}

export interface EngineFileSource extends FileSource {
  importEngine(retryCount: number): Promise<EngineModule>;
}
