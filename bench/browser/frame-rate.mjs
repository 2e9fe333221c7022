// Measures the frame rate on a retina screen with no cap, through the worker and the compositor.
import { FEATURES } from "./features.mjs";
import { createSwishSubjects, startFixture } from "./fixture.mjs";
import { createTablePrinter, formatNumber } from "./report.mjs";

const WARM_UP_SECONDS = 0.5;
const SECONDS = 1.2;

/** Runs in the engine's worker. Waits for the GPU at both ends, so that frames in its queue do not count. */
async function countFramesPerSecond(seconds) {
  const { prototype } = WebGL2RenderingContext;
  const { useProgram } = prototype;
  let context;
  let hasDrawn = false;
  prototype.useProgram = function (program) {
    context = this;
    hasDrawn = true;
    useProgram.call(this, program);
  };
  const waitForDraw = async () => {
    for (hasDrawn = false; !hasDrawn;) await new Promise(requestAnimationFrame);
  };
  const waitForGpu = () =>
    context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
  await waitForDraw();
  waitForGpu();
  const startMs = performance.now();
  let frameCount = 0;
  for (; performance.now() < startMs + seconds * 1000; frameCount++) await waitForDraw();
  waitForGpu();
  return (frameCount * 1000) / (performance.now() - startMs);
}

export async function benchmarkFrameRate(_cappedFixture, isSelected) {
  const features = Object.entries(FEATURES).filter(([name]) => isSelected(`frame rate: ${name}`));
  if (!features.length) return;
  const printRow = createTablePrinter("Frames per second with no cap, at a pixel ratio of 2", [
    "Feature",
    "Subject",
    "Rate",
  ]);
  const fixture = await startFixture(["--disable-frame-rate-limit", "--disable-gpu-vsync"]);
  // Scrubbing follows the page's frames, whose rate is not the engine's.
  for (const [feature, { gesture = "move", ...setup }] of features.filter(
    ([, { script }]) => script !== "scrub",
  )) {
    for (const subject of createSwishSubjects({ ...setup, pixelRatio: 2 })) {
      const { rate, error } = await fixture.measureInPage(
        subject.setup,
        async ({ page, mouse, startSubject }) => {
          await startSubject();
          await mouse.playGesture(gesture, WARM_UP_SECONDS);
          const [rate] = await Promise.all([
            page.workers()[0].evaluate(countFramesPerSecond, SECONDS),
            mouse.playGesture(gesture, SECONDS + 0.2),
          ]);
          return { rate };
        },
      );
      printRow([feature, subject.name, formatNumber(rate)], error);
    }
  }
  await fixture.close();
}
