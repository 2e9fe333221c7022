// Reads the boxes of a gallery from the DOM. It caches each item, which is a subtree with at most one card.
import { getAncestors, getLayoutParent } from "../base/flat-tree.ts";
import { toPixels } from "../sources/css-values.ts";
import {
  areBoundsEqual,
  areOverlapping,
  type Bounds,
  getArea,
  INFINITE_BOUNDS,
  inflateBounds,
} from "./bounds.ts";
import {
  getBounds,
  getShadowBounds,
  isContainingBlock,
  readClip,
  readShape,
  readStyledBox,
} from "./box-styles.ts";
import type { Box } from "./grouping.ts";

export interface CardNodes {
  /** The `<swish-image>`, or the target of `swish()`. */
  readonly element: Element;
  /** The shadow root of a `<swish-image>`. */
  readonly shadowRoot?: ShadowRoot;
  /** The element whose pixels the card replaces. */
  readonly image?: Element;
  /** The margin of its own canvas, in CSS pixels. */
  readonly bleed: number;
}

/** A position in the shadow tree of `host`. `shadowRoot` is absent for the root of the gallery. */
export interface Anchor {
  host: Element;
  shadowRoot?: ShadowRoot;
  side: "prepend" | "append";
}

/** An item is ignored if its box is farther from the canvas, in CSS pixels. */
const MAX_ITEM_DISTANCE = 400;
/** A gallery with more elements than this near the canvas would take too long to read. */
const MAX_ELEMENT_COUNT = 800;
/** The browser paints these elements itself, or their contents are not CSS boxes. */
const REPLACED_ELEMENT =
  /^(img|svg|math|video|audio|canvas|iframe|embed|object|input|select|textarea|progress|meter|details)$/;

function getLayoutChildren(element: Element): Node[] {
  const assignedNodes = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assignedNodes.length ? assignedNodes : [...(element.shadowRoot ?? element).childNodes];
}

/** Returns the bounds of a pseudo-element, which only its computed style describes. */
function getPseudoBounds(
  style: CSSStyleDeclaration,
  parentBounds: Bounds,
  containingBounds?: Bounds,
): Bounds {
  if (isContainingBlock(style) || style.position === "fixed") return INFINITE_BOUNDS;
  const getOffset = (side: "left" | "top" | "right" | "bottom"): number =>
    toPixels(style[side]) + toPixels(style.getPropertyValue(`margin-${side}`));
  const offsets = [getOffset("left"), getOffset("top"), getOffset("right"), getOffset("bottom")] as const;
  if (style.position !== "absolute") return inflateBounds(parentBounds, -Math.min(0, ...offsets));
  if (!containingBounds) return INFINITE_BOUNDS;
  // WebKit and Firefox may report `auto` or a percentage, which counts as 0.
  const [left, top, right, bottom] = containingBounds;
  return [left + offsets[0], top + offsets[1], right - offsets[2], bottom - offsets[3]];
}

export class BoxReader<Card extends CardNodes> {
  /** The root, and the elements in it that contain several cards. Their other children are the items. */
  #containers = new Set<Element>();
  #cardsByNode = new Map<Element, Card>();
  /** An item that is too far away has no `box`. */
  readonly #items = new Map<Element, { bounds: Bounds; box?: Box<Card, Anchor> }>();
  #animations: Animation[] = [];
  #elementCount = 0;
  readonly #root: Element;

  constructor(root: Element) {
    this.#root = root;
  }

  /** The elements whose size the last `read` depends on. */
  get sizedElements(): Element[] {
    return [...this.#containers, ...[...this.#items].flatMap(([item, { box }]) => (box ? item : []))];
  }

  /** Discards the item that contains `element`. Returns false if there is none. */
  invalidateItem(element: Element): boolean {
    const item = getAncestors(element).find((node) => this.#containers.has(getLayoutParent(node) as Element));
    if (!item || this.#containers.has(item)) return false;
    this.#items.delete(item);
    return true;
  }

  invalidateAll(): void {
    this.#items.clear();
  }

  /** Returns the boxes around `area`, within the ancestors that clip the root but not an absolute child of it. */
  read(cards: Card[], area: Bounds): Box<Card, Anchor> {
    const root = this.#root;
    this.#indexCards(cards);
    this.#elementCount = 0;
    this.#animations = (root.getRootNode() as Document | ShadowRoot).getAnimations();
    // What applies to the root also applies to the canvas.
    let box: Box<Card, Anchor> = {
      ...this.#readElement(root, inflateBounds(area, MAX_ITEM_DISTANCE), false),
      hasEffect: getComputedStyle(root).transformStyle === "preserve-3d",
      paintAreas: undefined,
      zIndex: undefined,
    };
    let isContained = !!(box.position || box.isContainingBlock);
    box.position &&= "relative";
    for (let node = getLayoutParent(root); node && !isContained; node = getLayoutParent(node)) {
      const style = getComputedStyle(node);
      isContained = style.position !== "static" || isContainingBlock(style);
      if (!isContained) box = { clip: readClip(node, style, getBounds(node)), children: [box] };
    }
    return { children: [box] };
  }

  #indexCards(cards: Card[]): void {
    const cardsByNode = new Map<Element, Card>();
    for (const card of cards)
      for (const node of [card.element, card.image]) if (node) cardsByNode.set(node, card);
    const previous = this.#cardsByNode;
    if (
      cardsByNode.size === previous.size &&
      [...cardsByNode].every(([node, card]) => previous.get(node) === card)
    )
      return;
    this.#cardsByNode = cardsByNode;
    this.invalidateAll();
    this.#containers = new Set([this.#root]);
    const visitedNodes = new Set<Element>();
    for (const { element } of cards) {
      for (let node = getLayoutParent(element); node && node !== this.#root; node = getLayoutParent(node))
        (visitedNodes.has(node) ? this.#containers : visitedNodes).add(node);
    }
  }

  #getKeyframes(element: Element, pseudoElement: string | null = null): Keyframe[] {
    return this.#animations.flatMap((animation) => {
      const effect = animation.effect as KeyframeEffect | null;
      const isMatch = effect?.target === element && effect.pseudoElement === pseudoElement;
      return isMatch && animation.playState === "running" ? effect.getKeyframes() : [];
    });
  }

  #readItem(item: Element, area: Bounds, isItem: boolean): Box<Card, Anchor> | undefined {
    const cached = this.#items.get(item);
    if (cached && !cached.box) return;
    const bounds = getBounds(item);
    if (cached && areBoundsEqual(cached.bounds, bounds)) return cached.box;
    const isNear = !getArea(bounds) || areOverlapping(bounds, area);
    const box = isNear ? this.#readElement(item, area, isItem) : undefined;
    this.#items.set(item, { bounds, box });
    return box;
  }

