import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getEvents,
  PHONE_OPTIONS,
  swipeTouch,
  takeScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { BLUE, GREEN, RED, WHITE } from "./support/images.mjs";
import {
  advanceTime,
  dispatchPointer,
  getColorFraction,
  movePointer,
  openWithManualClock,
} from "./support/manual-clock.mjs";
import { assertColor, assertDifferent, assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides, getChangeIndices } from "./support/slideshow.mjs";
import { createVideoScript, VIDEO_MARKUP } from "./support/video.mjs";

const fixture = useChromium();
const openPage = (body, options) => openWithManualClock(fixture, body, options);
const BOX = [0, 0, 400, 300];
const CLOTH = 'src="/checks.png" alt="Checks" effect="cloth"';
const SLIDES = createSlides("red", "green", "blue");

/** Presses at `from` and drags to `to`, without releasing the pointer. */
async function pressAndDrag(page, from, to, seconds) {
  await dispatchPointer(page, "down", from);
  await movePointer(page, from, to, seconds);
}
const foldCorner = (page) => pressAndDrag(page, [0.9, 0.9], [0.45, 0.4], 0.75);

test("hovering applies a breeze, after which the image is unmodified and no frames are requested", async () => {
  const page = await openPage(createMarkup(CLOTH));
  const baseline = await takeScreenshot(page);
  await movePointer(page, [0.1, 0.5], [0.9, 0.6], 0.5);
  assertEffectVisible(baseline, await takeScreenshot(page), 15);
  await advanceTime(page, 3.5);
  assert.equal((await getEvents(page, "rest")).length, 1);
  assertSimilar(baseline, await takeScreenshot(page), 0);
  const { frameRequestCount } = await page.evaluate(() => probe.getEngineStats());
  await advanceTime(page, 1);
  assert.equal((await page.evaluate(() => probe.getEngineStats())).frameRequestCount, frameRequestCount);
});

test("a strong drag tears a single image, which then heals", async () => {
  const page = await openPage(createMarkup('src="/red.png" alt="Red" effect="cloth"'));
  const baseline = await takeScreenshot(page);
  await pressAndDrag(page, [0.5, 0.5], [0.5, 1.6], 1);
  await dispatchPointer(page, "up", [0.5, 1.6]);
  await advanceTime(page, 1.25);
  const torn = await takeScreenshot(page);
  assert.ok(
    getColorFraction(torn, RED, [0, 0, 400, 30]) > 0.6,
    "a strip of cloth remains attached at the top edge",
  );
  assert.ok(
    getColorFraction(torn, WHITE, [100, 220, 200, 80], 10) > 0.9,
    "the page background is visible below the strip",
  );
  await advanceTime(page, 3);
  assertSimilar(baseline, await takeScreenshot(page), 0);
});

test("the next slide is behind the cloth, and tearing the cloth off navigates once", async () => {
  const page = await openPage(createMarkup('effect="cloth"', SLIDES));
  await foldCorner(page);
  const folded = await takeScreenshot(page);
  assertColor(folded.at(390, 290), GREEN);
  assert.ok(getColorFraction(folded, RED, [0, 0, 120, 250]) > 0.8);
  await movePointer(page, [0.45, 0.4], [0.1, 2.2], 1);
  await dispatchPointer(page, "up", [0.1, 2.2]);
  await advanceTime(page, 2);
  assert.deepEqual(await getChangeIndices(page), [1]);
  assert.equal(getColorFraction(await takeScreenshot(page), GREEN, BOX, 3), 1);
});

test("a touch flick navigates in either direction, and a vertical scroll does not navigate", async () => {
  const page = await openPage(
    `${createMarkup('effect="cloth"', SLIDES)}<div style="height:2000px"></div>`,
    PHONE_OPTIONS,
  );
  await swipeTouch(page, [[300, 150, 150, 155]]);
  await advanceTime(page, 0.15);
  const midFlight = await takeScreenshot(page);
  for (const color of [RED, GREEN]) assert.ok(getColorFraction(midFlight, color, BOX) > 0.1, `${color}`);
  await advanceTime(page, 1.75);
  await swipeTouch(page, [[100, 150, 250, 155]]);
  await advanceTime(page, 1.75);
  assert.ok(getColorFraction(await takeScreenshot(page), RED, BOX) > 0.8);

  await swipeTouch(page, [[200, 280, 200, 60]]);
  await waitInPage(page, "scrollY > 0");
  await advanceTime(page, 0.5);
  assert.deepEqual(await getChangeIndices(page), [1, 0]);
});

test("Enter tears the cloth", async () => {
  const page = await openPage(createMarkup('src="/red.png" alt="Red" effect="cloth"'));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await advanceTime(page, 1.75);
  const torn = await takeScreenshot(page);
  assert.ok(getColorFraction(torn, RED, BOX) > 0.08);
  assert.ok(getColorFraction(torn, RED, BOX) < 0.6);
});

test("a slice severs the cloth, and the detached part falls into the bleed area only if bleed is set", async () => {
  for (const bleed of [0, 100]) {
    const page = await openPage(
      createMarkup(`src="/red.png" alt="Red" effect="cloth slice" bleed="${bleed}"`),
    );
    await page.evaluate(() => e.slice(0, 0.5, 1, 0.5));
    await advanceTime(page, 0.3);
    assert.equal((await getEvents(page, "slice")).length, 1);
    const cut = await takeScreenshot(page, [0, 0, 400, 350]);
    assert.ok(getColorFraction(cut, RED, [50, 10, 300, 90]) > 0.8);
    assert.equal(getColorFraction(cut, RED, [0, 170, 400, 10]), 0);
    const bleedCoverage = getColorFraction(cut, RED, [0, 305, 400, 40]);
    assert.ok(
      bleed ? bleedCoverage > 0.4 : bleedCoverage === 0,
      `${bleedCoverage} of the bleed area is covered`,
    );
  }
});

