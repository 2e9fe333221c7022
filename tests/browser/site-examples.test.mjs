// Every example's copied code works in an empty page on another origin.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { startServer } from "../../tools/serve.mjs";
import { assertAccessible, getButton, waitForElementReady } from "./fixtures/hosted-page.mjs";
import { dragMouse, useChromium } from "./support/chromium.mjs";
import { decodePng, getMeanDifference } from "./support/pixels.mjs";
import { DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const EXAMPLE_NAMES = readdirSync("web/site/examples").map((file) => file.replace(".html", ""));
const copiedCode = new Map();
let host;
before(async () => {
  host = await startServer(
    { "/swish/": DIST_DIRECTORY },
    { headers: { "access-control-allow-origin": "*" } },
  );
});
after(() => host.close());

test("the page fits a phone, passes axe, and copies each example", async () => {
  const page = await fixture.newPage({
    viewport: { width: 390, height: 720 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.goto(`${host.url}/swish/examples.html`);
  await waitForElementReady(page);
  assert.equal(await page.locator(".example").count(), EXAMPLE_NAMES.length);
  for (const name of EXAMPLE_NAMES) {
    await getButton(page.locator(`#${name}`), "Copy code").click();
    await getButton(page.locator(`#${name}`), "Copied").waitFor();
    copiedCode.set(name, await page.evaluate(() => navigator.clipboard.readText()));
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await assertAccessible(page);
});

const sweepPointer = async (page) => {
  await page.mouse.move(20, 90);
  await page.mouse.move(400, 180, { steps: 12 });
};

/** The gesture for each example. The default is `sweepPointer`. */
const GESTURES = {
  hover: (page) => page.mouse.move(70, 100),
  story: (page) => page.mouse.wheel(0, 150),
  lake: () => {},
  glass: (page) => page.mouse.click(200, 120),
  cloth: (page) => dragMouse(page, [240, 220], [120, 100], { release: false }),
  sounds: (page) => page.mouse.click(100, 120),
  scratch: (page) => dragMouse(page, [40, 90], [400, 180]),
  slideshow: (page) => getButton(page, "Next").click(),
  video: (page) => dragMouse(page, [400, 90], [40, 180]),
};

for (const name of EXAMPLE_NAMES) {
  test(`${name} works as copied`, async () => {
    const page = await fixture.newPage({ viewport: { width: 440, height: 360 } });
    const errors = [];
    page.on("console", (message) => /swish/i.test(message.text()) && errors.push(message.text()));
    page.on(
      "response",
      (response) =>
        response.status() >= 400 && !/favicon/.test(response.url()) && errors.push(response.url()),
    );
    fixture.otherSite.routes.set(`/${name}.html`, { body: `<!doctype html>${copiedCode.get(name)}` });
    await page.goto(`${fixture.otherSite.url}/${name}.html`);
    if (name !== "existing") await waitForElementReady(page.frames().at(-1));
    if (name === "video") await getButton(page, "Play or pause").click();
    const takeClippedScreenshot = async () =>
      decodePng(await page.screenshot({ clip: { x: 10, y: 50, width: 420, height: 190 } }));
    const restFrame = await takeClippedScreenshot();
    assert.ok(new Set(restFrame.data).size > 100, "the screenshot contains no image");
    let difference = 0;
    for (const deadline = Date.now() + 60_000; difference < 0.4 && Date.now() < deadline;) {
      await (GESTURES[name] ?? sweepPointer)(page);
      difference = getMeanDifference(restFrame, await takeClippedScreenshot());
    }
    assert.ok(difference >= 0.4, "the gesture did not change the image");
    assert.deepEqual(errors, []);
  });
}
