export type Frame = ImageBitmap | VideoFrame;

/** The frames of a video, a canvas or an animated image. */
export interface FrameSource {
  /** Resolves to the frame that the page displays now, or to undefined if there is none. */
  grab(): Promise<Frame | undefined>;
  /** Resolves when the page may display another frame. */
  next(): Promise<unknown>;
}

export type CreateFrameBitmap = (source: ImageBitmapSource) => Promise<ImageBitmap>;

export const createFrameBitmap: CreateFrameBitmap = (source) =>
  createImageBitmap(source, { premultiplyAlpha: "premultiply" });

export const waitForAnimationFrame = (): Promise<unknown> => new Promise(requestAnimationFrame);
