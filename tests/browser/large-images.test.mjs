import assert from "node:assert/strict";
import { test } from "node:test";
import { takeScreenshot, useChromium } from "./support/chromium.mjs";
import { createCheckerboard, createGradient, createStripes } from "./support/images.mjs";
import { assertColor, assertSimilar } from "./support/pixels.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();

/** Runs in the page. Records each decode of a file, and each use of an `<img>` that decodes it on the main thread. */
function recordDecodes() {
  const decodes = { fileCount: 0, maxConcurrentFileCount: 0, mainThreadCount: 0 };
  window.decodes = decodes;
  let concurrentFileCount = 0;
  const { createImageBitmap } = window;
  window.createImageBitmap = (source, ...args) => {
    if (source instanceof HTMLImageElement) decodes.mainThreadCount++;
    if (!(source instanceof Blob)) return createImageBitmap(source, ...args);
    decodes.fileCount++;
    decodes.maxConcurrentFileCount = Math.max(decodes.maxConcurrentFileCount, ++concurrentFileCount);
    return createImageBitmap(source, ...args).finally(() => concurrentFileCount--);
  };
  const prototype = CanvasRenderingContext2D.prototype;
  const { drawImage, fillRect, createPattern } = prototype;
  const imagePatterns = new WeakSet();
  prototype.drawImage = function (source, ...args) {
    if (source instanceof HTMLImageElement) decodes.mainThreadCount++;
    drawImage.call(this, source, ...args);
  };
  prototype.createPattern = function (source, repetition) {
    const pattern = createPattern.call(this, source, repetition);
    if (pattern && source instanceof HTMLImageElement) imagePatterns.add(pattern);
    return pattern;
  };
  prototype.fillRect = function (...args) {
    if (imagePatterns.has(this.fillStyle)) decodes.mainThreadCount++;
    fillRect.apply(this, args);
  };
}

const openPage = (body, options) =>
  fixture.openPage(`<script>(${recordDecodes})()</script>${body}`, { manualClock: true, ...options });
const getDecodes = (page) => page.evaluate(() => decodes);
const encodePhoto = (width, height) =>
  createGradient(400, 300).resize(width, height, { fit: "fill", kernel: "linear" }).jpeg().toBuffer();

/** Sets the width of the element `e`, and waits until the engine has a texture of that width. */
const resizeElement = (page, width) =>
  page.evaluate(async (newWidth) => {
    e.style.width = `${newWidth}px`;
    await probe.waitUntil(async () => {
      await e.snapshot();
      return (await probe.getEngineStats()).textureSizes.some((size) => size[0] === newWidth);
    });
  }, width);

for (const [description, headers, expectedDecodes] of [
  ["from its file", {}, { fileCount: 1, maxConcurrentFileCount: 1, mainThreadCount: 0 }],
  [
    "on the main thread if it is not in the cache",
    { "cache-control": "no-store" },
    { fileCount: 0, maxConcurrentFileCount: 0, mainThreadCount: 1 },
  ],
]) {
  test(`a photo that is resized ten times is decoded once, ${description}`, async () => {
    fixture.site.routes.set("/photo.jpg", { body: await encodePhoto(4800, 3200), headers });
    const page = await openPage(createMarkup(`src="/photo.jpg" ${INVISIBLE_EFFECT}`));
    const atRest = await takeScreenshot(page);
    for (const width of [420, 440, 460, 500, 560, 300, 200, 100, 350, 400]) await resizeElement(page, width);
    assert.deepEqual(await getDecodes(page), expectedDecodes);
    await page.evaluate(() => probe.stirUntilLive(e));
    assertSimilar(atRest, await takeScreenshot(page), 1.5);
  });
}

test("a huge photo is clipped to its box instead of cropped, until its effects are removed", async () => {
  fixture.site.routes.set("/wide.jpg", { body: await encodePhoto(6400, 2000) });
  const page = await openPage('<img id="image" class="box" style="object-fit:cover" src="/wide.jpg" alt="">');
  const viewport = [0, 0, 640, 480];
  const getClipMargin = () => page.evaluate(() => getComputedStyle(image).overflowClipMargin);
  const [original, originalClipMargin] = [await takeScreenshot(page, viewport), await getClipMargin()];
  await page.evaluate(async () => {
    [window.handle] = (await import("/swish/swish-image.js")).swish(image);
    await handle.ready;
  });
  assert.notEqual(await getClipMargin(), originalClipMargin);
  assertSimilar(original, await takeScreenshot(page, viewport), 0.5);
  await page.evaluate(() => handle.destroy());
  assert.equal(await getClipMargin(), originalClipMargin);
});

