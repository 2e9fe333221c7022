// The overlay's reliance on the cascade, on stacking and on pixel snapping holds in Firefox and WebKit too.
import { test } from "node:test";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { assertDifferent, assertNotBlank, assertSimilar, decodePng } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";

const AREA = [0, 0, 460, 360];
const BACKGROUND = "width:300px;height:200px;margin:30px;background:#48c url(/quadrants.png) center/cover";
const PAGES = {
  "important declarations and a fractional offset":
    '<img id="target" src="/checks.png" alt="" style="margin:10.3px;padding:9px;background:teal!important;object-position:left!important">',
  "rounded corners under bleed":
    '<img id="target" src="/quadrants.png" alt="" style="margin:30px;border-radius:90px">',
  "a background with a tint and an origin": `<style>#target::before{content:"";position:absolute;inset:0;z-index:-1;background:#0006}</style>
    <div id="target" style="${BACKGROUND};position:relative;z-index:0;padding:20px;background-origin:content-box"></div>`,
  "a fixed background": `<div id="target" style="${BACKGROUND};background-image:url(/checks.png);background-attachment:fixed"></div>`,
};

for (const name of ["Firefox", "WebKit"])
  describeEngine(name, ENGINES[name], (fixture) => {
    const takeScreenshot = async () => {
      await fixture.runScript("await manualClock.waitForPresentation()");
      return decodePng(await fixture.browser.takeScreenshot());
    };

    for (const [description, body] of Object.entries(PAGES))
      test(`${description}: the canvas does not change the rendering`, async () => {
        await fixture.browser.goto(fixture.site.addPage(body, { manualClock: true }));
        await fixture.runScript(`const { swish } = await import("/swish/swish-image.js");
          [window.e] = swish("#target", { effect: "stir", strength: 0, light: 0, quality: "full", bleed: 20 });
          await e.ready`);
        const original = await takeScreenshot();
        assertNotBlank(original, AREA);
        await fixture.runScript("await probe.stirUntilLive(target)");
        assertSimilar(original, await takeScreenshot(), 0.5, AREA);
        await fixture.runScript('e.view = "field"; await e.snapshot()');
        await waitUntil(async () => assertDifferent(original, await takeScreenshot(), 1, AREA));
      });
  });