test("water combines with cloth, and cloth overrides ripple and glass", async () => {
  const captureFolded = async (effect) => {
    const page = await openPage(createMarkup(`src="/checks.png" alt="Checks" effect="${effect}" breeze="0"`));
    await page.evaluate(() => e.drop(0.2, 0.4, { size: 2 }));
    await foldCorner(page);
    return takeScreenshot(page);
  };
  const withoutWater = await captureFolded("cloth");
  const withWater = await captureFolded("cloth water");
  assertEffectVisible(withoutWater, withWater, 2, [0, 40, 160, 160]);
  assertColor(withWater.at(390, 290), WHITE);
  assertSimilar(withoutWater, await captureFolded("ripple glass cloth"), 0.5);
});

test("a video keeps playing on torn cloth", async () => {
  const page = await openPage(
    createMarkup('effect="cloth slice" heal="0"', VIDEO_MARKUP) + createVideoScript(RED),
  );
  const remainingArea = [50, 10, 300, 90];
  await page.evaluate(() => e.slice(0, 0.5, 1, 0.5));
  await advanceTime(page, 1.5);
  assert.ok(getColorFraction(await takeScreenshot(page), RED, remainingArea) > 0.8);

  await page.evaluate((color) => Object.assign(window, { videoColor: color }).name, BLUE);
  let screenshot = await takeScreenshot(page);
  for (let attempt = 0; attempt < 50 && getColorFraction(screenshot, BLUE, remainingArea) < 0.8; attempt++) {
    await advanceTime(page, 0.1);
    screenshot = await takeScreenshot(page);
  }
  assert.ok(getColorFraction(screenshot, BLUE, remainingArea) >= 0.8);
  assertColor(screenshot.at(200, 280), WHITE);
});

test("data-swish text is part of the cloth, and is cut with it", async () => {
  const style = "margin:0;font:900 110px/300px sans-serif;color:rgb(40 70 220)";
  const headline = `<h1 data-swish style="${style}">HHHH</h1>`;
  const page = await openPage(createMarkup('src="/red.png" alt="Red" effect="cloth slice"', headline));
  const [upperArea, lowerArea] = [
    [0, 100, 400, 45],
    [0, 165, 400, 25],
  ];
  assert.ok(getColorFraction(await takeScreenshot(page), BLUE, lowerArea) > 0.15);
  await page.evaluate(() => e.slice(0, 0.5, 1, 0.5));
  await advanceTime(page, 1.25);
  const cut = await takeScreenshot(page);
  assert.ok(getColorFraction(cut, BLUE, upperArea) > 0.1);
  assert.equal(getColorFraction(cut, BLUE, lowerArea), 0);
});

test("under reduced motion there is no breeze, and a detached part fades without moving", async () => {
  const page = await openPage(createMarkup('src="/red.png" alt="Red" effect="cloth slice"'), {
    reducedMotion: "reduce",
  });
  const baseline = await takeScreenshot(page);
  await movePointer(page, [0.1, 0.5], [0.9, 0.6], 0.25);
  assertSimilar(baseline, await takeScreenshot(page), 0);
  await page.evaluate(() => e.slice(0, 0.5, 1, 0.5));
  await advanceTime(page, 0.2);
  const [red, green] = (await takeScreenshot(page)).at(200, 185);
  assert.ok(green > 70 && red > green + 30, "the detached part is half faded and has not moved");
  await advanceTime(page, 0.25);
  assertColor((await takeScreenshot(page)).at(200, 250), WHITE);
});

test("the tear transition renders the same frame for a progress value in both directions", async () => {
  const page = await openPage(createMarkup('effect="none" transition="tear" progress="0"', SLIDES));
  const captureAtProgress = async (progress) => {
    await page.evaluate(async (value) => {
      e.progress = value;
      await e.snapshot();
    }, progress);
    await advanceTime(page, 0.02);
    return takeScreenshot(page);
  };
  const forward = await captureAtProgress(0.35);
  for (const color of [RED, GREEN, WHITE]) assert.ok(getColorFraction(forward, color, BOX) > 0.08);
  assertDifferent(forward, await captureAtProgress(0.8), 10);
  assertSimilar(forward, await captureAtProgress(0.35), 0);
  assert.equal(getColorFraction(await captureAtProgress(1), GREEN, BOX, 3), 1);
});

test("a missing swish-cloth.wasm is named in the error, and the other effects still work", async () => {
  const setUpPage = (page) =>
    page.context().route("**/swish-cloth.wasm*", (route) => route.fulfill({ status: 404 }));
  const page = await openPage(createMarkup('src="/checks.png" alt="Checks" effect="cloth slice"'), {
    setUpPage,
  });
  await waitInPage(page, 'probe.getEvents("error").length');
  assert.match((await getEvents(page, "error"))[0].message, /swish-cloth\.wasm/);
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.slice(0, 0.3, 1, 0.7));
  await advanceTime(page, 0.4);
  assertEffectVisible(baseline, await takeScreenshot(page), 5);
});
