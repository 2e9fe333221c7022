import assert from "node:assert/strict";

import { test } from "node:test";
import { dragMouse, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, createSolidImage, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides, getChangeIndices, waitForSlideAtRest } from "./support/slideshow.mjs";

const fixture = useChromium();
const assertSlideAtRest = async (page, index, color) => {
  await waitForSlideAtRest(page, index);
  assertColor((await takeScreenshot(page)).at(200, 150), color);
};

test("a cut reveals the next image between the halves, with fit applied to each image separately", async () => {
  fixture.site.routes.set("/portrait.png", { body: await createSolidImage(BLUE, 100, 300).png().toBuffer() });
  const page = await fixture.openPage(
    createMarkup('effect="slice" fit="contain" shadow="0"', createSlides("red", "portrait")),
    {
      manualClock: true,
    },
  );
  await page.evaluate(async () => {
    e.slice(0, 0.5, 1, 0.5);
    await probe.waitUntil(() => e.index === 1);
    manualClock.runTicks(40);
  });
  const separated = await takeScreenshot(page);
  for (const [x, y, color] of [
    [200, 150, BLUE],
    [100, 150, [255, 255, 255]],
    [200, 20, RED],
    [200, 285, RED],
  ])
    assertColor(separated.at(x, y), color);
  await page.evaluate(() => manualClock.runTicks(60));
  await assertSlideAtRest(page, 1, BLUE);
});

test("no shader is compiled after the first frame of a cut", async () => {
  const page = await fixture.openPage(createMarkup('effect="slice stir"', createSlides("red", "green")), {
    manualClock: true,
  });
  const [initialLinkCount, finalLinkCount] = await page.evaluate(async () => {
    e.next();
    await probe.waitUntil(() => probe.isLive(e));
    manualClock.runTicks(1);
    const getLinkCount = () => probe.getEngineStats().then((stats) => stats.linkCount);
    const afterFirstFrame = await getLinkCount();
    manualClock.movePointer(e, (t) => [t, 0.5], 30);
    for (let tick = 0; tick < 60; tick += 4) manualClock.runTicks(4);
    return [afterFirstFrame, await getLinkCount()];
  });
  assert.ok(initialLinkCount > 0);
  assert.deepEqual(finalLinkCount, initialLinkCount);
});

test("a drag, next, previous, the arrow keys and index all change the slide", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="slice" duration="0.2"', createSlides("red", "green", "blue")),
  );
  await waitInPage(page, "(await probe.getEngineStats()).textureSizes.length >= 2");
  await dragMouse(page, [360, 200], [40, 100]);
  await assertSlideAtRest(page, 1, GREEN);
  await page.evaluate(() => e.next());
  await assertSlideAtRest(page, 2, BLUE);
  await page.keyboard.press("ArrowRight");
  await assertSlideAtRest(page, 0, RED);
  await page.evaluate(() => e.previous());
  await assertSlideAtRest(page, 2, BLUE);
  await page.keyboard.press("ArrowLeft");
  await assertSlideAtRest(page, 1, GREEN);
  await page.evaluate(() => Object.assign(e, { index: 0 }).state);
  await assertSlideAtRest(page, 0, RED);
  assert.deepEqual(
    [await getChangeIndices(page), await page.evaluate(() => probe.getEvents("slice").length)],
    [[1, 2, 0, 2, 1, 0], 5],
  );
  assert.equal(await page.locator("#picture").getAttribute("aria-label"), "red");
});

test("each of several rapid navigations counts, even with only two slides", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="slice" duration="0.5"', createSlides("red", "green")),
  );
  await page.evaluate(() => [e.next(), e.next(), e.next(), e.previous(), e.next()]);
  await waitInPage(page, 'probe.getEvents("change").length === 5');
  await assertSlideAtRest(page, 1, GREEN);
});

test("a slide that fails to load is reported once and skipped, including the first slide", async () => {
  const page = await fixture.openPage(
    createMarkup(
      'effect="slice" duration="0.2"',
      `${createSlides("missing", "red", "gone")}<img alt="">${createSlides("green")}`,
    ),
  );
  await assertSlideAtRest(page, 1, RED);
  for (const [index, color] of [
    [4, GREEN],
    [1, RED],
    [4, GREEN],
  ]) {
    await page.evaluate(() => e.next());
    await assertSlideAtRest(page, index, color);
  }
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error").map(({ code }) => code)), [
    "not-found",
    "not-found",
    "not-found",
  ]);
});

test("200 slides use at most 8 textures, and lazy slides load only near the current index", async () => {
  const slideTags = Array.from(
    { length: 200 },
    (_, i) => `<img loading="lazy" alt="" src="/slide-${i}.png" ${i ? "hidden" : ""}>`,
  );
  for (const i of slideTags.keys())
    fixture.site.routes.set(`/slide-${i}.png`, fixture.site.routes.get("/green.png"));

  const page = await fixture.openPage(createMarkup('effect="slice"', slideTags.join("")), {
    setUpPage: (newPage) =>
      newPage.route(/swish-image\.js/, (route) => setTimeout(() => route.continue(), 300)),
  });
  const maxTextureCount = await page.evaluate(async () => {
    let maxCount = 0;
    for (let index = 1; index <= 20; index++) {
      e.next();
      await probe.waitUntil(() => probe.getVisibleIndex(e) === index);
      maxCount = Math.max(maxCount, (await probe.getEngineStats()).textureSizes.length);
    }
    return maxCount;
  });
  assert.ok(maxTextureCount <= 8, `${maxTextureCount}`);
  assert.ok(new Set(fixture.site.requests.filter((path) => path.startsWith("/slide-"))).size <= 22);
});

