// Runs activity-machine.ts for one element: it creates, suspends and closes the view, and translates its events.
import { type ActionName, autoplayRestartingEvents } from "../../generated/table.ts";
import type { SceneEvent, ViewEvent } from "../../protocol/events.ts";
import type { SwishState } from "../base/api.ts";
import { isInIframe } from "../base/dom.ts";
import { createError } from "../base/errors.ts";
import type { EventEmitter } from "../base/event-emitter.ts";
import { CancellableTask, startTimer } from "../base/tasks.ts";
import type { Connection } from "../engine-client/connection.ts";
import {
  type ActivityConditions,
  type ActivityEvent,
  INITIAL_ACTIVITY_STATE,
  reduceActivity,
  requiresCanvas,
} from "../lifecycle/activity-machine.ts";
import type { Evictable, PixelBudget } from "../lifecycle/pixel-budget.ts";
import { Readiness } from "../lifecycle/upload-machine.ts";
import type { Direction } from "../slides/slideshow.ts";
import type { Slide } from "../sources/slide.ts";
import { type Action, type Gesture, isAction } from "./gesture-queue.ts";
import { StatsLabel } from "./stats.ts";
import { UncoveredSlide } from "./uncovered-slide.ts";
import { View, type ViewInputs } from "./view.ts";

/** A navigation waits this long for the layers and the file of its transition, and then proceeds without them. */
const TRANSITION_TIMEOUT_MS = 2000;

export interface ViewControllerListener {
  /** Returns the engine if effects can run on the displayed slide. */
  getConnection(): Connection | undefined;
  /** `pressed`, or `near` if a pointer is likely to return soon. */
  getPointerState(): "pressed" | "near" | "away";
  /** The view has been created, suspended or closed. */
  onResidencyChange(): void;
  onLiveChange(): void;
  onUncover(): void;
  restartAutoplay(): void;
  onFailure(error: unknown): void;
}

export class ViewController implements Evictable {
  /** It exists unless the residency is `inactive`. */
  view?: View;
  readonly uncovered: UncoveredSlide;
  #activity = INITIAL_ACTIVITY_STATE;
  /** The number of navigations and captures in progress. */
  #operationCount = 0;
  readonly #stats = new StatsLabel();
  readonly #inputs: ViewInputs;
  readonly #events: EventEmitter;
  readonly #budget: PixelBudget;
  readonly #listener: ViewControllerListener;

  constructor(
    inputs: ViewInputs,
    events: EventEmitter,
    budget: PixelBudget,
    listener: ViewControllerListener,
  ) {
    this.#inputs = inputs;
    this.#events = events;
    this.#budget = budget;
    this.#listener = listener;
    this.uncovered = new UncoveredSlide(inputs.slideshow, listener.onUncover);
  }

  get state(): SwishState {
    const { view } = this;
    const { residency, motion } = this.#activity;
    if (residency === "lost") return "fallback";
    if (view?.readiness === undefined || !this.#inputs.conditions.isRunning) return "resting";
    return motion !== "none" || this.#operationCount || view.gestures.hasPendingAction ? "moving" : "resting";
  }

  get revealed(): number {
    return this.#activity.revealed;
  }

  get isVisible(): boolean {
    return this.#inputs.conditions.isVisible;
  }

  /** Whether gestures reach the engine. */
  get acceptsGestures(): boolean {
    return !!this.#listener.getConnection() && this.#activity.residency !== "lost";
  }

  get #activityConditions(): ActivityConditions {
    const { conditions } = this.#inputs;
    const { isVisible, requiresScene, options } = conditions;
    const gestures = this.view?.gestures;
    const hasGestures = !!gestures && (gestures.hasPendingAction || !gestures.isEmpty);
    return {
      isVisible,
      requiresScene,
      isPaused: options.paused,
      retainsInput: options.heal === 0 || conditions.isCard || conditions.hasTrait("camera"),
      isBusy: hasGestures || this.#operationCount > 0 || this.#listener.getPointerState() === "pressed",
    };
  }

