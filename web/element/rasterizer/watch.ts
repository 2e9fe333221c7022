import { serializeDeclarations } from "./computed-style.ts";
import { getGroupEffects } from "./elements.ts";
import { getAncestors } from "./layout.ts";

const PAINTED_PROPERTIES =
  /^(color|background-|border-|outline-|box-shadow|font-|letter-|word-|text-|-webkit-text-|fill|stroke|stop-|object-|trans(form|late)|rotate|scale|visibility|display|content|width|height|top|left)/;

/** Events that can change an element's appearance without a DOM mutation. */
const RESTYLE_EVENT_TYPES = [
  "load",
  "pointerover",
  "pointerout",
  "focusin",
  "focusout",
  "transitionrun",
  "animationstart",
];

function getPaintState(element: Element, isRoot: boolean): unknown[] {
  const style = getComputedStyle(element);
  const pseudoStyles = ["::before", "::after"]
    .map((pseudoSelector) => getComputedStyle(element, pseudoSelector))
    .filter(({ content }) => content !== "none");
  const { offsetLeft, offsetTop, currentSrc, naturalWidth } = element as HTMLImageElement;
  const attributes = element instanceof SVGElement ? [...element.attributes].map(({ value }) => value) : [];
  return [
    [offsetLeft, offsetTop, currentSrc, naturalWidth, attributes, getGroupEffects(style, isRoot)],
    [style, ...pseudoStyles].map((computedStyle) => serializeDeclarations(computedStyle, PAINTED_PROPERTIES)),
    [...element.childNodes].map((child) =>
      child instanceof Element ? getPaintState(child, false) : child.nodeValue,
    ),
  ];
}

const computeFingerprint = (nodes: Element[]): string =>
  JSON.stringify([
    nodes.map((node) => getPaintState(node, true)),
    [...document.fonts].filter(({ status }) => status === "loaded").length,
  ]);

/** Calls `onChange` at most once per frame when the appearance of `nodes` changes. It does not poll at rest. */
export function watchText(nodes: Element[], onChange: () => void, signal: AbortSignal): void {
  if (signal.aborted) return;
  let lastFingerprint = computeFingerprint(nodes);
  let frameRequestId = 0;
  const isAnimated = (node: Element): boolean =>
    node.getAnimations({ subtree: true }).some(({ playState }) => playState === "running");
  const checkForChange = (): void => {
    frameRequestId = 0;
    if (nodes.some(isAnimated)) scheduleCheck();
    const fingerprint = computeFingerprint(nodes);
    // WebKit does not dispatch `loadingdone`.
    if (document.fonts.status === "loading") document.fonts.ready.then(scheduleCheck);
    if (fingerprint === lastFingerprint) return;
    lastFingerprint = fingerprint;
    onChange();
  };
  const scheduleCheck = (): void => {
    if (!signal.aborted) frameRequestId ||= requestAnimationFrame(checkForChange);
  };

  const mutationObserver = new MutationObserver(scheduleCheck);
  const resizeObserver = new ResizeObserver(scheduleCheck);
  const parents = nodes.map((node) => node.parentElement ?? node);
  // An ancestor's attribute, such as a theme class, can restyle the text, and a sibling can move it.
  for (const ancestor of parents.flatMap(getAncestors))
    mutationObserver.observe(ancestor, { attributes: true });
  for (const parent of parents) {
    mutationObserver.observe(parent, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    for (const element of [parent, ...parent.children]) resizeObserver.observe(element);
    for (const type of RESTYLE_EVENT_TYPES)
      parent.addEventListener(type, scheduleCheck, { capture: true, signal });
  }
  mutationObserver.observe(document.head, { childList: true });
  document.fonts.addEventListener("loadingdone", scheduleCheck, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", scheduleCheck, { signal });
  addEventListener("resize", scheduleCheck, { signal });
  signal.addEventListener("abort", () => {
    cancelAnimationFrame(frameRequestId);
    mutationObserver.disconnect();
    resizeObserver.disconnect();
  });
}
