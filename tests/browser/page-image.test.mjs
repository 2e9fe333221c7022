// The page's own image is displayed: at rest as without the script, and on the canvas modified only by the effect.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { takeScreenshot, takeSettledScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, createGradient, createQuadrants, createSolidImage, GREEN, RED } from "./support/images.mjs";
import { assertColor, assertNotBlank, assertSimilar } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();
const VIEWPORT = [0, 0, 640, 480];
const wrapInElement = (children, attributes = "") =>
  `<swish-image id="e" quality="full" ${INVISIBLE_EFFECT} ${attributes}>${children}</swish-image>`;
const IMG = '<img src="/gradient.png" width="400" height="300" alt="">';
const createStyledMarkup = (style) =>
  `<style>.x{${style}}</style>${wrapInElement(IMG.replace("<img", '<img class="x"'))}`;

async function openUnstyledPage(body, options) {
  fixture.site.routes.set("/gradient.png", { body: await createGradient(800, 600).png().toBuffer() });
  const setUpPage = (page) =>
    page.route("**/page.css", (route) => route.fulfill({ body: "body{margin:8px}" }));
  return fixture.openPage(`${body}<p>Text below</p>`, { setUpPage, ...options });
}

const MARKUP = {
  "width and height": wrapInElement(IMG),
  "position, radius and filter": createStyledMarkup(
    "object-fit:cover;width:200px;height:300px;object-position:left;border-radius:40px;filter:grayscale(1)",
  ),
  "border, padding, background and shadow": createStyledMarkup(
    "border:6px solid teal;padding:9px;background:gold;box-shadow:0 8px 20px #000",
  ),
  "transform, opacity and clip-path": createStyledMarkup(
    "transform:rotate(9deg) scale(.8);transform-origin:20% 30%;opacity:.6;clip-path:ellipse(45% 40%)",
  ),
  "a mask and a blend mode": `<div style="background:#8cf">${createStyledMarkup("mask:linear-gradient(#000,#0000);mix-blend-mode:multiply")}</div>`,
  "a full width": createStyledMarkup("width:100%;height:auto"),
  "automatic margins": createStyledMarkup("display:block;margin:auto"),
  "a float": `${createStyledMarkup("float:right")}<span>Beside it</span>`,
  "a line of text": `Before ${createStyledMarkup("width:80px;height:60px;vertical-align:middle")} after`,
  "a figure in a link": wrapInElement(
    `<a href="#a"><figure style="position:relative;background:#eee">${IMG}<figcaption style="position:absolute;top:0">Caption</figcaption></figure></a>`,
  ),
  "a <picture> in a div": wrapInElement(
    `<div><picture><source srcset="/gradient.png">${IMG}</picture></div>`,
  ),
  "an image component that fills its parent": `<div style="position:relative;height:200px">${createStyledMarkup("position:absolute;inset:0;width:100%;height:100%;object-fit:cover")}</div>`,
  "a slideshow": wrapInElement(`${IMG}<img src="/red.png" alt="" hidden>`),
  "a hero that grows with its content": wrapInElement(
    '<p style="height:330px;margin:0">Tall</p>',
    'src="/gradient.png" style="display:grid;min-height:200px;padding:20px"',
  ),
};
for (const [name, body] of Object.entries(MARKUP)) {
  test(`${name}: neither the script nor the canvas changes the rendering`, async () => {
    const getTextTop = (page) =>
      page.evaluate(() => document.querySelector("body > p").getBoundingClientRect().y);
    const pageWithoutScript = await openUnstyledPage(body, { loadScript: false, waitForReady: false });
    const page = await openUnstyledPage(body, { manualClock: true });
    const atRest = await takeScreenshot(page, VIEWPORT);
    assertNotBlank(atRest);
    assert.equal(await getTextTop(page), await getTextTop(pageWithoutScript));
    if (!body.includes('src="/gradient.png" style'))
      assertSimilar(await takeScreenshot(pageWithoutScript, VIEWPORT), atRest, 0.1);
    await page.evaluate(async () => {
      e.drop(0.5, 0.5);
      await probe.waitUntil(() => [manualClock.runTicks(1), probe.isLive(e)][1]);
    });
    assertSimilar(atRest, await takeScreenshot(page, VIEWPORT), 0.3);
    // Verifies that the canvas replaces the image. Otherwise the comparison above would pass trivially.
    await page.evaluate(() => Object.assign(e, { view: "field" }).snapshot());
    const field = await takeScreenshot(page, VIEWPORT);
    assert.throws(() => assertSimilar(atRest, field, 0.3));
  });
}

