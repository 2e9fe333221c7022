// Records docs/demo.webp, the README's animation, from dist/.
import { statSync } from "node:fs";
import sharp from "sharp";
import { launchChromium } from "./chromium.mjs";
import { readPageScript } from "./page-script.mjs";
import { startServer } from "./serve.mjs";

const OUTPUT_PATH = "docs/demo.webp";
const MAX_BYTES = 2_000_000;
const TICKS_PER_FRAME = 3;

const createLinePath =
  ([x0, y0], [x1, y1]) =>
  (t) => [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t];
/**
 * Each scene starts on the image that the previous one ended on. A step lasts `tickCount` ticks. It may first evaluate
 * `script`, and may move the pointer along `path`, with the button pressed if `isDrag` is true.
 */
const SCENES = [
  {
    attributes: 'preset="melt"',
    slides: ["harbour"],
    steps: [
      { tickCount: 39, path: (t) => [0.1 + 0.8 * t, 0.52 + 0.1 * Math.sin(t * 6.3)] },
      { tickCount: 75 },
    ],
  },
  {
    attributes: 'effect="none" transition="fluid" duration="1.9"',
    slides: ["harbour", "garden"],
    steps: [{ tickCount: 117, script: "e.next()" }],
  },
  {
    attributes: 'effect="glass"',
    slides: ["garden", "peaks"],
    steps: [{ tickCount: 108, script: "e.strike(0.44, 0.46)" }],
  },
  {
    attributes: 'effect="cloth"',
    slides: ["peaks", "harbour"],
    steps: [
      { tickCount: 24, path: createLinePath([0.15, 0.7], [0.88, 0.85]) },
      { tickCount: 36, path: createLinePath([0.88, 0.85], [0.5, 0.42]), isDrag: true },
      { tickCount: 42, path: createLinePath([0.5, 0.42], [0.42, 1.6]), isDrag: true },
      { tickCount: 48 },
    ],
  },
];

const createMarkup = ({ attributes, slides }) => `<!doctype html><body style="margin: 0">
  <script type="module" src="swish-image.js"></script>
  <swish-image id="e" quality="full" ${attributes} style="display: grid; place-items: center; height: 100vh">
    ${slides.map((name) => `<img src="assets/${name}.webp">`).join("")}
    <h1 data-swish style="margin: 0; color: #fff; font: italic 700 20vw/1 Georgia, serif;
      text-shadow: 0 0.02em 0.15em #0008">Swish</h1>
  </swish-image>`;

async function recordSteps(page, steps) {
  const frames = [];
  const dispatchPointer = (type, position) =>
    page.evaluate(([type, position]) => manualClock.dispatchPointer(e, type, position), [type, position]);
  let isPressed = false;
  for (const { tickCount, script, path, isDrag = false } of steps) {
    if (script) await page.evaluate(`${script}; manualClock.waitForEngine()`);
    if (isDrag && !isPressed) await dispatchPointer("down", path(0));
    if (!isDrag && isPressed) await dispatchPointer("cancel", [0, 0]);
    isPressed = isDrag;
    for (let tick = 1; tick <= tickCount; tick++) {
      if (path) await dispatchPointer("move", path(tick / tickCount));
      await page.evaluate("manualClock.runTicks(1)");
      if (tick % TICKS_PER_FRAME !== 0) continue;
      await page.evaluate("manualClock.waitForPresentation()");
      frames.push(await page.screenshot());
    }
  }
  return frames;
}

const [browser, site] = await Promise.all([launchChromium(), startServer({ "/": "dist" })]);
const frames = [];
for (const scene of SCENES) {
  site.routes.set("/demo.html", { body: createMarkup(scene) });
  const page = await browser.newPage({ viewport: { width: 512, height: 288 } });
  await page.addInitScript(readPageScript("tools/manual-clock.js"));
  await page.goto(`${site.url}/demo.html`, { waitUntil: "networkidle" });
  // A snapshot waits for the optional files, the text and the next slide.
  await page.evaluate("e.ready.then(() => e.snapshot())");
  frames.push(...(await recordSteps(page, scene.steps)));
  await page.close();
}
await browser.close();
site.close();

const delay = frames.map(() => (1000 * TICKS_PER_FRAME) / 60);
// At lower qualities, the encoder leaves stale blocks from earlier frames.
for (const quality of [52, 47, 42]) {
  await sharp(frames, { join: { animated: true } })
    .webp({ quality, delay })
    .toFile(OUTPUT_PATH);
  const { size } = statSync(OUTPUT_PATH);
  console.log(`${OUTPUT_PATH}: ${size} bytes at quality ${quality}`);
  if (size < MAX_BYTES) break;
}
