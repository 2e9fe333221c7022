// Hides the page's own pixels of an image. What CSS paints below or above those pixels moves to the layout proxy.
import { runExceptInPrint } from "../base/dom.ts";
import { forceStyle } from "../base/forced-style.ts";
import { onAbort } from "../base/tasks.ts";
import { getImageLayerIndex, getLayerValue } from "../sources/background.ts";
import { getBoxInsets } from "../sources/box-model.ts";
import { hasAnyStyle, splitList } from "../sources/css-values.ts";
import type { LayoutProxy } from "./layout-proxy.ts";
import { copyStyles, createBox, formatLengths } from "./styled-boxes.ts";

const BACKGROUND_PROPERTIES = "image size position repeat origin clip attachment blend-mode".replace(
  /\S+/g,
  "background-$&",
);
const TRANSPARENT = "rgba(0, 0, 0, 0)";
const DECORATION_STYLE =
  "position:absolute;padding:inherit;border:inherit;border-radius:inherit;corner-shape:inherit";

export const hasBackground = (element: Element): boolean =>
  hasAnyStyle(element, "background-image") || getComputedStyle(element).backgroundColor !== TRANSPARENT;

/** Returns a `background-size` with which only the layers that `isVisible` accepts are painted. */
const selectLayers = (style: CSSStyleDeclaration, isVisible: (layerIndex: number) => boolean): string =>
  splitList(style.backgroundImage)
    .map((image, index) =>
      isVisible(index) || image === "none" ? getLayerValue(style, "size", index) : "0px 0px",
    )
    .join(", ");

/** Moves the background color of `element`, and its background layers from `firstIndex` on, below the canvas. */
function moveBackground(
  element: Element,
  firstIndex: number,
  { borderBox }: LayoutProxy,
  signal: AbortSignal,
): void {
  copyStyles(`${BACKGROUND_PROPERTIES} background-color`, element, borderBox);
  const style = getComputedStyle(element);
  borderBox.style.backgroundSize = selectLayers(style, (index) => index >= firstIndex);
  onAbort(signal, () => borderBox.style.removeProperty("background"));
  forceStyle(
    element,
    { "background-color": TRANSPARENT, "background-size": selectLayers(style, () => false) },
    signal,
  );
}

/** Moves the pixels of `media` out of its box until `signal` aborts. */
export const hideContent = (media: Element, signal: AbortSignal): void =>
  forceStyle(media, { "object-position": "-99999px 0px" }, signal);

/** Hides the pixels of an `<img>`, `<video>` or `<canvas>` until `signal` aborts. It keeps its border and controls. */
export function hideMedia(media: Element, proxy: LayoutProxy, signal: AbortSignal): void {
  if (hasBackground(media)) moveBackground(media, 0, proxy, signal);
  hideContent(media, signal);
}

/** Hides the image layer of the background of `element` until `signal` aborts. */
export function hideBackgroundImage(element: Element, proxy: LayoutProxy, signal: AbortSignal): void {
  const style = getComputedStyle(element);
  const imageIndex = getImageLayerIndex(style);
  const inset = formatLengths(getBoxInsets(style, "padding-box").map((width) => -width));
  const copyAboveCanvas = (properties: string): CSSStyleDeclaration => {
    const box = createBox(proxy.borderBox, `${DECORATION_STYLE};inset:${inset}`);
    copyStyles(properties, element, box);
    onAbort(signal, () => box.remove());
    return box.style;
  };
  for (let layerIndex = imageIndex - 1; layerIndex >= 0; layerIndex--) {
    Object.assign(copyAboveCanvas(BACKGROUND_PROPERTIES), {
      backgroundSize: selectLayers(style, (index) => index === layerIndex),
      mixBlendMode: getLayerValue(style, "blend-mode", layerIndex),
    });
  }
  const selectShadows = (isInset: boolean): string =>
    splitList(style.boxShadow)
      .filter((shadow) => shadow.includes("inset") === isInset)
      .join() || "none";
  copyAboveCanvas("border-style border-color border-image").boxShadow = selectShadows(true);
  forceStyle(element, { "box-shadow": selectShadows(false) }, signal);

  proxy.content.style.mixBlendMode = getLayerValue(style, "blend-mode");
  // Layers blend only within the proxy. Otherwise the lower ones stay, because those of the body extend beyond its box.
  if (splitList(style.backgroundBlendMode).some((mode) => !mode.includes("normal")))
    moveBackground(element, imageIndex + 1, proxy, signal);
  else forceStyle(element, { "background-size": selectLayers(style, (index) => index > imageIndex) }, signal);
}

/** Hides a `data-swish` element on screen until `signal` aborts. It stays selectable, and in the accessibility tree. */
export function hideText(element: Element, signal: AbortSignal): void {
  runExceptInPrint((screenSignal) => {
    // The rasterizer reads the page's own filter from the computed value.
    const ownFilter = getComputedStyle(element).filter.replace(/^none$/, "");
    forceStyle(element, { filter: `${ownFilter} opacity(0)` }, screenSignal);
  }, signal);
}
