import { loadImage } from "./shared.js";

/** Returns the bytes of a WebM file with one second of a panning image, `height` pixels high. */
export async function encodeVideo(height) {
  const { BufferTarget, CanvasSource, Output, WebMOutputFormat } = await import("/prepared/mediabunny.js");
  const image = await loadImage();
  const canvas = new OffscreenCanvas((height * 16) / 9, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec: "vp9", bitrate: height * 5000, latencyMode: "realtime" });
  output.addVideoTrack(source);
  await output.start();
  for (let frame = 0; frame < 30; frame++) {
    context.drawImage(image, -4 * frame, 0, canvas.width + 120, height);
    await source.add(frame / 30, 1 / 30);
  }
  await output.finalize();
  return [...new Uint8Array(output.target.buffer)];
}
