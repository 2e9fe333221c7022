// The rule that decides which images look the same on one shared canvas. It reads no DOM.
//
// The canvas is inserted at an anchor. An image may move there if no effect applies to either, if both scroll together,
// and if nothing that overlaps the image is painted between the two.
import {
  areOverlapping,
  type Bounds,
  containsBounds,
  inflateBounds,
  intersectBounds,
  type RoundedBounds,
} from "./bounds.ts";

/** An area that a box may paint in. */
export interface PaintArea {
  bounds: Bounds;
  /** Nothing is painted inside it, as within a border or a shadow. */
  hole?: RoundedBounds;
  /** It conflicts with every image that it overlaps, because it blends with the image or has no definite order. */
  isUnordered?: boolean;
}

export interface Clip extends RoundedBounds {
  isScrollable?: boolean;
}

/** A box of the page's layout. */
export interface Box<Card, Anchor> {
  /** It is static if absent. `sticky` counts as `relative`. */
  position?: "relative" | "absolute" | "fixed";
  /** It is set for every stacking context. */
  zIndex?: number;
  /** The `order` of a flex or grid item. */
  order?: number;
  /** Whether it is the containing block of absolute descendants even if it is static. */
  isContainingBlock?: boolean;
  /** Whether it fades, filters, masks, transforms or moves its descendants. */
  hasEffect?: boolean;
  clip?: Clip;
  paintAreas?: PaintArea[];
  /** The box is the pixels of this card. */
  image?: RoundedBounds & { card: Card };
  /** The box is a position at which the canvas can be inserted. */
  anchor?: Anchor;
  children?: Box<Card, Anchor>[];
}

export interface ResolvedBox<Card, Anchor> {
  box: Box<Card, Anchor>;
  /** The clips of its ancestors that apply to it. */
  clips: Clip[];
  /** Whether neither it nor an ancestor has an effect or a z-index other than 0. */
  isPlain: boolean;
}

export interface SharedImage<Card> {
  card: Card;
  bounds: Bounds;
  /** The rounded rectangles that clip the image, and not the canvas. */
  shapes: RoundedBounds[];
}

/** A corner of radius 1 reaches this far into a rectangle, along each axis. */
const CORNER_DEPTH = 1 - Math.SQRT1_2;

/** Returns the boxes from the bottom to the top, by CSS 2 appendix E. It orders boxes in the flow by the tree. */
export function resolvePaintOrder<Card, Anchor>(root: Box<Card, Anchor>): ResolvedBox<Card, Anchor>[] {
  type Resolved = ResolvedBox<Card, Anchor>;
  type Layer = { zIndex: number; boxes: Resolved[] };

  /** `absoluteClips` apply to the absolute children of `parent`, unless it is their containing block. */
  function collectChildren(parent: Resolved, absoluteClips: Clip[], flow: Resolved[], layers: Layer[]): void {
    const { clip, position, isContainingBlock, children = [] } = parent.box;
    const flowClips = clip ? [...parent.clips, clip] : parent.clips;
    const containedClips = position || isContainingBlock ? flowClips : absoluteClips;
    for (const box of children.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0))) {
      const child = {
        box,
        clips: box.position === "fixed" ? [] : box.position === "absolute" ? containedClips : flowClips,
        isPlain: parent.isPlain && !box.hasEffect && !box.zIndex,
      };
      if (box.zIndex !== undefined) {
        layers.push({ zIndex: box.zIndex, boxes: resolveStackingContext(child, containedClips) });
        continue;
      }
      const boxes = box.position ? [] : flow;
      if (box.position) layers.push({ zIndex: 0, boxes });
      boxes.push(child);
      collectChildren(child, containedClips, boxes, layers);
    }
  }

  function resolveStackingContext(context: Resolved, absoluteClips: Clip[]): Resolved[] {
    const flow: Resolved[] = [];
    const layers: Layer[] = [{ zIndex: -0.5, boxes: flow }];
    collectChildren(context, absoluteClips, flow, layers);
    return [context, ...layers.sort((a, b) => a.zIndex - b.zIndex).flatMap(({ boxes }) => boxes)];
  }

  return resolveStackingContext({ box: root, clips: [], isPlain: true }, []);
}

function paintsOver(area: PaintArea, clips: Clip[], image: SharedImage<unknown>): boolean {
  if (!areOverlapping(area.bounds, image.bounds)) return false;
  const visibleBounds = clips.reduce((bounds, clip) => intersectBounds(bounds, clip.bounds), area.bounds);
  if (!areOverlapping(visibleBounds, image.bounds)) return false;
  if (!area.hole) return true;
  // The corners of a rounded image follow those of the box around it.
  const radius = image.shapes.length ? 0 : Math.max(0, ...area.hole.radii.flatMap(({ x, y }) => [x, y]));
  return !containsBounds(inflateBounds(area.hole.bounds, -radius * CORNER_DEPTH), image.bounds);
}

/** Returns the images that look the same on a canvas at `boxes[anchorIndex]`. `boxes` is in paint order. */
export function findSharedImages<Card, Anchor>(
  boxes: ResolvedBox<Card, Anchor>[],
  anchorIndex: number,
): SharedImage<Card>[] {
  const anchor = boxes[anchorIndex];
  if (!anchor?.isPlain) return [];
  return boxes.flatMap(({ box: { image }, clips, isPlain }, imageIndex) => {
    if (!image || !isPlain || anchor.clips.some((clip) => !clips.includes(clip))) return [];
    const ownClips = clips.filter((clip) => !anchor.clips.includes(clip));
    if (ownClips.some((clip) => clip.isScrollable || !containsBounds(clip.bounds, image.bounds))) return [];
    const shapes = [image, ...ownClips].flatMap(({ bounds, radii }) =>
      radii.length ? { bounds, radii } : [],
    );
    const sharedImage = { card: image.card, bounds: image.bounds, shapes };
    const hasConflict = boxes.some((other, index) => {
      const isBetween = index < imageIndex !== index < anchorIndex;
      return (
        index !== imageIndex &&
        other.box.paintAreas?.some(
          (area) => (isBetween || area.isUnordered) && paintsOver(area, other.clips, sharedImage),
        )
      );
    });
    return hasConflict ? [] : sharedImage;
  });
}

/**
 * Returns the anchor that serves the most images, and those images. It tries the topmost and the lowest anchor of each
 * of `anchorGroups`, and prefers the earlier one.
 */
export function chooseAnchor<Card, Anchor>(
  boxes: ResolvedBox<Card, Anchor>[],
  anchorGroups: ((anchor: Anchor) => boolean)[],
): { anchor?: Anchor; images: SharedImage<Card>[] } {
  let best: ReturnType<typeof chooseAnchor<Card, Anchor>> = { images: [] };
  for (const isInGroup of anchorGroups) {
    const isCandidate = ({ box, isPlain }: ResolvedBox<Card, Anchor>): boolean =>
      isPlain && box.anchor !== undefined && isInGroup(box.anchor);
    for (const index of [boxes.findLastIndex(isCandidate), boxes.findIndex(isCandidate)]) {
      const images = findSharedImages(boxes, index);
      if (images.length > best.images.length) best = { anchor: boxes[index]?.box.anchor, images };
    }
  }
  return best;
}
