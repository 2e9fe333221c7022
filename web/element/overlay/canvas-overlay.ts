// The canvas that replaces the pixels of a slide while an effect is live.
import type { CornerRadii, Size } from "../../protocol/commands.ts";
import { addListeners, createElement, runExceptInPrint } from "../base/dom.ts";
import { getAncestors } from "../base/flat-tree.ts";
import { CancellableTask, onAbort } from "../base/tasks.ts";
import { getPositioningInsets, hasFixedBackground } from "../sources/background.ts";
import { getCornerRadii } from "../sources/box-model.ts";
import type { Slide } from "../sources/slide.ts";
import type { ClientQuad } from "./client-quad.ts";
import { isAnimating, observeAnimations, observeScreenPosition } from "./layout-observer.ts";
import { LayoutProxy } from "./layout-proxy.ts";
import { type Mount, mountBeside, mountInside } from "./mount.ts";
import { hasBackground, hideBackgroundImage, hideMedia } from "./original-pixels.ts";
import type { PixelGrid, ScreenMetrics } from "./pixel-grid.ts";
import { measureScreenScale, type ScreenScale } from "./screen-scale.ts";
import { isolateParent, readStacking, stackOverlay } from "./stacking.ts";

/** Sets a style of one of Swish's own nodes to `value`, and to `finalValue` when `signal` aborts. */
function setOwnStyle(
  node: HTMLElement,
  name: string,
  value: string,
  finalValue: string,
  signal: AbortSignal,
): void {
  node.style.setProperty(name, value);
  onAbort(signal, () => node.style.setProperty(name, finalValue));
}

export class CanvasOverlay {
  canvas?: HTMLCanvasElement;
  readonly #proxy: LayoutProxy;
  readonly #displayTask = new CancellableTask();
  readonly #observerTask = new CancellableTask();
  readonly #isBackground: boolean;
  readonly #container?: HTMLElement;
  readonly #onLayoutChange: () => void;
  #slide: Slide;
  #mount?: Mount;
  #grid?: PixelGrid;
  #isLive = false;
  #isBlank = false;
  #delegate?: (signal: AbortSignal) => void;
  #settledScale: ScreenScale = { magnification: 1, subpixelOffset: [0, 0] };
  /** The result of `#getLayoutKey` at the last `measure`. */
  #measuredLayoutKey = "";

  /** `onLayoutChange` is called when the result of the last `measure` is outdated. */
  constructor(slide: Slide, container: HTMLElement | undefined, onLayoutChange: () => void) {
    this.#slide = slide;
    this.#container = container;
    this.#onLayoutChange = onLayoutChange;
    this.#isBackground = !container && slide.box !== slide.media;
    this.#proxy = new LayoutProxy(this.#isBackground);
    // Unlike `visibility`, an opacity of 0 keeps the canvas composited, so that it is up to date when it appears.
    this.content.style.opacity = "0";
  }

  /** The painting area of the image. */
  get content(): HTMLElement {
    return this.#proxy.content;
  }

  get size(): Size {
    return this.#proxy.size;
  }

  get snapUnit(): number {
    return this.#proxy.snapUnit;
  }

  /** Returns the corner radii of the image, which its own styles or those of the container round. */
  getCornerRadii(): CornerRadii {
    const container = this.#container;
    const { radii, size } = this.#proxy;
    if (!container) return radii;
    return getCornerRadii(getComputedStyle(container), size, [0, 0, 0, 0]).map((containerRadius, corner) =>
      containerRadius.x > (radii[corner]?.x ?? 0) ? containerRadius : (radii[corner] ?? containerRadius),
    );
  }

  /** Creates a new canvas, because a canvas can be transferred to a worker only once. */
  replaceCanvas(): HTMLCanvasElement {
    this.canvas?.remove();
    this.canvas = Object.assign(createElement("canvas"), { width: 1, height: 1 });
    this.canvas.style.cssText = this.#grid?.canvasStyle ?? "";
    this.content.prepend(this.canvas);
    return this.canvas;
  }

