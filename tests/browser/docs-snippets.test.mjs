import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dragMouse, takeScreenshot, takeSettledScreenshot, useChromium } from "./support/chromium.mjs";
import { assertEffectVisible } from "./support/pixels.mjs";
import { PROBE_SCRIPT } from "./support/site.mjs";

const fixture = useChromium();
const snippets = [
  "README.md",
  ...["embedding", "slideshows", "iframe", "text"].map((name) => `docs/${name}.md`),
].flatMap((file) =>
  [...readFileSync(file, "utf8").matchAll(/```html\n(.*?)```/gs)].map(([, html], i) => [
    `${file}, snippet ${i + 1}`,
    html,
  ]),
);

for (const [name, html] of snippets) {
  test(`${name} works as documented`, async () => {
    for (const file of ["hero", "one", "two"])
      fixture.site.routes.set(`/swish/${file}.jpg`, fixture.site.routes.get("/checks.png"));
    fixture.site.routes.set("/swish/guide.html", {
      body: `<!doctype html><body style="margin:0">${html}<p id="below">Text</p>`,
    });
    const page = await fixture.newPage();
    await page.addInitScript(PROBE_SCRIPT);
    const getTextTop = () => page.evaluate(() => below.getBoundingClientRect().y);
    await page.route("**/swish-image.js", (route) => route.abort());
    await page.goto(`${fixture.site.url}/swish/guide.html`);
    const topWithoutScript = await getTextTop();
    await page.unrouteAll();
    await page.reload();
    const frame = page.frames().at(-1);
    await frame.evaluate(() => probe.waitUntil(() => probe.getEvents("ready").length));
    assert.equal(await getTextTop(), topWithoutScript, "the script shifts the layout");
    const before = await takeScreenshot(page);
    await dragMouse(page, [30, 60], [370, 110]);
    await frame.evaluate(async () => {
      const element = document.querySelector("swish-image, img");
      await probe.waitUntil(() => probe.getEvents("slice").length && probe.isLive(element));
      await probe.sleep(150);
      // An <img> passed to swish() has no `paused` property, so its screenshot is taken while it animates.
      element.paused = true;
    });
    assertEffectVisible(before, await takeSettledScreenshot(page), 1);
    assert.deepEqual(await frame.evaluate(() => probe.getEvents("error")), []);
  });
}
