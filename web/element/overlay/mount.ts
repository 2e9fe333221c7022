// Chooses where the overlay is inserted, so that the page's selectors, stacking and clipping are unaffected.
import { createElement } from "../base/dom.ts";
import { getLayoutParent } from "../base/flat-tree.ts";
import { hasAnyStyle } from "../sources/css-values.ts";
import { getZIndex, isPositioned } from "./stacking.ts";

export interface Mount {
  parent: Element;
  insert(node: Element): void;
  /** Whether the page's scripts and selectors can match the node. If so, it is inserted only while an effect is live. */
  isInLightTree?: boolean;
}

/** An element with any of these properties positions, clips or paints over its descendants. */
const GROUPING_PROPERTIES = "position overflow transform filter opacity clip-path isolation background-color";

const shadowRoots = new WeakMap<Element, ShadowRoot>();

/** Attaches a closed shadow root with one slot for all children. Returns undefined if `host` cannot have one. */
function attachPassThroughShadow(host: Element): ShadowRoot | undefined {
  if (host.localName.includes("-") || host.querySelector(":scope>[slot]")) return;
  const getAnimations = (): CSSAnimation[] => host.getAnimations({ subtree: true }) as CSSAnimation[];
  const getTarget = ({ effect }: Animation): Element | null => (effect as KeyframeEffect).target;
  const previousStates = getAnimations().map(
    (animation) => [animation, getTarget(animation), animation.currentTime] as const,
  );
  let root: ShadowRoot;
  try {
    root = host.attachShadow({ mode: "closed" });
  } catch {
    return;
  }
  createElement("slot", root);
  shadowRoots.set(host, root);
  // Attaching a shadow root restarts the CSS animations of the descendants, including finished ones.
  for (const animation of getAnimations()) {
    const previousState = previousStates.find(
      ([{ animationName }, target]) =>
        target === getTarget(animation) && animationName === animation.animationName,
    );
    if (animation.animationName && previousState?.[0] !== animation)
      animation.currentTime = previousState ? previousState[2] : 1e9;
  }
  return root;
}

export function mountInShadowRoot(parent: Element, position: "prepend" | "append"): Mount | undefined {
  const root = shadowRoots.get(parent) ?? attachPassThroughShadow(parent);
  return root && { parent, insert: (node) => root[position](node) };
}

/** Finds a position among the children of `parent`, preferably next to `sibling`, where `node` restyles no neighbor. */
function mountAmongChildren(parent: Element, sibling: Element | null, node: Element): Mount | undefined {
  const neighbors = [parent.firstElementChild, parent.lastElementChild, sibling, sibling?.nextElementSibling];
  const serializeStyles = (): string =>
    neighbors
      .flatMap((neighbor) => (neighbor ? getComputedStyle(neighbor) : []))
      .flatMap((style) => [...style].map((name) => style.getPropertyValue(name)))
      .join();
  const originalStyles = serializeStyles();
  const candidates: Mount["insert"][] = [
    (child) => (sibling?.parentNode === parent ? sibling.before(child) : parent.prepend(child)),
    (child) => (sibling?.parentNode === parent ? sibling.after(child) : parent.append(child)),
    (child) => parent.prepend(child),
    (child) => parent.append(child),
  ];
  const insert = candidates.find((insertCandidate) => {
    insertCandidate(node);
    const preservesStyles = serializeStyles() === originalStyles;
    node.remove();
    return preservesStyles;
  });
  return insert && { parent, insert, isInLightTree: true };
}

/** Returns the mount of `node` for the background of `parent`. */
export function mountInside(parent: Element, node: Element): Mount {
  return (
    mountInShadowRoot(parent, "prepend") ??
    mountAmongChildren(parent, null, node) ?? {
      parent,
      insert: (child) => parent.append(child),
      isInLightTree: true,
    }
  );
}

/** Returns the mount of `node` in the nearest suitable ancestor of `media`, which is at most Swish's own `container`. */
export function mountBeside(media: Element, node: Element, container?: Element): Mount {
  for (let child = media; ;) {
    const parent = getLayoutParent(child) ?? document.body;
    if (parent === container || (parent === document.body && child === parent))
      return { parent, insert: (overlay) => parent.prepend(overlay) };
    // A positioned image may cover a previous sibling, such as its placeholder, and so must the canvas.
    const mustBeAdjacent = child.previousElementSibling && isPositioned(child);
    const mountAdjacent = (): Mount | undefined =>
      parent === child.parentElement ? mountAmongChildren(parent, child, node) : undefined;
    // The canvas of an image in the normal flow has a z-index of -1, and must cover any sibling with the same value.
    const position = getZIndex(media, parent) ? "prepend" : "append";
    const mount =
      (mustBeAdjacent && mountAdjacent()) ||
      mountInShadowRoot(parent, position) ||
      (hasAnyStyle(parent, GROUPING_PROPERTIES) && mountAdjacent());
    if (mount) return mount;
    child = parent;
  }
}
