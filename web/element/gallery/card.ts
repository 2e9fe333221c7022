// One view's membership in a gallery: it moves the view's frames to the shared canvas and back.
import type { AttachCanvas, Size } from "../../protocol/commands.ts";
import type { ViewEvent } from "../../protocol/events.ts";
import { isInIframe } from "../base/dom.ts";
import { isImage } from "../base/media.ts";
import { areShallowEqual, CancellableTask, onAbort, RateLimiter } from "../base/tasks.ts";
import { Readiness } from "../lifecycle/upload-machine.ts";
import { hideContent } from "../overlay/original-pixels.ts";
import type { CardContext, GalleryCard } from "../view/view.ts";
import type { CardNodes } from "./box-reader.ts";
import { findGalleryRoot } from "./find-root.ts";
import { waitForPaint } from "./paint.ts";

/** A larger image, as a fraction of the viewport, is better served by a context of its own. */
const MAX_AREA_FRACTION = 1 / 3;

const recreationLimiter = new RateLimiter(2);

export interface CardOwner {
  /** Adds `card`. With `colorSpace`, returns its `galleryCanvas` if it can use the gallery's context. */
  addCard(card: Card, colorSpace?: PredefinedColorSpace): AttachCanvas["galleryCanvas"];
  removeCard(card: Card): void;
  onContextLost(): void;
  /** Whether the gallery in `root` has failed too often to share a canvas. */
  isRejected(root: Element): boolean;
  /** `layout`: its measurement or `isShareable` has changed. `release`: `isDisplayed` has become false. */
  onCardChange(card: Card, change: "layout" | "motion" | "release"): void;
}

export class Card implements GalleryCard, CardNodes {
  /** The root of its gallery. It is undefined if the card cannot be in one. */
  root?: Element;
  /** Whether the view is in the gallery's context, and has an image that can be drawn there. */
  isShareable = false;
  /** Whether the visitor may see its region of the shared canvas. */
  isDisplayed = false;
  isMoving = false;
  /** Whether it requested the gallery's context. It is undefined while the view has no canvas that it knows of. */
  #isInGallery?: boolean;
  #hasContext = false;
  /** The page's image overlaps the shared canvas for a few frames, which would darken partial alpha. */
  #canOverlap = false;
  #isEngineMoving = false;
  /** Whether the shared canvas is known to have the live frames, so that the page's image can be hidden. */
  #isPresented = false;
  #isRecreationPending = false;
  #rootInputs: unknown[] = [];
  #layoutInputs: unknown[] = [];
  #copyRegion?: () => HTMLCanvasElement;
  /** A copy of the last shared frame, which is displayed until the view's own canvas has caught up. */
  #frameCopy?: HTMLCanvasElement;
  readonly #frameCopyTask = new CancellableTask();
  readonly #owner: CardOwner;
  readonly context: CardContext;

  constructor(context: CardContext, owner: CardOwner) {
    this.context = context;
    this.#owner = owner;
    owner.addCard(this);
  }

  get element(): Element {
    return this.context.host.element;
  }

  get shadowRoot(): ShadowRoot | undefined {
    return this.context.host.container?.parentNode as ShadowRoot | undefined;
  }

  get image(): Element | undefined {
    return this.context.slideshow.displayed?.box;
  }

  get bleed(): number {
    return this.context.conditions.options.bleed;
  }

  /** The size of its frames, if each of their pixels covers one device pixel. */
  get pixelSize(): Size | undefined {
    const grid = this.context.view.geometry?.grid;
    return grid?.scale === devicePixelRatio ? grid.pixelSize : undefined;
  }

  attachCanvas(): AttachCanvas["galleryCanvas"] {
    this.#updateRoot();
    const galleryCanvas = this.#owner.addCard(this, this.root && this.context.view.geometry?.colorSpace);
    this.#isInGallery = !!this.root;
    this.#hasContext = !!galleryCanvas;
    return galleryCanvas;
  }

  detachCanvas(): void {
    this.#isInGallery = undefined;
    this.#hasContext = this.#canOverlap = false;
    this.#frameCopyTask.cancel();
    this.#owner.removeCard(this);
  }

