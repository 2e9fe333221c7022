// Away from the effect, the live canvas looks like the page's own image under any CSS.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { takeScreenshot, useChromium } from "./support/chromium.mjs";
import { RED, WHITE } from "./support/images.mjs";
import {
  assertCanvasIsDisplayed,
  assertUnchangedWhileLive,
  makeLive,
  openWithInvisibleEffect,
  VIEWPORT,
} from "./support/live-canvas.mjs";
import { getColorFraction } from "./support/manual-clock.mjs";
import { assertColor, assertDifferent, assertSimilar } from "./support/pixels.mjs";
import { waitForImage, waitUntil } from "./support/polling.mjs";
import { createVideoScript } from "./support/video.mjs";

const fixture = useChromium();
const openPage = (...parameters) => openWithInvisibleEffect(fixture, ...parameters);
const createImg = (name = "quadrants", style = "") =>
  `<img id="target" src="/${name}.png" alt="" style="${style}">`;
const wrapInElement = (children, style = "") => `<swish-image style="${style}">${children}</swish-image>`;
const createBackground = (style, rules = "") =>
  `<style>#target{width:300px;height:200px;background:url(/quadrants.png) center/cover;${style}}${rules}</style><div id="target"></div>`;
const TINT = 'content:"";position:absolute;z-index:-1;background:#0008';

const PAGES = {
  "an important background-color": `<style>img{background-color:teal!important}</style>${createImg("quadrants", "padding:20px")}`,
  "an important inline background": createImg("disc", "background:linear-gradient(red,blue)!important"),
  "an important background-size": createBackground("background-size:contain!important"),
  "important rules for every element": `<style>li>*{position:relative!important;display:block!important;opacity:.8!important}li{isolation:auto!important;background:gold}</style><li>${createImg()}</li>`,
  "padding inside rounded corners": wrapInElement(
    createImg("quadrants", "padding:30px;border-radius:120px;background:#000"),
  ),
  "an outline inside the image": wrapInElement(
    createImg("quadrants", "outline:9px solid #000;outline-offset:-40px"),
  ),
  "background-origin: content-box": createBackground(
    "padding:40px;background-origin:content-box;background-repeat:no-repeat",
  ),
  "background-origin: border-box under a translucent border": createBackground(
    "border:30px solid #0006;border-radius:50px;background-origin:border-box",
  ),
  "background-clip: content-box": createBackground(
    "padding:40px;background-clip:content-box;border-radius:90px",
  ),
  "background-attachment: fixed": createBackground("margin:50px;background-attachment:fixed"),
  "background-attachment: fixed inside a transform": `<div style="translate:9px">${createBackground("margin:50px;background-attachment:fixed")}</div>`,
  "background-blend-mode with a color": createBackground(
    "background-color:#48c;background-blend-mode:multiply",
  ),
  "background-blend-mode with layers above and below": createBackground(
    "background-image:linear-gradient(#f80,#08f),linear-gradient(90deg,#000,#888),url(/quadrants.png),linear-gradient(#fff,#444);background-blend-mode:overlay,screen,difference",
  ),
  "an inset shadow on a background": createBackground(
    "box-shadow:inset 0 0 0 999px #0008,9px 9px gold;background-size:100px;background-repeat:no-repeat",
  ),
  "a ::before tint with z-index: -1": createBackground(
    "position:relative;z-index:0",
    `#target::before{${TINT};inset:0}`,
  ),
  "a ::after tint with z-index: -2": createBackground(
    "position:relative;isolation:isolate",
    `#target::after{${TINT};inset:0;z-index:-2}`,
  ),
  "pseudo-elements behind a background": createBackground(
    "position:relative",
    `#target::before,#target::after{${TINT};inset:30px -30px -30px 30px}`,
  ),
  "boxes with z-index: -1 behind an image": `<style>div{position:relative;width:400px}div::after,i{${TINT};inset:30px -30px -30px 30px}</style><div>${createImg()}<i></i></div>`,
  "an image with z-index: -1 behind its parent's tint": `<div style="position:relative;height:300px;background:#0008">${createImg("quadrants", "position:absolute;z-index:-1")}</div>`,
};
for (const [name, body] of Object.entries(PAGES))
  test(`${name}: the canvas does not change the rendering`, async () => {
    await assertUnchangedWhileLive(await openPage(body));
  });

