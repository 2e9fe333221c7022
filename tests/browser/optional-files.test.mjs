// Transitions and effects that download only when they are used.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getEvents, takeScreenshot, useChromium } from "./support/chromium.mjs";
import { BLUE, createImage, createSolidImage, GREEN, RED } from "./support/images.mjs";
import { getColorFraction } from "./support/manual-clock.mjs";
import { assertColor, assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const takeWasmRequests = () =>
  [...new Set(fixture.site.requests.splice(0).filter((path) => path.endsWith(".wasm")))].sort();
const getCoverage = (screenshot, color) => getColorFraction(screenshot, color, [0, 0, 400, 300], 30);

test("a page downloads only the files that it uses", async () => {
  for (const [attributes, optionalFiles] of [
    ['effect="slice stir ripple water fluid" transition="fade"', []],
    ['effect="reveal"', ["/swish/swish-reveal.wasm"]],
    ['transition="fluid"', ["/swish/swish-transitions.wasm"]],
  ]) {
    const page = await fixture.openPage(createMarkup(attributes, createSlides("red", "green")), {
      manualClock: true,
    });
    await page.evaluate(() => e.snapshot());
    assert.deepEqual(takeWasmRequests(), [...optionalFiles, "/swish/swish.wasm"]);
  }
});

for (const transition of ["stir", "water", "fluid"]) {
  test(`the ${transition} transition mixes images of different aspect ratios, and ends on the second`, async () => {
    fixture.site.routes.set("/tall.png", { body: await createSolidImage(BLUE, 100, 300).png().toBuffer() });
    const page = await fixture.openPage(
      createMarkup(`effect="none" transition="${transition}" duration="1"`, createSlides("red", "tall")),
      { manualClock: true },
    );
    await page.evaluate(async () => {
      e.next();
      await probe.waitUntil(() => probe.isLive(e));
      manualClock.runTicks(28);
    });
    const mixed = await takeScreenshot(page);
    // A crossfade would contain neither color.
    assert.ok(getCoverage(mixed, RED) > 0.05 && getCoverage(mixed, BLUE) > 0.05);
    await page.evaluate(() => manualClock.runTicks(40));
    assert.equal(getCoverage(await takeScreenshot(page), BLUE), 1);
    assert.equal(await page.evaluate(() => probe.isLive(e)), false);
  });
}

test("reveal displays the next image along the pointer's path, and reports the revealed fraction", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="reveal" heal="0"', createSlides("red", "green")),
    {
      manualClock: true,
    },
  );
  await page.evaluate(async () => {
    await e.snapshot();
    manualClock.movePointer(e, (t) => [t, 0.25], 20);
    manualClock.dispatchPointer(e, "leave", [1, 0.25]);
    manualClock.runTicks(120);
  });
  const card = await takeScreenshot(page);
  assertColor([...card.at(200, 75).slice(0, 3), ...card.at(200, 250)], [...GREEN, ...RED]);
  const [revealed, state] = await page.evaluate(() => [e.revealed, e.state]);
  assert.ok(Math.abs(revealed - getCoverage(card, GREEN)) < 0.04 && revealed > 0.2, `${revealed}`);
  assert.equal(state, "resting");
});

test("rain affects only the white area of the mask, and not a black island within it", async () => {
  const isLake = (x, y) => y > 0.5 && !(x > 0.4 && x < 0.6 && y > 0.6 && y < 0.8);
  fixture.site.routes.set("/lake.png", {
    body: await createImage(200, 150, (x, y) => (isLake(x, y) ? [255, 255, 255] : [0, 0, 0]))
      .png()
      .toBuffer(),
  });
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" effect="water" mask="/lake.png" horizon="0.4"'),
    {
      manualClock: true,
    },
  );
  const baseline = await takeScreenshot(page);
  await page.evaluate(async () => {
    await Object.assign(e, { rain: 40 }).snapshot();
    manualClock.runTicks(70);
  });
  const withRain = await takeScreenshot(page);
  assertEffectVisible(baseline, withRain, 2, [0, 245, 400, 55]);
  for (const maskedArea of [
    [0, 0, 400, 145],
    [166, 186, 68, 48],
  ])
    assertSimilar(baseline, withRain, 0.05, maskedArea);
  assert.deepEqual(await getEvents(page, "error"), []);
});
