// The frames of an animated GIF, WebP, PNG or AVIF. `drawImage` yields only the first one.
import { type CreateFrameBitmap, type FrameSource, waitForAnimationFrame } from "./frame-source.ts";
import { fetchImageFile, getResourceTiming, hasFormat, isBlink } from "./image-file.ts";

/** Matches the header of any GIF, and that of an animated WebP, PNG or AVIF. */
const ANIMATION_HEADER = /^GIF8|ANIM|acTL|avis/;
const HEADER_BYTE_COUNT = 8192;

/** Returns the file of `image` if its header indicates an animation. Otherwise it cancels the download. */
async function readAnimatedFile(image: HTMLImageElement): Promise<Blob | undefined> {
  const response = await fetchImageFile(image, true);
  const reader = response?.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let header = "";
  while (reader) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    header += String.fromCharCode(...value.subarray(0, HEADER_BYTE_COUNT - header.length));
    if (header.length === HEADER_BYTE_COUNT && !ANIMATION_HEADER.test(header)) reader.cancel();
  }
  if (ANIMATION_HEADER.test(header))
    return new Blob(chunks, { type: response?.headers.get("content-type") ?? "" });
}

/** Gecko's decoder retains each frame and returns the same object for every request, so it must stay open. */
function releaseFrame(frame: VideoFrame): void {
  if (isBlink()) frame.close();
}

/** An entry's `startTime` is that of the presentation, which a busy compositor delays. Older versions have no other. */
function getFirstPaintTimeMs(): number {
  const entry: (PerformanceEntry & { paintTime?: number }) | undefined = performance
    .getEntriesByType("paint")
    .at(-1);
  return entry?.paintTime ?? entry?.startTime ?? 0;
}

/** Decodes `file`, on the timeline of the page's own animation. No browser exposes that, so its start is estimated. */
async function openDecoder(
  image: HTMLImageElement,
  file: Blob,
  createBitmap: CreateFrameBitmap,
): Promise<FrameSource | undefined> {
  const decoder = new ImageDecoder({ data: await file.arrayBuffer(), type: file.type });
  await decoder.tracks.ready;
  await decoder.completed;
  const { frameCount = 0, repetitionCount = 0 } = decoder.tracks.selectedTrack ?? {};
  if (frameCount < 2) return void decoder.close();

  const durationsMs: number[] = [];
  const decodeFrame = async (frameIndex: number): Promise<VideoFrame> => {
    const frame = (await decoder.decode({ frameIndex })).image;
    const durationMs = (frame.duration ?? 0) / 1000;
    // Browsers display a frame of at most 10 ms for 100 ms.
    durationsMs[frameIndex] = durationMs > 10 ? durationMs : 100;
    return frame;
  };

  /** The number of frames that have started, over all repetitions, and the time at which the last of them ends. */
  let startedCount = 0;
  let endTimeMs = getResourceTiming(image)?.responseEnd ?? performance.now();
  let resolveNext: (() => void) | undefined;
  const hasNextFrame = (): boolean => startedCount < frameCount * (repetitionCount + 1);
  // Gecko starts an animation when it has loaded, and Blink when it is first painted in the viewport.
  if (isBlink()) endTimeMs = Math.max(endTimeMs, getFirstPaintTimeMs());
  if (isBlink() && image.getBoundingClientRect().top + scrollY > innerHeight) {
    // The image may have just been scrolled into view, and `grab` may precede the observer's first entry.
    endTimeMs = performance.now();
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting) return;
      observer.disconnect();
      [startedCount, endTimeMs] = [0, performance.now()];
      resolveNext?.();
    });
    observer.observe(image);
  }

  return {
    async grab() {
      const nowMs = performance.now();
      while (!startedCount || (endTimeMs <= nowMs && hasNextFrame())) {
        const frameIndex = startedCount % frameCount;
        const durationMs = durationsMs[frameIndex];
        // The observer can restart the timeline during a decode, so an iteration either decodes or advances.
        if (durationMs) [startedCount, endTimeMs] = [startedCount + 1, endTimeMs + durationMs];
        else releaseFrame(await decodeFrame(frameIndex));
      }
      const frame = await decodeFrame((startedCount - 1) % frameCount);
      return createBitmap(frame).finally(() => releaseFrame(frame));
    },
    next: () =>
      new Promise<void>((resolve) => {
        resolveNext = resolve;
        if (hasNextFrame()) setTimeout(resolve, endTimeMs - performance.now() + 1);
      }),
  };
}

/** Resolves to undefined if `image` is not animated. */
export async function openAnimatedImage(
  image: HTMLImageElement,
  createBitmap: CreateFrameBitmap,
): Promise<FrameSource | undefined> {
  const file = !hasFormat(image, "jpe?g|svg") && (await readAnimatedFile(image));
  if (!file) return;
  if (globalThis.ImageDecoder) return openDecoder(image, file, createBitmap);
  // WebKit has no `ImageDecoder`, but its `createImageBitmap` yields the current frame.
  return { grab: () => createBitmap(image), next: waitForAnimationFrame };
}
