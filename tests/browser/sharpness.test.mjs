// The live canvas has one pixel per device pixel, however the device scale arises or changes.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { createImage } from "./support/images.mjs";
import { makeLive, openWithInvisibleEffect } from "./support/live-canvas.mjs";
import { assertSimilar, decodePng } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";

/** Returns an `<img>` of 200 x 160 CSS pixels with squares of one device pixel at `scale`. Any resampling turns it gray. */
async function createFineImg(fixture, scale, [cssWidth, cssHeight] = [200, 160]) {
  const [width, height] = [Math.round(cssWidth * scale), Math.round(cssHeight * scale)];
  const image = createImage(width, height, (x, y) =>
    Array(3).fill(255 * ((Math.floor(x * width) + Math.floor(y * height)) % 2)),
  );
  const path = `/fine-${width}.png`;
  fixture.site.routes.set(path, { body: await image.png().toBuffer() });
  return `<img id="target" src="${path}" alt="" style="display:block;width:${cssWidth}px;height:${cssHeight}px">`;
}

/** A screenshot has an emulated scale only if it is taken in the DevTools session that has set the scale. */
const emulationSessions = new WeakMap();

async function emulate(page, method, parameters) {
  emulationSessions.set(page, await page.context().newCDPSession(page));
  await emulationSessions.get(page).send(`Emulation.${method}`, parameters);
}

/** Returns the viewport in device pixels. */
async function captureScreen(page) {
  await page.evaluate(() => window.manualClock?.waitForPresentation());
  const session = emulationSessions.get(page);
  return decodePng(
    session
      ? Buffer.from((await session.send("Page.captureScreenshot")).data, "base64")
      : await page.screenshot(),
  );
}

/** Waits until an area inside the image consists of black and white squares, and checks that the canvas displays it. */
async function waitUntilSharp(page, frame = page) {
  const getContrast = async () => {
    await frame.evaluate(() => [manualClock.runFrame(0), manualClock.waitForPresentation()][1]);
    const { at } = await captureScreen(page);
    let total = 0;
    for (let i = 40; i < 150; i++) total += Math.abs(at(i, i)[0] - at(i + 1, i)[0]);
    return total / 110;
  };
  await waitUntil(async () => {
    const contrast = await getContrast();
    assert.ok(contrast > 245, `adjacent pixels differ by ${contrast.toFixed()} of 255`);
  });
  await frame.evaluate(() => Object.assign(e, { view: "field" }).snapshot());
  assert.ok((await getContrast()) < 20, "the canvas is not displayed");
}

const createPageHtml = (img, style = "") =>
  `<div id="parent" style="transform-origin:0 0;${style}">${img}</div>`;

describe("a real pixel ratio of 1.25", () => {
  const fixture = useChromium(["--force-device-scale-factor=1.25"]);
  const openPage = (body, options) => openWithInvisibleEffect(fixture, body, options, { viewport: null });

  for (const bleed of [0, 21])
    test(`the canvas equals the image at fractional offsets that change while live, with a bleed of ${bleed}`, async () => {
      const page = await openPage(createPageHtml(await createFineImg(fixture, 1.25, [200.3, 160.3])), {
        bleed,
      });
      const offsets = [10.3, 10.5, 10.8];
      const moveTo = (offset) => page.addStyleTag({ content: `#parent{padding:${offset}px}` });
      const originals = [];
      for (const offset of offsets) originals.push(await moveTo(offset).then(() => captureScreen(page)));
      await makeLive(page);
      for (const [index, offset] of offsets.entries()) {
        await moveTo(offset);
        await waitUntil(async () => {
          await page.evaluate(() => manualClock.runFrame(0));
          // The two resampling filters differ by about 5, and a shift of one pixel by more than 40.
          assertSimilar(originals[index], await captureScreen(page), 8, [0, 0, 280, 230]);
        });
      }
      await page.evaluate(() => Object.assign(e, { view: "field" }).snapshot());
      const field = await captureScreen(page);
      assert.throws(() => assertSimilar(originals.at(-1), field, 8, [0, 0, 280, 230]));
    });

  // Chromium's compositor resamples every canvas under a fractional scale transform, so those scales are whole.
  const CHANGES = {
    "CSS zoom": [1.2, 'style.zoom = "1.2"'],
    "an ancestor's transform": [2, 'style.transform = "scale(2)"'],
    "an ancestor's transition": [2, 'style.cssText += "transition:scale .3s;scale:2"'],
  };
  for (const [name, [magnification, statement]] of Object.entries(CHANGES))
    test(`the canvas is sharp after ${name} is applied while live`, async () => {
      const page = await openPage(createPageHtml(await createFineImg(fixture, 1.25 * magnification)));
      await makeLive(page);
      await page.evaluate(`target.parentNode.${statement}`);
      await waitUntilSharp(page);
    });

  test("the canvas is sharp after a pinch zoom while live", async () => {
    const page = await openPage(createPageHtml(await createFineImg(fixture, 2.5)));
    await makeLive(page);
    await emulate(page, "setPageScaleFactor", { pageScaleFactor: 2 });
    await waitUntilSharp(page);
  });

  test("the canvas is sharp after its same-origin iframe is scaled while live", async () => {
    const attributes = 'id="e" quality="full" effect="stir" strength="0" light="0"';
    const url = fixture.site.addPage(
      `<swish-image ${attributes}>${await createFineImg(fixture, 2.5)}</swish-image>`,
      { manualClock: true },
    );
    const page = await fixture.openPage(
      createPageHtml(`<iframe id="frame" src="${url}" height="200"></iframe>`),
      { viewport: null, loadScript: false },
    );
    const [, frame] = page.frames();
    await frame.evaluate(() => e.ready.then(() => probe.stirUntilLive(e)));
    await page.evaluate('frame.parentNode.style.scale = "2"');
    await waitUntilSharp(page, frame);
  });
});

describe("an emulated pixel ratio, with which layout rounds to CSS pixels", () => {
  const fixture = useChromium();

  for (const bleed of [0, 21])
    test(`the canvas is sharp at 1.25 and a fractional offset, with a bleed of ${bleed}`, async () => {
      const body = createPageHtml(await createFineImg(fixture, 1.25, [201, 163]), "padding:10.3px");
      const page = await openWithInvisibleEffect(fixture, body, { bleed }, { deviceScaleFactor: 1.25 });
      await makeLive(page);
      await waitUntilSharp(page);
    });

  test("the canvas is sharp after the pixel ratio changes while live, with no resize", async () => {
    const page = await openWithInvisibleEffect(
      fixture,
      createPageHtml(await createFineImg(fixture, 2)),
      {},
      { viewport: null },
    );
    await makeLive(page);
    await emulate(page, "setDeviceMetricsOverride", {
      width: 0,
      height: 0,
      deviceScaleFactor: 2,
      mobile: false,
    });
    await waitUntilSharp(page);
  });
});