test("autoplay advances, and inserting a slide keeps the current slide", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="slice" autoplay interval="0.6" duration="0.2"', createSlides("red", "green")),
  );
  await page.evaluate(async () => {
    await probe.waitUntil(() => e.index === 1);
    e.autoplay = false;
    e.insertAdjacentHTML("afterbegin", '<img src="/blue.png" alt="">');
  });
  await assertSlideAtRest(page, 2, GREEN);
  await page.evaluate(() => e.next());
  await assertSlideAtRest(page, 0, BLUE);
});

test("without an engine a slideshow still plays", async () => {
  const page = await fixture.openPage(createMarkup('autoplay interval="0.5"', createSlides("red", "green")), {
    waitForReady: false,
    setUpPage: (newPage) => newPage.route(/wasm/, (route) => route.abort()),
  });
  await waitInPage(page, "probe.getVisibleIndex(e) === 1 && !(e.autoplay = false)");
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
});

/** Serves the response of `sourcePath` at `path`. Resolves to the function that releases that response. */
function addDeferredRoute(path, sourcePath) {
  return new Promise((resolveWithRelease) => {
    const response = new Promise((resolve) =>
      resolveWithRelease(() => resolve(fixture.site.routes.get(sourcePath))),
    );
    fixture.site.routes.set(path, () => response);
  });
}
const createLazySlide = (name) => `<img src="/${name}.png" alt="" loading="lazy">`;

test("a slow next slide blocks neither ready nor stir, and autoplay does not catch up afterwards", async () => {
  const release = await addDeferredRoute("/late.png", "/green.png");
  const page = await fixture.openPage(
    createMarkup(
      'autoplay interval="0.5" effect="slice"',
      createSlides("red") + createLazySlide("late") + createSlides("blue", "red"),
    ),
  );
  await page.evaluate(() => Object.assign(e, { effect: "stir" }).drop(0.5, 0.5));
  await waitInPage(page, "probe.isLive(e)");
  await page.evaluate(() => probe.sleep(1700).then(() => e.removeAttribute("autoplay")));
  release();
  await assertSlideAtRest(page, 1, GREEN);
  assert.deepEqual(await getChangeIndices(page), [1]);
});

test("the last index set takes precedence, across DOM mutations and before the element is connected", async () => {
  const release = await addDeferredRoute("/later.png", "/blue.png");
  const page = await fixture.openPage(
    createMarkup("", `${createSlides("red", "green")}${createLazySlide("later")}<p>caption</p>`),
  );
  await page.evaluate(async () => {
    for (const index of [2, 0, 2]) {
      e.index = index;
      await probe.sleep(30);
      e.lastChild.append("!");
    }
  });
  release();
  await assertSlideAtRest(page, 2, BLUE);
  assert.deepEqual(await getChangeIndices(page), [2, 0, 2]);
  await page.evaluate(
    (innerHTML) =>
      e.replaceWith(Object.assign(document.createElement("swish-image"), { id: "e", innerHTML, index: 1 })),
    createSlides("red", "green"),
  );
  await assertSlideAtRest(page, 1, GREEN);
});

test("a slide without CORS is displayed unmodified, and effects resume on the next slide", async () => {
  const crossOriginSlide = `<img src="${fixture.otherSite.url}/blue.png" alt="">`;
  const page = await fixture.openPage(
    createMarkup('effect="slice" duration="0.2"', createSlides("red") + crossOriginSlide),
  );
  for (let iteration = 0; iteration < 2; iteration++) {
    await page.evaluate(() => e.next());
    await waitInPage(page, 'e.index === 1 && e.state === "fallback"');
    assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
    await page.evaluate(() => e.next());
    await assertSlideAtRest(page, 0, RED);
  }
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error").map(({ code }) => code)), ["cors"]);
});

test("a slide with display:none is still displayed, and restyling it does not reload the element", async () => {
  const page = await fixture.openPage(
    createMarkup("", `${createSlides("red")}<img src="/green.png" alt="" style="display:none">`),
  );
  await page.evaluate(() => Object.assign(e, { index: 1 }).state);
  await assertSlideAtRest(page, 1, GREEN);
  await page.evaluate(() => e.lastChild.style.setProperty("object-position", "left"));
  assert.deepEqual(await page.evaluate(() => [e.state, probe.getEvents("ready").length]), ["resting", 1]);
});

test("a change of progress within a transition reassigns no slot, even with only two slides", async () => {
  const page = await fixture.openPage(createMarkup('progress="0"', createSlides("red", "green")));
  const assignCount = await page.evaluate(async () => {
    await e.snapshot();
    let count = 0;
    const { assign } = HTMLSlotElement.prototype;
    HTMLSlotElement.prototype.assign = function (...nodes) {
      count++;
      assign.apply(this, nodes);
    };
    for (const progress of [0.1, 0.2, 0.3]) await Object.assign(e, { progress }).snapshot();
    return count;
  });
  assert.equal(assignCount, 0);
});
