// How <swish-image> lays out the page's own images.
//
// An element with no height of its own takes the size of its first image, which stays in the flow with all
// its styles, as it would with no script. An element with a height is filled by its images.
import type { SwishOptions } from "../../generated/options.ts";
import type { Slide } from "../sources/slide.ts";

const FILL_DECLARATIONS =
  "position:absolute!important;inset:0!important;width:100%!important;height:100%!important;" +
  "max-width:none!important;max-height:none!important;margin:0!important;box-sizing:border-box";

export const BASE_STYLE =
  ":host{display:inline-block;position:relative;max-width:100%;object-fit:cover}" +
  ":host([hidden]){display:none}" +
  "i{display:none;width:inherit;height:inherit;min-height:inherit;aspect-ratio:inherit;inset:inherit;" +
  "padding:inherit;border-radius:inherit}" +
  "#sizer{display:none;width:100%;height:100%;max-height:inherit;visibility:hidden}" +
  "#picture,#picture slot,#own{max-height:inherit;object-fit:inherit;object-position:inherit;touch-action:inherit}" +
  "#picture{position:relative;border-radius:inherit;outline:0}" +
  "#picture ::slotted(*){max-width:100%;max-height:inherit;touch-action:inherit}" +
  "#own{display:block;width:100%;height:100%}" +
  `#displayed::slotted(*),#upcoming::slotted(*){${FILL_DECLARATIONS}}` +
  "@media print{#picture{opacity:1!important}}" +
  "#upcoming,.behind{visibility:hidden}" +
  "#overlay{position:absolute;inset:0;pointer-events:none;display:inherit;place-items:inherit;place-content:inherit;" +
  "flex-flow:inherit;grid:inherit;gap:inherit;padding:inherit}" +
  "#overlay::slotted(*){pointer-events:auto}";

export interface Contents {
  /** The slide that determines the size. */
  first?: Slide;
  isSlideshow: boolean;
  hasOverlay: boolean;
}

export interface Layout {
  rules: string;
  /** Whether the first image is as wide, and as high, as the element. */
  fillsWidth: boolean;
  fillsHeight: boolean;
}

/** Returns the rules that follow from the attributes alone. */
export function getAttributeRules({ width, height, fit, position }: SwishOptions): string {
  const widthRule = width ? `width:${width}px;` : "";
  const heightRule = width ? `aspect-ratio:${width}/${height};` : `height:${height}px;`;
  const positionRule = position === "center" ? "" : `#picture{object-position:${position}}`;
  return `:host{${widthRule}${height ? heightRule : ""}object-fit:${fit}}${positionRule}`;
}

export const getAttributeSize = (slide?: Slide): number[] =>
  ["width", "height"].map((name) => Number(slide?.box.getAttribute(name)));

/** Returns a computed size such as "50%", for which `getComputedStyle` would return pixels. */
const getComputedSize = (element: HTMLElement, side: "width" | "height"): string =>
  String(element.computedStyleMap?.().get(side) ?? (element.style[side] || "auto"));

/** Returns the `display` that preserves an image's layout, where that depends on its containing block. */
function getHostDisplay({ node, box }: Slide, isAlone: boolean): string | undefined {
  const { float, position } = getComputedStyle(node);
  const width = getComputedSize(box, "width");
  if (isAlone && (float !== "none" || /absolute|fixed/.test(position))) return "inline";
  if (width === "100%") return "block";
  if (!isAlone) return;
  for (let element: Element | null = box; element && node.contains(element); element = element.parentElement)
    if (!getComputedStyle(element).display.startsWith("inline")) return "block";
  if (width.includes("%")) return "inline";
}

/** `probe` is hidden and inherits the element's sizes, so reading it needs no layout and gives "auto" as such. */
export function chooseLayout(host: HTMLElement, probe: Element, contents: Contents): Layout {
  const { first, isSlideshow, hasOverlay } = contents;
  const style = getComputedStyle(probe);
  const isSet = (value: string): boolean => !/^(auto|0px|)$/.test(value);
  const isChild = first?.node.parentNode === host;
  const isShrinkToFit = getComputedStyle(host).display === "inline-block";
  const growsWithContent = isSet(style.minHeight) || (!!first && !first.media);
  const fillsHeight =
    growsWithContent ||
    isSet(style.height) ||
    isSet(style.aspectRatio) ||
    (style.top !== "auto" && style.bottom !== "auto") ||
    (hasOverlay && isSet(style.padding));
  const fillsWidth = fillsHeight || isSlideshow || isSet(style.width);

  let rules = isSet(style.borderRadius) ? "#picture{overflow:clip}" : "";
  const addRule = (selector: string, declarations: string): void => {
    rules += `${selector}{${declarations}}`;
  };
  const FIRST = "#first::slotted(*)";
  const ALL = "#picture ::slotted(*)";
  if (fillsWidth || host.hasAttribute("fit")) addRule(ALL, "object-fit:inherit");
  addRule(ALL, `object-position:inherit${isSlideshow ? ";display:block!important" : ""}`);
  if (fillsHeight) {
    addRule("#picture", "position:absolute;inset:0");
    addRule("#sizer", "display:block");
    // Most pages reset images to `height: auto`. Only an explicit height on a single image overrides the element's.
    const hasOwnSize =
      isChild && !isSlideshow && first.node === first.box && getComputedSize(first.box, "height") !== "auto";
    addRule(
      FIRST,
      `display:block;margin:0;width:100%;height:100%;${hasOwnSize ? "" : "min-width:100%;min-height:100%;max-height:100%"}`,
    );
    if (growsWithContent && hasOverlay) {
      addRule(":host", "isolation:isolate");
      addRule("#picture", "z-index:-1");
      addRule("#overlay", "display:contents;pointer-events:auto");
      addRule("#sizer", isShrinkToFit ? "height:0" : "display:none");
    }
  } else if (isChild) {
    const [width, height] = getAttributeSize(first);
    // Preserves the aspect ratio when `max-width` reduces the width.
    if (width && height && first.node === first.box)
      addRule(FIRST, `height:auto;aspect-ratio:${width}/${height}`);
    if (fillsWidth) addRule(FIRST, isSet(style.width) ? "width:100%" : "min-width:100%");
    const display = !isSet(style.width) && getHostDisplay(first, !isSlideshow && !hasOverlay);
    if (display)
      addRule(":host,#picture", `display:${display}${display === "inline" ? ";position:static" : ""}`);
    // Removes the gap for descenders below an inline image.
    if ((isShrinkToFit || fillsWidth) && !display && !first.node.textContent?.trim())
      addRule("#picture", "line-height:0");
  } else {
    addRule("#picture", "height:100%");
  }
  return { rules, fillsWidth, fillsHeight };
}
