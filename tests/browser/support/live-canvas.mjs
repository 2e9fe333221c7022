// Opens a page whose image has an effect that modifies no pixel, so that the canvas can be compared with the original.
import { takeScreenshot } from "./chromium.mjs";
import { assertDifferent, assertNotBlank, assertSimilar } from "./pixels.mjs";

export const VIEWPORT = [0, 0, 480, 360];

/**
 * Opens `body`, and applies the effect with `options` to its `<swish-image>`, or else to `#target` through `swish()`.
 * The page's global `e` is the element or the handle, and `host` is the element in both cases.
 */
export async function openWithInvisibleEffect(fixture, body, options = {}, pageOptions = {}) {
  const page = await fixture.openPage(body, {
    manualClock: true,
    viewport: { width: VIEWPORT[2], height: VIEWPORT[3] },
    ...pageOptions,
  });
  await page.evaluate(
    async (properties) => {
      const { swish } = await import("/swish/swish-image.js");
      const element = document.querySelector("swish-image");
      window.e = element ? Object.assign(element, properties) : swish("#target", properties)[0];
      window.host = element ?? e.element;
      await e.ready;
      await e.snapshot();
    },
    { effect: "stir", strength: 0, light: 0, quality: "full", ...options },
  );
  return page;
}

export const makeLive = (page) => page.evaluate(() => probe.stirUntilLive(host));

/** Asserts that the canvas is what the page displays. Otherwise a comparison with the original passes trivially. */
export async function assertCanvasIsDisplayed(page, original) {
  await page.evaluate(() => Object.assign(e, { view: "field" }).snapshot());
  assertDifferent(original, await takeScreenshot(page, VIEWPORT), 1);
}

/** Asserts that the page looks the same at rest and while live. Returns the screenshot at rest. */
export async function assertUnchangedWhileLive(page, tolerance = 0.3) {
  const original = await takeScreenshot(page, VIEWPORT);
  assertNotBlank(original);
  await makeLive(page);
  assertSimilar(original, await takeScreenshot(page, VIEWPORT), tolerance);
  await assertCanvasIsDisplayed(page, original);
  return original;
}
