// Chooses the bounds and the anchor of the shared canvas for a gallery, and mounts it there.
import { type Anchor, BoxReader } from "./box-reader.ts";
import { getBounds } from "./box-styles.ts";
import type { Card } from "./card.ts";
import type { GroupSetup } from "./card-group.ts";
import { canHostShadowRoot } from "./find-root.ts";
import { chooseAnchor, resolvePaintOrder } from "./grouping.ts";
import { computeCanvasBounds, computeCanvasSize } from "./regions.ts";
import type { SharedCanvas } from "./shared-canvas.ts";

/** One moving card costs no more on its own canvas. */
export const MIN_MOVING_COUNT = 2;
/** A new shadow root makes the browser lay out all descendants again, which for more would be a long task. */
const MAX_DESCENDANT_COUNT = 1500;

/** The roots to which this module has added the canvas before. */
const preparedRoots = new WeakSet<Element>();

/** `cards` are those in `root`. Returns `later` if the canvas can be mounted once the page's transitions have ended. */
export function setUpGroup(
  root: Element,
  cards: Card[],
  canvas: SharedCanvas,
): GroupSetup | "later" | undefined {
  const visibleCards = cards.filter(
    ({ isShareable, context }) => isShareable && context.conditions.isVisible,
  );
  const context = visibleCards[0]?.context;
  if (!context) return;
  const screen = { deviceScale: devicePixelRatio, snapUnit: context.view.overlay.snapUnit };
  const imageBounds = visibleCards.map(({ image }) => getBounds(image as Element));
  const bounds = computeCanvasBounds(imageBounds, screen, context.view.connection.maxTextureSize);
  const pixelSize = bounds && computeCanvasSize(bounds, screen);
  if (!pixelSize) return;

  const reader = new BoxReader<Card>(root);
  const canUseRoot =
    canHostShadowRoot(root) &&
    !root.shadowRoot &&
    root.getElementsByTagName("*").length <= MAX_DESCENDANT_COUNT;
  // An anchor in a card's shadow tree is preferred, because it changes nothing that the page owns.
  const { anchor, images } = chooseAnchor(resolvePaintOrder(reader.read(cards, bounds)), [
    ({ shadowRoot }: Anchor) => !!shadowRoot,
    ({ shadowRoot }: Anchor) => !shadowRoot && canUseRoot,
  ]);
  if (!anchor || images.filter(({ card }) => card.isMoving).length < MIN_MOVING_COUNT) return;

  const { shadowRoot, side } = anchor;
  // A new shadow root would cancel the transitions.
  const hasTransitions = (): boolean =>
    root.getAnimations({ subtree: true }).some((animation) => animation instanceof CSSTransition);
  if (!shadowRoot && !preparedRoots.has(root) && hasTransitions()) return "later";
  const insert = shadowRoot
    ? (node: Element) => shadowRoot[side](node)
    : context.mountInShadowRoot(root, side)?.insert;
  if (!insert) return;
  if (!shadowRoot) preparedRoots.add(root);
  canvas.mount(insert, bounds);
  return { root, reader, anchor, canvas, pixelSize, screen };
}
