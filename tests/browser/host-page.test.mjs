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
import { createCheckerboard, RED } from "./support/images.mjs";
import { assertColor, assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { pauseOnVisibleEffect } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const SPACER = '<div style="height:3000px"></div>';
const getCutCount = async (page) => (await getEvents(page, "slice")).length;
const countScheduledCallbacks = (page, ms) =>
  page.evaluate(async (durationMs) => {
    const getTotal = async () => {
      const { frameRequestCount, timerCount } = await probe.getEngineStats();
      return frameRequestCount + timerCount + probe.frameRequestCount + probe.timerCount;
    };
    const before = await getTotal();
    await probe.sleep(durationMs);
    return (await getTotal()) - before;
  }, ms);

test("the host page keeps its keyboard input, title, wheel scrolling and text selection", async () => {
  const page = await fixture.openPage(
    `${createMarkup('src="/checks.png" effect="ripple stir slice"')}<input><p>Some words to select</p>${SPACER}`,
  );
  await page.locator("input").pressSequentially("a bc");
  await page.keyboard.press("Backspace");
  assert.equal(await page.inputValue("input"), "a b");
  assert.equal(await page.title(), "Host");
  await page.locator("p").click({ clickCount: 3 });
  assert.match(await page.evaluate(() => String(getSelection())), /Some words/);
  await page.mouse.move(200, 150);
  await page.mouse.wheel(0, 200);
  await waitInPage(page, "scrollY === 200");
});

test("on a phone a horizontal swipe cuts, a vertical one scrolls and a pinch zooms the page", async () => {
  const page = await fixture.openPage(createMarkup() + SPACER, PHONE_OPTIONS);
  await swipeTouch(page, [[40, 150, 360, 160]]);
  assert.deepEqual([await getCutCount(page), await page.evaluate(() => scrollY)], [1, 0]);
  await swipeTouch(page, [
    [190, 150, 90, 150],
    [210, 150, 310, 150],
  ]);
  await waitInPage(page, "visualViewport.scale > 1.2");
  await page.reload();
  await page.evaluate(() => e.ready);
  await swipeTouch(page, [[200, 250, 200, 50]]);
  await waitInPage(page, "visualViewport.pageTop > 20");
  assert.equal(await getCutCount(page), 0);
});

test("links, buttons and text over the image work, and the effect continues beneath them", async () => {
  const overlay = `<div style="height:100%"><h1 style="margin:0;width:200px">Title</h1>
    <button style="width:300px;height:100px" onclick="this.textContent='done'">go</button><a href="#there">link</a></div>`;
  const page = await fixture.openPage(createMarkup('src="/checks.png"', overlay));
  await page.mouse.move(20, 80);
  await page.mouse.move(250, 90, { steps: 5 });
  await waitInPage(page, "probe.isLive(e)");
  await page.click("button");
  await page.click("a");
  assert.deepEqual([await page.textContent("button"), new URL(page.url()).hash], ["done", "#there"]);
  await dragMouse(page, [1, 20], [190, 20]);
  assert.deepEqual(
    [await page.evaluate(() => String(getSelection())), await getCutCount(page)],
    ["Title", 0],
  );
  await dragMouse(page, [30, 250], [380, 200]);
  assert.equal(await getCutCount(page), 1);
});

test("a link around the image is followed on a click, but not on a cut", async () => {
  const page = await fixture.openPage(`<a href="#there">${createMarkup()}</a>`);
  await dragMouse(page, [30, 250], [380, 200]);
  assert.deepEqual([await getCutCount(page), await page.evaluate(() => location.hash)], [1, ""]);
  await page.mouse.click(100, 100);
  await waitInPage(page, 'location.hash === "#there"');
});

test("pointer-target listens on another element", async () => {
  const page = await fixture.openPage(
    `<main>${createMarkup('src="/checks.png" pointer-target="main"')}<div style="position:absolute;inset:0"></div></main>`,
  );
  await dragMouse(page, [40, 150], [360, 150]);
  assert.equal(await getCutCount(page), 1);
  await page.evaluate(() => e.remove());
  assert.equal(await page.evaluate(() => document.querySelector("main").style.touchAction), "");
});

test("the element works in a shadow root and under a CSS perspective transform", async () => {
  const page = await fixture.openPage(
    '<div id="host" style="margin:60px;width:400px;transform:perspective(500px) rotateY(35deg) rotate(15deg) scale(.8)"></div>',
  );
  const markerPositions = await page.evaluate(async () => {
    const createMarker = (x, y) => `<i style="position:absolute;left:${x}px;top:${y}px"></i>`;
    const root = host.attachShadow({ mode: "open" });
    root.innerHTML = `<swish-image src="/checks.png" style="display:block"></swish-image>${createMarker(100, 60)}${createMarker(320, 240)}`;
    await root.firstChild.ready;
    return [...root.querySelectorAll("i")]
      .map((marker) => marker.getBoundingClientRect())
      .map(({ x, y }) => [x, y]);
  });
  await dragMouse(page, ...markerPositions);
  const [{ x0, y0, x1, y1 }] = await getEvents(page, "slice");
  assertColor([x0 * 400, y0 * 300, x1 * 400, y1 * 300], [100, 60, 320, 240], 2);
});

test("the element works in a container that starts hidden and is then sized only by CSS", async () => {
  const page = await fixture.openPage(
    `<div id="box" hidden>${createMarkup('src="/checks.png" style="width:100%"')}</div>`,
  );
  await page.evaluate(() => Object.assign(box, { hidden: false }).style.setProperty("width", "400px"));
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.drop(0.5, 0.5));
  await pauseOnVisibleEffect(page, baseline, 0.2);
});

