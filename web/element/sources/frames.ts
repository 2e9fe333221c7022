// The frames of a dynamic source: a video, a canvas or an animated image.
import { createError } from "../base/errors.ts";
import { getNaturalSize, isImage, isVideo, type Media } from "../base/media.ts";
import { sleep } from "../base/tasks.ts";
import { openAnimatedImage } from "./animated-image.ts";
import {
  type CreateFrameBitmap,
  createFrameBitmap,
  type FrameSource,
  waitForAnimationFrame,
} from "./frame-source.ts";
import { createContext, readThumbnail } from "./pixels.ts";

export type { Frame, FrameSource } from "./frame-source.ts";

/** The delay before a failed grab is retried doubles up to this value. */
const MAX_RETRY_DELAY_MS = 1024;

/** Returns the sum of the absolute differences in the green channel. */
const getDifference = (a: Uint32Array, b: Uint32Array): number =>
  a.reduce((sum, pixel, i) => sum + Math.abs(((pixel >> 8) & 255) - (((b[i] as number) >> 8) & 255)), 0);

/**
 * Returns whether `frame` has the orientation in which `video` is displayed. Without `VideoFrame.rotation` only the
 * pixels show that, and the result is undefined while they are symmetric, as in a black frame.
 */
function checkOrientation(frame: VideoFrame, video: HTMLVideoElement): boolean | undefined {
  if ("rotation" in frame) return true;
  const expected = readThumbnail(video);
  const asymmetry = getDifference(expected, expected.toReversed());
  const error = getDifference(expected, readThumbnail(frame));
  if (Math.max(asymmetry, error) > 4 * expected.length) return error < asymmetry / 2;
}

function openVideo(video: HTMLVideoElement): FrameSource {
  let isFrameUpright: boolean | undefined;
  let context: CanvasRenderingContext2D | undefined;
  return {
    async grab() {
      if (video.readyState < 2) return;
      try {
        // A `VideoFrame` copies no pixels, so it is preferred.
        if (isFrameUpright !== false) {
          const frame = new VideoFrame(video);
          isFrameUpright ??= checkOrientation(frame, video);
          if (isFrameUpright !== false) return frame;
          frame.close();
        }
      } catch (error) {
        // WebKit and Gecko may throw even at a `readyState` of 2. The video may still be drawable.
        if (!readThumbnail(video).some(Boolean)) throw error;
      }
      // In Gecko only `drawImage` applies the rotation; `createImageBitmap(video)` does not.
      context ??= createContext([0, 0]);
      // Assigning the size also clears the previous frame.
      [context.canvas.width, context.canvas.height] = getNaturalSize(video);
      context.drawImage(video, 0, 0);
      return createFrameBitmap(context.canvas);
    },
    next: () =>
      video.requestVideoFrameCallback
        ? new Promise((resolve) => video.requestVideoFrameCallback(resolve))
        : waitForAnimationFrame(),
  };
}

/** Whether `canvas` is all transparent or all black, as a WebGL canvas is in a frame in which it was not drawn. */
const isCleared = (canvas: HTMLCanvasElement): boolean =>
  readThumbnail(canvas).every((pixel, _, pixels) => pixel === pixels[0] && !(pixel << 8));

function openCanvas(canvas: HTMLCanvasElement, createBitmap: CreateFrameBitmap): FrameSource {
  let preservesPixels = false;
  return {
    async grab() {
      if (!canvas.width || !canvas.height || (!preservesPixels && isCleared(canvas))) return;
      try {
        // The canvas has content, so it has a context, and `getContext` cannot create one of the wrong type.
        preservesPixels = !!canvas.getContext("2d");
      } catch {
        // Its control was transferred to an OffscreenCanvas.
      }
      return createBitmap(canvas);
    },
    // A ResizeObserver runs after every animation frame callback, but before the browser clears a WebGL canvas.
    next: () =>
      new Promise<void>((resolve) =>
        requestAnimationFrame(() => {
          const observer = new ResizeObserver(() => resolve(observer.disconnect()));
          observer.observe(canvas);
        }),
      ),
  };
}

/** Retries each failed `grab` with exponential backoff. A `SecurityError` is permanent, so it is not retried. */
const addRetries = ({ grab, next }: FrameSource): FrameSource => ({
  async grab() {
    for (let delayMs = 16; ; delayMs *= 2) {
      try {
        return await grab();
      } catch (error) {
        if ((error as Error).name === "SecurityError") throw error;
        if (delayMs > MAX_RETRY_DELAY_MS)
          throw createError("not-a-picture", `The browser cannot read a frame of the source (${error}).`);
        await sleep(delayMs);
      }
    }
  },
  next,
});

/** Resolves to undefined for a static image. `createBitmap` copies each frame that may be translucent. */
export async function openFrameSource(
  media: Media,
  createBitmap: CreateFrameBitmap = createFrameBitmap,
): Promise<FrameSource | undefined> {
  const source = isImage(media)
    ? await openAnimatedImage(media, createBitmap).catch(() => undefined)
    : isVideo(media)
      ? openVideo(media)
      : openCanvas(media, createBitmap);
  return source && addRetries(source);
}
