// Tests the measurement of pointerVelocity, scrollVelocity and boxVelocity. tests/native/sim tests their smoothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { assertColor } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const ELEMENT = createMarkup('src="/red.png" effect="none"');

/** The image's center displays the velocity: 0.5 plus a quarter of x in red, and the same for y in green. */
async function openVelocityPage(name, body, options) {
  const page = await fixture.openPage(body, { manualClock: true, ...options });
  await page.evaluate(async (velocity) => {
    e.customEffect = `vec4 effect(vec2 uv) { return vec4(0.5 + 0.25 * ${velocity}, ${velocity} == vec2(0.0), 1.0); }`;
    await e.snapshot();
    manualClock.runTicks(1);
  }, name);
  return page;
}

/** Evaluates `statement` before each of 30 frames, with `frame` from 1. Observers run between the frames. */
const runFrames = (page, statement) =>
  page.evaluate(`(async () => {
    for (let frame = 1; frame <= 30; frame++) {
      ${statement};
      if (frame < 3) await manualClock.waitForPresentation();
      manualClock.runTicks(1);
    }
  })()`);

async function assertVelocity(page, [x, y]) {
  const isZero = !x && !y;
  assertColor((await takeScreenshot(page)).at(250, 150), [128 + 64 * x, 128 + 64 * y, isZero ? 255 : 0], 4);
}

async function assertRest(page) {
  await page.evaluate(() => manualClock.runTicks(120));
  await assertVelocity(page, [0, 0]);
  await waitInPage(page, 'e.state === "resting"');
  const frameRequestCount = await page.evaluate("probe.frameRequestCount");
  await page.evaluate(() => manualClock.waitForPresentation().then(() => manualClock.runTicks(20)));
  assert.equal(
    await page.evaluate("probe.frameRequestCount"),
    frameRequestCount,
    "the page is polled at rest",
  );
}

test("pointerVelocity is in image sizes a second", async () => {
  const page = await openVelocityPage("pointerVelocity", ELEMENT);
  await page.evaluate(() => manualClock.movePointer(e, (t) => [0.2 + 0.5 * t, 0.7 - 0.25 * t], 30));
  await assertVelocity(page, [1, -0.5]);
  await assertRest(page);
});

test("scrollVelocity sums the page and nested scrollers, also for a box that stays still", async () => {
  const page = await openVelocityPage(
    "scrollVelocity",
    `<div id="scroller" style="position:fixed;width:500px;overflow:hidden">
      <div style="width:2000px"><div style="position:sticky;left:0;width:400px">${ELEMENT}</div></div>
    </div><div style="height:3000px"></div>`,
  );
  await runFrames(page, "scrollTo(0, 5 * frame); scroller.scrollLeft = 10 * frame");
  await assertVelocity(page, [1.5, 1]);
  await assertRest(page);
});

test("boxVelocity follows scrolling, styles, and changes of layout that no event reports", async () => {
  const page = await openVelocityPage(
    "boxVelocity",
    `<div style="display:flex;width:450px;overflow:hidden"><div id="spacer"></div><div id="parent" style="flex:none">${ELEMENT}</div></div>
    <div style="height:3000px"></div>`,
  );
  await runFrames(page, "scrollTo(0, 2 * frame)");
  await assertVelocity(page, [0, -0.4]);
  await assertRest(page);
  await runFrames(page, 'e.parentNode.style.translate = 4 * frame + "px"');
  await assertVelocity(page, [0.6, 0]);
  await assertRest(page);
  // The box is now partly clipped.
  await runFrames(page, 'spacer.style.marginLeft = -4 * frame + "px"');
  await assertVelocity(page, [-0.6, 0]);
  await assertRest(page);
});

test("the overlay's own style changes do not restart the measurement of boxVelocity", async () => {
  const page = await openVelocityPage("boxVelocity", `<div>${ELEMENT}</div>`);
  await waitInPage(page, "probe.isLive(e)");
  const addedRequestCount = await page.evaluate(async () => {
    e.parentNode.style.translate = "40px";
    // The mutation observers run in a microtask.
    await Promise.resolve();
    manualClock.runTicks(120);
    const { frameRequestCount } = probe;
    // The overlay applies its styles again 100 ms after the mutation.
    await probe.sleep(200);
    return probe.frameRequestCount - frameRequestCount;
  });
  assert.equal(addedRequestCount, 0);
});

test("under reduced motion, scrolling is not measured", async () => {
  const page = await openVelocityPage(
    "(scrollVelocity + boxVelocity.yx)",
    `${ELEMENT}<div style="height:3000px"></div>`,
    {
      reducedMotion: "reduce",
    },
  );
  await runFrames(page, "scrollTo(0, 2 * frame)");
  await assertVelocity(page, [0, 0]);
});
