// Writes a contact sheet of a preset on photographs, from dist/, with the closest peer's frames below Swish's.
//
//     node tools/contact-sheet.mjs OUT.jpg PRESET [NAME=VALUE...] PHOTO...
//
// Each photograph gets a slow stroke on a light page and a fast one on a dark page, with six frames of each.
// With `effect=none`, the transition to the next photograph plays instead.
// The stroke is a drag for slice, glass and cloth.
import sharp from "sharp";
import { PREPARED_DIRECTORY, prepareBundles } from "../bench/browser/prepare.mjs";
import { launchChromium } from "./chromium.mjs";
import { presets } from "./generate/manifests.mjs";
import { readPageScript } from "./page-script.mjs";
import { startServer } from "./serve.mjs";

const FRAME_SIZE = { width: 390, height: 260 };
const MARGIN_PX = 10;
const STROKES = [
  { background: "#fff", tickCount: 96, captureTicks: [32, 64, 96, 108, 135, 180] },
  { background: "#111", tickCount: 18, captureTicks: [9, 18, 27, 42, 66, 110] },
];
const PEER_BY_EFFECT = {
  stir: "OGL Flowmap",
  water: "jquery.ripples",
  fluid: "webgl-fluid",
  none: "hover-effect",
};

const [outputPath, preset, ...operands] = process.argv.slice(2);
const photoPaths = operands.filter((operand) => !operand.includes("="));
if (!presets[preset] || photoPaths.length === 0) {
  console.error("Usage: node tools/contact-sheet.mjs OUT.jpg PRESET [NAME=VALUE...] PHOTO...");
  console.error(`Presets: ${Object.keys(presets).join(", ")}`);
  process.exit(1);
}
const overrides = operands.filter((operand) => operand.includes("=")).map((operand) => operand.split("="));
const attributes = { preset, ...Object.fromEntries(overrides) };
const effect = attributes.effect ?? presets[preset].values.effect ?? "stir slice";
const peer = PEER_BY_EFFECT[effect.split(" ")[0]];

/** Runs in the page. */
async function startSwish({ attributes, slideCount }) {
  await import("/swish-image.js");
  const { IMAGE_URLS, createElement } = await import("/page/shared.js");
  const element = createElement("swish-image");
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...IMAGE_URLS.slice(0, slideCount).map((src) => createElement("img", { src })));
  document.querySelector("main").append(element);
  await element.ready;
  await element.snapshot();
}

/** Runs in the page. Plays the ticks from `from + 1` to `to` of a stroke that lasts `tickCount` ticks. */
async function playTicks({ from, to, tickCount, isDrag, isTransition }) {
  const main = document.querySelector("main");
  const element = main.querySelector("swish-image");
  const box = main.getBoundingClientRect();
  for (let tick = from + 1; tick <= to; tick++) {
    const fraction = 0.5 - 0.5 * Math.cos((Math.PI * tick) / tickCount);
    const point = [0.12 + 0.76 * fraction, 0.56 - 0.2 * Math.sin(4.4 * fraction)];
    const clientPosition = { clientX: box.x + point[0] * box.width, clientY: box.y + point[1] * box.height };
    if (tick === 1 && isTransition) {
      element?.next();
      main.dispatchEvent(new MouseEvent("mouseenter"));
      await manualClock.waitForEngine();
    }
    if (tick <= tickCount && element) {
      const pressType = { 1: "down", [tickCount]: "up" }[tick];
      manualClock.dispatchPointer(element, (isDrag && pressType) || "move", point);
    } else if (tick <= tickCount) {
      (main.querySelector("canvas") ?? main).dispatchEvent(
        new MouseEvent("mousemove", { ...clientPosition, bubbles: true }),
      );
    }
    manualClock.runTicks(1);
  }
  await manualClock.waitForPresentation();
}

/** Returns the frames of one row of the sheet: those of `peer` if it is given, and otherwise Swish's. */
async function captureRow(stroke, peer) {
  const viewport = { width: FRAME_SIZE.width + 2 * MARGIN_PX, height: FRAME_SIZE.height + 2 * MARGIN_PX };
  const page = await browser.newPage({ viewport });
  await page.addInitScript(readPageScript("tools/manual-clock.js"));
  // Some peers read the time from Date.now().
  await page.addInitScript("Date.now = () => performance.now()");
  await page.goto(`${site.url}/page/`);
  await page.addStyleTag({
    content: `body { background: ${stroke.background} }
      main { margin: ${MARGIN_PX}px; width: ${FRAME_SIZE.width}px; height: ${FRAME_SIZE.height}px }`,
  });
  const isTransition = effect === "none";
  if (peer)
    await page.evaluate((setup) => startSubject(setup), {
      peer,
      size: [FRAME_SIZE.width, FRAME_SIZE.height],
    });
  else
    await page.evaluate(startSwish, {
      attributes,
      slideCount: isTransition || effect.includes("reveal") ? 2 : 1,
    });
  await page.waitForLoadState("networkidle");

  const frames = [];
  const isDrag = /slice|glass|cloth/.test(effect);
  for (const [index, to] of stroke.captureTicks.entries()) {
    await page.evaluate(playTicks, {
      from: stroke.captureTicks[index - 1] ?? 0,
      to,
      tickCount: stroke.tickCount,
      isDrag,
      isTransition,
    });
    frames.push(await page.screenshot());
  }
  await page.close();
  return frames;
}

await prepareBundles();
const directories = {
  "/page/": "bench/browser/page",
  "/prepared/": PREPARED_DIRECTORY,
  "/node_modules/": "node_modules",
};
const [browser, site] = await Promise.all([launchChromium(), startServer({ ...directories, "/": "dist" })]);
const frames = [];
for (const index of photoPaths.keys()) {
  // The benchmark page loads its first two images from these URLs.
  for (const [offset, name] of ["harbour", "garden"].entries()) {
    const photo = sharp(photoPaths[(index + offset) % photoPaths.length]).autoOrient();
    const body = await photo
      .resize(2 * FRAME_SIZE.width, 2 * FRAME_SIZE.height)
      .webp()
      .toBuffer();
    site.routes.set(`/assets/${name}.webp`, { body });
  }
  for (const stroke of STROKES) {
    frames.push(...(await captureRow(stroke)));
    if (peer) frames.push(...(await captureRow(stroke, peer)));
  }
}
await browser.close();
site.close();
await sharp(frames, { join: { across: STROKES[0].captureTicks.length } }).toFile(outputPath);