test("a child image, direct or nested, fills a sized element despite the page's CSS reset", async () => {
  const reset = "<style>img{max-width:100%;height:auto}</style>";
  for (const wrap of [(img) => img, (img) => `<a href="#a"><picture>${img}</picture></a>`]) {
    fixture.site.routes.set("/wide.png", { body: await createSolidImage(BLUE, 200, 50).png().toBuffer() });
    const page = await fixture.openPage(
      reset + createMarkup("", wrap('<img src="/wide.png" width="200" height="50" alt="">')),
    );
    const screenshot = await takeScreenshot(page, [0, 0, 420, 320]);
    for (const corner of [screenshot.at(1, 1), screenshot.at(398, 298)]) assertColor(corner, BLUE);
    assertColor(screenshot.at(402, 302), [255, 255, 255]);
  }
});

test("a fallback child that duplicates src is hidden, and a logo stays on top", async () => {
  const page = await fixture.openPage(
    createMarkup(
      'src="/red.png"',
      '<img src="/red.png" alt=""><img class="logo" src="/blue.png" width="40" alt="">',
    ),
  );
  assert.deepEqual(await page.evaluate(() => [...e.children].map((child) => child.checkVisibility())), [
    false,
    true,
  ]);
  assertColor((await takeScreenshot(page)).at(10, 10), BLUE);
});

const PLACEHOLDER_URL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
const createLazyImage = (name) =>
  `<img class="lazy" src="${PLACEHOLDER_URL}" data-src="/${name}.png" alt="" onload="window.loadCount = (window.loadCount ?? 0) + 1">`;

test("vanilla-lazyload cancels no download of a slide on a slow network", async () => {
  const page = await fixture.openPage(
    createMarkup("", ["red", "green", "blue"].map(createLazyImage).join("")),
  );
  await page.route("**/*.png", (route) => sleep(300).then(() => route.continue()));
  await page.addScriptTag({ url: "/node_modules/vanilla-lazyload/dist/lazyload.min.js" });
  await page.evaluate(() => {
    window.cancelledUrls = [];
    new LazyLoad({ callback_cancel: ({ dataset }) => cancelledUrls.push(dataset.src) });
  });
  await waitInPage(page, 'cancelledUrls.length || e.querySelectorAll(".loaded").length === 3');
  assert.deepEqual(await page.evaluate(() => cancelledUrls), []);
});

test("vanilla-lazyload loads the slides, and their load handlers run", async () => {
  const page = await fixture.openPage(
    createMarkup(
      `${INVISIBLE_EFFECT} transition="fade" duration="0.2"`,
      createLazyImage("green") + createLazyImage("blue"),
    ),
    { manualClock: true },
  );
  await page.addScriptTag({ url: "/node_modules/vanilla-lazyload/dist/lazyload.min.js" });
  await page.evaluate(() => void new LazyLoad());
  await waitInPage(page, 'e.querySelectorAll(".loaded").length === 2 && e.ready.then(() => true)');
  await page.evaluate(() => probe.stirUntilLive(e));
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
  await page.evaluate(() => e.next());
  await waitInPage(page, "probe.getVisibleIndex(e) === 1");
  await page.evaluate(() => manualClock.runTicks(30));
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
  assert.deepEqual(await page.evaluate(() => [loadCount, probe.getEvents("error")]), [4, []]);
});

test('sizes="auto" selects the file for the size of the element', async () => {
  const page = await fixture.openPage(
    createMarkup(
      INVISIBLE_EFFECT,
      '<img loading="lazy" sizes="auto" srcset="/green.png 400w, /red.png 2000w" width="400" height="300" alt="">',
    ),
    { manualClock: true },
  );
  await page.evaluate(() => probe.stirUntilLive(e));
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
});

test("an SVG follows the color scheme under an effect", async () => {
  fixture.site.routes.set("/scheme.svg", {
    body: `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><style>rect{fill:rgb(${RED})}
      @media(prefers-color-scheme:dark){rect{fill:rgb(${BLUE})}}</style><rect width="40" height="30"/></svg>`,
  });
  const page = await fixture.openPage(createMarkup(`src="/scheme.svg" ${INVISIBLE_EFFECT}`), {
    manualClock: true,
  });
  for (const [colorScheme, color] of [
    ["light", RED],
    ["dark", BLUE],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() =>
      manualClock
        .waitForPresentation()
        .then(() => e.snapshot())
        .then(() => probe.stirUntilLive(e)),
    );
    assertColor((await takeScreenshot(page)).at(200, 150), color);
  }
});

