// Effect state must survive a change of the box's size and aspect ratio.
import assert from "node:assert/strict";
import { test } from "node:test";
import { takeScreenshot, useChromium } from "./support/chromium.mjs";
import { BLUE, GREEN, RED, WHITE } from "./support/images.mjs";
import {
  advanceTime,
  dispatchPointer,
  getColorFraction,
  movePointer,
  openWithManualClock,
} from "./support/manual-clock.mjs";
import { assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const [THUMBNAIL, PORTRAIT, DEFAULT_BOX, LARGE_BOX] = [
  [0, 0, 60, 60],
  [0, 0, 200, 440],
  [0, 0, 400, 300],
  [0, 0, 640, 360],
];

/** Resizes the element to `area`, waits until the engine draws at that size, and returns a screenshot. */
async function resizeElement(page, area) {
  const size = area.slice(2);
  await page.evaluate(
    ([width, height]) => Object.assign(e.style, { width: `${width}px`, height: `${height}px` }),
    size,
  );
  await waitUntil(async () => {
    await advanceTime(page, 0);
    assert.deepEqual((await page.evaluate(() => probe.getEngineStats())).viewportSize, size);
  });
  return takeScreenshot(page, area);
}

async function drawStroke(page, from, to) {
  await movePointer(page, from, to, 0.25);
  await dispatchPointer(page, "leave", to);
}

/** Advances time until red shards cover the bottom of `area`, and its top has only `backgroundColor`. */
const waitForPile = (page, backgroundColor, area = DEFAULT_BOX) =>
  waitUntil(async () => {
    const [, , width, height] = area;
    await advanceTime(page, 0.25);
    const frame = await takeScreenshot(page, area);
    assert.ok(getColorFraction(frame, backgroundColor, [0, 0, width, 60]) > 0.95, "the top has no shards");
    assert.ok(getColorFraction(frame, RED, [0, height - 40, width, 40]) > 0.5, "the pile covers the floor");
  });

test("scratches survive resizes and a resolution change, and `revealed` equals the displayed fraction", async () => {
  const page = await openWithManualClock(
    fixture,
    createMarkup('preset="scratch"', createSlides("red", "green")),
  );
  let previousFraction = 0;
  for (const [index, area] of [PORTRAIT, THUMBNAIL, LARGE_BOX].entries()) {
    await drawStroke(page, [0.1, 0.2 + 0.3 * index], [0.9, 0.2 + 0.3 * index]);
    await advanceTime(page, 1);
    await page.evaluate((resolution) => e.setAttribute("resolution", resolution), 96 + 48 * index);
    await resizeElement(page, area);
    await advanceTime(page, 0.25);
    const fraction = await waitUntil(async () => {
      const displayedFraction = getColorFraction(await takeScreenshot(page, area), GREEN, area);
      const revealed = await page.evaluate(() => e.revealed);
      assert.ok(Math.abs(displayedFraction - revealed) < 0.03, `${displayedFraction} shows, not ${revealed}`);
      return displayedFraction;
    });
    assert.ok(
      fraction > previousFraction + 0.05,
      `the fraction went from ${previousFraction} to ${fraction}`,
    );
    previousFraction = fraction;
  }
});

test("marbling is the same after the element returns from a thumbnail", async () => {
  const page = await openWithManualClock(fixture, createMarkup('src="/checks.png" preset="marble"'));
  const unmodified = await takeScreenshot(page);
  await drawStroke(page, [0.2, 0.3], [0.8, 0.7]);
  await advanceTime(page, 8);
  const marbled = await takeScreenshot(page);
  assertEffectVisible(unmodified, marbled, 10);
  for (const area of [THUMBNAIL, PORTRAIT, DEFAULT_BOX]) {
    await resizeElement(page, area);
    await advanceTime(page, 0.25);
  }
  await waitUntil(async () => {
    await advanceTime(page, 0);
    assertSimilar(marbled, await takeScreenshot(page), 0.5);
  });
});

test("water keeps running while a thumbnail grows to another aspect ratio", async () => {
  const page = await openWithManualClock(
    fixture,
    createMarkup('src="/checks.png" effect="water" damping="0.3"'),
  );
  await resizeElement(page, THUMBNAIL);
  await page.evaluate(() => e.drop(0.5, 0.5));
  for (const side of [100, 180, 300]) {
    await advanceTime(page, 0.1);
    await resizeElement(page, [0, 0, 1.5 * side, side]);
  }
  const earlierFrame = await resizeElement(page, LARGE_BOX);
  await advanceTime(page, 0.25);
  const laterFrame = await takeScreenshot(page, LARGE_BOX);
  await advanceTime(page, 0.25);
  assertEffectVisible(earlierFrame, laterFrame, 2);
  assertEffectVisible(laterFrame, await takeScreenshot(page, LARGE_BOX), 2);
});

test("a glass pile settles on the floor of a rotated box", async () => {
  const page = await openWithManualClock(
    fixture,
    createMarkup('src="/red.png" effect="glass" floor heal="0" shards="20"'),
  );
  await page.evaluate(() => e.strike(0.5, 0.4));
  await waitForPile(page, WHITE);
  await resizeElement(page, PORTRAIT);
  await waitForPile(page, WHITE, PORTRAIT);
});

test("the pile of the previous slide survives later slide changes and a context loss", async () => {
  const slides = createSlides("red", "green", "blue", "green", "blue");
  const page = await openWithManualClock(
    fixture,
    createMarkup('effect="glass" transition="fade" duration="0.2" floor heal="0" shards="20"', slides),
  );
  await page.evaluate(() => e.strike(0.5, 0.4));
  await waitForPile(page, GREEN);
  await page.evaluate(() => void e.next());
  await waitForPile(page, BLUE);
  await page.evaluate(async () => {
    await probe.loseContext();
    await probe.waitUntil(() => e.state === "fallback");
    await probe.restoreContext();
  });
  await waitForPile(page, BLUE);
});
