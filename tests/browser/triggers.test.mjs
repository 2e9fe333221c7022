import assert from "node:assert/strict";
import { test } from "node:test";
import {
  getEvents,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { averageColors, BLUE, GREEN, RED, WHITE } from "./support/images.mjs";
import { assertColor, assertEffectVisible, assertSimilar, decodePng } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides, waitForSlideAtRest } from "./support/slideshow.mjs";

const fixture = useChromium();
const FADE = 'effect="none" transition="fade" duration="0.2"';
const SPACER = '<div style="height:1000px"></div>';

test("the hover trigger swaps the slide and swaps it back, by mouse, keyboard and tap", async () => {
  const page = await fixture.openPage(
    `${createMarkup(`${FADE} trigger="hover"`, createSlides("red", "blue"))}<button>After</button>`,
    { hasTouch: true },
  );
  for (const [enter, leave] of [
    [() => page.mouse.move(100, 100), () => page.mouse.move(500, 100)],
    [() => page.keyboard.press("Tab"), () => page.keyboard.press("Tab")],
    [() => page.touchscreen.tap(100, 100), () => page.touchscreen.tap(300, 200)],
  ]) {
    await enter();
    await waitForSlideAtRest(page, 1);
    await leave();
    await waitForSlideAtRest(page, 0);
  }
  assert.equal((await getEvents(page, "change")).length, 6);
});

test("the click trigger navigates on a click or Enter, and goTo plays the transition", async () => {
  const page = await fixture.openPage(
    createMarkup(`${FADE} trigger="click"`, createSlides("red", "green", "blue")),
    { manualClock: true },
  );
  await page.mouse.click(100, 100);
  await page.keyboard.press("Enter");
  await waitInPage(page, "probe.getVisibleIndex(e) === 2");
  await page.evaluate(() => [manualClock.runTicks(30), e.goTo(0)]);
  await waitInPage(page, "probe.getVisibleIndex(e) === 0");
  await page.evaluate(() => manualClock.runTicks(6));
  assertColor((await takeScreenshot(page)).at(200, 150), averageColors(RED, BLUE), 30);
});

test("progress renders the same frame for a value, requests no frames while constant, and rejects non-numbers", async () => {
  const page = await fixture.openPage(
    createMarkup(`${FADE} progress="0"`, createSlides("red", "green", "blue")),
  );
  const getColorAtProgress = async (progress) => {
    await page.evaluate((value) => Object.assign(e, { progress: value }).snapshot(), progress);
    return (await takeSettledScreenshot(page)).at(200, 150);
  };
  const first = await getColorAtProgress(1.5);
  assertColor(first, averageColors(GREEN, BLUE));
  assertColor(await getColorAtProgress(0.5), averageColors(RED, GREEN));
  assertColor(await getColorAtProgress(7), BLUE);
  assert.deepEqual(await getColorAtProgress(1.5), first);
  const getFrameRequestCount = () =>
    page.evaluate(() =>
      probe
        .sleep(150)
        .then(probe.getEngineStats)
        .then((stats) => stats.frameRequestCount),
    );
  assert.equal(await getFrameRequestCount(), await getFrameRequestCount());
  assertColor(await getColorAtProgress("soon"), BLUE);
  assert.match((await getEvents(page, "error"))[0].message, /progress is "soon"/);
});

test("a single image transitions in from transparent, by progress or by the view trigger", async () => {
  const page = await fixture.openPage(createMarkup(`src="/red.png" ${FADE} progress="0"`));
  for (const [progress, color] of [
    [0, WHITE],
    [0.5, averageColors(WHITE, RED)],
    [1, RED],
  ]) {
    await page.evaluate((value) => Object.assign(e, { progress: value }).snapshot(), progress);
    assertColor((await takeSettledScreenshot(page)).at(200, 150), color);
  }
  const viewPage = await fixture.openPage(SPACER + createMarkup(`src="/red.png" ${FADE} trigger="view"`), {
    manualClock: true,
  });
  await viewPage.evaluate(() => scrollTo(0, 560));
  assertColor((await takeScreenshot(viewPage, [0, 450, 400, 20])).at(200, 10), WHITE);
  await viewPage.evaluate(() => scrollTo(0, 1000));
  await waitInPage(viewPage, 'e.state === "moving"');
  await viewPage.evaluate(() => manualClock.runTicks(6));
  assertColor((await takeScreenshot(viewPage)).at(200, 250), averageColors(WHITE, RED), 40);
  await viewPage.evaluate(() => manualClock.runTicks(20));
  assertColor((await takeScreenshot(viewPage)).at(200, 250), RED);
});

test("the view trigger navigates a slideshow only once", async () => {
  const page = await fixture.openPage(
    SPACER + createMarkup(`${FADE} trigger="view"`, createSlides("red", "green", "blue")),
  );
  for (const top of [1000, 0, 1000]) await page.evaluate((y) => probe.sleep(150, scrollTo(0, y)), top);
  await waitForSlideAtRest(page, 1);
});

