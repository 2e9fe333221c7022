// Presents the moving cards of a gallery on one canvas. A page has one such canvas, which serves one gallery at a time.
import type { AttachCanvas } from "../../protocol/commands.ts";
import { CancellableTask, startTimer } from "../base/tasks.ts";
import type { Connection } from "../engine-client/connection.ts";
import type { GalleryModule } from "../view/view.ts";
import { Card, type CardOwner } from "./card.ts";
import { CardGroup } from "./card-group.ts";
import { EMPTY_STATE, GalleryChannel } from "./gallery-channel.ts";
import { MIN_MOVING_COUNT, setUpGroup } from "./group-setup.ts";
import { SharedCanvas } from "./shared-canvas.ts";

/**
 * The delay before another attempt doubles with each failure, and halves with each success. Beyond the maximum, the
 * cards leave the gallery's context, in which their own canvases cost slightly more.
 */
const MIN_BACKOFF_MS = 200;
const MAX_BACKOFF_MS = 2000;

class Gallery implements CardOwner {
  readonly #cards = new Set<Card>();
  /** It exists while the engine has its context, which `#contextCards` use. */
  #canvas?: SharedCanvas;
  readonly #contextCards = new Set<Card>();
  #group?: CardGroup;
  readonly #backoffs = new WeakMap<Element, { delayMs: number; endMs: number }>();
  readonly #startTask = new CancellableTask();
  readonly #channel: GalleryChannel;
  readonly #isWorker: boolean;

  constructor(connection: Connection) {
    // On their own canvases, the cards can lower their resolution.
    this.#channel = new GalleryChannel(connection, () => this.#group?.end(true));
    this.#isWorker = connection.isWorker;
  }

  addCard(card: Card, colorSpace?: PredefinedColorSpace): AttachCanvas["galleryCanvas"] {
    this.#cards.add(card);
    if (!colorSpace || (this.#canvas && this.#canvas.colorSpace !== colorSpace)) return;
    this.#contextCards.add(card);
    if (this.#canvas) return true;
    this.#canvas = new SharedCanvas(colorSpace);
    // This makes the engine load its part of the script.
    this.#channel.send(EMPTY_STATE);
    const { element } = this.#canvas;
    return this.#isWorker ? element.transferControlToOffscreen() : element;
  }

  removeCard(card: Card): void {
    this.#cards.delete(card);
    if (this.#contextCards.delete(card) && !this.#contextCards.size) this.#canvas = undefined;
  }

  onContextLost(): void {
    this.#group?.end(false);
    this.#contextCards.clear();
    this.#canvas = undefined;
  }

  isRejected(root: Element): boolean {
    return (this.#backoffs.get(root)?.delayMs ?? 0) > MAX_BACKOFF_MS;
  }

  onCardChange(card: Card, change: "layout" | "motion" | "release"): void {
    this.#group?.handleCardChange(card, change);
    if (change === "motion") queueMicrotask(() => this.#scheduleStart());
  }

  /** Starts a timer for the gallery that may be grouped soonest, or cancels it if too few cards move. */
  #scheduleStart(): void {
    const movingRoots = [...this.#cards].flatMap(({ isMoving, root }) => (isMoving && root) || []);
    const getStartMs = (root: Element): number => this.#backoffs.get(root)?.endMs ?? 0;
    const [root] = [...new Set(this.#group ? [] : movingRoots)]
      .filter((candidate) => movingRoots.filter((other) => other === candidate).length >= MIN_MOVING_COUNT)
      .sort((a, b) => getStartMs(a) - getStartMs(b));
    if (!root) this.#startTask.cancel();
    else
      this.#startTask.restartIfChanged([root], (signal) =>
        startTimer(() => this.#startGroup(root), Math.max(getStartMs(root) - Date.now(), 0), signal),
      );
  }

  #startGroup(root: Element): void {
    const getCards = (): Card[] => [...this.#cards].filter(({ element }) => root.contains(element));
    const setup = this.#canvas && setUpGroup(root, getCards(), this.#canvas);
    if (typeof setup === "object") {
      this.#group = new CardGroup(setup, this.#channel, {
        getCards,
        onEnd: (isInterrupted) => this.#delayNextStart(root, isInterrupted ? 2 : 0.5),
        onRelease: () => {
          this.#group = undefined;
          this.#scheduleStart();
        },
      });
    } else {
      this.#delayNextStart(root, setup === "later" ? 1 : 2);
    }
    this.#startTask.cancel();
    this.#scheduleStart();
  }

  #delayNextStart(root: Element, factor: number): void {
    const delayMs = Math.max((this.#backoffs.get(root)?.delayMs ?? 0) * factor, MIN_BACKOFF_MS);
    this.#backoffs.set(root, { delayMs, endMs: factor < 1 ? 0 : Date.now() + delayMs });
    if (this.isRejected(root)) for (const card of this.#cards) card.update();
  }
}

const galleries = new WeakMap<Connection, Gallery>();

export const createCard: GalleryModule["createCard"] = (context) => {
  const { connection } = context.view;
  const gallery = galleries.get(connection) ?? new Gallery(connection);
  galleries.set(connection, gallery);
  return new Card(context, gallery);
};
