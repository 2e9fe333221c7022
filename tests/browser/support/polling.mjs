// Polls screenshots, for changes on screen that no event reports.
import { takeScreenshot, takeSettledScreenshot } from "./chromium.mjs";
import { assertColor, assertEffectVisible, assertSimilar } from "./pixels.mjs";

/** Retries `assertion` until it passes. After a timeout of 20 s, throws its last error. */
export async function waitUntil(assertion) {
  const deadline = Date.now() + 20_000;
  for (;;) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const waitForColor = (page, color, [x, y] = [200, 150]) =>
  waitUntil(async () => assertColor((await takeScreenshot(page, [x, y, 1, 1])).at(0, 0), color));

export const waitForImage = (page, expectedImage, tolerance) =>
  waitUntil(async () =>
    assertSimilar(
      expectedImage,
      await takeScreenshot(page, [0, 0, expectedImage.width, expectedImage.height]),
      tolerance,
    ),
  );

/**
 * Pauses the element `e` on a frame that passes `assertEffectVisible`, and returns its screenshot. An effect's first
 * frames differ too little from `baseline`, so the element is resumed briefly after each such frame.
 */
export const pauseOnVisibleEffect = (page, baseline, minDifference, area = undefined) =>
  waitUntil(async () => {
    await page.evaluate(async () => {
      e.paused = false;
      await probe.waitUntil(() => probe.isLive(e));
      await probe.sleep(50);
      e.paused = true;
    });
    const screenshot = await takeSettledScreenshot(page);
    assertEffectVisible(baseline, screenshot, minDifference, area);
    return screenshot;
  });