test("the scroll trigger measures progress against the viewport, or against the parent of a sticky element", async () => {
  const createScrollSlideshow = (style) =>
    createMarkup(`${FADE} trigger="scroll" style="${style}"`, createSlides("red", "green", "blue"));
  for (const [body, progressByScrollTop] of [
    [SPACER + createScrollSlideshow("") + SPACER, { 520: 0, 715: 0.5, 910: 1, 1299: 2 }],
    [
      `<div style="height:1480px">${createScrollSlideshow("position:sticky;top:0")}</div>`,
      { 0: 0, 250: 0.5, 1000: 2 },
    ],
  ]) {
    const page = await fixture.openPage(body);
    for (const [top, progress] of Object.entries(progressByScrollTop)) {
      await page.evaluate((y) => scrollTo(0, y), Number(top));
      await waitInPage(page, `Math.abs(e.progress - ${progress}) < 0.01`);
      if (progress !== 0.5) continue;
      const boxTop = await page.evaluate(() => e.getBoundingClientRect().top);
      await waitForColor(page, averageColors(RED, GREEN), [200, boxTop + 50]);
    }
  }
});

test("scrolling drives the effects only with scroll-force, and not under reduced motion", async () => {
  for (const [force, reducedMotion, isDisplaced] of [
    [2, "no-preference", true],
    [0, "no-preference", false],
    [2, "reduce", false],
  ]) {
    const page = await fixture.openPage(
      createMarkup(`src="/checks.png" effect="stir" scroll-force="${force}"`) + SPACER,
      {
        manualClock: true,
        reducedMotion,
      },
    );
    const baseline = await takeScreenshot(page, [0, 80, 400, 220]);
    await page.evaluate(async () => {
      for (let top = 20; top <= 80; top += 20) {
        scrollTo(0, top);
        await manualClock.waitForPresentation();
        manualClock.runTicks(2);
      }
      await manualClock.waitForEngine();
    });
    const scrolled = await takeScreenshot(page, [0, 0, 400, 220]);
    if (isDisplaced) assertEffectVisible(baseline, scrolled);
    else assertSimilar(baseline, scrolled, 0);
  }
});

test("bleed draws outside the box, without changing the layout or receiving pointer events", async () => {
  const page = await fixture.openPage(
    `<div style="padding:60px 0 0 230px">${createMarkup('src="/checks.png" effect="slice" preset="classic" bleed="60"')}</div>`,
    { manualClock: true },
  );
  await page.evaluate(() => [e.slice(0, 0.5, 1, 0.5), manualClock.runTicks(10)]);
  assert.notDeepEqual(
    (await takeScreenshot(page))
      .at(205, 285)
      .slice(0, 3)
      .concat((await takeScreenshot(page)).at(215, 285)),
    [...WHITE, ...WHITE, 255],
  );
  assert.deepEqual(
    await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.elementFromPoint(205, 285).localName,
    ]),
    [640, "div"],
  );
});

test("revealed reports the revealed fraction, and a drag does not change the slide", async () => {
  const page = await fixture.openPage(createMarkup('effect="reveal" heal="0"', createSlides("red", "blue")));
  await waitInPage(page, "(await probe.getEngineStats()).textureSizes.length === 2");
  await page.mouse.move(380, 150);
  await page.mouse.down();
  await page.mouse.move(20, 150, { steps: 12 });
  await page.mouse.up();
  await waitInPage(page, 'e.revealed > 0.1 && e.state === "resting"');
  assert.deepEqual(await page.evaluate(() => [e.index, e.revealed < 0.9, e.reset(), e.revealed]), [
    0,
    true,
    undefined,
    0,
  ]);
});

test("a missing mask or optional file is named in an error, and effects still work", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" mask="/no-mask.png" effect="stir glass"'),
    {
      manualClock: true,
      setUpPage: (newPage) => newPage.route(/glass\.wasm/, (route) => route.fulfill({ status: 404 })),
    },
  );
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => manualClock.movePointer(e, (t) => [t, 0.5], 15));
  assertEffectVisible(baseline, await takeScreenshot(page), 1);
  const messages = (await getEvents(page, "error")).map(({ code, message }) => `${code} ${message}`).sort();
  assert.match(
    messages.join("\n"),
    /^not-found .*no-mask\.png.*404.*\nwasm-download .*swish-glass\.wasm.*404[^\n]*$/,
  );
});

test("snapshot accepts a width, and advance is deterministic", async () => {
  const frames = [];
  for (let iteration = 0; iteration < 2; iteration++) {
    const page = await fixture.openPage(
      createMarkup('src="/checks.png" effect="slice" preset="classic" clock="manual"'),
    );
    const pngs = await page.evaluate(async () => {
      const readBytes = async (blob) => [...new Uint8Array(await blob.arrayBuffer())];
      const baseline = await e.snapshot({ width: 600 });
      e.slice(0, 0.5, 1, 0.5);
      const frame = await e.advance(0.4, { width: 600 });
      const canvas = new OffscreenCanvas(frame.width, frame.height);
      canvas.getContext("2d").drawImage(frame, 0, 0);
      return [await readBytes(baseline), await readBytes(await canvas.convertToBlob())];
    });
    const [baseline, cut] = await Promise.all(pngs.map((png) => decodePng(Buffer.from(png))));
    assert.deepEqual([cut.width, cut.height], [600, 450]);
    assertEffectVisible(baseline, cut, 5);
    frames.push(cut);
  }
  assertSimilar(...frames, 0);
});
