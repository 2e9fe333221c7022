// Finds the element that lays out a card together with its neighbors.

/** A page with fewer cards gains too little from a shared canvas. */
const MIN_CARD_COUNT = 3;

/** These elements accept a shadow root. */
export const canHostShadowRoot = ({ localName }: Element): boolean =>
  /^(article|aside|blockquote|body|div|footer|header|main|nav|p|section|span)$/.test(localName);

/** Returns whether `ancestor` contains at least `count` of `elements`. */
function containsAtLeast(ancestor: Element, elements: Iterable<Element>, count: number): boolean {
  let remainingCount = count;
  for (const element of elements) if (ancestor.contains(element) && !--remainingCount) return true;
  return false;
}

/** Returns the root of the gallery of `element`, one of the page's `elements`. Any ancestor would be correct. */
export function findGalleryRoot(element: Element, elements: Iterable<Element>): Element | undefined {
  let root = element.parentElement;
  while (root && !containsAtLeast(root, elements, 2)) root = root.parentElement;
  if (!root) return;
  const { localName, className, parentElement } = root;
  const isRowOrColumn =
    !/auto|scroll/.test(getComputedStyle(root).overflow) &&
    [root.previousElementSibling, root.nextElementSibling].some(
      (sibling) =>
        sibling?.localName === localName &&
        sibling.className === className &&
        containsAtLeast(sibling, elements, 1),
    );
  if (parentElement && (isRowOrColumn || (!canHostShadowRoot(root) && canHostShadowRoot(parentElement))))
    root = parentElement;
  return containsAtLeast(root, elements, MIN_CARD_COUNT) ? root : undefined;
}
