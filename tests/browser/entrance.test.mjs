// An image with `trigger="view"` is hidden until it enters, always enters, and is never hidden in print.
import { test } from "node:test";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { averageColors, BLUE, RED, WHITE } from "./support/images.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { waitForColor, waitUntil } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const OPTIONS = 'trigger="view" transition="fade" duration="0.2"';
const createSwishScript = (selector) => `<script type="module">
  import { swish } from "/swish/swish-image.js";
  [window.handle] = swish("${selector}", { trigger: "view", transition: "fade", duration: 0.2 });
</script>`;
const TARGETS = {
  image: '<img id="t" class="box" src="/red.png" alt="" style="display:block">',
  background: `<div id="t" class="box" style="background:url(/red.png)"><p style="margin:0;height:20px;background:rgb(${BLUE})"></div>`,
};

for (const [kind, markup] of Object.entries(TARGETS)) {
  test(`the ${kind} of swish() is hidden while the engine loads, and then enters`, async () => {
    const { promise: gate, resolve: openGate } = Promise.withResolvers();
    const page = await fixture.openPage(markup + createSwishScript("#t"), {
      setUpPage: (newPage) => newPage.route("**/swish.wasm", (route) => gate.then(() => route.continue())),
    });
    await waitInPage(page, "window.handle");
    const screenshot = await takeScreenshot(page);
    assertColor(screenshot.at(200, 150), WHITE);
    assertColor(screenshot.at(200, 10), kind === "image" ? WHITE : BLUE);
    openGate();
    await waitForColor(page, RED);
    await waitInPage(page, 'probe.getEvents("rest").length');
    await waitForColor(page, RED);
  });
}

test("an image plays its entrance after the page has jumped to it", async () => {
  const element = createMarkup('src="/red.png" trigger="view" transition="fade" duration="1"');
  const page = await fixture.openPage(
    `<div style="height:2000px"></div>${element}<div style="height:480px"></div>`,
    {
      manualClock: true,
    },
  );
  await page.evaluate(() => e.scrollIntoView());
  await waitInPage(page, 'e.state === "moving"');
  await page.evaluate(() => manualClock.runTicks(30));
  await waitForColor(page, averageColors(RED, WHITE));
});

for (const [width, height] of [
  [400, 900],
  [400, 9000],
  [3000, 300],
]) {
  test(`an image of ${width} x ${height} enters in a scroll container of 400 x 250`, async () => {
    const element = createMarkup(
      `src="/red.png" ${OPTIONS} style="width:${width}px;height:${height}px;max-width:none"`,
    );
    const page = await fixture.openPage(
      `<div style="width:400px;height:250px;overflow:auto">${element}</div>`,
    );
    await waitForColor(page, RED, [200, 100]);
  });
}

for (const [kind, markup] of [
  ["element", createMarkup(`src="/red.png" ${OPTIONS}`)],
  ["scroll-driven element", createMarkup('src="/red.png" trigger="scroll"')],
  ...Object.entries(TARGETS).map(([name, target]) => [name, target + createSwishScript("#t")]),
]) {
  test(`the ${kind} below the fold is displayed in print`, async () => {
    const page = await fixture.openPage(`<div style="height:2000px"></div>${markup}`);
    await waitInPage(page, 'probe.getEvents("ready").length');
    await page.emulateMedia({ media: "print" });
    await waitUntil(async () => {
      const png = await page.screenshot({ fullPage: true, clip: { x: 200, y: 2150, width: 1, height: 1 } });
      assertColor((await decodePng(png)).at(0, 0), RED);
    });
  });
}
