import { createError, toSwishError } from "./base/errors.ts";
import { EventEmitter } from "./base/event-emitter.ts";
import { CancellableTask, RateLimiter } from "./base/tasks.ts";
import { engineModule } from "./bootstrap/engine-module.ts";
import { scheduleUpdate, type Updatable } from "./layout/batch.ts";
import type { Host } from "./layout/host.ts";
import { SourceMachine } from "./lifecycle/source-machine.ts";
import { Settings } from "./options/settings.ts";
import type { Runtime } from "./runtime/contract.ts";
import { parseIndex, Slideshow } from "./slides/slideshow.ts";

const MAX_SLIDE_COUNT = 5000;
const OBSERVED_ATTRIBUTES = "src srcset crossorigin width height alt class style data-swish".split(" ");

/** Runtimes that start in one task share a style recalculation. */
const rateLimiter = new RateLimiter(12);

/** Connects an element's eager parts, displays the page's own image, and creates a `Runtime` for everything else. */
export class Controller implements Updatable {
  readonly host: Host;
  readonly settings = new Settings();
  readonly source = new SourceMachine();
  readonly events = new EventEmitter((event) => this.host.dispatchEvent(event));
  readonly slideshow: Slideshow = new Slideshow(this.settings, {
    onIndexChange: (index) => {
      this.runtime?.restartAutoplay();
      queueMicrotask(() => this.events.emit("swish-change", { index }));
    },
    onTargetChange: () => this.#refresh(),
    onChange: () => {
      this.#invalidateLayout();
      this.#refresh();
      if (!this.runtime && !this.slideshow.displayed?.resource.isPending) this.#awaitRuntime();
    },
    prepareToDisplay: (slide, direction) => this.runtime?.prepareToDisplay(slide, direction),
    onSlideError: (error) => this.#isConnected && this.events.reportOnce(error),
    onFailure: (error) => this.#fail(error),
  });
  runtime?: Runtime;
  /** The value of `host.isConnected` at the last `sync`. */
  #isConnected = false;
  /** What has changed since the last update. A `progress` that changes every frame affects only `options`. */
  readonly #dirty = { options: true, children: true, index: true, source: false, layout: true };
  readonly #mutationObserver = new MutationObserver((records) => this.#handleMutations(records));
  readonly #runtimeTask = new CancellableTask();

  constructor(host: Host) {
    this.host = host;
  }

  /** `attributeName` is the attribute that was set, if that is the cause. */
  invalidate(attributeName?: string): void {
    const dirty = this.#dirty;
    dirty.options = true;
    dirty.children ||= attributeName !== "progress";
    dirty.index ||= attributeName === "index";
    dirty.source ||= attributeName === "src" || attributeName === "srcset";
    scheduleUpdate(this);
  }

  /** Public members call it first, so that they reflect every earlier change of attributes and children. */
  sync(): this {
    const dirty = this.#dirty;
    this.#handleMutations(this.#mutationObserver.takeRecords());
    if (!dirty.options) return this;
    dirty.options = false;
    for (const problem of this.settings.parse((name) => this.host.getAttribute(name)))
      this.events.report(createError("bad-value", problem));
    if (dirty.children) this.#syncChildren();
    this.slideshow.followProgress();
    return this;
  }

  /** Like `sync`, for a read of the source's state. That is `loading` until an update has seen the connection. */
  syncIfStarted(): this {
    return this.#isConnected ? this.sync() : this;
  }

  measure(): void {
    if (this.#isConnected && this.#dirty.layout) this.host.measure();
    this.#dirty.layout = false;
  }

  updateDisplay(): void {
    if (!this.#isConnected) return;
    this.slideshow.followProgress();
    this.slideshow.displayed?.setPaused(this.settings.options.paused);
    this.#displaySlides();
  }

  updateRuntime(): void {
    this.runtime?.update();
  }

  /** Resolves to the runtime, or to undefined if the element is disconnected or swish-engine.js has failed. */
  async loadRuntime(): Promise<Runtime | undefined> {
    await engineModule.load();
    const { value: createRuntime, error } = engineModule;
    if (createRuntime) await rateLimiter.acquire();
    if (!this.#isConnected || this.runtime) return this.runtime;
    if (error) this.#fail(error);
    if (!createRuntime) return;
    const { host, settings, slideshow, source, events } = this;
    const callbacks = {
      requestUpdate: () => scheduleUpdate(this),
      invalidateLayout: () => this.#invalidateLayout(),
      updateDisplay: () => this.#displaySlides(),
      fail: (reason: unknown) => this.#fail(reason),
    };
    this.runtime = createRuntime({ host, settings, slideshow, source, events, callbacks });
    this.#invalidateLayout();
    return this.runtime;
  }

  /** Loads the runtime once for the current source, and again when a retry of swish-engine.js succeeds. */
  #awaitRuntime(): void {
    const sourceSignal = this.source.signal;
    this.#runtimeTask.restartIfChanged([sourceSignal], async () => {
      if (await this.loadRuntime()) return;
      if (!sourceSignal.aborted)
        engineModule.subscribe(() => engineModule.value && this.loadRuntime(), sourceSignal);
    });
  }

