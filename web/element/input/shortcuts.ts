// The keyboard and the wheel. Both belong to the page until the image has the focus.
import { addListeners, clamp } from "../base/dom.ts";
import type { InputContext } from "./context.ts";

const ARROW_DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_FACTORS: Record<string, number> = { "+": 1.15, "=": 1.15, "-": 1 / 1.15 };
const ARROW_RADIANS = 0.12;

function consumeEvent(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Returns whether the element consumes `key`. */
function handleKey({ conditions, slideshow, effects }: InputContext, key: string): boolean {
  const [x = 0, y = 0] = ARROW_DIRECTIONS[key] ?? [];
  const zoomFactor = ZOOM_FACTORS[key];
  const isActivation = key === "Enter" || key === " ";
  // The arrow keys do not skip an unfinished card.
  const arrowStep = conditions.isCard && !effects.uncovered.getSlide() ? 0 : x;
  const step = isActivation && conditions.options.trigger === "click" ? 1 : arrowStep;
  if (step && slideshow.count > 1 && slideshow.progress === null) {
    slideshow.goToAdjacent(step > 0 ? 1 : -1);
    return true;
  }
  if (!conditions.hasEffects) return false;
  // Escape also propagates to the page, where it may close a dialog.
  if (key === "Escape") effects.reset();
  if (isActivation) effects.performAction("play");
  else if (!conditions.hasTrait("camera")) return false;
  else if (x || y) effects.performAction("rotate", x * ARROW_RADIANS, y * ARROW_RADIANS);
  else if (zoomFactor) effects.performAction("zoom", zoomFactor);
  else return false;
  return true;
}

export function addShortcutListeners(context: InputContext, target: HTMLElement, signal: AbortSignal): void {
  const { host, conditions, effects } = context;
  const { focusTarget } = host;
  let wasClicked = false;
  const recordClick = ({ type }: Event): void => {
    wasClicked = type === "pointerdown";
  };
  const handleKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (event.target !== focusTarget || event.altKey || event.ctrlKey || event.metaKey) return;
    // If the focus came from a click, the scrolling keys still scroll the page.
    const scrollsPage = wasClicked && (key === " " || ARROW_DIRECTIONS[key]?.[1]);
    if (!scrollsPage && handleKey(context, key)) consumeEvent(event);
  };
  const handleWheel = (event: WheelEvent): void => {
    const isSelected = wasClicked || focusTarget.matches(":focus") || conditions.options.touch === "capture";
    if (!isSelected || !conditions.hasEffects) return;
    consumeEvent(event);
    const pixels = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200);
    effects.performAction("zoom", Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)));
  };
  // A target of `swish()` may not be focusable, and then fires no `blur`.
  addListeners(focusTarget, `pointerdown ${host.container ? "blur" : "pointerleave"}`, recordClick, signal);
  addListeners(focusTarget, "keydown", handleKeyDown, signal);
  // A non-passive wheel listener slows scrolling, so it exists only while there is a camera to zoom.
  if (conditions.hasTrait("camera")) addListeners(target, "wheel", handleWheel, signal, { passive: false });
}
