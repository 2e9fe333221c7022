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
  openWithManualClock,
} from "./support/manual-clock.mjs";
import {
  assertColor,
  assertDifferent,
  assertEffectVisible,
  assertNotBlank,
  assertSimilar,
} from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides, getChangeIndices } from "./support/slideshow.mjs";
import { createVideoScript, VIDEO_MARKUP } from "./support/video.mjs";

const fixture = useChromium();
const GLASS = 'src="/checks.png" alt="Checks" effect="glass"';
const SLIDES = createSlides("red", "green", "blue");

const openPage = (body, options) => openWithManualClock(fixture, body, options);
const strikeGlass = (page) => page.evaluate(() => e.strike(0.5, 0.4));

test("a press cracks the glass within two frames; the shards fall and reassemble into the unmodified image", async () => {
  const page = await openPage(createMarkup(GLASS));
  const baseline = await takeScreenshot(page);
  await dispatchPointer(page, "down", [0.25, 0.3]);
  await advanceTime(page, 1 / 60);
  const cracked = await takeScreenshot(page);
  assertEffectVisible(baseline, cracked, 8, [60, 50, 80, 80]);
  assertSimilar(baseline, cracked, 1, [320, 200, 80, 100]);

  await dispatchPointer(page, "up", [0.25, 0.3]);
  await advanceTime(page, 1.1);
  const falling = await takeScreenshot(page);
  assert.ok(getColorFraction(falling, WHITE, [50, 0, 200, 80], 2) > 0.4, "the page background is visible");
  assertNotBlank(falling, [0, 200, 400, 100]);

  await advanceTime(page, 3);
  assert.equal((await getEvents(page, "rest")).length, 1);
  assertSimilar(baseline, await takeScreenshot(page), 0);
});

test("in a slideshow the next slide is behind the shards", async () => {
  const page = await openPage(createMarkup('effect="glass"', SLIDES));
  await strikeGlass(page);
  // Without this wait, the manual clock would advance before the next slide's texture is uploaded.
  await waitInPage(page, "(await probe.getEngineStats()).uploadCount >= 2");
  await advanceTime(page, 0.75);
  const falling = await takeScreenshot(page);
  assert.ok(getColorFraction(falling, GREEN, [160, 90, 80, 80]) > 0.5);
  assert.ok(getColorFraction(falling, RED, [0, 220, 400, 80]) > 0.2);
  assert.equal(await page.evaluate(() => e.index), 1);
});

test("a tap navigates forward, a swipe to the right navigates back, and a scroll does not navigate", async () => {
  const body = `${createMarkup('effect="glass" shards="20"', SLIDES)}<div style="height:2000px"></div>`;
  const page = await openPage(body, { ...PHONE_OPTIONS, manualClock: false });
  const waitForRestEvents = (count) =>
    waitInPage(page, `probe.getEvents("rest").length >= ${count} && !probe.isLive(e)`);
  await page.touchscreen.tap(200, 120);
  await waitForRestEvents(1);
  assert.equal(await page.evaluate(() => e.index), 1);
  await swipeTouch(page, [[100, 150, 300, 155]]);
  await waitForRestEvents(2);
  await swipeTouch(page, [[200, 280, 200, 180]]);
  await waitInPage(page, "scrollY > 0");
  await waitForRestEvents(3);
  assert.deepEqual(await getChangeIndices(page), [1, 0]);
});

test("Enter shatters a single image", async () => {
  const page = await openPage(createMarkup(GLASS));
  await page.keyboard.press("Tab");
  const baseline = await takeScreenshot(page);
  await page.keyboard.press("Enter");
  await advanceTime(page, 0.25);
  assertEffectVisible(baseline, await takeScreenshot(page), 8);
});

test("a pile of shards at rest requests no frames, and a shard can be dragged out of it", async () => {
  const page = await openPage(createMarkup('src="/red.png" effect="glass" floor heal="0" shards="30"'));
  await strikeGlass(page);
  await advanceTime(page, 7);
  const pile = await takeScreenshot(page);
  assert.ok(getColorFraction(pile, RED, [0, 270, 400, 30]) > 0.4);
  assert.equal(getColorFraction(pile, WHITE, [0, 0, 400, 90], 2), 1);
  const { frameRequestCount } = await page.evaluate(() => probe.getEngineStats());
  await page.evaluate(() => manualClock.runTicks(60));
  assert.equal((await page.evaluate(() => probe.getEngineStats())).frameRequestCount, frameRequestCount);

  const x = [...Array(300).keys()]
    .map((index) => index + 50)
    .find((left) => getColorFraction(pile, RED, [left, 275, 6, 6]) === 1);
  await dispatchPointer(page, "down", [(x + 3) / 400, 278 / 300]);
  await dispatchPointer(page, "move", [0.5, 0.15]);
  await advanceTime(page, 1.5);
  assert.ok(getColorFraction(await takeScreenshot(page), WHITE, [190, 35, 20, 20], 30) < 0.8);
});

test("with gravity, the halves of a slice fall onto the floor", async () => {
  const page = await openPage(createMarkup('src="/blue.png" effect="slice" gravity="1" floor heal="0"'));
  await page.evaluate(() => e.slice(0, 0.5, 1, 0.5));
  await advanceTime(page, 3);
  assert.equal((await getEvents(page, "slice")).length, 1);
  const stacked = await takeScreenshot(page);
  assertColor(stacked.at(200, 30), WHITE);
  for (const y of [100, 290]) assertColor(stacked.at(200, y), BLUE);
});

