// Describes one element or pseudo-element for grouping.ts. Where it cannot be exact, it overestimates what is painted.
import { getBoxInsets, getCornerRadii } from "../sources/box-model.ts";
import { hasAnyValue, splitList, toPixels } from "../sources/css-values.ts";
import { type Bounds, INFINITE_BOUNDS, inflateBounds, type RoundedBounds, uniteBounds } from "./bounds.ts";
import type { Box, Clip, PaintArea } from "./grouping.ts";

export type StyledBox = Omit<Box<never, never>, "children"> & { paintAreas: PaintArea[] };

const BLENDING_PROPERTIES = "mix-blend-mode backdrop-filter -webkit-backdrop-filter";
const MASKING_PROPERTIES =
  "opacity clip-path mask-image -webkit-mask-image -webkit-mask-box-image-source clip";
/** Each also makes its element a containing block. */
const DISTORTING_PROPERTIES = "filter translate rotate scale perspective offset-path -webkit-box-reflect";
const WHOLE_TRANSLATION = /^matrix\(1, 0, 0, 1, -?\d+, -?\d+\)$/;
/** Animations of these keyframe properties paint only where their element may paint anyway. */
const RECOLORING_PROPERTY = /^(offset|computedOffset|easing|composite|boxShadow|background.*|.*[cC]olor)$/;
const FADING_PROPERTY = /^(opacity|visibility|clipPath|border.*Radius)$/;
const TRANSFORMING_PROPERTY = /^(transform.*|translate|rotate|scale|filter)$/;

export function getBounds(node: Element | Range): Bounds {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  return [left, top, right, bottom];
}

/** Returns the shape of the box `boxName` within a border box of `bounds`. */
export function readShape(style: CSSStyleDeclaration, bounds: Bounds, boxName: string): RoundedBounds {
  const hasInsets = style.borderWidth !== "0px" || (boxName === "content-box" && style.padding !== "0px");
  const [top, right, bottom, left] = hasInsets ? getBoxInsets(style, boxName) : [0, 0, 0, 0];
  const inner: Bounds = [bounds[0] + left, bounds[1] + top, bounds[2] - right, bounds[3] - bottom];
  if (style.borderRadius === "0px") return { bounds: inner, radii: [] };
  const size = [bounds[2] - bounds[0], bounds[3] - bounds[1]] as const;
  const radii = getCornerRadii(style, size, [0, 0, 0, 0]);
  // Radii that would overlap along a side are all reduced by one factor.
  const scale = Math.min(
    1,
    ...radii.map((radius, corner) => {
      const axis = corner % 2 ? "y" : "x";
      return size[corner % 2 ? 1 : 0] / (radius[axis] + (radii[(corner + 1) % 4]?.[axis] ?? 0)) || 1;
    }),
  );
  return {
    bounds: inner,
    radii: radii.map(({ x, y }, corner) => ({
      x: Math.max(x * scale - (corner % 3 ? right : left), 0),
      y: Math.max(y * scale - (corner < 2 ? top : bottom), 0),
    })),
  };
}

/** Returns the area that `shadows`, a computed `box-shadow` or `text-shadow`, cover around `bounds`. */
export const getShadowBounds = (shadows: string, bounds: Bounds): Bounds =>
  (shadows === "none" ? [] : splitList(shadows)).reduce((total, shadow) => {
    const [x, y, blur = 0, spread = 0] = shadow.match(/[-\d.e]+px/g)?.map((length) => toPixels(length)) ?? [];
    return uniteBounds(total, inflateBounds(bounds, blur + spread, x, y));
  }, bounds);

const hasPaintContainment = (style: CSSStyleDeclaration): boolean =>
  /paint|strict|content/.test(style.contain) || /auto|hidden/.test(style.contentVisibility);

/** Returns how `element` clips its descendants. */
export function readClip(element: Element, style: CSSStyleDeclaration, bounds: Bounds): Clip | undefined {
  const isContained = hasPaintContainment(style);
  const [clipsX, clipsY] = [style.overflowX, style.overflowY].map(
    (value) => isContained || value !== "visible",
  );
  if (!(clipsX || clipsY) || /^(inline|contents|table-row.*)$/.test(style.display)) return;
  const { documentElement, body } = document;
  // The overflow of the root, or else of the body, applies to the viewport.
  if (
    element === documentElement ||
    (element === body && getComputedStyle(documentElement).overflow === "visible")
  )
    return;
  const shape = readShape(style, bounds, "padding-box");
  const isOverflowing = (): boolean =>
    element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  return {
    bounds: shape.bounds.map((edge, side) =>
      (side % 2 ? clipsY : clipsX) ? edge : INFINITE_BOUNDS[side],
    ) as unknown as Bounds,
    radii: clipsX && clipsY ? shape.radii : [],
    isScrollable: /auto|scroll/.test(style.overflow) && isOverflowing(),
  };
}

