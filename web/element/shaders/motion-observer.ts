// Measures scrolling and an element's motion in the viewport. It requests frames only while either changes.
import type { TrackMotion } from "../../protocol/commands.ts";
import { addListeners } from "../base/dom.ts";
import { areShallowEqual, CancellableTask, onAbort } from "../base/tasks.ts";

type Displacements = TrackMotion["displacements"];

/** Measurement continues for this many frames without motion, which bridges the pauses of a slow one. */
const MAX_STILL_FRAME_COUNT = 6;
/** A change of the intersection ratio by this much is less than a pixel of any box. */
const RATIO_TOLERANCE = 1e-4;
const UNLIMITED_MARGIN = "100000px";

function getEdges(box: Element): [left: number, top: number, right: number, bottom: number] {
  const { left, top, right, bottom } = box.getBoundingClientRect();
  return [left, top, right, bottom];
}

/** Calls `onChange` when the fraction of `box` that is unclipped and within `rootMargin` may have changed. */
function observeIntersectionRatio(
  box: Element,
  rootMargin: string,
  onChange: () => void,
  signal: AbortSignal,
): void {
  let observer: IntersectionObserver | undefined;
  const observeRatio = (ratio: number): void => {
    const threshold = [Math.max(ratio - RATIO_TOLERANCE, 0), Math.min(ratio + RATIO_TOLERANCE, 1)];
    observer?.disconnect();
    observer = new IntersectionObserver(
      (entries) => {
        const { intersectionRatio } = entries.at(-1) as IntersectionObserverEntry;
        if (signal.aborted) return;
        if (Math.abs(intersectionRatio - ratio) >= RATIO_TOLERANCE) observeRatio(intersectionRatio);
        onChange();
      },
      { root: document, rootMargin, threshold },
    );
    observer.observe(box);
  };
  observeRatio(1);
  onAbort(signal, () => observer?.disconnect());
}

/**
 * Calls `onMove` when `box` leaves its present rectangle, whatever the cause. It then either has less area inside that
 * rectangle, or emerges from the clip of an ancestor.
 */
function observeMovement(box: Element, onMove: () => void, signal: AbortSignal): void {
  const edges = getEdges(box);
  const [left, top, right, bottom] = edges;
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  const insets = [top, clientWidth - right, clientHeight - bottom, left];
  const checkEdges = (): unknown => areShallowEqual(edges, getEdges(box)) || onMove();
  for (const rootMargin of [insets.map((inset) => `${-Math.floor(inset)}px`).join(" "), UNLIMITED_MARGIN])
    observeIntersectionRatio(box, rootMargin, checkEdges, signal);
}

/** Calls `onChange` for style changes and animations, which may move a box behind a clip that it covers entirely. */
function observeStyles(nodes: Element[], onChange: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(onChange);
  for (const node of nodes) {
    observer.observe(node, { attributeFilter: ["style", "class"] });
    addListeners(node, "transitionrun animationstart", ({ target }) => target === node && onChange(), signal);
  }
  onAbort(signal, () => observer.disconnect());
}

/**
 * Calls `onMotion` at most once a frame. `nodes` are the elements that may scroll or move `box`. Without `measuresBox`,
 * the displacement of `box` is zero.
 */
export function observeMotion(
  box: Element,
  nodes: Element[],
  measuresBox: boolean,
  onMotion: (displacements: Displacements) => void,
  signal: AbortSignal,
): void {
  const sumOffsets = (key: "scrollLeft" | "scrollTop"): number =>
    nodes.reduce((sum, node) => sum + node[key], 0);
  const measurePositions = (): number[] => {
    const { x, y, width, height } = measuresBox ? box.getBoundingClientRect() : new DOMRect();
    return [sumOffsets("scrollLeft"), sumOffsets("scrollTop"), x + width / 2, y + height / 2];
  };
  const movementTask = new CancellableTask();
  let positions = measurePositions();
  let requestId = 0;
  let stillFrameCount = 0;

  function measureFrame(): void {
    const previous = positions;
    positions = measurePositions();
    const displacements = positions.map((position, i) => position - (previous[i] as number));
    const hasMoved = displacements.some(Boolean);
    if (hasMoved) onMotion(displacements as unknown as Displacements);
    stillFrameCount = hasMoved ? 0 : stillFrameCount + 1;
    if (stillFrameCount < MAX_STILL_FRAME_COUNT) requestId = requestAnimationFrame(measureFrame);
    else waitForMotion();
  }

  function startMeasuring(): void {
    movementTask.cancel();
    stillFrameCount = 0;
    requestId ||= requestAnimationFrame(measureFrame);
  }

  function waitForMotion(): void {
    requestId = 0;
    if (measuresBox) observeMovement(box, startMeasuring, movementTask.start());
  }

  for (const target of [window, ...nodes]) addListeners(target, "scroll resize", startMeasuring, signal);
  if (measuresBox) observeStyles(nodes, startMeasuring, signal);
  onAbort(signal, () => {
    cancelAnimationFrame(requestId);
    movementTask.cancel();
  });
  waitForMotion();
}
