import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { CONFIGURATOR, SHOP, STORY, SWISH_SCRIPT } from "./fixtures/real-pages.mjs";
import {
  dragMouse,
  swipeTouch,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { averageColors, BLUE, GREEN, RED } from "./support/images.mjs";
import { assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { waitForColor, waitForImage } from "./support/polling.mjs";

const fixture = useChromium();
const SHOP_AREA = [0, 0, 400, 420];
const openPage = (body, options) =>
  fixture.openPage(body + SWISH_SCRIPT, { loadScript: false, waitForReady: false, ...options });
const assertNoErrors = async (page) => assert.deepEqual(await page.evaluate('probe.getEvents("error")'), []);

/** Strokes `target`, advances its manual clock by 0.25 s, and returns a screenshot once `element` is live. */
async function captureStirred(page, target, element = target, area = undefined) {
  await page.evaluate(`${target}.ready.then(async () => {
    ${target}.clock = "manual";
    ${target}.stroke([[0.2, 0.3], [0.5, 0.6], [0.8, 0.4]]);
    await ${target}.advance(0.25);
    await probe.waitUntil(() => probe.isLive(${element}));
  })`);
  return takeSettledScreenshot(page, area);
}

describe("a shop with Swiper, Embla and lazysizes", () => {
  const IS_LOADED = `swap.firstElementChild.matches(".lazyloaded") && document.querySelector(".swiper-slide-active .lazyloaded") && document.getAnimations().every(({ playState }) => playState !== "running")`;
  const openShop = async (options) => {
    const page = await openPage(SHOP, options);
    await waitInPage(page, IS_LOADED);
    await page.evaluate("Promise.all([handles[0].ready, cut.ready, swap.ready])");
    return page;
  };

  test("renders as without Swish, and water preserves the slider's rounded corners and arrow", async () => {
    const pageWithoutSwish = await fixture.openPage(SHOP, { loadScript: false, waitForReady: false });
    await waitInPage(pageWithoutSwish, IS_LOADED);
    const [baseline, page] = [await takeScreenshot(pageWithoutSwish, SHOP_AREA), await openShop()];
    const resting = await takeScreenshot(page, SHOP_AREA);
    assertSimilar(baseline, resting, 0.1, [0, 0, 400, 240]);
    // The browser resamples the cards' scaled images slightly differently. A 1 px shift differs by about 10.
    assertSimilar(baseline, resting, 2, [0, 240, 400, 180]);
    const live = await captureStirred(page, "handles[0]", "handles[0].element", SHOP_AREA);
    assertEffectVisible(baseline, live, 0.1, [0, 0, 400, 240]);
    assertSimilar(baseline, live, 1, [0, 0, 6, 6]);
    assertSimilar(resting, live, 0.1, [0, 240, 400, 180]);
    await page.locator(".swiper-button-next").click();
    await waitForColor(page, GREEN);
    await assertNoErrors(page);
  });

  test("mouse and touch drags navigate the looping slider, and each slide keeps its effect", async () => {
    const page = await openShop({ hasTouch: true });
    const waitForSwiperIndex = (index) =>
      waitInPage(page, `swiper.realIndex === ${index} && !swiper.animating`);
    await dragMouse(page, [40, 60], [340, 60]);
    await waitForSwiperIndex(3);
    await waitForColor(page, BLUE);
    await swipeTouch(page, [[340, 60, 40, 60]]);
    await waitForSwiperIndex(0);
    await waitInPage(page, 'handles[0].state === "resting"');
    assertEffectVisible(
      await takeScreenshot(page),
      await captureStirred(page, "handles[0]", "handles[0].element"),
      0.1,
    );
    await assertNoErrors(page);
  });

  test("a card swaps to its lazy second image on hover, and is still a link", async () => {
    const page = await openShop();
    await page.mouse.move(90, 320);
    await waitForColor(page, BLUE, [90, 320]);
    await page.mouse.move(500, 320);
    await waitForColor(page, RED, [90, 320]);
    await page.mouse.click(90, 320);
    await waitInPage(page, 'location.hash === "#swap"');
    await assertNoErrors(page);
  });

  test("a cut does not drag the strip, while a drag on any other card does", async () => {
    const page = await openShop();
    await dragMouse(page, [360, 300], [200, 340]);
    await waitInPage(page, 'probe.getEvents("slice").length');
    assert.deepEqual(
      await page.evaluate("[embla.selectedScrollSnap(), cut.getBoundingClientRect().x, location.hash]"),
      [0, 190, ""],
    );
    await dragMouse(page, [170, 300], [10, 300]);
    await waitInPage(page, "embla.selectedScrollSnap() > 0");
    assert.equal(await page.evaluate("location.hash"), "");
  });
});

describe("a story with Lenis and GSAP", () => {
  const openStory = async () => {
    const page = await openPage(STORY);
    await page.evaluate("Promise.all([hero.ready, story.ready, handle.ready])");
    return page;
  };
  const scrollWithLenis = (page, top) => page.evaluate((y) => lenis.scrollTo(y, { immediate: true }), top);

  test("a split headline does not shift when the canvas replaces it, and its animation continues", async () => {
    const page = await openStory();
    const introStart = await takeScreenshot(page);
    await page.evaluate("void intro.progress(1)");
    const introEnd = await takeScreenshot(page);
    assertEffectVisible(introEnd, introStart, 3);
    assertSimilar(introEnd, await captureStirred(page, "hero"), 0.3);
    assert.match(await page.evaluate('getComputedStyle(hero.querySelector("h1")).filter'), /opacity\(0\)/);
    await page.evaluate("void intro.progress(0)");
    await waitForImage(page, introStart, 0.5);
    await assertNoErrors(page);
  });

  test("the wheel scrubs a pinned slideshow in both directions, also after a ScrollTrigger refresh", async () => {
    const page = await openStory();
    await page.mouse.move(200, 150);
    await page.mouse.wheel(0, 400);
    await waitForColor(page, averageColors(RED, GREEN));
    await page.evaluate("ScrollTrigger.refresh()");
    await page.mouse.wheel(0, 300);
    await waitForColor(page, BLUE);
    await page.mouse.wheel(0, -200);
    await waitForColor(page, GREEN);
    assert.equal(await page.evaluate("story.index"), 1);
    await assertNoErrors(page);
  });

  test("the canvas of a parallax image moves with the image", async () => {
    const page = await openStory();
    await scrollWithLenis(page, 1080);
    const afterScroll = await takeSettledScreenshot(page, [0, 0, 400, 200]);
    await scrollWithLenis(page, 1000);
    const beforeScroll = await takeSettledScreenshot(page);
    assertSimilar(beforeScroll, await captureStirred(page, "handle", "parallax"), 1);
    await scrollWithLenis(page, 1080);
    await waitForImage(page, afterScroll, 1.5);
  });

  test("a wheel that zooms the sheet does not also scroll through Lenis", async () => {
    const page = await openStory();
    await scrollWithLenis(page, 1300);
    await waitInPage(page, "probe.isLive(zoom)");
    await page.mouse.move(200, 150);
    await page.mouse.wheel(0, 200);
    await page.mouse.move(500, 150);
    await page.mouse.wheel(0, 50);
    await waitInPage(page, "lenis.targetScroll > 1300 && !lenis.isScrolling");
    assert.equal(await page.evaluate("Math.round(scrollY)"), 1350);
  });
});

describe("a configurator with Alpine and lazysizes", () => {
  test("slides that Alpine renders, reorders and removes stay in sync with its state", async () => {
    const page = await openPage(CONFIGURATOR);
    const waitForSlide = async (name, color) => {
      await page.locator("output").getByText(name).waitFor();
      await waitForColor(page, color);
    };
    await page.click("#toggle");
    await waitForSlide("red", RED);
    await page.click("#last");
    await waitForSlide("blue", BLUE);
    await page.click("#reverse");
    await waitInPage(page, 'e.querySelector("img").alt === "blue"');
    await waitForSlide("blue", BLUE);
    await page.click("#remove");
    await waitForSlide("green", GREEN);
    await page.click("#toggle");
    await page.locator("#e").waitFor({ state: "hidden" });
    await page.click("#cutting");
    await page.click("#toggle");
    await page.evaluate("e.ready");
    await waitInPage(page, "e.getBoundingClientRect().width === 400");
    await dragMouse(page, [360, 100], [40, 200]);
    await waitForSlide("red", RED);
    await assertNoErrors(page);
  });

  test("a background that loads after swish() gets its effect, under its text", async () => {
    const page = await openPage(`<script>window.lazySizesConfig = { init: false }</script>${CONFIGURATOR}`);
    await waitInPage(page, "window.handle");
    await page.evaluate("lazySizes.init()");
    await waitInPage(page, 'handle.state === "resting"');
    const baseline = await takeScreenshot(page);
    const live = await captureStirred(page, "handle", "handle.element");
    assertEffectVisible(baseline, live, 0.1);
    const findBlackPixels = ({ data }) =>
      [...data.keys()].filter((i) => i % 4 === 0 && !(data[i] + data[i + 1] + data[i + 2]));
    assert.ok(findBlackPixels(baseline).length > 100);
    assert.deepEqual(findBlackPixels(live), findBlackPixels(baseline));
    await assertNoErrors(page);
  });
});