/** Returns the areas of the background, the border, the shadows and the outline. */
function readDecorations(style: CSSStyleDeclaration, bounds: Bounds, keyframes: Keyframe[]): PaintArea[] {
  const areas: PaintArea[] = [];
  const readHole = (boxName: string): RoundedBounds | undefined =>
    style.display === "inline" ? undefined : readShape(style, bounds, boxName);
  const shadows = [style.boxShadow, ...keyframes.flatMap(({ boxShadow }) => boxShadow ?? [])].map(String);
  if (
    hasAnyValue(style, "background-color background-image border-image-source") ||
    keyframes.some((keyframe) => "backgroundColor" in keyframe) ||
    shadows.some((shadow) => shadow.includes("inset"))
  )
    areas.push({ bounds });
  else if (style.borderWidth !== "0px") areas.push({ bounds, hole: readHole("padding-box") });
  for (const shadow of shadows)
    if (shadow !== "none")
      areas.push({ bounds: getShadowBounds(shadow, bounds), hole: readHole("border-box") });
  if (style.display === "list-item" && style.listStyleType !== "none")
    areas.push({ bounds: inflateBounds(bounds, 3 * toPixels(style.fontSize)), hole: { bounds, radii: [] } });
  if (style.outlineStyle !== "none") {
    // A focus ring is up to 2 px wider than its computed width, on both sides.
    const ringWidth = style.outlineStyle === "auto" ? 2 : 0;
    const inner = inflateBounds(bounds, toPixels(style.outlineOffset) - ringWidth);
    areas.push({
      bounds: inflateBounds(inner, toPixels(style.outlineWidth) + 2 * ringWidth),
      hole: { bounds: inner, radii: readHole("border-box")?.radii ?? [] },
      isUnordered: true,
    });
  }
  return areas;
}

export const isContainingBlock = (style: CSSStyleDeclaration): boolean =>
  style.display !== "inline" &&
  (hasAnyValue(style, `transform ${DISTORTING_PROPERTIES}`) ||
    /transform|translate|rotate|scale|perspective|filter/.test(style.willChange) ||
    /layout/.test(style.contain) ||
    hasPaintContainment(style));

/**
 * Describes a box with `style`, whose border box is within `bounds`. `keyframes` are those of its running animations.
 * `isItem` states that it is a flex or grid item.
 */
export function readStyledBox(
  style: CSSStyleDeclaration,
  bounds: Bounds,
  keyframes: Keyframe[],
  isItem: boolean,
): StyledBox {
  const { position, transform } = style;
  const animatedNames = keyframes.flatMap(Object.keys).filter((name) => !RECOLORING_PROPERTY.test(name));
  const movingNames = animatedNames.filter((name) => !FADING_PROPERTY.test(name));
  const isFloating = position === "fixed" || position === "sticky";
  const isInFlow = position !== "absolute" && position !== "fixed";
  const isBlending = hasAnyValue(style, BLENDING_PROPERTIES);
  const isContaining = isContainingBlock(style);
  // An inline box is no containing block, but a filter applies to it, and so does a transform if it is replaced.
  const isDistorted =
    hasAnyValue(style, DISTORTING_PROPERTIES) ||
    !(transform === "none" || (isContaining && WHOLE_TRANSLATION.test(transform)));
  const is3d = style.transformStyle === "preserve-3d";
  const hasGroupEffect =
    isFloating ||
    isBlending ||
    isDistorted ||
    is3d ||
    animatedNames.length > 0 ||
    hasAnyValue(style, MASKING_PROPERTIES);
  const isStackingContext =
    hasGroupEffect || isContaining || style.isolation === "isolate" || /opacity/.test(style.willChange);
  const zIndex = position !== "static" || isItem ? Number.parseInt(style.zIndex, 10) : Number.NaN;

  const isVisible = style.visibility === "visible" || animatedNames.length > 0;
  const paintAreas = isVisible ? readDecorations(style, bounds, keyframes) : [];
  if (isBlending) paintAreas.push({ bounds, isUnordered: true });
  if (isFloating || movingNames.length || (isDistorted && /blur|shadow|url/.test(style.filter))) {
    // An animation of the layout may also move other boxes.
    const isUnordered = isInFlow && movingNames.some((name) => !TRANSFORMING_PROPERTY.test(name));
    paintAreas.push({ bounds: INFINITE_BOUNDS, isUnordered });
  }
  return {
    position: position === "static" ? undefined : isInFlow ? "relative" : position,
    zIndex: Number.isNaN(zIndex) ? (isStackingContext ? 0 : undefined) : zIndex,
    order: isItem && isInFlow ? Number(style.order) : 0,
    isContainingBlock: isContaining,
    hasEffect: hasGroupEffect || !/^(round|superellipse\(1\)|)$/.test(style.getPropertyValue("corner-shape")),
    paintAreas,
  };
}
