// Work whose duration grows with the number of elements, of pixels or of bytes is deferred, or runs in a worker.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clickAndDownload,
  createPngFile,
  openSite,
  transferData,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { useChromium } from "./support/chromium.mjs";
import { createSolidImage, GREEN, RED } from "./support/images.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();

/** Runs in the page. Records the largest number of pixels that a 2D canvas of the main thread draws from or to. */
function recordCanvasUse() {
  window.maxPixelCount = 0;
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (source, ...args) {
    for (const { width, height } of [source, this.canvas])
      window.maxPixelCount = Math.max(window.maxPixelCount, width * height);
    drawImage.call(this, source, ...args);
  };
}

test("setting an option and reading `ready` or `state` leave new elements as the page has laid them out", async () => {
  const page = await fixture.openPage("<main></main>");
  const result = await page.evaluate(async () => {
    const main = document.querySelector("main");
    main.innerHTML = '<swish-image><img src="/red.png" width="4" height="3"></swish-image>'.repeat(130);
    const elements = [...main.children];
    const countVisibleImages = () =>
      elements.filter((element) => element.firstChild.getClientRects().length).length;
    for (const element of elements) element.effect = "none";
    const states = [...new Set(elements.map(({ state }) => state))];
    const allReady = Promise.all(elements.map(({ ready }) => ready));
    const initializedCount = elements.filter(({ shadowRoot }) => shadowRoot).length;
    const visibleCounts = new Set([countVisibleImages()]);
    await Promise.resolve();
    visibleCounts.add(countVisibleImages());
    await allReady;
    return { states, initializedCount, visibleCounts: [...visibleCounts], effect: elements.at(-1).effect };
  });
  assert.deepEqual(result, {
    states: ["loading"],
    initializedCount: 0,
    visibleCounts: [130],
    effect: "none",
  });
});

test("a large snapshot is neither enlarged nor encoded on the main thread", async () => {
  const page = await fixture.openPage(
    `<script>(${recordCanvasUse})()</script>${createMarkup('src="/red.png"')}`,
  );
  const bytes = await page.evaluate(async () => [...(await (await e.snapshot({ width: 1600 })).bytes())]);
  const snapshot = await decodePng(Buffer.from(bytes));
  for (const point of [
    [0, 0],
    [1599, 1199],
  ])
    assertColor(snapshot.at(...point), RED);
  assert.ok((await page.evaluate("maxPixelCount")) < 1e6);
});

test("the hosted page decodes and exports a large photo in a worker", async () => {
  const recordDataUrls = () => {
    window.encodedTypes = [];
    const { readAsDataURL } = FileReader.prototype;
    FileReader.prototype.readAsDataURL = function (blob) {
      if (blob.size > 5000) encodedTypes.push(blob.type);
      readAsDataURL.call(this, blob);
    };
  };
  const page = await openSite(fixture, "", { scripts: [recordCanvasUse, recordDataUrls] });
  const photo = await createPngFile("photo.png", createSolidImage(GREEN).resize(2000, 1500));
  await page.evaluate("maxPixelCount = 0");
  await transferData(page, "drop", { files: [photo] });
  await waitForThumbnails(page, ["photo.png"]);
  await page.click("#open-export");
  const { bytes } = await clickAndDownload(page, "Download HTML file");
  const [, base64] = /src="data:image\/png;base64,(.*?)"/.exec(bytes);
  assertColor((await decodePng(Buffer.from(base64, "base64"))).at(1999, 1499), GREEN);
  assert.ok((await page.evaluate("maxPixelCount")) < 1e6);
  assert.ok(!(await page.evaluate("encodedTypes")).includes("image/png"));
});

test("each underlined word is composited through a layer of its own size, in several tasks", async () => {
  const recordLayers = () => {
    Object.assign(window, { layerPixelCounts: [], taskCount: 0 });
    let timeMs = 0;
    performance.now = () => timeMs;
    const prototype = CanvasRenderingContext2D.prototype;
    const { drawImage, fillText } = prototype;
    prototype.drawImage = function (source, ...args) {
      if (source instanceof HTMLCanvasElement) layerPixelCounts.push(source.width * source.height);
      drawImage.call(this, source, ...args);
    };
    // Each word takes 30 simulated milliseconds. A message that was posted before the next word shows that a task has ended.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      window.hasPostedMessage = false;
    };
    prototype.fillText = function (...args) {
      timeMs += 30;
      if (!window.hasPostedMessage) port2.postMessage(window.taskCount++);
      window.hasPostedMessage = true;
      fillText.apply(this, args);
    };
  };
  const text = `<p data-swish style="font-size:16px">${"<u>jumpy</u> text ".repeat(6)}</p>`;
  const page = await fixture.openPage(
    `<script>(${recordLayers})()</script>${createMarkup('src="/red.png"', text)}`,
  );
  await page.evaluate(() => e.snapshot());
  const [layerPixelCounts, taskCount] = await page.evaluate("[layerPixelCounts, taskCount]");
  assert.ok(layerPixelCounts.length >= 6, `${layerPixelCounts.length} layers`);
  assert.ok(Math.max(...layerPixelCounts) < (400 * 300) / 10, `layers of ${layerPixelCounts} pixels`);
  assert.ok(taskCount >= 12, `${taskCount} tasks`);
});
