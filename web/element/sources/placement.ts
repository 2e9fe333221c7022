// Computes the rectangle in which CSS draws an image, a video, a canvas or a background image.
import type { Rectangle, Size } from "../../protocol/commands.ts";
import { createElement } from "../base/dom.ts";
import { getNaturalSize, isImage, type Media } from "../base/media.ts";
import { getLayerValue, getPositioningInsets } from "./background.ts";
import { getBoxInsets, type Insets, subtractInsets } from "./box-model.ts";
import { splitList, toPixels } from "./css-values.ts";
import type { Slide } from "./slide.ts";

/** The styles that size and position an image: `object-fit` and `object-position`, or those of a background. */
export interface PlacementStyle {
  fit: string;
  position: string;
  rendering: string;
  /** The `background-repeat` of a background. */
  repeat?: string;
  /** The distances from a background's painting area to its positioning area. */
  insets?: Insets;
}

export function readPlacementStyle({ box, media }: Pick<Slide, "box" | "media">): PlacementStyle {
  const style = getComputedStyle(box);
  const rendering = style.imageRendering;
  if (box === media || !media) return { fit: style.objectFit, position: style.objectPosition, rendering };
  return {
    fit: getLayerValue(style, "size"),
    position: getLayerValue(style, "position"),
    rendering,
    repeat: getLayerValue(style, "repeat"),
    insets: subtractInsets(getPositioningInsets(box), getBoxInsets(style, getLayerValue(style, "clip"))),
  };
}

/** Returns the size of an image in `areaSize`. Only layout reveals whether an SVG has a size, an aspect ratio or neither. */
function measureImage(image: HTMLImageElement, reportedSize: Size, areaSize: Size, parent: Node): Size {
  const copy = createElement("img", parent);
  Object.assign(copy, { crossOrigin: image.crossOrigin, src: image.currentSrc });
  const measureAtWidth = (width: string): Size => {
    copy.style.cssText = `position:absolute;width:${width}`;
    return [copy.offsetWidth, copy.offsetHeight];
  };
  const [natural, small, large] = [
    measureAtWidth("auto"),
    measureAtWidth("1000px"),
    measureAtWidth("4000px"),
  ];
  copy.remove();
  const hasAspectRatio = small[1] !== large[1];
  if (!copy.complete || (natural[0] && natural[0] === reportedSize[0] && hasAspectRatio)) return reportedSize;
  if (!hasAspectRatio) return areaSize;
  const scale = Math.min(areaSize[0] / large[0], areaSize[1] / large[1]);
  return [large[0] * scale, large[1] * scale];
}

/**
 * Returns the rectangle of `media`, relative to a painting area of `boxSize`. An SVG may be inserted into
 * `measurementParent` temporarily.
 */
export function computePlacement(
  media: Media | undefined,
  { fit, position, insets: [top, right, bottom, left] = [0, 0, 0, 0] }: PlacementStyle,
  boxSize: Size,
  measurementParent: Node,
): Rectangle {
  const areaSize: Size = [boxSize[0] - left - right, boxSize[1] - top - bottom];
  let [width, height]: Size = getNaturalSize(media);
  // For an image with no natural size, browsers report 0 or a size that fits their default of 300 x 150.
  const mayBeUnsized =
    !width || !height || (width === 300 && height <= 150) || (height === 150 && width < 300);
  if (mayBeUnsized && isImage(media))
    [width, height] = measureImage(media, [width, height], areaSize, measurementParent);
  if (fit === "fill" || !width || !height) return [left, top, ...areaSize];

  const [scaleX, scaleY] = [areaSize[0] / width, areaSize[1] / height];
  const keywordScales: Record<string, number> = {
    cover: Math.max(scaleX, scaleY),
    contain: Math.min(scaleX, scaleY),
    "scale-down": Math.min(scaleX, scaleY, 1),
  };
  // `background-size` may specify the width, the height or both.
  const [specifiedWidth = 0, specifiedHeight = 0] = splitList(fit, " ").map((length, axis) =>
    toPixels(length, areaSize[axis]),
  );
  const scale = keywordScales[fit] ?? (specifiedWidth / width || specifiedHeight / height || 1);
  const size: Size = [width * scale, specifiedHeight || height * scale];
  const [x, y] = splitList(position, " ");
  return [left + toPixels(x, areaSize[0] - size[0]), top + toPixels(y, areaSize[1] - size[1]), ...size];
}
