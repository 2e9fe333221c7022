import type { SwishImageElement } from "../../element/base/api.ts";
import {
  BITS_PER_PIXEL_PER_SECOND,
  createVideoCanvas,
  FRAMES_PER_SECOND,
  fillBackground,
} from "./video-frames.ts";

/** MP4 is preferred, because every video editor and social site accepts it. */
const MIME_TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp8", "video/webm", "video/mp4"];

export interface Recording {
  /** Settles after `stop`. */
  clip: Promise<Blob>;
  stop(): void;
}

/** Records the output of `element` in real time, including the user's gestures. */
export function startRecording(
  element: SwishImageElement,
  size: readonly [number, number],
  backgroundColor: string,
): Recording {
  const mimeType = globalThis.MediaRecorder && MIME_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  if (!mimeType)
    throw new Error("This browser cannot record video. Try a current Chrome, Firefox or Safari.");
  const canvas = createVideoCanvas(size);
  let frameRequestId = 0;
  const drawFrame = (): void => {
    element.drawOn(canvas);
    fillBackground(canvas, backgroundColor);
    frameRequestId = requestAnimationFrame(drawFrame);
  };
  const stream = canvas.captureStream(FRAMES_PER_SECOND);
  const videoBitsPerSecond = canvas.width * canvas.height * BITS_PER_PIXEL_PER_SECOND;
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond });
  const clip = new Promise<Blob>((resolve, reject) => {
    recorder.ondataavailable = ({ data }) => {
      if (data.size) resolve(new Blob([data], { type: mimeType.split(";")[0] }));
      else reject(new Error("The recording ended before its first frame. Let it run a little longer."));
    };
    recorder.onerror = () => reject(new Error("The browser's encoder failed. Try again at a smaller size."));
  }).finally(() => {
    cancelAnimationFrame(frameRequestId);
    for (const track of stream.getTracks()) track.stop();
  });
  recorder.start();
  drawFrame();
  return { clip, stop: () => recorder.stop() };
}