  #invalidateLayout(): void {
    this.#dirty.layout = true;
    this.runtime?.invalidateLayout();
    scheduleUpdate(this);
  }

  #refresh(): void {
    this.updateDisplay();
    this.updateRuntime();
  }

  #displaySlides(): void {
    const { runtime } = this;
    const { options } = this.settings;
    const { slides, displayed, current, target, progress, count } = this.slideshow;
    // In fallback, only the page's own `progress` hides the image.
    const hasEntrance = count === 1 && (this.source.phase !== "fallback" || options.progress !== null);
    const upcoming = [current, target, runtime?.upcomingSlides].flatMap((item) => item ?? []);
    const opacity = hasEntrance && !runtime?.isLive ? progress : null;
    this.host.display({ options, slides, displayed, upcoming, opacity });
  }

  #fail(error: unknown): void {
    if (!this.#isConnected) return;
    this.events.reportOnce(error);
    if (this.source.fail(toSwishError(error))) scheduleUpdate(this);
  }

  #restart(): void {
    const { slideshow } = this;
    if (slideshow.count < 2) this.events.clearReportedErrors();
    this.source.replace();
    this.runtime?.reset();
    slideshow.stop();
    if (!this.#isConnected || !slideshow.count) return;
    if (!this.runtime && !slideshow.current?.box.matches("[loading=lazy]")) this.#awaitRuntime();
    slideshow.start(0);
  }

  /** Ignores the insertion of the canvas, and the styles of overlaid content, which may change every frame. */
  #handleMutations(records: MutationRecord[]): void {
    // Each measurement removes the overlay's inline styles and sets them again.
    const hasStyleChanged = (element: Element): boolean =>
      records.find(({ target, attributeName }) => target === element && attributeName === "style")
        ?.oldValue !== element.getAttribute("style");
    const isRelevant = ({ attributeName, target, addedNodes, removedNodes }: MutationRecord): boolean =>
      attributeName === "style"
        ? target.contains(this.slideshow.displayed?.box ?? null) && hasStyleChanged(target as Element)
        : (addedNodes[0] ?? removedNodes[0])?.nodeName !== "SWISH-CANVAS";
    if (records.some(isRelevant)) this.invalidate();
  }

  #syncChildren(): void {
    const { host, slideshow } = this;
    const dirty = this.#dirty;
    const slides = host.findSlides(this.settings.options, slideshow.slides);
    if (slides.length > MAX_SLIDE_COUNT)
      this.events.reportOnce(
        createError("limit", `The slideshow exceeds the limit of ${MAX_SLIDE_COUNT} slides.`),
      );
    const isReplaced = slideshow.setSlides(slides.slice(0, MAX_SLIDE_COUNT));
    const hasConnectionChanged = this.#syncConnection();
    // After a failure, setting the same `src` retries it, and so does adding a slide to those that have failed.
    const isRetried =
      this.source.phase === "fallback" &&
      (dirty.source || (slideshow.displayed?.resource.error && slideshow.getNeighbor(1)));
    if (isReplaced || hasConnectionChanged || isRetried) this.#restart();
    const index = (dirty.index && host.getAttribute("index")) || slideshow.pendingIndex;
    dirty.children = dirty.index = dirty.source = false;
    try {
      if (index !== undefined) slideshow.goTo(parseIndex(index), 0);
    } catch (error) {
      this.events.report(error);
    }
    this.#invalidateLayout();
  }

  /** Returns whether the element has been connected or disconnected. */
  #syncConnection(): boolean {
    const { element, isConnected } = this.host;
    if (isConnected === this.#isConnected) return false;
    this.#isConnected = isConnected;
    this.runtime?.dispose();
    this.runtime = undefined;
    this.#mutationObserver.disconnect();
    if (isConnected)
      this.#mutationObserver.observe(element, {
        childList: true,
        subtree: true,
        attributeOldValue: true,
        attributeFilter: OBSERVED_ATTRIBUTES,
      });
    return true;
  }
}
