// Detects changes of an element's position, scale and styles while the canvas is displayed. It never polls.
import { addListeners } from "../base/dom.ts";
import { getPageAncestors } from "../base/flat-tree.ts";
import { onAbort, waitForNextTask } from "../base/tasks.ts";

const DEBOUNCE_MS = 100;

export const isAnimating = (element: Element): boolean =>
  element
    .getAnimations()
    .some(({ playState, effect }) => playState === "running" && effect?.getTiming().duration);

export interface AnimationListener {
  /** Called on each frame of an animation. */
  onFrame(): void;
  /** Called after its last frame. */
  onEnd(): void;
  /** Called after a change of hover state that starts no animation. */
  onHover(): void;
}

export function observeAnimations(element: Element, listener: AnimationListener, signal: AbortSignal): void {
  let requestId = 0;
  let wasAnimating = false;
  const requestFrame = (): void => {
    cancelAnimationFrame(requestId);
    requestId = requestAnimationFrame(() => {
      const isRunning = isAnimating(element);
      listener[isRunning ? "onFrame" : wasAnimating ? "onEnd" : "onHover"]();
      if (isRunning) requestFrame();
      wasAnimating = isRunning;
    });
  };
  addListeners(element, "transitionrun animationstart pointerenter pointerleave", requestFrame, signal);
  onAbort(signal, () => cancelAnimationFrame(requestId));
  if (isAnimating(element)) requestFrame();
}

/**
 * Calls `onSettled` after each series of changes that may have moved, scaled or restyled `element`. Only Swish changes
 * the nodes in `container`, so they are not observed.
 */
export function observeScreenPosition(
  element: Element,
  container: Element | undefined,
  onSettled: () => void,
  signal: AbortSignal,
): void {
  let timerId = 0;
  const restartTimer = (): void => {
    clearTimeout(timerId);
    timerId = setTimeout(() => {
      onSettled();
      // Discards the mutations of the overlay's own inline styles.
      mutationObserver.takeRecords();
    }, DEBOUNCE_MS);
  };
  const mutationObserver = new MutationObserver(restartTimer);
  // The first callback only reports the initial sizes.
  let resizeCount = 0;
  const resizeObserver = new ResizeObserver(() => resizeCount++ && restartTimer());
  // An observation that starts inside the callback of another ResizeObserver would raise an error on the page.
  const sizeObservationStart = waitForNextTask();
  const observeSize = (...args: Parameters<ResizeObserver["observe"]>): unknown =>
    sizeObservationStart.then(() => signal.aborted || resizeObserver.observe(...args));
  const observeWindow = (innermost: Element): void => {
    const view = innermost.ownerDocument.defaultView as Window;
    for (const node of getPageAncestors(innermost, container)) {
      mutationObserver.observe(node, { attributes: true });
      observeSize(node);
      addListeners(
        node,
        "transitionend animationend",
        ({ target }) => target === node && restartTimer(),
        signal,
      );
    }
    addListeners(view.visualViewport ?? view, "resize", restartTimer, signal);
    if (view.frameElement) observeWindow(view.frameElement);
  };
  observeWindow(element);
  // A move to a monitor with another pixel ratio need not resize anything.
  const observePixelRatio = (): void =>
    addListeners(
      matchMedia(`(resolution:${devicePixelRatio}dppx)`),
      "change",
      () => {
        restartTimer();
        observePixelRatio();
      },
      signal,
      { once: true },
    );
  observePixelRatio();
  // This box also changes when a new offset is rounded differently. Safari rejects the option.
  if ("devicePixelContentBoxSize" in ResizeObserverEntry.prototype)
    observeSize(element, { box: "device-pixel-content-box" });
  onAbort(signal, () => {
    clearTimeout(timerId);
    mutationObserver.disconnect();
    resizeObserver.disconnect();
  });
}
