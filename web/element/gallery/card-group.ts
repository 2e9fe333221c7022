// The cards of one gallery while they are presented on the shared canvas.
import type { Rectangle, Size } from "../../protocol/commands.ts";
import { addListeners } from "../base/dom.ts";
import { areShallowEqual } from "../base/tasks.ts";
import type { Anchor, BoxReader } from "./box-reader.ts";
import type { Card } from "./card.ts";
import { observeChanges } from "./change-observer.ts";
import { EMPTY_STATE, type GalleryChannel } from "./gallery-channel.ts";
import { findSharedImages, resolvePaintOrder } from "./grouping.ts";
import { waitForPaint } from "./paint.ts";
import { computeCornerVertices, computeRegion, type Screen } from "./regions.ts";
import type { SharedCanvas } from "./shared-canvas.ts";

export interface GroupSetup {
  root: Element;
  reader: BoxReader<Card>;
  anchor: Anchor;
  /** It is already mounted at `anchor`. */
  canvas: SharedCanvas;
  pixelSize: Size;
  screen: Screen;
}

export interface GroupListener {
  /** Returns the cards in the root. */
  getCards(): Card[];
  /** `isInterrupted` states that the page has changed, as opposed to the cards having come to rest. */
  onEnd(isInterrupted: boolean): void;
  /** The shared canvas is free for another group. */
  onRelease(): void;
}

interface Region {
  rectangle: Rectangle;
  cornerVertices: number[];
}

/** The browser paints a selection highlight over an image. */
function isSelected({ element }: Card): boolean {
  const selection = getSelection();
  return selection?.type === "Range" && selection.containsNode(element, true);
}

export class CardGroup {
  /**
   * `starting`: the engine draws both the shared canvas and the cards' own, which are displayed. `shared`: only the
   * shared canvas is drawn and displayed. `ended`: both are drawn until the shared canvas has left the screen.
   */
  #phase: "starting" | "shared" | "ended" = "starting";
  #regions = new Map<Card, Region>();
  #isLayoutStale = true;
  #isSendPending = false;
  #isUpdateScheduled = false;
  #lastPresentation?: Promise<void>;
  readonly #lifetime = new AbortController();
  readonly #setup: GroupSetup;
  readonly #channel: GalleryChannel;
  readonly #listener: GroupListener;

  constructor(setup: GroupSetup, channel: GalleryChannel, listener: GroupListener) {
    const { root, reader, anchor } = setup;
    const { signal } = this.#lifetime;
    this.#setup = setup;
    this.#channel = channel;
    this.#listener = listener;
    const changeListener = {
      invalidateItem: (element: Element) => reader.invalidateItem(element),
      invalidateAll: () => reader.invalidateAll(),
      onChange: () => {
        this.#isLayoutStale = true;
        this.#update();
      },
    };
    observeChanges(root, anchor.host, reader.sizedElements, changeListener, signal);
    addListeners(window, "beforeprint", () => this.end(true), signal);
    this.#scheduleUpdate();
  }

