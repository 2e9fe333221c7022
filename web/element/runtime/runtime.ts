// The composition root of an element's lazy parts. It connects them, and holds no state of its own.
import type { SwishState } from "../base/api.ts";
import { addListeners, matchReducedMotion } from "../base/dom.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import { Capture } from "../capture/capture.ts";
import type { EngineClient } from "../engine-client/engine-client.ts";
import { updateAccessibility } from "../input/accessibility.ts";
import type { InputContext } from "../input/context.ts";
import { GestureMethods } from "../input/gesture-methods.ts";
import { Input } from "../input/input.ts";
import { PointerForwarder } from "../input/pointer-forwarder.ts";
import { Scrolling } from "../input/scrolling.ts";
import { getInputRules } from "../input/style.ts";
import type { PixelBudget } from "../lifecycle/pixel-budget.ts";
import { MistakeReporter } from "../options/mistake-reporter.ts";
import { AutoplayTimer } from "../slides/autoplay.ts";
import { getPrefetchedSlides, getRetainedSlides } from "../slides/prefetch.ts";
import type { Direction } from "../slides/slideshow.ts";
import { ReadableCache } from "../sources/readable-cache.ts";
import type { Slide } from "../sources/slide.ts";
import { Conditions } from "../view/conditions.ts";
import { requireGalleryScript } from "../view/view.ts";
import { ViewController } from "../view/view-controller.ts";
import { Visibility } from "../view/visibility.ts";
import type { ElementParts, PageServices, Runtime } from "./contract.ts";
import { Startup } from "./startup.ts";

/** What all elements of a page share. */
export interface PageParts extends PageServices {
  client: EngineClient;
  budget: PixelBudget;
  elements: Set<Element>;
}

export class ElementRuntime implements Runtime {
  readonly gestures: GestureMethods;
  readonly capture: Capture;
  readonly #parts: ElementParts;
  readonly #visibility: Visibility;
  readonly #conditions: Conditions;
  readonly #startup: Startup;
  readonly #views: ViewController;
  readonly #inputContext: InputContext;
  readonly #pointers: PointerForwarder;
  readonly #input: Input;
  readonly #scrolling: Scrolling;
  readonly #autoplay: AutoplayTimer;
  readonly #mistakes: MistakeReporter;
  readonly #lifetime = new CancellableTask();