test("a thumbnail that grows beyond its retained mip level is decoded again, and is sharp", async () => {
  const body = await createCheckerboard(400, 300).resize(2400, 1800, { kernel: "nearest" }).png().toBuffer();
  fixture.site.routes.set("/grid.png", { body });
  const page = await openPage(
    createMarkup(`src="/grid.png" ${INVISIBLE_EFFECT} style="width:100px;height:auto"`),
    { viewport: { width: 1200, height: 900 } },
  );
  await resizeElement(page, 100);
  await resizeElement(page, 1200);
  assert.equal((await getDecodes(page)).fileCount, 2);
  const atRest = await takeScreenshot(page);
  await page.evaluate(() => probe.stirUntilLive(e));
  assertSimilar(atRest, await takeScreenshot(page), 1);
});

test("fine lines become a uniform gray also if their file is not in the cache", async () => {
  const body = await createStripes(2300).png().toBuffer();
  fixture.site.routes.set("/lines.png", { body, headers: { "cache-control": "no-store" } });
  const page = await openPage(createMarkup(`src="/lines.png" ${INVISIBLE_EFFECT}`));
  await page.evaluate(() => probe.stirUntilLive(e));
  const live = await takeScreenshot(page);
  for (let y = 0; y < 300; y++) assertColor(live.at(200, y), [128, 128, 128], 8);
});

test("the photos of a gallery are decoded one at a time", async () => {
  fixture.site.routes.set("/card.jpg", { body: await encodePhoto(3000, 2000) });
  const cards = [0, 1, 2, 3].map(
    (i) => `<swish-image src="/card.jpg?${i}" effect="stir" width="150" height="100"></swish-image>`,
  );
  const page = await openPage(cards.join(""));
  await page.evaluate(async () => {
    await Promise.all([...document.querySelectorAll("swish-image")].map((card) => card.snapshot()));
  });
  assert.deepEqual(await getDecodes(page), { fileCount: 4, maxConcurrentFileCount: 1, mainThreadCount: 0 });
});

const createBackground = (declarations) => `<div id="target" class="box" style='${declarations}'></div>`;
const createImg = (attributes) => `<img id="target" class="box" alt="" ${attributes}>`;

/** Each function receives the URL of a JPEG of 1600 x 1200 pixels. */
const LARGE_JPEG_USES = {
  "an x descriptor": (url) => createImg(`srcset="/red.png, ${url} 2x"`),
  "a w descriptor": (url) => createImg(`sizes="400px" srcset="/red.png 400w,${url} 1600w"`),
  "a <source>": (url) => `<picture><source srcset="${url} 4x">${createImg('src="/red.png"')}</picture>`,
  "image-set()": (url) => createBackground(`background:image-set("/red.png" 1x, "${url}" 2x) 0 0/cover`),
  "a tiled background": (url) => createBackground(`background:url("${url}") 0 0/200px`),
  "an enlarged background": (url) => createBackground(`background:url("${url}") 0 0/1000px`),
  "Vary: Accept": (url) => createImg(`srcset="${url}?vary 2x"`),
  "another origin": () => createImg(`crossorigin srcset="${fixture.otherSite.url}/huge.jpg 2x"`),
};
for (const [description, createTarget] of Object.entries(LARGE_JPEG_USES)) {
  test(`a large JPEG with ${description} is not decoded on the main thread`, async () => {
    const [body, hugeBody] = await Promise.all([encodePhoto(1600, 1200), encodePhoto(2400, 1800)]);
    const headers = { "cache-control": "max-age=600", "access-control-allow-origin": "*" };
    fixture.site.routes.set("/large,1.jpg", ({ url }) => ({
      body,
      headers: { ...headers, ...(url.endsWith("vary") && { vary: "Accept" }) },
    }));
    fixture.otherSite.routes.set("/huge.jpg", { body: hugeBody, headers: { ...headers, vary: "Accept" } });
    for (const site of [fixture.site, fixture.otherSite]) site.requests.length = 0;
    const page = await openPage(createTarget("/large,1.jpg"), { deviceScaleFactor: 2 });
    const atRest = await takeScreenshot(page);
    await page.evaluate(async () => {
      const { swish } = await import("/swish/swish-image.js");
      await swish(target, { effect: "stir", strength: 0, light: 0, quality: "full" })[0].ready;
      await probe.stirUntilLive(target);
    });
    assertSimilar(atRest, await takeScreenshot(page), 1.5);
    assert.deepEqual(await getDecodes(page), { fileCount: 1, maxConcurrentFileCount: 1, mainThreadCount: 0 });
    const requests = [...fixture.site.requests, ...fixture.otherSite.requests];
    assert.equal(requests.filter((path) => path.endsWith(".jpg")).length, 1);
  });
}
