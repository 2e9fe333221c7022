// The mask's pixels: white where effects apply, and black elsewhere.

export type Point = readonly [x: number, y: number];
export type Size = readonly [width: number, height: number];

/** The mask is small, so that its data URL fits in a share link. Effects need no higher resolution. */
const MAX_SIDE_PIXELS = 480;

/** Returns an image's rectangle in a box, given its CSS `object-fit` and computed `object-position`. */
export function computeObjectRect(boxSize: Size, imageSize: Size, fit: string, position: string): DOMRect {
  const ratios = [boxSize[0] / imageSize[0], boxSize[1] / imageSize[1]];
  const containScale = Math.min(...ratios);
  const scale =
    { cover: Math.max(...ratios), contain: containScale, "scale-down": Math.min(containScale, 1) }[fit] ?? 1;
  const [width, height] = fit === "fill" ? boxSize : [imageSize[0] * scale, imageSize[1] * scale];
  const [x = "50%", y = "50%"] = position.match(/calc\(.*?\)|\S+/g) ?? [];
  const computeOffset = (length: string, freeSpace: number): number =>
    [...length.replaceAll(" ", "").matchAll(/(-?[\d.]+)(%|px)/g)].reduce(
      (sum, [, amount, unit]) => sum + Number(amount) * (unit === "%" ? freeSpace / 100 : 1),
      0,
    );
  return new DOMRect(
    computeOffset(x, boxSize[0] - width),
    computeOffset(y, boxSize[1] - height),
    width,
    height,
  );
}

export class MaskCanvas {
  readonly #context: CanvasRenderingContext2D;
  readonly canvas: HTMLCanvasElement;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  /** Resizes the canvas to the aspect ratio of `size`, and fills it with `mask`, or with black. */
  reset(size: Size, mask?: HTMLImageElement): void {
    const [width, height] = size.map((side) => Math.ceil((MAX_SIDE_PIXELS * side) / Math.max(...size)));
    Object.assign(this.canvas, { width, height });
    this.fill("#000");
    if (mask) this.#context.drawImage(mask, 0, 0, this.canvas.width, this.canvas.height);
  }

  fill(color: string, operation: GlobalCompositeOperation = "source-over"): void {
    Object.assign(this.#context, { fillStyle: color, globalCompositeOperation: operation });
    this.#context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.#context.globalCompositeOperation = "source-over";
  }

  /** The coordinates of `from` and `to` range from 0 to 1. `brushSize` is a fraction of the mask's width. */
  drawStroke(from: Point, to: Point, brushSize: number, color: string): void {
    const { width, height } = this.canvas;
    const context = Object.assign(this.#context, {
      strokeStyle: color,
      lineWidth: brushSize * width,
      lineCap: "round",
    });
    context.beginPath();
    context.moveTo(from[0] * width, from[1] * height);
    // Some browsers do not draw a zero-length line.
    context.lineTo(to[0] * width + 0.01, to[1] * height);
    context.stroke();
  }

  toDataUrl(): string {
    return this.canvas.toDataURL("image/webp", 0.6);
  }
}
