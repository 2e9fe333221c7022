// `state` settles, and persistent effect state survives, when an element is paused, scrolled away or evicted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useChromium, waitInPage } from "./support/chromium.mjs";
import { GREEN, RED } from "./support/images.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const SPACER = '<div style="height:2000px"></div>';
const SMALL_ELEMENT =
  '<swish-image src="/blue.png" style="display:inline-block;width:40px;height:30px"></swish-image>';
const SCRATCH_CARD = createMarkup('effect="reveal" heal="0"', createSlides("red", "green"));
const SCRATCH = "e.stroke([[0.1, 0.5], [0.9, 0.5]])";
const WAIT_FOR_OBSERVERS =
  "new Promise((resolve) => new IntersectionObserver(() => setTimeout(resolve)).observe(e))";

test("state settles after a reset while paused", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="water"'));
  await page.evaluate(async () => {
    e.drop(0.5, 0.5);
    await probe.waitUntil(() => probe.isLive(e));
    e.paused = true;
    e.reset();
    await probe.waitUntil(() => !probe.isLive(e));
    e.paused = false;
  });
  await waitInPage(page, 'e.state === "resting"');
});

test("state settles after a context loss and a reset off screen", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="water"') + SPACER);
  await page.evaluate(() => e.drop(0.5, 0.5));
  await waitInPage(page, "probe.isLive(e)");
  await page.evaluate(`scrollTo(0, 1000); ${WAIT_FOR_OBSERVERS}`);
  await page.evaluate(() => probe.loseContext());
  await waitInPage(page, 'e.state === "fallback"');
  await page.evaluate(() => [e.reset(), probe.restoreContext()]);
  await page.evaluate(`scrollTo(0, 0); ${WAIT_FOR_OBSERVERS}`);
  await waitInPage(page, 'e.state === "resting"');
});

/** Returns whether the engine holds a texture of the size of the element `e`. */
const HAS_TEXTURE = '(await probe.getEngineStats()).textureSizes.some((size) => String(size) === "400,300")';

for (const [label, condition] of [
  ["at rest", 'probe.getEvents("rest").length'],
  ["before rest", "probe.isLive(e)"],
]) {
  test(`a scratch that is evicted ${label} releases its textures, and is displayed again`, async () => {
    const page = await fixture.openPage(SCRATCH_CARD + SPACER + SMALL_ELEMENT.repeat(40));
    await page.evaluate(`${SCRATCH}; probe.waitUntil(() => ${condition}).then(() => scrollTo(0, 9999))`);
    await waitInPage(page, `!${HAS_TEXTURE}`);
    await page.evaluate(() => scrollTo(0, 0));
    await waitForColor(page, GREEN);
    await waitForColor(page, RED, [200, 20]);
    await waitInPage(page, 'e.state === "resting" && e.revealed > 0.1');
  });
}

test("a reset of an evicted scratch card clears it", async () => {
  const page = await fixture.openPage(SCRATCH_CARD + SPACER + SMALL_ELEMENT.repeat(40));
  await page.evaluate(`${SCRATCH}; probe.waitUntil(() => e.revealed > 0.1).then(() => scrollTo(0, 9999))`);
  await waitInPage(page, `!${HAS_TEXTURE}`);
  await page.evaluate(`e.reset(); scrollTo(0, 0); ${WAIT_FOR_OBSERVERS}.then(() => e.snapshot())`);
  await waitForColor(page, RED);
  assert.equal(await page.evaluate(() => e.revealed), 0);
});

test("in an iframe, a scratch survives scrolling away before rest", async () => {
  const page = await fixture.openPage(
    `<iframe class="box" src="${fixture.site.addPage(SCRATCH_CARD)}"></iframe>${SPACER}`,
  );
  const frame = page.frames()[1];
  await frame.evaluate(
    `e.ready.then(() => ${SCRATCH}).then(() => probe.waitUntil(() => probe.isLive(e))).then(() => parent.scrollTo(0, 9999))`,
  );
  await waitInPage(frame, "!(await probe.getEngineStats()).contextCount");
  await page.evaluate(() => scrollTo(0, 0));
  await waitForColor(page, GREEN);
});