  update(): void {
    const { conditions, slideshow } = this.#inputs;
    const connection = this.#listener.getConnection();
    // While a new source loads, the view is kept for it, because creating a context is slow.
    if (
      conditions.phase === "fallback" ||
      !slideshow.count ||
      (connection && connection !== this.view?.connection)
    )
      this.close();
    this.view?.update();
    if (connection && conditions.isVisible && this.#activity.residency !== "active") {
      const isPreloaded = (): boolean => conditions.usesPointer && !isInIframe() && this.#budget.reserve();
      if (requiresCanvas(this.#activity, this.#activityConditions) || isPreloaded()) this.activate();
    }
    this.#updateStats();
    if (!conditions.isVisible) this.evictInIframe();
  }

  /** Returns the view, and creates or resumes it if necessary. */
  activate(): View | undefined {
    if (!this.#listener.getConnection()) return;
    this.#dispatch({ type: "activate" });
    const [width, height] = this.view?.geometry?.grid.pixelSize ?? [0, 0];
    if (this.view) this.#budget.recordUse(this, width * height);
    return this.view;
  }

  /** Like `activate`, but it also replaces a lost context. */
  activateForGesture(): View | undefined {
    this.#dispatch({ type: "restore-context" });
    return this.activate();
  }

  /** Prevents eviction, and keeps `state` at `moving`, while `operation` runs. */
  async runOperation<Result>(operation: () => Promise<Result>): Promise<Result> {
    this.#operationCount++;
    try {
      return await operation();
    } finally {
      this.#operationCount--;
      this.evictInIframe();
    }
  }

  /** Resolves once a gesture would be displayed without delay, or could not be seen anyway. */
  async prepareForGestures(): Promise<void> {
    const { conditions, slideshow } = this.#inputs;
    this.update();
    await this.view?.waitUntil(Readiness.current, () => [
      ...conditions.effectFiles,
      ...(slideshow.progress === null ? [] : conditions.transitionFiles),
    ]);
    await this.view?.channel.request();
  }

  async prepareToDisplay(slide: Slide, direction: Direction): Promise<void> {
    const { conditions, slideshow } = this.#inputs;
    if (slide === slideshow.displayed && conditions.phase !== "ready") return;
    const view =
      direction && conditions.isRunning && slide !== slideshow.displayed ? this.activate() : this.view;
    if (!view) return;
    view.anticipateGesture();
    view.update();
    const timer = new CancellableTask();
    const timeout = new Promise<void>((resolve) => startTimer(resolve, TRANSITION_TIMEOUT_MS, timer.start()));
    const drawing = view.waitUntil(Readiness.current, () => conditions.transitionFiles);
    await this.runOperation(() => Promise.race([timeout, drawing.then(() => view.channel.request())]));
    timer.cancel();
  }

  performAction(name: ActionName, ...values: number[]): void {
    this.sendAction({ type: "perform-action", name, values });
  }

  sendAction(action: Action): void {
    const { phase, options } = this.#inputs.conditions;
    if (phase === "ready" && !options.paused) this.sendGesture(action);
  }

  sendGesture(gesture: Gesture): void {
    // Mere movement does not replace a lost context, which would only take one from another iframe.
    const view = isAction(gesture) || gesture.phase === "down" ? this.activateForGesture() : this.activate();
    // A script may have sized the element just now, before any observer has run.
    if (isAction(gesture) && view && view.readiness === undefined) {
      view.invalidateLayout();
      view.update();
    }
    this.#dispatch({ type: "input" });
    view?.sendGesture(gesture);
  }

  reset(): void {
    this.#dispatch({ type: "revealed", fraction: 0 });
    this.view?.gestures.clear();
    this.view?.channel.send({ type: "reset-scene" });
  }

  evict(): void {
    this.#dispatch({ type: "evict", conditions: this.#activityConditions });
  }

  /** In an iframe, releases the GL context once the pointer has left. */
  evictInIframe(): void {
    const { isVisible, options } = this.#inputs.conditions;
    const isInUse = isVisible && this.#listener.getPointerState() !== "away";
    if (isInIframe() && options.clock === "auto" && !isInUse) this.evict();
  }

  close(): void {
    this.#dispatch({ type: "close" });
  }

  #dispatch(event: ActivityEvent): void {
    const previous = this.#activity;
    this.#activity = reduceActivity(previous, event);
    const { residency, revealed } = this.#activity;
    if (residency !== previous.residency) this.#applyResidency();
    // `revealed` also changes without an engine event: by `reset`, an eviction or a failure.
    if (revealed !== previous.revealed) {
      this.uncovered.setRevealed(revealed, this.#inputs.conditions.options.revealThreshold);
      this.#events.emit("swish-reveal", { revealed });
    }
    // Closing the scene displays the page's own image, which is whole.
    if (residency === "inactive" && previous.isDamaged) this.#events.emit("swish-restore", null);
  }

  #applyResidency(): void {
    const { residency } = this.#activity;
    if (residency !== "active") this.#budget.release(this);
    if (residency === "inactive") {
      const { view } = this;
      this.view = undefined;
      view?.close();
    } else {
      this.view ??= this.#createView();
      this.view.update();
    }
    this.#updateStats();
    this.#listener.onResidencyChange();
  }

  #createView(): View {
    return new View(this.#listener.getConnection() as Connection, this.#inputs, {
      isActive: () => this.#activity.residency === "active",
      onEvent: (event) => this.#handleEvent(event),
      recreateView: () => {
        this.evict();
        this.update();
      },
      onLiveChange: () => this.#listener.onLiveChange(),
      onFailure: (error) => this.#listener.onFailure(error),
      onError: (error) => this.#events.reportOnce(error),
    });
  }

