import { addListeners } from "../base/dom.ts";
import type { Slideshow } from "../slides/slideshow.ts";

/** `trigger="hover"`: displays the second slide while `target` has hover or keyboard focus. */
export function addHoverListeners(slideshow: Slideshow, target: HTMLElement, signal: AbortSignal): void {
  const link = target.closest("a,button");
  const setHovered = (isHovered: boolean): void => {
    if (slideshow.count > 1) slideshow.goTo(Number(isHovered), isHovered ? 1 : -1);
  };
  const handlePointer = ({ type, pointerType }: PointerEvent): void => {
    // A touch cannot hover, so a tap toggles the slide. Where a tap activates a link, a long press does.
    const isToggle = pointerType === "touch" && !link && !slideshow.displayed?.box.closest("a");
    if (isToggle === (type === "pointerup"))
      setHovered(isToggle ? !slideshow.index : type === "pointerenter");
  };
  const handleFocus = (event: Event): void => {
    if (event.type === "focusout") setHovered(target.matches(":hover") && slideshow.index > 0);
    else if ((event.composedPath()[0] as Element).matches(":focus-visible")) setHovered(true);
  };
  addListeners(target, "pointerenter pointerleave pointerup", handlePointer, signal);
  addListeners(link ?? target, "focusin focusout", handleFocus, signal);
  if (matchMedia("(hover)").matches && target.matches(":hover")) setHovered(true);
}