test("a video keeps playing on the shards", async () => {
  const page = await openPage(
    createMarkup('effect="glass" floor heal="0" shards="30"', VIDEO_MARKUP) + createVideoScript(RED),
  );
  const floorArea = [0, 270, 400, 30];
  await strikeGlass(page);
  await advanceTime(page, 2);
  assert.ok(getColorFraction(await takeScreenshot(page), RED, floorArea) > 0.4);

  await page.evaluate((color) => Object.assign(window, { videoColor: color }).name, BLUE);
  let screenshot;
  for (
    let attempt = 0;
    attempt < 50 && !(screenshot && getColorFraction(screenshot, BLUE, floorArea) > 0.4);
    attempt++
  ) {
    await advanceTime(page, 0.1);
    screenshot = await takeScreenshot(page);
  }
  assert.ok(getColorFraction(screenshot, BLUE, floorArea) > 0.4);
  assertColor(screenshot.at(200, 20), WHITE);
});

test("data-swish text falls with the glass", async () => {
  const headline =
    '<h1 data-swish style="margin:0;font:900 110px/1 sans-serif;color:rgb(40 70 220)">HHHH</h1>';
  const page = await openPage(
    createMarkup('src="/red.png" effect="glass" floor heal="0" shards="30"', headline),
  );
  assert.ok(getColorFraction(await takeScreenshot(page), BLUE, [0, 0, 400, 110]) > 0.15);
  await strikeGlass(page);
  await advanceTime(page, 3);
  const fallen = await takeScreenshot(page);
  assert.equal(getColorFraction(fallen, BLUE, [0, 0, 400, 90]), 0);
  assert.ok(getColorFraction(fallen, BLUE, [0, 140, 400, 160]) > 0.02);
});

test("shards fall into the bleed area only if bleed is set", async () => {
  for (const bleed of [0, 100]) {
    const page = await openPage(createMarkup(`src="/red.png" effect="glass" bleed="${bleed}"`));
    await strikeGlass(page);
    await advanceTime(page, 1);
    const bleedCoverage =
      1 - getColorFraction(await takeScreenshot(page, [0, 302, 400, 40]), WHITE, [0, 0, 400, 40], 2);
    assert.ok(
      bleed ? bleedCoverage > 0.3 : bleedCoverage === 0,
      `${bleedCoverage} of the bleed area is covered`,
    );
  }
});

test("under reduced motion the glass cracks and heals without moving", async () => {
  const page = await openPage(createMarkup('src="/red.png" effect="glass"'), { reducedMotion: "reduce" });
  const baseline = await takeScreenshot(page);
  await strikeGlass(page);
  await advanceTime(page, 0.5);
  const cracked = await takeScreenshot(page);
  assertEffectVisible(baseline, cracked, 2);
  assert.ok(getColorFraction(cracked, WHITE, [0, 0, 400, 300], 10) < 0.01);
  await advanceTime(page, 0.5);
  assertSimilar(baseline, await takeScreenshot(page), 0);
});

test("the glass transition renders the same frame for a progress value in both directions", async () => {
  const page = await openPage(createMarkup('effect="none" transition="glass" progress="0"', SLIDES));
  const captureAtProgress = async (progress) => {
    await page.evaluate(
      (value) =>
        Object.assign(e, { progress: value })
          .snapshot()
          .then(() => {}),
      progress,
    );
    await advanceTime(page, 0.02);
    return takeScreenshot(page);
  };
  const forward = await captureAtProgress(0.45);
  for (const color of [RED, GREEN]) assert.ok(getColorFraction(forward, color, [0, 0, 400, 300]) > 0.1);
  assertDifferent(forward, await captureAtProgress(0.8), 10);
  assertSimilar(forward, await captureAtProgress(0.45), 0);
  assertColor((await captureAtProgress(1)).at(200, 150), GREEN);
});

test("only a page that uses glass downloads it", async () => {
  for (const [attributes, expected] of [
    ['effect="slice stir"', 0],
    ['effect="glass"', 1],
    ['gravity="1"', 1],
  ]) {
    const requests = [];
    const setUpPage = (page) => page.context().on("request", (request) => requests.push(request.url()));
    await openPage(createMarkup(`src="/checks.png" ${attributes}`), { setUpPage });
    assert.equal(requests.filter((url) => url.includes("swish-glass")).length, expected, attributes);
  }
});

test("a missing swish-glass.wasm is named in the error, and slice still works", async () => {
  const setUpPage = (page) =>
    page.context().route("**/swish-glass.wasm*", (route) => route.fulfill({ status: 404 }));
  const page = await openPage(createMarkup('src="/checks.png" effect="glass slice" gravity="1"'), {
    setUpPage,
  });
  await waitInPage(page, 'probe.getEvents("error").length');
  assert.match((await getEvents(page, "error"))[0].message, /swish-glass\.wasm/);
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.slice(0, 0.3, 1, 0.7));
  await advanceTime(page, 0.4);
  assertEffectVisible(baseline, await takeScreenshot(page), 5);
});