  handleCardChange(card: Card, change: "layout" | "motion" | "release"): void {
    if (change === "layout" && this.#setup.reader.invalidateItem(card.element)) this.#isLayoutStale = true;
    // A card that has left the root has no item.
    if (change === "layout" && this.#regions.has(card)) this.#isLayoutStale = true;
    if (change === "release") this.#isSendPending = true;
    this.#scheduleUpdate();
  }

  /** Returns every card to its own canvas, within the current frame. */
  async end(isInterrupted: boolean): Promise<void> {
    const wasShared = this.#phase === "shared";
    if (this.#phase === "ended") return;
    this.#phase = "ended";
    this.#lifetime.abort();
    this.#listener.onEnd(isInterrupted);
    const presentation = wasShared && this.#send();
    if (presentation) for (const card of this.#regions.keys()) card.stopSharing(presentation);
    this.#setup.canvas.wrapper.remove();
    if (presentation) await Promise.all([presentation, waitForPaint()]);
    this.#channel.send(EMPTY_STATE);
    this.#listener.onRelease();
  }

  /** A card reports a change during an update of its view, which must complete first. */
  #scheduleUpdate(): void {
    if (this.#isUpdateScheduled) return;
    this.#isUpdateScheduled = true;
    queueMicrotask(() => {
      this.#isUpdateScheduled = false;
      this.#update();
    });
  }

  #update(): void {
    if (this.#phase === "ended") return;
    const isValid = !this.#isLayoutStale || this.#updateRegions();
    if (!isValid || ![...this.#regions.keys()].some(({ isMoving }) => isMoving)) this.end(!isValid);
    else if (this.#isSendPending) this.#send();
  }

  /** Adds and removes the cards that are not on screen. Returns false if a displayed region is no longer correct. */
  #updateRegions(): boolean {
    this.#isLayoutStale = false;
    const previousRegions = this.#regions;
    const regions = this.#computeRegions();
    const isShared = this.#phase === "shared";
    const isUnchanged = (card: Card): boolean =>
      JSON.stringify(regions.get(card)) === JSON.stringify(previousRegions.get(card));
    const changedCards = [...new Set([...previousRegions.keys(), ...regions.keys()])].filter(
      (card) => !isUnchanged(card),
    );
    if (changedCards.some(({ isDisplayed }) => isDisplayed)) return false;
    if (!isShared && ![...regions.keys()].some(({ isMoving }) => isMoving)) return false;
    if (!changedCards.length) return true;
    this.#regions = regions;
    const presentation = this.#send();
    for (const card of isShared ? changedCards : []) {
      if (regions.has(card)) this.#shareCard(card);
      else card.stopSharing(presentation);
    }
    return true;
  }

  #computeRegions(): Map<Card, Region> {
    const { reader, anchor, canvas, screen } = this.#setup;
    const regions = new Map<Card, Region>();
    const canvasBounds = canvas.measure();
    if (!canvasBounds || screen.deviceScale !== devicePixelRatio || (visualViewport?.scale ?? 1) !== 1)
      return regions;
    const boxes = resolvePaintOrder(reader.read(this.#listener.getCards(), canvasBounds));
    const anchorIndex = boxes.findIndex(
      ({ box }) => box.anchor?.host === anchor.host && box.anchor.side === anchor.side,
    );
    for (const { card, bounds, shapes } of findSharedImages(boxes, anchorIndex)) {
      // A live card joins only at the start, and only if it moves: its region is drawn on every frame.
      const canJoin = !card.context.view.isLive || (this.#phase === "starting" && card.isMoving);
      if (!card.isShareable || !(canJoin || this.#regions.has(card)) || isSelected(card)) continue;
      const rectangle = computeRegion(bounds, canvasBounds, screen);
      if (!rectangle || !areShallowEqual(rectangle.slice(2), card.pixelSize ?? [])) continue;
      const cornerVertices = shapes.flatMap((shape) =>
        computeCornerVertices(shape, rectangle, canvasBounds, screen),
      );
      regions.set(card, { rectangle, cornerVertices });
    }
    return regions;
  }

  #send(): Promise<void> {
    const regions = [...this.#regions];
    this.#isSendPending = false;
    const presentation = this.#channel.send({
      pixelSize: this.#setup.pixelSize,
      regions: regions.map(([{ context, isDisplayed }, { rectangle }]) => ({
        viewId: context.view.channel.viewId,
        rectangle,
        isRetained: isDisplayed,
      })),
      cornerVertices: regions.flatMap(([, { cornerVertices }]) => cornerVertices),
      isExclusive: this.#phase === "shared",
      adaptiveResolution: regions.every(([{ context }]) => context.conditions.options.quality === "auto"),
    });
    this.#lastPresentation = presentation;
    if (this.#phase === "starting")
      presentation.then(() => presentation === this.#lastPresentation && this.#displayCanvas());
    return presentation;
  }

  #displayCanvas(): void {
    if (this.#phase !== "starting") return;
    this.#phase = "shared";
    this.#setup.canvas.show();
    for (const card of this.#regions.keys()) this.#shareCard(card);
    this.#send();
  }

  #shareCard(card: Card): void {
    const { canvas, pixelSize } = this.#setup;
    const { rectangle } = this.#regions.get(card) as Region;
    card.startSharing(() => canvas.copyRegion(rectangle, pixelSize));
  }
}