  setPixelGrid(grid: PixelGrid): void {
    if (grid.canvasStyle === this.#grid?.canvasStyle) return;
    this.#grid = grid;
    if (this.canvas) this.canvas.style.cssText = grid.canvasStyle;
    this.#updateClipping();
  }

  /** Aligns the overlay with `slide`, and calls `read` while none of the slide's styles is overridden. */
  measure<Result>(slide: Slide, read: (metrics: ScreenMetrics) => Result): Result {
    if (slide.box !== this.#slide.box) this.#mount = undefined;
    this.#slide = slide;
    this.#displayTask.cancel();
    this.#align();
    const metrics = this.#measureScreen(this.#proxy.measureQuad(), !this.#measuredLayoutKey);
    this.#measuredLayoutKey = this.#getLayoutKey(metrics);
    const result = read(metrics);
    this.#updateDisplay();
    return result;
  }

  measureQuad(): ClientQuad {
    const quad = this.#checkLayout(!this.#isLive);
    this.#leaveLightTreeAtRest();
    return quad;
  }

  /** With `isBlank` the canvas has no copy of the image, so the page's own pixels stay visible. */
  setLive(isLive: boolean, isBlank = false): void {
    if (isLive === this.#isLive && isBlank === this.#isBlank) return;
    this.#isBlank = isBlank;
    this.#isLive = isLive;
    this.setDelegate(this.#delegate);
  }

  /**
   * While `delegate` is set, another canvas displays the frames and this one stays hidden. `delegate` is called instead
   * whenever the overlay would appear or disappear. Its `signal` also aborts for a measurement.
   */
  setDelegate(delegate?: (signal: AbortSignal) => void): void {
    this.#delegate = delegate;
    if (this.#isDisplayed) this.#checkLayout(true);
    this.#updateDisplay();
  }

  get #isDisplayed(): boolean {
    return this.#isLive && !this.#delegate;
  }

  remove(): void {
    this.setLive(false);
    this.#proxy.root.remove();
  }

  /**
   * `isSettled` states that no script is animating the image. An exact scale and offset apply only once they have
   * settled, so that an animation does not rasterize the image on every frame.
   */
  #measureScreen(quad: ClientQuad, isSettled: boolean): ScreenMetrics {
    const { size, snapUnit } = this.#proxy;
    const current = measureScreenScale(quad, size, snapUnit);
    if (isSettled && !getAncestors(this.#slide.box).some(isAnimating)) this.#settledScale = current;
    const { magnification, subpixelOffset } = this.#settledScale;
    const coarseMagnification = Math.max(Math.round(2 * current.magnification) / 2, 1);
    const deviceScale =
      devicePixelRatio * (magnification === current.magnification ? magnification : coarseMagnification);
    return { size, deviceScale, snapUnit, subpixelOffset };
  }

  /** Returns a string that changes whenever the image must be rasterized again. */
  #getLayoutKey(metrics: ScreenMetrics): string {
    return JSON.stringify([metrics, this.#isBackground && getPositioningInsets(this.#slide.box)]);
  }

  /** Aligns the overlay, reports an outdated measurement, and returns the corners of the painting area. */
  #checkLayout(isSettled: boolean): ClientQuad {
    if (!this.#proxy.isAlignedWith(this.#slide.box)) this.#align();
    const quad = this.#proxy.measureQuad();
    if (this.#getLayoutKey(this.#measureScreen(quad, isSettled)) !== this.#measuredLayoutKey)
      this.#onLayoutChange();
    return quad;
  }

  #align(): void {
    const container = this.#container;
    const { box } = this.#slide;
    const { root } = this.#proxy;
    // The page may have moved the image to another parent.
    if (!this.#mount || (!container && !this.#mount.parent.contains(box))) {
      root.remove();
      this.#mount = this.#isBackground ? mountInside(box, root) : mountBeside(box, root, container);
    }
    if (!root.isConnected) this.#mount.insert(root);
    this.#proxy.alignWith(box, this.#mount.parent);
  }

  #leaveLightTreeAtRest(): void {
    if (this.#mount?.isInLightTree && !this.#isDisplayed) this.#proxy.root.remove();
  }

  #updateClipping(): void {
    const hasBleed = this.#isLive && !!this.#grid?.bleed;
    this.content.style.overflow = hasBleed ? "visible" : "clip";
    this.#container?.classList.toggle("bleeds", hasBleed);
  }

  #updateDisplay(): void {
    const isDisplayed = this.#isDisplayed;
    const { box } = this.#slide;
    const signal = this.#displayTask.start();
    // Styles are read before any is written, because a read after a write forces a recalculation.
    this.#observerTask.restartIfChanged(
      [isDisplayed, box],
      (observerSignal) => isDisplayed && this.#observe(observerSignal),
    );
    if (isDisplayed) runExceptInPrint((screenSignal) => this.#displayCanvas(screenSignal), signal);
    this.#delegate?.(signal);
    this.#updateClipping();
    this.#leaveLightTreeAtRest();
  }

  #displayCanvas(signal: AbortSignal): void {
    const proxy = this.#proxy;
    const { box, media } = this.#slide;
    const parent = this.#mount?.parent;
    // Only the fullscreen element and its descendants are displayed.
    const fullscreenElement = getAncestors(box).find((node) => node.matches(":fullscreen"));
    if (!parent || (fullscreenElement && !getAncestors(parent).includes(fullscreenElement))) return;
    proxy.copyPaintStyles(box);
    const stacking = readStacking(box, parent);
    const needsIsolation = !stacking.zIndex;
    if (media && !this.#isBlank) (box === media ? hideMedia : hideBackgroundImage)(box, proxy, signal);
    stackOverlay(proxy.root, stacking, signal);
    // No rule of the page applies to Swish's own container, so its style needs no override.
    if (needsIsolation && parent === this.#container)
      setOwnStyle(this.#container, "isolation", "isolate", "", signal);
    else if (needsIsolation) isolateParent(parent, signal);
    setOwnStyle(proxy.content, "opacity", "", "0", signal);
  }

  #observe(signal: AbortSignal): void {
    const { box } = this.#slide;
    const followStyles = (): void => {
      this.#align();
      this.#checkLayout(true);
      this.#updateDisplay();
    };
    // A background may change on hover, and it is readable only while its override is lifted.
    const followHover = (): void =>
      [box, this.#proxy.borderBox].some(hasBackground) ? followStyles() : this.#align();
    observeAnimations(
      box,
      { onFrame: () => this.#align(), onHover: followHover, onEnd: followStyles },
      signal,
    );
    observeScreenPosition(box, this.#container, followStyles, signal);
    addListeners(document, "fullscreenchange", followStyles, signal);
    if (this.#isBackground && hasFixedBackground(box))
      addListeners(document, "scroll", this.#onLayoutChange, signal, { capture: true });
  }
}
