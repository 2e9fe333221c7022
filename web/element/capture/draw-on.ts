import type { Media } from "../base/media.ts";
import { computePlacement, readPlacementStyle } from "../sources/placement.ts";
import type { Slide } from "../sources/slide.ts";
import type { View } from "../view/view.ts";

/** Draws the box of the live canvas over all of `context`, without its margin of `bleed` CSS pixels. */
export function drawLiveCanvas(
  context: CanvasRenderingContext2D,
  { overlay, card }: View,
  bleed: number,
): void {
  const { width, height } = context.canvas;
  const marginX = (bleed * width) / overlay.size[0];
  const marginY = (bleed * height) / overlay.size[1];
  const canvas = card?.copyFrame() ?? overlay.canvas;
  if (canvas) context.drawImage(canvas, -marginX, -marginY, width + 2 * marginX, height + 2 * marginY);
}

/** Draws `media` over all of `context`, positioned as in the box of `slide`. */
export function drawSlide(
  context: CanvasRenderingContext2D,
  slide: Slide,
  media: Media,
  scratchParent: Node,
): void {
  const { width, height } = context.canvas;
  const { clientWidth, clientHeight } = slide.box;
  context.save();
  context.scale(width / clientWidth, height / clientHeight);
  context.imageSmoothingQuality = "high";
  context.drawImage(
    media,
    ...computePlacement(media, readPlacementStyle(slide), [clientWidth, clientHeight], scratchParent),
  );
  context.restore();
}
