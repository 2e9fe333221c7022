// Decides whether the element or the page owns a gesture. It uses no DOM.

/** `auto` leaves drags to the page's sliders and scroll containers. The other values take them for the element. */
export type TouchAction = "auto" | "pan-y pinch-zoom" | "none";

/** A press that moves less than this is a click, in CSS pixels. */
const MIN_DRAG_DISTANCE = 12;
const MIN_SWIPE_DISTANCE = 30;

export interface DragConsumers {
  hasEffects: boolean;
  hasDragEffect: boolean;
  canSwipe: boolean;
  capturesTouch: boolean;
}

export function chooseTouchAction({
  hasEffects,
  hasDragEffect,
  canSwipe,
  capturesTouch,
}: DragConsumers): TouchAction {
  if (!canSwipe && !(hasEffects && (capturesTouch || hasDragEffect))) return "auto";
  return capturesTouch ? "none" : "pan-y pinch-zoom";
}

/** Classifies a press that has moved by `dx` and `dy`. Only a touch can become a scroll. */
export function classifyPress(
  dx: number,
  dy: number,
  pointerType: string,
  touchAction: TouchAction,
): "click" | "drag" | "scroll" {
  if (Math.hypot(dx, dy) < MIN_DRAG_DISTANCE) return "click";
  const canScroll = pointerType === "touch" && touchAction === "pan-y pinch-zoom";
  return canScroll && Math.abs(dy) > Math.abs(dx) ? "scroll" : "drag";
}

/** Returns 1 for a swipe to the left, -1 for one to the right, and 0 for any other drag. */
export function getSwipeDirection(dx: number, dy: number): 1 | -1 | 0 {
  if (Math.abs(dx) <= Math.max(MIN_SWIPE_DISTANCE, Math.abs(dy))) return 0;
  return dx < 0 ? 1 : -1;
}
