// Renders and encodes a scripted clip frame by frame, so its frame rate does not depend on the machine's speed.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import type { SwishImageElement } from "../../element/base/api.ts";
import { type Cue, createCues, createsPieces } from "../model/gestures.ts";
import { getActiveEffects, resolveSettings } from "../model/settings.ts";
import { raceWithAbort, type Task } from "../model/task.ts";
import { getUsableImages, type Work } from "../model/work.ts";
import { isScrollTriggered } from "./tags.ts";
import {
  BITS_PER_PIXEL_PER_SECOND,
  createVideoCanvas,
  FRAMES_PER_SECOND,
  fillBackground,
} from "./video-frames.ts";

const DURATION_SECONDS = 6;
const FRAME_COUNT = DURATION_SECONDS * FRAMES_PER_SECOND;

/** Surface gestures alternate with a cut or a transition, so that each is visible separately. */
function createScript(work: Work): Cue[] {
  const effects = getActiveEffects(work.settings);
  const surfaceEffects = effects.filter((effect) => !createsPieces([effect]));
  const pieceEffects = effects.filter((effect) => createsPieces([effect]));
  const delayCues = (delaySeconds: number, cues: Cue[]): Cue[] =>
    cues.map((cue) => ({ ...cue, seconds: delaySeconds + cue.seconds }));
  const maxProgress = Math.max(getUsableImages(work).length - 1, 1);
  const hasFixedProgress = resolveSettings(work.settings).progress !== null;
  const navigationCues: Cue[] = hasFixedProgress ? [] : [{ seconds: 0, play: (element) => element.next() }];
  const scrollCues = Array.from(
    { length: isScrollTriggered(work) ? FRAME_COUNT : 0 },
    (_, frame): Cue => ({
      seconds: frame / FRAMES_PER_SECOND,
      play: (element) =>
        Object.assign(element, { progress: (Math.min(maxProgress, 3) * frame) / (FRAME_COUNT - 1) }),
    }),
  );
  return [
    ...delayCues(0.3, createCues(surfaceEffects, 0)),
    ...delayCues(
      surfaceEffects.length ? 2.1 : 0.5,
      pieceEffects.length ? createCues(pieceEffects) : scrollCues.length ? [] : navigationCues,
    ),
    ...delayCues(3.9, surfaceEffects.length ? createCues(surfaceEffects, 1) : createCues(pieceEffects, 1)),
    ...scrollCues,
  ];
}

/** Seeks the current slide's video to the clip's time, so that it does not play in real time. */
async function seekVideo(element: SwishImageElement, seconds: number): Promise<void> {
  const video = element.children[element.index];
  if (!(video instanceof HTMLVideoElement) || video.srcObject || !video.duration) return;
  video.pause();
  await new Promise((resolve) => {
    video.onseeked = video.onerror = resolve;
    video.currentTime = seconds % video.duration;
  });
}

/** `element` must display `work` and have a manual clock. */
export async function createClip(
  element: SwishImageElement,
  work: Work,
  size: readonly [number, number],
  backgroundColor: string,
  task: Task,
): Promise<Blob> {
  const canvas = createVideoCanvas(size);
  const { width, height } = canvas;
  const bitrate = width * height * BITS_PER_PIXEL_PER_SECOND;
  // H.264 is preferred, because every video editor and social site accepts it.
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, bitrate });
  if (!codec)
    throw new Error("This browser cannot encode a clip of this size. Choose a smaller one, or use Record.");
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const videoSource = new CanvasSource(canvas, { codec, bitrate });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const script = createScript(work);
  output.addVideoTrack(videoSource, { frameRate: FRAMES_PER_SECOND });
  try {
    await output.start();
    for (let frame = 0; frame < FRAME_COUNT; frame++) {
      const seconds = frame / FRAMES_PER_SECOND;
      for (const cue of script) if (Math.round(cue.seconds * FRAMES_PER_SECOND) === frame) cue.play(element);
      await raceWithAbort(seekVideo(element, seconds), task.signal);
      const bitmap = await raceWithAbort(element.advance(1 / FRAMES_PER_SECOND, { width }), task.signal);
      context.clearRect(0, 0, width, height);
      context.drawImage(bitmap, 0, 0, width, height);
      bitmap.close();
      fillBackground(canvas, backgroundColor);
      await videoSource.add(seconds, 1 / FRAMES_PER_SECOND);
      task.reportProgress(frame / FRAME_COUNT);
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
}