test("the element has the same layout size as an <img>", async () => {
  const styles = [
    "",
    "width:200px",
    "height:150px",
    "width:90px;height:200px",
    "max-width:100px",
    "max-height:150px",
    "width:200px;aspect-ratio:1",
  ];
  const pairs = styles.map(
    (style) =>
      `<p><img src="/checks.png" style="${style}"><p><swish-image src="/checks.png" style="display:inline-block;${style}"></swish-image>`,
  );
  const page = await fixture.openPage(pairs.join(""));
  const getSizes = (name) =>
    page.evaluate(
      (tagName) =>
        [...document.querySelectorAll(tagName)].map((element) => [element.offsetWidth, element.offsetHeight]),
      name,
    );
  assert.deepEqual(await getSizes("swish-image"), await getSizes("img"));
});

test("the unmodified image is displayed before the engine loads, with no layout shift afterwards", async () => {
  const engineDownload = {};
  engineDownload.promise = new Promise((resolve) => Object.assign(engineDownload, { resolve }));
  const page = await fixture.openPage(
    '<swish-image id="e" src="/quadrants.png" width="400" height="300"></swish-image><p id="below">text</p>',
    {
      waitForReady: false,
      setUpPage: (newPage) =>
        newPage.route(/wasm|engine/, (route) => engineDownload.promise.then(() => route.continue())),
    },
  );
  const before = await takeScreenshot(page, [0, 0, 400, 400]);
  assertColor(before.at(50, 50), RED);
  assert.equal(await page.evaluate(() => e.state), "loading");
  engineDownload.resolve();
  await page.evaluate(() => e.ready);
  assertSimilar(before, await takeScreenshot(page, [0, 0, 400, 400]), 0);
});

test("there are no frames or timers at rest, off screen, in a hidden tab or while paused", async () => {
  const page = await fixture.openPage(
    createMarkup(
      'src="/checks.png" effect="stir slice water fluid" damping="8" viscosity="8" heal="8" duration="0.3"',
    ) + SPACER,
  );
  await dragMouse(page, [40, 150], [360, 150]);
  await waitInPage(page, 'probe.getEvents("rest").length');
  assert.equal(await countScheduledCallbacks(page, 300), 0);

  const createVisibilityScript = (hidden) =>
    `Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true }).dispatchEvent(new Event("visibilitychange"))`;
  await page.evaluate(() => e.setAttribute("autoplay", ""));
  for (const [suspend, resume] of [
    ["scrollTo(0, 1000)", "scrollTo(0, 0)"],
    [createVisibilityScript(true), createVisibilityScript(false)],
    ["e.paused = true", "e.paused = false"],
  ]) {
    await waitInPage(page, 'e.state === "moving"');
    await page.evaluate(suspend);
    await waitInPage(page, 'e.state === "resting"');
    await takeSettledScreenshot(page);
    assert.equal(await countScheduledCallbacks(page, 300), 0, suspend);
    await page.evaluate(resume);
  }
});

