// Copies of what an element displays: snapshot(), advance() and drawOn().
import { createError, createNoImageError, createValueError } from "../base/errors.ts";
import { onAbort, waitForNextTask } from "../base/tasks.ts";
import { parseInRange } from "../base/validation.ts";
import type { SourceMachine } from "../lifecycle/source-machine.ts";
import { Readiness } from "../lifecycle/upload-machine.ts";
import type { Slide } from "../sources/slide.ts";
import type { ViewInputs } from "../view/view.ts";
import type { ViewController } from "../view/view-controller.ts";
import { drawLiveCanvas, drawSlide } from "./draw-on.ts";

const MAX_WIDTH = 16_384;
const MAX_ADVANCE_SECONDS = 60;

export interface CaptureTimeline {
  /** Advances the timers that depend on the manual clock. */
  advance(seconds: number): void;
  /** Returns the slides that the next frames may display. */
  getUpcomingSlides(): Slide[];
}

export class Capture {
  /** Captures run one at a time, because each may need another size. */
  #lastCapture: Promise<unknown> = Promise.resolve();
  readonly #inputs: ViewInputs;
  readonly #source: SourceMachine;
  readonly #views: ViewController;
  readonly #timeline: CaptureTimeline;

  constructor(inputs: ViewInputs, source: SourceMachine, views: ViewController, timeline: CaptureTimeline) {
    this.#inputs = inputs;
    this.#source = source;
    this.#views = views;
    this.#timeline = timeline;
  }

  async snapshot(options?: { width?: number }): Promise<Blob> {
    return this.#enqueue(options?.width) as Promise<Blob>;
  }

  async advance(seconds: number, options?: { width?: number }): Promise<ImageBitmap> {
    const { clock } = this.#inputs.conditions.options;
    if (clock !== "manual") throw createValueError("clock", clock, '"manual" for advance()');
    return this.#enqueue(
      options?.width,
      parseInRange("seconds", seconds, 0, MAX_ADVANCE_SECONDS),
    ) as Promise<ImageBitmap>;
  }

  drawOn(canvas: HTMLCanvasElement): void {
    const { host, slideshow, conditions, providers } = this.#inputs;
    const { displayed } = slideshow;
    const { view } = this.#views;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const media = displayed && conditions.phase === "ready" && providers.readables.getMedia(displayed);
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (view?.isLive) drawLiveCanvas(context, view, conditions.options.bleed);
    else if (media) drawSlide(context, displayed, media, host.container ?? document.documentElement);
  }

  async #enqueue(widthArgument?: number, seconds?: number): Promise<ImageBitmap | Blob> {
    const width =
      widthArgument === undefined ? undefined : parseInRange("width", widthArgument, 1, MAX_WIDTH);
    const capture = this.#lastCapture.then(() => this.#capture(width, seconds));
    this.#lastCapture = capture.catch(() => {});
    return capture;
  }

  async #capture(width?: number, seconds?: number): Promise<ImageBitmap | Blob> {
    await this.#waitUntilReady();
    const { signal } = this.#source;
    const image = await this.#views.runOperation(() => this.#renderFrame(width, seconds));
    if (image) return image;
    // A source that was replaced meanwhile is captured instead, and a failure rejects with its own cause.
    if (signal.aborted || this.#source.phase !== "ready") return this.#capture(width, seconds);
    throw createError(
      "bad-value",
      "Cannot capture a frame: the element has a width or height of 0, or no WebGL context.",
    );
  }

  /** Awaits `ready`. Throws if the element is disconnected or has no source, for which `ready` stays pending. */
  async #waitUntilReady(): Promise<void> {
    const { host, slideshow } = this.#inputs;
    while (this.#source.phase !== "ready") {
      const { ready, signal } = this.#source;
      if (!host.isConnected || !slideshow.count) throw createNoImageError();
      await Promise.race([ready, new Promise<void>((resolve) => onAbort(signal, resolve))]);
    }
  }

  /** Returns the box `width` pixels across: as a PNG file, or as a bitmap after advancing the manual clock by `seconds`. */
  async #renderFrame(width?: number, seconds?: number): Promise<ImageBitmap | Blob | undefined> {
    const { conditions } = this.#inputs;
    const isManual = conditions.options.clock === "manual";
    if (seconds) this.#timeline.advance(seconds);
    // The script's own changes apply first. A recording also waits for the slides that it will display.
    await waitForNextTask();
    if (isManual)
      await Promise.allSettled(this.#timeline.getUpcomingSlides().map((slide) => slide.resource.getValue()));
    const view = this.#views.activateForGesture();
    if (!view) return;
    view.anticipateGesture();
    view.expireFrames();
    view.setExportWidth(width);
    await view.waitUntil(Readiness.settled, () => [...conditions.effectFiles, ...conditions.transitionFiles]);
    if (seconds !== undefined) view.channel.send({ type: "advance-clock", seconds });
    const pixelSize = view.geometry?.grid.pixelSize;
    const image =
      view.readiness && pixelSize
        ? await view.channel.request({ pixelSize, isPng: seconds === undefined })
        : undefined;
    // The next frame of a recording will have the same size.
    if (!isManual) view.setExportWidth();
    return image;
  }
}
