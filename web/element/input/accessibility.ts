import { createElement, setAttribute } from "../base/dom.ts";
import { isVideo, MEDIA_SELECTOR } from "../base/media.ts";
import type { Slide } from "../sources/slide.ts";
import type { InputContext } from "./context.ts";

const getLabel = (slide?: Slide): string => slide?.box.getAttribute("alt") || slide?.box.ariaLabel || "";

/** Screen readers announce a change only in a live region that already exists, so it starts with no `text`. */
function updateLiveRegion(container: HTMLElement, isRequired: boolean, text: string): void {
  const root = container.parentNode as ShadowRoot;
  const region = root.getElementById("status") ?? (isRequired && createElement("span", root, "status"));
  if (!region) return;
  setAttribute(region, "role", "status");
  if (region.textContent !== text) region.textContent = text;
}

/**
 * Makes `<swish-image>` a tab stop, unless it is decorative, is not interactive, or is inside a link. A slide that an
 * effect has uncovered provides the accessible name, and is announced.
 */
export function updateAccessibility({ host, slideshow, conditions, effects }: InputContext): void {
  const { container, element } = host;
  const { displayed, count } = slideshow;
  if (!container || !displayed) return;
  const uncoveredLabel = getLabel(effects.uncovered.getSlide());
  const label = uncoveredLabel || getLabel(displayed) || conditions.options.alt;
  updateLiveRegion(container, count > 1 && conditions.hasTrait("reveals"), uncoveredLabel);
  // The focusable container takes the role and the label of an unwrapped image. Any other slide keeps its own.
  const isUnwrapped = displayed.node.matches(`picture,${MEDIA_SELECTOR}`) && !isVideo(displayed.media);
  const isInLink = displayed.box.closest("a,button") ?? element.closest("a,button");
  const isTabStop = !isInLink && (count > 1 || (conditions.hasEffects && !!label));
  for (const slot of container.querySelectorAll("slot"))
    setAttribute(slot, "aria-hidden", isUnwrapped && "true");
  setAttribute(container, "role", label && isUnwrapped ? "img" : isTabStop && "group");
  setAttribute(container, "aria-label", ((isUnwrapped || isTabStop) && label) || null);
  setAttribute(container, "tabindex", isTabStop ? 0 : !isInLink && -1);
  setAttribute(container, "aria-keyshortcuts", isTabStop && "Enter");
}