  /** `containingBounds` is the padding box of the nearest positioned ancestor in the same item. */
  #readElement(
    element: Element,
    area: Bounds,
    isItem: boolean,
    containingBounds?: Bounds,
  ): Box<Card, Anchor> | undefined {
    if (element.localName === "swish-canvas" || element.localName === "swish-gallery") return;
    const style = getComputedStyle(element);
    const { display } = style;
    const isVisible = style.visibility === "visible";
    const isReplaced = REPLACED_ELEMENT.test(element.localName);
    if (display === "none" || (isReplaced && !isVisible && !this.#getKeyframes(element).length)) return;
    if (++this.#elementCount > MAX_ELEMENT_COUNT)
      return { position: "fixed", paintAreas: [{ bounds: INFINITE_BOUNDS, isUnordered: true }] };
    if (display === "contents")
      return { children: this.#readChildren(element, style, area, isItem, containingBounds) };

    const bounds = getBounds(element);
    const box = readStyledBox(style, bounds, this.#getKeyframes(element), isItem);
    const card = this.#cardsByNode.get(element);
    if (card?.bleed && element === card.image)
      box.paintAreas.push({ bounds: inflateBounds(bounds, card.bleed), isUnordered: true });
    if (isReplaced) {
      if (element !== card?.image) return { ...box, paintAreas: [...box.paintAreas, { bounds }] };
      const shape = readShape(style, bounds, "content-box");
      const paintAreas = [{ bounds: shape.bounds, isUnordered: true }];
      return { ...box, children: [{ image: { ...shape, card }, paintAreas }] };
    }

    const clip = readClip(element, style, bounds);
    // A custom element may have a closed shadow root.
    const isOpaque = element.localName.includes("-") && !element.shadowRoot && !element.firstElementChild;
    if (isOpaque || (clip?.isScrollable && element !== this.#root)) box.paintAreas.push({ bounds });
    if (element.shadowRoot && !card) this.#animations.push(...element.shadowRoot.getAnimations());
    const paddingBounds =
      box.position || box.isContainingBlock
        ? readShape(style, bounds, "padding-box").bounds
        : containingBounds;
    const hasItems = /flex|grid/.test(display);
    const children = this.#readChildren(element, style, area, hasItems, paddingBounds);
    const shadowRoot = element === card?.element ? card.shadowRoot : undefined;
    const createAnchor = (side: Anchor["side"]): Box<Card, Anchor>[] =>
      shadowRoot || element === this.#root
        ? [{ position: "absolute", zIndex: 0, anchor: { host: element, shadowRoot, side } }]
        : [];
    // No rule of the page applies within the shadow tree of a card.
    const isOwnNode = this.#cardsByNode.has((element.parentNode as ShadowRoot).host);
    const readPseudo = (name: string): Box<Card, Anchor>[] =>
      isOwnNode ? [] : this.#readPseudoElement(element, name, bounds, hasItems, paddingBounds);
    return {
      ...box,
      clip,
      children: [
        ...readPseudo("::before"),
        ...createAnchor("prepend"),
        ...children,
        ...createAnchor("append"),
        ...readPseudo("::after"),
      ],
    };
  }

  #readChildren(
    element: Element,
    style: CSSStyleDeclaration,
    area: Bounds,
    hasItems: boolean,
    containingBounds?: Bounds,
  ): Box<Card, Anchor>[] {
    const isContainer = this.#containers.has(element);
    return getLayoutChildren(element).flatMap((node): Box<Card, Anchor> | [] => {
      if (node instanceof Text) {
        if (!node.data.trim()) return [];
        const range = new Range();
        range.selectNode(node);
        return { paintAreas: [{ bounds: getShadowBounds(style.textShadow, getBounds(range)) }] };
      }
      if (!(node instanceof Element)) return [];
      const box =
        isContainer && !this.#containers.has(node)
          ? this.#readItem(node, area, hasItems)
          : this.#readElement(node, area, hasItems, containingBounds);
      return box ?? [];
    });
  }

  #readPseudoElement(
    element: Element,
    name: string,
    parentBounds: Bounds,
    isItem: boolean,
    containingBounds?: Bounds,
  ): Box<Card, Anchor>[] {
    const style = getComputedStyle(element, name);
    const { content } = style;
    if (content === "none" || content === "normal" || style.display === "none") return [];
    const bounds = getPseudoBounds(style, parentBounds, containingBounds);
    const box = readStyledBox(style, bounds, this.#getKeyframes(element, name), isItem);
    if (!/^" ?"$/.test(content)) box.paintAreas.push({ bounds: getShadowBounds(style.textShadow, bounds) });
    return [box];
  }
}