test("under reduced motion nothing animates automatically, but a drag still cuts", async () => {
  const slides = '<img src="/checks.png" alt=""><img src="/red.png" alt="">';
  const page = await fixture.openPage(
    createMarkup('effect="ripple stir water slice" autoplay interval="0.5"', slides),
    {
      reducedMotion: "reduce",
    },
  );
  await waitInPage(page, 'e.state === "resting"');
  const atRest = await takeSettledScreenshot(page);
  assert.equal(await countScheduledCallbacks(page, 800), 0);
  assertSimilar(atRest, await takeScreenshot(page), 0);
  await dragMouse(page, [40, 150], [360, 150]);
  assert.equal(await getCutCount(page), 1);
});

test("alt text is in the accessibility tree during an effect, and axe reports no violations", async () => {
  const page =
    await fixture.openPage(`<main><h1>Title</h1>${createMarkup('src="/checks.png" alt="Checks" autoplay', "<button>Buy</button>")}
    <swish-image src="/red.png"></swish-image><swish-image><img src="/red.png" alt="Red"><img src="/blue.png" alt="Blue"></swish-image></main>`);
  await waitInPage(page, "probe.isLive(e)");
  const { nodes } = await (await page.context().newCDPSession(page)).send("Accessibility.getFullAXTree");
  assert.deepEqual(
    nodes.filter((node) => node.role?.value === "image" && !node.ignored).map((node) => node.name.value),
    ["Checks", "Red"],
  );
  await page.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
  assert.deepEqual(await page.evaluate(async () => (await axe.run()).violations.map(({ id }) => id)), []);
});

test("100 elements work with at most two contexts and 32 textures", async () => {
  // The image has the size of its box, because Chromium's downscaling filter depends on its compositor layers.
  fixture.site.routes.set("/cell.png", { body: await createCheckerboard(60, 45).png().toBuffer() });
  const cell =
    '<swish-image src="/cell.png" effect="slice" style="float:left;width:60px;height:45px"></swish-image>';
  const page = await fixture.openPage(`<div style="width:600px">${cell.repeat(100)}</div>`, {
    manualClock: true,
  });
  assert.ok((await page.evaluate(() => probe.getEngineStats())).textureSizes.length <= 32);
  const baseline = await takeScreenshot(page, [0, 0, 600, 450]);
  await page.evaluate(async () => {
    for (const element of document.querySelectorAll("swish-image")) element.slice(0, 0.3, 1, 0.7);
    await probe.waitUntil(() => probe.getEvents("slice").length === 100);
    manualClock.runTicks(25);
  });
  const cut = await takeScreenshot(page, [0, 0, 600, 450]);
  for (let i = 0; i < 100; i++)
    assertEffectVisible(baseline, cut, 5, [(i % 10) * 60, Math.floor(i / 10) * 45, 60, 45]);
  await page.evaluate(() => manualClock.runTicks(80));
  assertSimilar(baseline, await takeScreenshot(page, [0, 0, 600, 450]), 0);
  assert.ok(await page.evaluate(() => ![...document.querySelectorAll("swish-image")].some(probe.isLive)));
  const { contextCount, textureSizes } = await page.evaluate(() => probe.getEngineStats());
  assert.ok(contextCount <= 2 && textureSizes.length <= 32, `${[contextCount, textureSizes.length]}`);
});

test("a marbled image stays visible while another element animates", async () => {
  const page = await fixture.openPage(
    `${createMarkup('src="/checks.png" preset="marble" viscosity="10"')}<swish-image id="other" src="/checks.png" width="100"></swish-image>`,
    { manualClock: true },
  );
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => [
    manualClock.movePointer(e, (t) => [0.2 + 0.6 * t, 0.5], 15),
    manualClock.runTicks(200),
  ]);
  const marbled = await takeScreenshot(page);
  assertEffectVisible(baseline, marbled, 3);
  assert.equal(await page.evaluate(() => e.state), "resting");
  await page.evaluate(() => manualClock.movePointer(other, (t) => [t, 0.5], 20));
  assertSimilar(marbled, await takeScreenshot(page), 0);
});