  update(event?: ViewEvent): void {
    const { view, conditions } = this.context;
    if (event?.type === "status") this.#isEngineMoving = event.isMoving;
    else if (event?.type === "gallery-upload") this.#canOverlap = event.canOverlap;
    else if (event?.type === "context-lost" && this.#hasContext) this.#owner.onContextLost();
    else if (!event) this.#updateRoot();
    this.isShareable = !!this.root && this.#canOverlap && !!view.readiness;
    const layoutInputs = [view.geometry, this.root, this.isShareable];
    if (!areShallowEqual(layoutInputs, this.#layoutInputs)) this.#owner.onCardChange(this, "layout");
    this.#layoutInputs = layoutInputs;
    const isMoving = this.isShareable && this.#isEngineMoving && conditions.isRunning;
    if (isMoving !== this.isMoving) this.#owner.onCardChange(this, "motion");
    this.isMoving = isMoving;
    if (this.#needsOtherContext && !this.#isRecreationPending) this.#recreateView();
  }

  copyFrame(): HTMLCanvasElement | undefined {
    return this.#isPresented ? this.#copyRegion?.() : this.#frameCopy;
  }

  /** Hides the view's own canvas. If the view is live, the shared canvas must already have its frames. */
  startSharing(copyRegion: () => HTMLCanvasElement): void {
    const { view } = this.context;
    this.#copyRegion = copyRegion;
    this.#isPresented = view.isLive;
    view.overlay.setDelegate((signal) => this.#updateImage(signal));
  }

  /** Returns to the view's own canvas in the same frame. `isCaughtUp` resolves once that has the current frame. */
  stopSharing(isCaughtUp: Promise<void>): void {
    const { overlay, isLive } = this.context.view;
    const { canvas } = overlay;
    const frameCopy = isLive && this.copyFrame();
    this.#copyRegion = undefined;
    this.#isPresented = this.isDisplayed = false;
    overlay.setDelegate();
    if (!frameCopy || !canvas) return;
    const signal = this.#frameCopyTask.start();
    this.#frameCopy = frameCopy;
    frameCopy.style.cssText = canvas.style.cssText;
    canvas.style.opacity = "0";
    canvas.after(frameCopy);
    onAbort(signal, () => {
      canvas.style.opacity = "";
      frameCopy.remove();
      // Safari frees a canvas's memory only when the canvas shrinks.
      frameCopy.width = 0;
      this.#frameCopy = undefined;
    });
    isCaughtUp.then(() => signal.aborted || this.#frameCopyTask.cancel());
  }

  /** The page's image is hidden after its region is drawn, and displayed again before the region is cleared. */
  async #updateImage(signal: AbortSignal): Promise<void> {
    const { view } = this.context;
    if (view.isLive) {
      this.isDisplayed = true;
      if (!this.#isPresented) {
        // The engine submits its canvas at the end of an animation frame, and replies in a later task.
        await new Promise(requestAnimationFrame);
        await view.channel.request();
      }
      if (signal.aborted || !this.image) return;
      this.#isPresented = true;
      hideContent(this.image, signal);
    } else if (this.isDisplayed) {
      this.#isPresented = false;
      await waitForPaint();
      if (signal.aborted) return;
      this.isDisplayed = false;
      this.#owner.onCardChange(this, "release");
    }
  }

  #updateRoot(): void {
    const { view, slideshow, conditions, elements } = this.context;
    const { displayed, count, progress } = slideshow;
    const { options } = conditions;
    const inputs = [view.geometry, options, displayed, count, progress, elements.size];
    if (!areShallowEqual(inputs, this.#rootInputs)) this.root = this.#findRoot();
    this.#rootInputs = inputs;
    if (this.root && this.#owner.isRejected(this.root)) this.root = undefined;
  }

  #findRoot(): Element | undefined {
    const { view, slideshow, conditions, elements } = this.context;
    const { displayed, count, progress } = slideshow;
    const { options } = conditions;
    const [width, height] = view.geometry?.size ?? [Infinity, Infinity];
    const isSingleImage = count === 1 && progress === null && isImage(displayed?.box);
    const isCandidate =
      isSingleImage &&
      !options.bleed &&
      !options.stats &&
      options.clock === "auto" &&
      !isInIframe() &&
      width * height <= MAX_AREA_FRACTION * innerWidth * innerHeight &&
      !this.element.querySelector("[data-swish]");
    return isCandidate ? findGalleryRoot(this.element, elements) : undefined;
  }

  /** Whether the view is at rest, and has entered or left a gallery since its canvas was attached. */
  get #needsOtherContext(): boolean {
    const { view, conditions } = this.context;
    const isAtRest = view.readiness === Readiness.settled && !view.isLive && !this.#isEngineMoving;
    return (
      isAtRest && !this.isDisplayed && conditions.phase === "ready" && !!this.root !== !!this.#isInGallery
    );
  }

  async #recreateView(): Promise<void> {
    this.#isRecreationPending = true;
    await recreationLimiter.acquire();
    if (this.#needsOtherContext) this.context.recreateView();
    this.#isRecreationPending = false;
  }
}
