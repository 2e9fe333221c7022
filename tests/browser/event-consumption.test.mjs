// Each gesture has one consumer: the page receives exactly the events that the element does not consume.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dragMouse,
  getEvents,
  PHONE_OPTIONS,
  swipeTouch,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const createLibraryTags = (name, path) =>
  `<link rel="stylesheet" href="/node_modules/${name}/${path}.min.css"><script src="/node_modules/${name}/${path.replace("css", "js")}.min.js"></script>`;

test("a cut does not open a GLightbox anchor, and a click does", async () => {
  const page =
    await fixture.openPage(`${createLibraryTags("glightbox", "dist/css/glightbox")}<a class="glightbox" href="/red.png">${createMarkup()}</a>
    <script>window.openCount = 0; GLightbox({ onOpen: () => openCount++ }); addEventListener("click", () => (window.clicked = true))</script>`);
  await dragMouse(page, [30, 250], [380, 200]);
  assert.equal((await getEvents(page, "slice")).length, 1);
  assert.deepEqual(
    await page.evaluate(() => [document.querySelector(".glightbox-container"), window.clicked]),
    [null, undefined],
  );
  await page.mouse.click(100, 100);
  await waitInPage(page, "openCount === 1");
});

test("a touch scrolls a horizontal strip of water images, and stirs an image that is not in a scroller", async () => {
  const cell =
    '<swish-image src="/checks.png" effect="water" style="flex:none;width:300px;height:200px"></swish-image>';
  const page = await fixture.openPage(
    `<div id="strip" style="display:flex;overflow-x:auto">${cell.repeat(3)}</div>${createMarkup('src="/checks.png" effect="stir"')}`,
    PHONE_OPTIONS,
  );
  await swipeTouch(page, [[280, 100, 40, 100]]);
  await waitInPage(page, "strip.scrollLeft > 100");
  const stirredArea = [0, 250, 400, 200];
  const baseline = await takeScreenshot(page, stirredArea);
  await waitUntil(async () => {
    await swipeTouch(page, [[380, 350, 20, 350]]);
    assertEffectVisible(baseline, await takeScreenshot(page, stirredArea));
  });
});

for (const [inputName, gesture, options] of [
  ["mouse", (page) => dragMouse(page, [360, 150], [40, 150]), {}],
  ["touch", (page) => swipeTouch(page, [[360, 150, 40, 150]]), PHONE_OPTIONS],
]) {
  test(`a ${inputName} drag navigates a Swiper only if the element does not consume it`, async () => {
    const page = await fixture.openPage(
      `${createLibraryTags("swiper", "swiper-bundle")}<div class="swiper box" style="margin:0"><div class="swiper-wrapper"><div class="swiper-slide">${createMarkup()}</div>
      <div class="swiper-slide"></div></div></div><script>window.slider = new Swiper(".swiper", { speed: 0 })</script>`,
      options,
    );
    for (const [settings, expectedIndex, expectedCutCount] of [
      [{ effect: "slice" }, 0, 1],
      [{ effect: "water" }, 1, 1],
      [{ effect: "slice", paused: true }, 1, 1],
      [{ paused: false, pointer: "none" }, 1, 1],
    ]) {
      await page.evaluate(
        (properties) => [slider.slideTo(0), Object.assign(e, properties).snapshot()][1],
        settings,
      );
      await gesture(page);
      const cutCount = (await getEvents(page, "slice")).length;
      assert.deepEqual(
        [await page.evaluate(() => slider.activeIndex), cutCount],
        [expectedIndex, expectedCutCount],
        JSON.stringify(settings),
      );
    }
  });
}

test("key and wheel events go to the element or to the page, never to both", async () => {
  const page =
    await fixture.openPage(`${createMarkup('effect="ripple" touch="capture"', '<img src="/red.png" alt=""><img src="/blue.png" alt="">')}
    <script>window.pageEvents = []; for (const type of ["keydown", "wheel"]) addEventListener(type, (event) => pageEvents.push(event.key ?? type))</script>`);
  await page.evaluate(() => e.focus());
  await page.mouse.move(200, 150);
  for (const paused of [false, true]) {
    await page.evaluate((value) => Object.assign(e, { paused: value }).snapshot(), paused);
    for (const key of ["ArrowRight", "x"]) await page.keyboard.press(key);
    await page.mouse.wheel(0, 100);
  }
  await waitInPage(page, 'pageEvents.includes("wheel")');
  assert.deepEqual(await page.evaluate(() => [e.index, pageEvents]), [1, ["x", "ArrowRight", "x", "wheel"]]);
});

test("a paused element consumes no events through pointer-target", async () => {
  const page = await fixture.openPage(
    `<main>${createMarkup('src="/checks.png" pointer-target="main" paused')}<a href="#there" style="position:absolute;inset:0"></a></main>`,
  );
  assert.equal(await page.evaluate(() => getComputedStyle(e.parentNode).touchAction), "auto");
  const baseline = await takeScreenshot(page);
  await page.mouse.click(100, 100);
  await waitInPage(page, 'location.hash === "#there"');
  assertSimilar(baseline, await takeSettledScreenshot(page), 0);
  assert.equal(await page.evaluate(() => e.state), "resting");
});

test("pointer moves use a cached layout, instead of reading it for each event", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="stir"'), { manualClock: true });
  const layoutReadCount = await page.evaluate(async () => {
    await probe.stirUntilLive(e);
    let count = 0;
    const { getBoundingClientRect } = Element.prototype;
    Element.prototype.getBoundingClientRect = function () {
      if (this !== e) count++;
      return getBoundingClientRect.call(this);
    };
    manualClock.movePointer(e, (t) => [t, 0.5], 60);
    return count;
  });
  assert.ok(
    layoutReadCount > 0 && layoutReadCount <= 36,
    `${layoutReadCount} layout reads for 60 pointer moves`,
  );
});
