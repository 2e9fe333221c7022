import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { takeSettledScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { BLUE, createSolidImage, GREEN, RED } from "./support/images.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { waitForColor, waitUntil } from "./support/polling.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();

function encodePngChunk(type, ...parts) {
  const content = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([encodeUint32(content.length - 4), content, encodeUint32(crc32(content))]);
}

function encodeUint32(...values) {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32BE(value, 4 * i);
  return bytes;
}

/** Joins 40 x 30 PNG files, each of which has one IDAT chunk, into an APNG. */
function encodeApng(files, delaysMs, playCount) {
  const SIGNATURE_AND_HEADER_LENGTH = 33;
  const frames = files.flatMap((file, i) => {
    const offset = file.indexOf("IDAT");
    const data = file.subarray(offset + 4, offset + 4 + file.readUInt32BE(offset - 4));
    const control = encodeUint32(Math.max(2 * i - 1, 0), 40, 30, 0, 0, delaysMs[i] * 65536 + 1000);
    return [
      encodePngChunk("fcTL", control, Buffer.alloc(2)),
      i ? encodePngChunk("fdAT", encodeUint32(2 * i), data) : encodePngChunk("IDAT", data),
    ];
  });
  return Buffer.concat([
    files[0].subarray(0, SIGNATURE_AND_HEADER_LENGTH),
    encodePngChunk("acTL", encodeUint32(files.length, playCount)),
    ...frames,
    encodePngChunk("IEND"),
  ]);
}

/** Each of `frames` is `[color, delayMs]`. A `playCount` of 0 repeats forever. */
async function encodeAnimation(format, frames, playCount = 0) {
  const files = await Promise.all(frames.map(([color]) => createSolidImage(color, 40, 30).png().toBuffer()));
  const delay = frames.map(([, delayMs]) => delayMs);
  if (format === "png") return encodeApng(files, delay, playCount);
  return sharp(files, { join: { animated: true } })
    [format]({ delay, loop: playCount })
    .toBuffer();
}

const BLINKING_FRAMES = [
  [RED, 400],
  [BLUE, 400],
];
const createLiveMarkup = (url) => createMarkup(`src="${url}" ${INVISIBLE_EFFECT} autoplay`);

for (const format of ["gif", "webp", "png"]) {
  for (const [description, siteName, headers] of [
    ["under Vary: Accept", "site", { "cache-control": "max-age=600", vary: "Accept" }],
    ["that is not in the cache", "site", { "cache-control": "no-store" }],
    ["from another origin", "otherSite", { "access-control-allow-origin": "*" }],
  ]) {
    test(`an animated ${format} ${description} plays under an effect`, async () => {
      const site = fixture[siteName];
      const path = `/image-${site.routes.size}`;
      const body = await encodeAnimation(format, BLINKING_FRAMES);
      site.routes.set(path, { body, headers: { ...headers, "content-type": `image/${format}` } });
      const page = await fixture.openPage(createLiveMarkup(site.url + path));
      await waitInPage(page, "probe.isLive(e)");
      for (const color of [BLUE, RED, BLUE]) await waitForColor(page, color);
      if (headers.vary) assert.equal(site.requests.filter((request) => request === path).length, 1);
    });
  }
}

/** Runs in the page. A busy compositor presents a frame long after its paint, which starts the page's animation. */
function delayPaintPresentation() {
  Object.defineProperty(PerformancePaintTiming.prototype, "startTime", {
    get() {
      return this.paintTime + 30_000;
    },
  });
}

for (const [description, playCount, delaysMs, expectedColor] of [
  ["continues at the page's frame", 0, [1500, 60_000, 60_000], GREEN],
  ["that plays once does not skip to its end", 1, [300, 60_000, 100], GREEN],
  ["that has ended stays at its last frame", 1, [100, 100, 100], BLUE],
]) {
  test(`when an effect goes live, an animation ${description}`, async () => {
    const frames = [RED, GREEN, BLUE].map((color, i) => [color, delaysMs[i]]);
    fixture.site.routes.set("/timeline.gif", { body: await encodeAnimation("gif", frames, playCount) });
    // The element is added only after the page has displayed `expectedColor`.
    const page = await fixture.openPage('<img id="image" class="box" src="/timeline.gif" alt="">', {
      setUpPage: (newPage) => newPage.addInitScript(delayPaintPresentation),
    });
    await waitForColor(page, expectedColor);
    const firstLiveColor = await page.evaluate(async () => {
      const { swish } = await import("/swish/swish-image.js");
      const [handle] = swish(image, { effect: "stir", strength: 0, light: 0, autoplay: true });
      await probe.waitUntil(() => probe.isLive(image) && probe.getCenterPixel(handle)[3]);
      return probe.getCenterPixel(handle);
    });
    assertColor(firstLiveColor, expectedColor);
    assertColor((await takeSettledScreenshot(page)).at(200, 150), expectedColor);
  });
}

test("an animation below the first screen starts when it is scrolled into view, as the page's does", async () => {
  const frames = [
    [RED, 4000],
    [GREEN, 60_000],
  ];
  fixture.site.routes.set("/below.gif", { body: await encodeAnimation("gif", frames) });
  const page = await fixture.openPage(
    `<div style="height:3000px"></div>${createLiveMarkup("/below.gif")}<div style="height:480px"></div>`,
  );
  // A timeline that had started at the load or at the first paint would now have passed the first frame.
  await waitInPage(page, 'performance.getEntriesByType("paint").length');
  await page.evaluate(() => probe.sleep(4000));
  const firstLiveColor = await page.evaluate(async () => {
    // A new observer's first entries can arrive after the first frame has been drawn.
    const { promise: firstFrame, resolve } = Promise.withResolvers();
    window.IntersectionObserver = class extends IntersectionObserver {
      constructor(callback, options) {
        super((...args) => firstFrame.then(() => callback(...args)), options);
      }
    };
    e.scrollIntoView();
    await probe.waitUntil(() => probe.isLive(e) && probe.getCenterPixel(e)[3]);
    resolve(probe.getCenterPixel(e));
    return firstFrame;
  });
  assertColor(firstLiveColor, RED);
  await waitForColor(page, GREEN);
});

for (const name of ["Firefox", "WebKit"]) {
  describeEngine(name, ENGINES[name], (engineFixture) => {
    test("an animated GIF under Vary: Accept plays under an effect", async () => {
      const { browser, site, runScript } = engineFixture;
      const body = await encodeAnimation("gif", BLINKING_FRAMES);
      site.routes.set("/blink.gif", { body, headers: { "cache-control": "max-age=600", vary: "Accept" } });
      await browser.goto(site.addPage(createLiveMarkup("/blink.gif")));
      await runScript("await probe.waitUntil(() => probe.isLive(e))");
      for (const color of [BLUE, RED, BLUE, RED])
        await waitUntil(async () =>
          assertColor((await decodePng(await browser.takeScreenshot())).at(200, 150), color),
        );
      // The Accept header of WebKit differs between its versions, so there the file is downloaded again.
      if (name === "Firefox") assert.equal(site.requests.filter((path) => path === "/blink.gif").length, 1);
    });
  });
}
