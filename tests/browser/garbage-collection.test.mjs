// Style overrides are Web Animations. Collecting a canceled one must not change what the page displays.
import assert from "node:assert/strict";
import { test } from "node:test";
import { collectGarbage, takeSettledScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const SLIDESHOW_MARKUP = createMarkup('duration="0.2"', createSlides("red", "green"));

const assertCenterColor = async (page, expected) =>
  assertColor((await takeSettledScreenshot(page)).at(200, 150), expected);

async function goToSlide(page, index) {
  await page.evaluate(`probe.events.length = 0; e.goTo(${index})`);
  await waitInPage(page, 'probe.getEvents("rest").length && !probe.isLive(e)');
  await takeSettledScreenshot(page);
}

/** Sets the `visibility` that the descendants of `#panel` inherit, and renders it. */
async function setPanelVisibility(page, visibility) {
  await page.evaluate(`panel.style.visibility = "${visibility}"`);
  await takeSettledScreenshot(page);
}

/** Hides `#panel`, collects garbage, and displays it again. */
async function collectGarbageWhileHidden(page) {
  await setPanelVisibility(page, "hidden");
  await collectGarbage(page);
  await setPanelVisibility(page, "visible");
}

/** Starts an animation of the page's own on the element with this ID. It has no visible effect. */
const animateFromPage = (page, id) =>
  page.evaluate(`void ${id}.animate({ outlineOffset: ["0px", "1px"] }, 1e6)`);

test("the first slide is displayed again after a garbage collection", async () => {
  const page = await fixture.openPage(SLIDESHOW_MARKUP);
  await goToSlide(page, 1);
  await collectGarbage(page);
  await assertCenterColor(page, GREEN);
  await goToSlide(page, 0);
  await assertCenterColor(page, RED);
});

test("the first slide is displayed again after a disconnection, a reconnection and a garbage collection", async () => {
  const page = await fixture.openPage(SLIDESHOW_MARKUP);
  await goToSlide(page, 1);
  await page.evaluate(async () => {
    const element = e;
    element.remove();
    await probe.waitUntil(async () => (await probe.getEngineStats()).contextCount === 0);
    document.body.append(element);
    await element.ready;
  });
  await collectGarbage(page);
  await goToSlide(page, 0);
  await assertCenterColor(page, RED);
});

const SWISH_TARGETS = {
  "an <img>": '<img id="target" src="/red.png" alt="">',
  "a CSS background": '<div id="target" class="box" style="background:url(/red.png)"></div>',
};
for (const [name, markup] of Object.entries(SWISH_TARGETS)) {
  test(`${name} stays visible after destroy(), a garbage collection and a second swish()`, async () => {
    const page = await fixture.openPage(`<div id="panel">${markup}</div>`);
    const runEffectAndDestroy = () =>
      page.evaluate(async () => {
        const { swish } = await import("/swish/swish-image.js");
        const [handle] = swish("#target", { effect: "stir" });
        await handle.ready;
        handle.drop(0.5, 0.5);
        await probe.waitUntil(() => probe.isLive(target));
        handle.destroy();
      });
    await runEffectAndDestroy();
    await collectGarbageWhileHidden(page);
    await runEffectAndDestroy();
    await assertCenterColor(page, RED);
    await collectGarbageWhileHidden(page);
    await animateFromPage(page, "target");
    await assertCenterColor(page, RED);
  });
}

test("a rotated element that was measured for data-swish stays visible when the page animates it", async () => {
  const badge = `<div id="badge" style="position:absolute;inset:100px;rotate:5deg;background:rgb(${BLUE})"><p data-swish>Text</p></div>`;
  const page = await fixture.openPage(
    `<div id="panel">${createMarkup(`src="/red.png" ${INVISIBLE_EFFECT}`, badge)}</div>`,
  );
  // Without the attribute, the text is not measured again when its visibility changes.
  await page.evaluate(() => e.querySelector("p").removeAttribute("data-swish"));
  await collectGarbageWhileHidden(page);
  await animateFromPage(page, "badge");
  await assertCenterColor(page, BLUE);
});

test("a removed slide that had style overrides is garbage-collected", async () => {
  const page = await fixture.openPage(SLIDESHOW_MARKUP);
  await goToSlide(page, 1);
  await page.evaluate(() => {
    window.removedSlide = new WeakRef(e.firstElementChild);
    e.firstElementChild.remove();
  });
  await assertCenterColor(page, GREEN);
  // Pending work may still refer to the slide during the first collections.
  await waitUntil(async () => {
    await collectGarbage(page);
    assert.equal(await page.evaluate(() => !!removedSlide.deref()), false);
  });
});
