// Video frame helpers, shared by scripted clips and recordings.

export const FRAMES_PER_SECOND = 60;
/** Multiplied by the pixel count, this gives the bitrate. */
export const BITS_PER_PIXEL_PER_SECOND = 8;

/** The approximate size limit of video encoders. */
const MAX_SIDE_PIXELS = 3840;

export function createVideoCanvas(size: readonly [width: number, height: number]): HTMLCanvasElement {
  const scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(...size));
  // H.264 requires an even width and height.
  const [width, height] = size.map((side) => Math.max(2 * Math.round((side * scale) / 2), 2));
  return Object.assign(document.createElement("canvas"), { width, height });
}

/**
 * Fills the transparent pixels, such as the gaps of a cut, with `color`, because the video has no alpha channel.
 */
export function fillBackground(canvas: HTMLCanvasElement, color: string): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.save();
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: color });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.restore();
}