  #updateStats(): void {
    const { host, conditions } = this.#inputs;
    this.#stats.update(conditions.options.stats ? this.view : undefined, host.container, this.state);
  }

  #handleEvent(event: ViewEvent): void {
    switch (event.type) {
      case "status":
        this.#handleStatus(event);
        break;
      case "scene-event":
        this.#handleSceneEvent(event);
        break;
      case "context-lost":
        this.#dispatch({ type: "lose-context" });
        break;
      case "context-restored":
        if (this.#activity.residency === "lost") this.activateForGesture();
        break;
      case "error":
        this.#events.report(createError(event.code, event.message));
        break;
      case "exception":
        this.#listener.onFailure(event.detail);
        break;
      case "stats":
        this.#stats.recordFrame(event);
    }
  }

  #handleSceneEvent({ name, detail }: SceneEvent): void {
    if (name === "navigate") {
      const { slideshow, conditions } = this.#inputs;
      slideshow.goToAdjacent(detail.direction < 0 ? -1 : 1);
      if (conditions.hasTrait("reveals")) this.uncovered.setSlide(slideshow.current);
      this.view?.update();
    } else if (name === "reveal") {
      this.#dispatch({ type: "revealed", fraction: detail.revealed });
    } else {
      if (name === "restore") this.#dispatch({ type: "restore-image" });
      if (autoplayRestartingEvents.includes(name)) this.#listener.restartAutoplay();
      this.#events.emit(`swish-${name}`, Object.keys(detail).length ? (detail as never) : null);
    }
  }

  #handleStatus(event: ViewEvent & { type: "status" }): void {
    const wasVisible = this.#activity.motion === "visible";
    this.#dispatch(event);
    if (event.isMoving) return;
    this.#updateStats();
    // A suspended scene is closed once it has nothing left to keep.
    if (this.#activity.residency === "suspended") this.evict();
    this.evictInIframe();
    this.#budget.trim();
    if (wasVisible) this.#events.emit("swish-rest");
  }
}