describe("important declarations", () => {
  const RULES =
    "<style>img{object-position:left!important;background-color:#0000!important;transition:all 100s}</style>";
  const WRAPPERS = { "<swish-image>": wrapInElement, "swish()": (img) => `<div>${img}</div>` };
  for (const [name, wrap] of Object.entries(WRAPPERS))
    test(`${name}: the original is hidden without a transition, and is restored with its markup`, async () => {
      const page = await openPage(RULES + wrap(createImg("red", "color: red")), {
        effect: "slice",
        preset: "classic",
      });
      const getMarkup = () => page.evaluate(() => target.outerHTML);
      const [original, originalMarkup] = [await takeScreenshot(page), await getMarkup()];
      await page.evaluate(async () => {
        e.slice(0, 0.5, 1, 0.5);
        await e.snapshot();
        manualClock.runTicks(25);
      });
      assert.ok(getColorFraction(await takeScreenshot(page), WHITE, [0, 0, 400, 300]) > 0.05);
      await page.evaluate(() => e.reset());
      await page.evaluate(() => probe.waitUntil(() => [manualClock.runTicks(10), !probe.isLive(host)][1]));
      assertSimilar(original, await takeScreenshot(page), 0);
      assert.equal(await getMarkup(), originalMarkup);
    });

  test("an inline style that the page sets while live is kept", async () => {
    const page = await openPage(RULES + createImg());
    await makeLive(page);
    await page.evaluate(() => target.style.setProperty("color", "red"));
    await takeScreenshot(page);
    await page.evaluate(() => e.destroy());
    assert.equal(await page.getAttribute("#target", "style"), "color: red;");
  });

  test("data-swish text with an important filter and transform is displayed once", async () => {
    const style =
      "position:absolute;margin:60px;font:bold 90px sans-serif;color:#0008;filter:none!important;rotate:20deg!important";
    await assertUnchangedWhileLive(
      await openPage(wrapInElement(`${createImg()}<p data-swish style="${style}">Text</p>`)),
      0.5,
    );
  });
});

test("a background color that changes on hover is followed while live", async () => {
  const page = await openPage(`<style>img:hover{background:teal!important}</style>${createImg("disc")}`);
  await makeLive(page);
  await page.mouse.move(200, 150);
  await page.evaluate(() => manualClock.runTicks(1));
  const screenshot = await takeScreenshot(page);
  assertColor(screenshot.at(5, 5), [0, 128, 128]);
  assertColor(screenshot.at(200, 150), WHITE);
});

test("a fixed background stays in place when the page scrolls, while live or at rest", async () => {
  const page = await openPage(createBackground("margin:150px 50px 900px;background-attachment:fixed"));
  const scrollTo = (top) => page.evaluate((y) => window.scrollTo(0, y), top);
  const atTop = await takeScreenshot(page, VIEWPORT);
  await scrollTo(100);
  const scrolled = await takeScreenshot(page, VIEWPORT);
  await makeLive(page);
  for (const [top, expected] of [
    [100, scrolled],
    [0, atTop],
  ]) {
    await scrollTo(top);
    await waitUntil(async () => {
      await page.evaluate(() => manualClock.runFrame(0));
      assertSimilar(expected, await takeScreenshot(page, VIEWPORT), 0.3);
    });
  }
  await assertCanvasIsDisplayed(page, atTop);
});

describe("rounded corners under bleed", () => {
  const ROUNDED = "margin:30px;width:300px;height:200px;border-radius:90px 20% 50px/60px";
  const ROUNDED_PAGES = {
    "an image": createImg("quadrants", ROUNDED),
    "<swish-image>": wrapInElement(createImg(), ROUNDED),
    "a tinted background": createBackground(
      `${ROUNDED};background-image:linear-gradient(#0004,#0008),url(/quadrants.png)`,
    ),
    "a video": `<video id="target" muted autoplay style="${ROUNDED};object-fit:cover"></video><script>video = target</script>${createVideoScript(RED)}`,
  };
  for (const [name, body] of Object.entries(ROUNDED_PAGES))
    test(`${name} stays rounded, and its pieces leave the box`, async () => {
      const page = await openPage(body, { effect: "stir slice", preset: "classic", bleed: 60 });
      const original = await takeScreenshot(page, VIEWPORT);
      await makeLive(page);
      assertSimilar(original, await takeScreenshot(page, VIEWPORT), 0.3);
      await page.evaluate(async () => {
        e.slice(0, 0.5, 1, 0.5);
        await manualClock.waitForEngine();
        manualClock.runTicks(25);
      });
      assertDifferent(original, await takeScreenshot(page, VIEWPORT), 1, [332, 30, 40, 200]);
      await page.emulateMedia({ media: "print" });
      await waitForImage(page, original, 0.3);
    });
});
