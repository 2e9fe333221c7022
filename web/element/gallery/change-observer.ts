// Reports what may have moved, restyled or covered a card, before the browser paints it.
import { addListeners } from "../base/dom.ts";
import { getPageAncestors } from "../base/flat-tree.ts";
import { onAbort } from "../base/tasks.ts";

/** No event reports an edit of a style sheet, so everything is read at this interval. */
const POLL_INTERVAL_MS = 1000;
const STYLE_EVENTS =
  "transitionrun transitionend transitioncancel animationstart animationend animationcancel " +
  "pointerdown pointerup focusin focusout change toggle load";

export interface ChangeListener {
  /** Discards what was read of the item that contains `element`. Returns false if there is none. */
  invalidateItem(element: Element): boolean;
  invalidateAll(): void;
  onChange(): void;
}

/** Reports the targets of animations that start or stop in `root`. No event does that for those of a script. */
function observeAnimations(root: Element, report: (targets: unknown[]) => void, signal: AbortSignal): void {
  const getRunningAnimations = (): Animation[] =>
    root.getAnimations({ subtree: true }).filter(({ playState }) => playState === "running");
  let previous = getRunningAnimations();
  requestAnimationFrame(function checkAnimations() {
    if (signal.aborted) return;
    const current = getRunningAnimations();
    const changed = [...previous, ...current].filter(
      (animation) => previous.includes(animation) !== current.includes(animation),
    );
    previous = current;
    requestAnimationFrame(checkAnimations);
    if (changed.length) report(changed.map(({ effect }) => (effect as KeyframeEffect | null)?.target));
  });
}

/** `anchor` is the parent of the shared canvas. */
export function observeChanges(
  root: Element,
  anchor: Element,
  sizedElements: Element[],
  listener: ChangeListener,
  signal: AbortSignal,
): void {
  const ancestors = getPageAncestors(root);
  const reportChange = (targets?: unknown[]): void => {
    const invalidateItem = (target: unknown): boolean => {
      const element = target instanceof CharacterData ? target.parentElement : target;
      return element instanceof Element && listener.invalidateItem(element);
    };
    if (!targets?.every(invalidateItem)) listener.invalidateAll();
    listener.onChange();
  };
  const reportAll = (): void => reportChange();
  const reportRecords = (records: { target: Node }[]): void =>
    reportChange(records.map(({ target }) => target));

  const mutationObserver = new MutationObserver(reportRecords);
  for (const node of ancestors) mutationObserver.observe(node, { attributes: true });
  mutationObserver.observe(root, { attributes: true, childList: true, characterData: true, subtree: true });
  mutationObserver.observe(document.head, { childList: true });
  const resizeObserver = new ResizeObserver(reportRecords);
  for (const element of sizedElements) resizeObserver.observe(element);
  onAbort(signal, () => {
    mutationObserver.disconnect();
    resizeObserver.disconnect();
  });

  observeAnimations(root, reportChange, signal);

  const options = { capture: true, passive: true };
  addListeners(root, STYLE_EVENTS, ({ target }) => reportChange([target]), signal, options);
  const handleHover = ({ type, target, relatedTarget }: PointerEvent): void => {
    const isRelatedInside = root.contains(relatedTarget as Node | null);
    // Within the root, `pointerover` follows with the same two elements.
    if (type === "pointerout" && isRelatedInside) return;
    if (!isRelatedInside) listener.invalidateAll();
    else for (const node of [target, relatedTarget]) listener.invalidateItem(node as Element);
    listener.onChange();
  };
  addListeners(root, "pointerover pointerout", handleHover, signal, options);
  const scrollingAncestors = getPageAncestors(anchor);
  const handleScroll = ({ target }: Event): unknown =>
    scrollingAncestors.includes(target as Element) || reportChange([target]);
  addListeners(root, "scroll", handleScroll, signal, options);
  addListeners(document, "selectionchange fullscreenchange", reportAll, signal);
  addListeners(visualViewport ?? window, "resize", reportAll, signal);
  const timerId = setInterval(reportAll, POLL_INTERVAL_MS);
  onAbort(signal, () => clearInterval(timerId));
}
