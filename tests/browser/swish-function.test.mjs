import assert from "node:assert/strict";
import { test } from "node:test";
import { dragMouse, getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { assertDifferent, assertEffectVisible, assertNotBlank, assertSimilar } from "./support/pixels.mjs";

const fixture = useChromium();
const VIEWPORT = [0, 0, 640, 480];
const INVISIBLE_OPTIONS = { effect: "stir", strength: 0, light: 0, quality: "full" };
const IMG = '<img id="t" src="/checks.png" alt="">';

/** Calls `swish()` on `#t`, and stores the handle in the page's global `handle`. */
async function attachSwish(page, options) {
  await page.evaluate(async (swishOptions) => {
    const { swish } = await import("/swish/swish-image.js");
    [window.handle] = swish("#t", swishOptions);
    await handle.ready;
  }, options);
}

const PAGES = {
  "structural selectors": `<style>div>:first-child{margin-left:30px}img+p{color:red}div>:last-child{font-size:30px}p:nth-child(2){margin:9px}</style><div>${IMG}<p>One</p><p>Two</p></div>`,
  "a card that clips, with a caption on top": `<figure style="position:relative;overflow:hidden;border-radius:40px;width:300px;height:200px;background:#000">${IMG}<figcaption style="position:absolute;top:50px;background:gold">Caption</figcaption></figure>`,
  "a clipping parent that is not positioned": `<div style="overflow:hidden;width:250px;height:200px;border-radius:30px"><a href="#a">${IMG}</a></div>`,
  "a grid with text over the image": `<section style="display:grid;background:#8cf"><style>section>*{grid-area:1/1}</style>${IMG}<h1>Headline</h1></section>`,
  "a placeholder beneath, in a rotated parent": `<div style="position:relative;rotate:8deg;margin:40px;height:300px"><i style="position:absolute;inset:0;background:gray"></i>${IMG.replace("<img", '<img style="position:absolute"')}</div>`,
  "a background with a tint and content": `<header id="t" style="height:240px;padding:20px;border-radius:30px;background:linear-gradient(#0008,#0000),url(/quadrants.png) 30% 20%/cover"><h1>Headline</h1></header>`,
  "a background on a list item": `<ul><li id="t" style="height:300px;background:#fdd url(/quadrants.png) right 20px top/200px no-repeat"><b>Text</b></li></ul>`,
  "a tiled background": `<div id="t" style="height:300px;background:url(/quadrants.png) 0 0/200px"></div>`,
};
for (const [name, body] of Object.entries(PAGES)) {
  test(`${name}: only the effect changes the rendering, and destroy() restores the page`, async () => {
    const page = await fixture.openPage(body, { manualClock: true });
    const getBodyHtml = () => page.evaluate(() => document.body.innerHTML);
    const [baseline, initialHtml] = [await takeScreenshot(page, VIEWPORT), await getBodyHtml()];
    assertNotBlank(baseline);
    await attachSwish(page, INVISIBLE_OPTIONS);
    assertSimilar(baseline, await takeScreenshot(page, VIEWPORT), 0.01);
    assert.equal(await getBodyHtml(), initialHtml);
    await page.evaluate(() => probe.stirUntilLive(t));
    assertSimilar(baseline, await takeScreenshot(page, VIEWPORT), 0.4);
    await page.evaluate(async () => {
      await Object.assign(handle, { effect: "slice" }).snapshot();
      handle.slice(0, 0.2, 1, 0.8);
      manualClock.runTicks(25);
    });
    assertEffectVisible(baseline, await takeScreenshot(page, VIEWPORT), 0.5);
    await page.evaluate(() => handle.destroy());
    assertSimilar(baseline, await takeScreenshot(page, VIEWPORT), 0.05);
    assert.equal(await getBodyHtml(), initialHtml);
    assert.deepEqual(
      await page.evaluate(async () => [
        document.getAnimations().length,
        (await probe.getEngineStats()).contextCount,
      ]),
      [0, 0],
    );
  });
}

test("a handle has the element's members and events, and a mouse drag cuts", async () => {
  const page = await fixture.openPage(`<div>${IMG}</div>`);
  await attachSwish(page, { effect: "Slice", wobble: 1 });
  await page.evaluate(() => handle.addEventListener("swish-slice", ({ detail }) => (window.cut = detail)));
  await dragMouse(page, [40, 150], [360, 150]);
  await waitInPage(page, "window.cut?.y0 === 0.5");
  assert.deepEqual(await page.evaluate(() => [handle.effect, handle.element === t]), ["slice", true]);
  assert.match((await getEvents(page, "error"))[0].message, /"wobble"/);
});

test("the canvas follows a new src and a CSS scale transition", async () => {
  const page = await fixture.openPage(
    `<style>img{transition:scale .3s}.zoomed{scale:.5}</style><div>${IMG}</div>`,
  );
  await attachSwish(page, { view: "field" });
  await page.evaluate(() => t.classList.add("zoomed"));
  await waitInPage(page, 'getComputedStyle(t).scale === "0.5" && probe.isLive(t)');
  await page.evaluate(() => probe.sleep(100));
  const zoomed = await takeScreenshot(page);
  assert.deepEqual([zoomed.at(95, 150)[2], zoomed.at(105, 150)[2]], [255, 0]);
  await page.evaluate(
    () => Object.assign(t, { src: "/red.png" }).src && Object.assign(handle, { view: "picture" }).ready,
  );
  assertDifferent(zoomed, await takeScreenshot(page), 5);
  assert.equal((await getEvents(page, "ready")).length, 2);
});