test("the element works after cloning, moving and re-rendering", async () => {
  const page = await fixture.openPage(
    `<div id="container">${createMarkup(INVISIBLE_EFFECT, '<img src="/green.png" alt="">')}</div>`,
    { manualClock: true },
  );
  for (const mutation of [
    "e.replaceWith(e.cloneNode(true))",
    "document.body.prepend(e)",
    "e.innerHTML = e.innerHTML",
    "container.innerHTML = e.outerHTML; document.body.firstChild.remove()",
  ]) {
    await page.evaluate(() => probe.stirUntilLive(e));
    await page.evaluate(`${mutation}; e.ready.then(() => probe.stirUntilLive(e))`);
    assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
    assert.equal(await page.evaluate(() => e.innerHTML), '<img src="/green.png" alt="">');
  }
});

test("an animated GIF and WebP keep playing under an effect", async () => {
  const frames = await Promise.all(
    [RED, BLUE].map((color) => createSolidImage(color, 40, 30).png().toBuffer()),
  );
  for (const format of ["gif", "webp"]) {
    const body = await sharp(frames, { join: { animated: true } })
      [format]({ delay: [250, 250], loop: 0 })
      .toBuffer();
    fixture.site.routes.set(`/blink.${format}`, { body });
    const page = await fixture.openPage(
      createMarkup(`src="/blink.${format}" ${INVISIBLE_EFFECT} autoplay style="width:40px;height:30px"`),
    );
    for (const color of [BLUE, RED, BLUE]) {
      await waitUntil(async () => {
        await waitInPage(page, "probe.isLive(e)");
        assertColor((await takeScreenshot(page, [20, 15, 1, 1])).at(0, 0), color, 19);
      });
    }
  }
});

test("a video shows its poster under an effect, and its controls stay in front and work", async () => {
  const page = await fixture.openPage(
    createMarkup(
      INVISIBLE_EFFECT,
      '<video id="video" controls muted preload="none" poster="/green.png" src="/swish/site/pond.webm"></video>',
    ),
    { manualClock: true },
  );
  const atRest = await takeScreenshot(page);
  await page.evaluate(() => probe.stirUntilLive(e));
  const live = await takeScreenshot(page);
  assertColor(live.at(200, 40), GREEN);
  assertSimilar(atRest, live, 0.5, [0, 220, 400, 80]);
  await page.mouse.click(24, 252);
  await waitInPage(page, "!video.paused");
});

test("a WebGL canvas needs no preserveDrawingBuffer, whether it is drawn every frame or only once", async () => {
  const page =
    await fixture.openPage(`${createMarkup(`${INVISIBLE_EFFECT} autoplay`, '<canvas id="source"></canvas>')}<script>
    const gl = source.getContext("webgl");
    window.clearCanvas = (...color) => [gl.clearColor(...color, 1), gl.clear(gl.COLOR_BUFFER_BIT)];
    const loop = () => window.isLoopStopped || [clearCanvas(0, 1, 0), setTimeout(() => requestAnimationFrame(loop))];
    loop();</script>`);
  await waitInPage(page, "probe.isLive(e) && probe.getCenterPixel(e)[1] > 250");
  await page.evaluate(async () => {
    window.isLoopStopped = true;
    await probe.sleep(100);
    requestAnimationFrame(() => clearCanvas(0, 0, 1));
  });
  await waitInPage(page, "probe.getCenterPixel(e)[2] > 250");
  assertColor((await takeSettledScreenshot(page)).at(200, 150), [0, 0, 255]);
});

test("Swish makes no image requests beyond the page's own, except one retry with CORS", async () => {
  const body = await createQuadrants(1600, 1000).jpeg().toBuffer();
  const cases = {
    "no-store": [fixture.site, { "cache-control": "no-store" }, 1],
    vary: [fixture.site, { "cache-control": "max-age=600", vary: "Accept" }, 1],
    "cross-origin": [
      fixture.otherSite,
      { "cache-control": "no-store", "access-control-allow-origin": "*" },
      2,
    ],
  };
  for (const [name, [site, headers, downloadCount]] of Object.entries(cases)) {
    const paths = [0, 1, 2].map((i) => `/${name}-${i}.jpg`);
    for (const path of paths) site.routes.set(path, { body, headers });
    const page = await fixture.openPage(
      createMarkup('duration="0.2"', paths.map((path) => `<img src="${site.url + path}" alt="">`).join("")),
    );
    for (let step = 1; step <= 6; step++)
      await page.evaluate(`e.next(); probe.waitUntil(() => probe.getVisibleIndex(e) === ${step % 3})`);
    assert.equal(site.requests.filter((path) => paths.includes(path)).length, 3 * downloadCount, name);
    assert.deepEqual(await page.evaluate(() => [probe.getEvents("slice").length, probe.getEvents("error")]), [
      6,
      [],
    ]);
  }
});