  constructor(
    parts: ElementParts,
    { client, budget, elements, createResource, createDetachedSlide }: PageParts,
  ) {
    const { host, settings, slideshow, source, events, callbacks } = parts;
    const { requestUpdate, invalidateLayout } = callbacks;
    const visibility = new Visibility({ invalidateLayout, cancelPresses: () => this.#input.cancelPresses() });
    const conditions = new Conditions(settings, slideshow, source, visibility, client);
    const readables = new ReadableCache(createResource, requestUpdate);
    const providers = { readables, scripts: client, createDetachedSlide };
    const viewInputs = { host, settings, slideshow, conditions, providers, files: client, elements };
    this.#parts = parts;
    this.#visibility = visibility;
    this.#conditions = conditions;
    this.#autoplay = new AutoplayTimer(
      () => !!slideshow.target && !slideshow.target.isLoaded,
      () => this.#handleInterval(),
    );
    this.#startup = new Startup(
      { source, slideshow, client, readables, events },
      { prepare: (slide) => this.#prepare(slide), onReady: requestUpdate, onFailure: callbacks.fail },
    );
    const views = new ViewController(viewInputs, events, budget, {
      getConnection: () => this.#startup.connection,
      getPointerState: () => (this.#input.isPressed ? "pressed" : this.#pointers.isNear ? "near" : "away"),
      onResidencyChange: () => this.#updateTracking(),
      onLiveChange: () => slideshow.progress !== null && callbacks.updateDisplay(),
      onUncover: requestUpdate,
      restartAutoplay: () => this.restartAutoplay(),
      onFailure: (error) => this.#startup.failRendering(error),
    });
    this.#views = views;
    this.#inputContext = { host, conditions, slideshow, effects: views };
    this.#pointers = new PointerForwarder(conditions, views, () => this.restartAutoplay());
    this.#input = new Input(this.#inputContext, this.#pointers, events);
    this.#scrolling = new Scrolling(this.#inputContext, {
      onScroll: (target) => this.#handleScroll(target),
      onProgressChange: requestUpdate,
      prepareEntrance: () => views.prepareForGestures(),
    });
    this.gestures = new GestureMethods(source, (action) => views.sendAction(action));
    this.capture = new Capture(viewInputs, source, views, {
      advance: (seconds) => this.#autoplay.advance(seconds),
      getUpcomingSlides: () => [slideshow.target ?? [], this.upcomingSlides].flat(),
    });

    const signal = this.#lifetime.start();
    this.#mistakes = new MistakeReporter(host, settings.parser, events, signal);
    client.subscribe(requestUpdate, signal);
    elements.add(host.element);
    onAbort(signal, () => elements.delete(host.element));
    requireGalleryScript(viewInputs);
    for (const root of new Set([host.element, host.container ?? host.element]))
      addListeners(root, "load loadeddata resize play", (event) => this.#handleMediaEvent(event), signal, {
        capture: true,
      });
  }

  get state(): SwishState {
    return this.#views.state;
  }

  get revealed(): number {
    return this.#views.revealed;
  }

  get isLive(): boolean {
    return !!this.#views.view?.isLive;
  }

  get upcomingSlides(): Slide[] {
    return [...this.#prefetchedSlides, ...getRetainedSlides(this.#parts.slideshow)];
  }

  /** An uncropped frame has the shape of the first slide, so that one is needed too. */
  get #prefetchedSlides(): Slide[] {
    const conditions = this.#conditions;
    return conditions.isVisible
      ? getPrefetchedSlides(this.#parts.slideshow, conditions.hasTrait("uncroppedImage"))
      : [];
  }

  update(): void {
    const { host, slideshow } = this.#parts;
    this.#pointers.flushMove();
    this.#visibility.observe(host.element, slideshow.displayed?.box ?? host.element);
    for (const slide of this.#prefetchedSlides) slide.loadEagerly();
    // The previous slide is observed, without starting a download that the page has deferred.
    slideshow.getNeighbor(-1)?.resource.load();
    this.#mistakes.update(this.#conditions.replacements);
    this.#startup.update();
    this.#updateAutoplay();
    this.#input.update();
    updateAccessibility(this.#inputContext);
    host.setInputRules?.(getInputRules(this.#input.hostTouchAction, this.#conditions.options.trigger));
    this.#views.update();
    this.#updateTracking();
  }

  invalidateLayout(): void {
    this.#views.view?.invalidateLayout();
  }

  restartAutoplay(): void {
    this.#autoplay.restart();
  }

  async prepareToDisplay(slide: Slide, direction: Direction): Promise<void> {
    await this.#views.prepareToDisplay(slide, direction);
    this.restartAutoplay();
  }

  reset(): void {
    this.#input.cancelPresses();
    this.#views.reset();
  }

  dispose(): void {
    this.#lifetime.cancel();
    this.#startup.dispose();
    this.#input.removeListeners();
    this.#views.close();
    this.#autoplay.configure(0, false);
    this.#scrolling.dispose();
    this.#visibility.dispose();
  }

  async #prepare({ box }: Slide): Promise<void> {
    // The update that has started this completes first.
    await Promise.resolve();
    // A gesture may follow `ready` immediately, before the first observation.
    this.#visibility.initialize(box);
    await this.#views.prepareForGestures();
  }

  /** Updates what depends on the position of the canvas. */
  #updateTracking(): void {
    this.#pointers.invalidatePosition();
    this.#scrolling.update(!!this.#views.view);
  }

  #updateAutoplay(): void {
    const { count, progress } = this.#parts.slideshow;
    const conditions = this.#conditions;
    const { autoplay, interval, clock, trigger } = conditions.options;
    const hasIntervals = count > 1 ? trigger !== "hover" : conditions.hasTrait("interval");
    const isPlaying =
      autoplay && hasIntervals && conditions.isRunning && progress === null && !matchReducedMotion().matches;
    this.#autoplay.configure(isPlaying ? interval : 0, clock === "manual");
  }

  #handleInterval(): void {
    const { slideshow } = this.#parts;
    if (this.#input.isPressed) return;
    if (slideshow.count > 1) slideshow.goToAdjacent(1);
    else if (this.#views.acceptsGestures) this.#views.performAction("interval");
  }

  #handleScroll(target: EventTarget | null): void {
    this.#pointers.invalidatePosition();
    // The canvas may be outside the element that has scrolled.
    if (target !== document && this.isLive) this.#views.view?.overlay.measureQuad();
  }

  /** These events recur when `srcset` selects another file, a video changes its stream, or the page reloads a slide. */
  #handleMediaEvent({ target, type }: Event): void {
    const { slideshow, callbacks } = this.#parts;
    const slide = slideshow.slides.find(({ media }) => media === target);
    if (!slide) return;
    slide.version++;
    callbacks.invalidateLayout();
    if (slide.resource.error && type.startsWith("load")) slide.resource.load();
  }
}
