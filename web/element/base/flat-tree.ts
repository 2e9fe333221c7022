// Traversal of the flat tree, which is the DOM as it is laid out: through slots and shadow roots.

export function getLayoutParent(node: Element): Element | null {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

/** Returns `element` and its ancestors in the flat tree, innermost first, without the body. */
export function getAncestors(element: Element | null): Element[] {
  return element && element !== document.body ? [element, ...getAncestors(getLayoutParent(element))] : [];
}

/** Returns the page's nodes that may scroll, move or restyle `element`. Those in `container` are Swish's own. */
export function getPageAncestors(element: Element, container?: Element): Element[] {
  const { body, documentElement } = element.ownerDocument;
  const ancestors = getAncestors(element).filter((node) => !container?.contains(node));
  return [...new Set([...ancestors, body, documentElement])];
}
