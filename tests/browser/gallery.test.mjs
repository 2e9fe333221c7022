// Compares the canvas that the cards of a gallery share with their own canvases, in the same state of the scenes.
import assert from "node:assert/strict";
import { test } from "node:test";
import sharp from "sharp";
import { createGallery, GALLERIES } from "./fixtures/galleries.mjs";
import { takeScreenshot, useChromium } from "./support/chromium.mjs";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { assertDifferent, assertSimilar, decodePng } from "./support/pixels.mjs";

const fixture = useChromium();
const AREA = [0, 0, 480, 300];
const STIRRED_INDICES = [0, 1, 5];
/** Allows for antialiased corners, and for derivatives at odd offsets. One card that is off by a pixel causes 0.8. */
const TOLERANCE = 0.1;

const capture = (page) => takeScreenshot(page, AREA);
const getSharedIndices = (page) => page.evaluate(() => gallery.getSharedIndices());

async function openGallery(layout, pageOptions) {
  const page = await fixture.openPage(createGallery(layout), { manualClock: true, ...pageOptions });
  await page.evaluate(() => gallery.prepare());
  return page;
}

/** Stirs cards, and returns screenshots from before and after they have moved to the shared canvas. */
async function stirAndShare(page, expectedIndices = STIRRED_INDICES) {
  await page.evaluate((indices) => gallery.stir(indices), STIRRED_INDICES);
  const separate = await capture(page);
  assert.deepEqual(await getSharedIndices(page), []);
  await page.evaluate(
    `gallery.runFramesUntil(() => ${!expectedIndices.length} || probe.getSharedCanvas(), 8)`,
  );
  assert.deepEqual(await getSharedIndices(page), expectedIndices);
  return { separate, shared: await capture(page) };
}

for (const [name, layout] of Object.entries(GALLERIES)) {
  test(`looks the same as with separate canvases: ${name}`, async () => {
    const page = await openGallery(layout);
    const original = await capture(page);
    const { separate, shared } = await stirAndShare(page, layout.expectedIndices);
    assertDifferent(original, separate, 1);
    assertSimilar(separate, shared, TOLERANCE);
  });
}

test("the main thread's engine shares a canvas too, at a pixel ratio of 2", async () => {
  const setUpPage = (page) => page.addInitScript("window.Worker = undefined");
  const { separate, shared } = await stirAndShare(await openGallery({}, { setUpPage, deviceScaleFactor: 2 }));
  assertSimilar(separate, shared, TOLERANCE);
});

test("cards join and leave while the canvas is shared, and nothing runs at rest", async () => {
  const page = await openGallery();
  const original = await capture(page);
  await stirAndShare(page);
  await page.evaluate(async () => {
    await gallery.advanceUntil(async () => {
      await gallery.stir([3]);
      return `${gallery.getSharedIndices()}` === "3";
    });
    await gallery.runFramesUntil(() => true, 4);
  });
  const screenshot = await capture(page);
  assertSimilar(original, screenshot, 0, [0, 0, 480, 115]);
  assertDifferent(original, screenshot, 1, [10, 123, 135, 99]);

  await page.evaluate(() => gallery.advanceUntil(() => !gallery.getCards().some(probe.isLive)));
  assertSimilar(original, await capture(page), 0);
  const [before, after] = await page.evaluate(async () => {
    const countRequests = async () => {
      await gallery.runFramesUntil(() => true, 8);
      return [probe.timerCount, probe.frameRequestCount, (await probe.getEngineStats()).frameRequestCount];
    };
    return [await countRequests(), await countRequests()];
  });
  assert.deepEqual(after, before);
  assert.equal(await page.evaluate(() => !!probe.getSharedCanvas()), false);
});

const CHANGES = {
  "a reordering": (page) => page.evaluate(() => grid.append(grid.children[2])),
  "a removal": (page) => page.evaluate(() => grid.children[1].remove()),
  "a hover transform": (page) => page.mouse.move(200, 115),
  "a new badge": (page) => page.evaluate(() => grid.children[1].classList.add("new")),
};
for (const [name, applyChange] of Object.entries(CHANGES)) {
  test(`after ${name} the cards keep their frames, before the engine has drawn another`, async () => {
    const page = await openGallery({
      card: "<figure>IMAGE</figure>",
      style: `#grid{width:432px}figure{position:relative;padding-bottom:10px;background:#ccc}figure:hover{translate:0 4px}
        .new::after{content:"";position:absolute;inset:20px;background:#f00}`,
    });
    await stirAndShare(page);
    // Only the shared canvas has these frames.
    await page.evaluate(() => gallery.stir([0, 1, 5]));
    await capture(page);
    await applyChange(page);
    const immediate = await capture(page);
    assert.deepEqual(await getSharedIndices(page), []);
    await page.evaluate(() => gallery.runFramesUntil(() => true, 3));
    assertSimilar(await capture(page), immediate, 0);
  });
}

test("a resize by a style sheet ends the sharing in the same frame, without an error", async () => {
  const page = await openGallery();
  await stirAndShare(page);
  const result = await page.evaluate(async () => {
    const errorMessages = [];
    addEventListener("error", ({ message }) => errorMessages.push(message));
    document.querySelector("style").sheet.cssRules[0].style.width = "300px";
    // Observers are notified in the order of their creation, before the paint.
    const isShared = await new Promise((resolve) =>
      new ResizeObserver(() => resolve(!!probe.getSharedCanvas())).observe(grid),
    );
    await manualClock.waitForPresentation();
    return { isShared, errorMessages };
  });
  assert.deepEqual(result, { isShared: false, errorMessages: [] });
});

test("slow frames return the cards to their own canvases, and the shared canvas keeps its resolution", async () => {
  const page = await openGallery();
  await page.evaluate(() => {
    for (const card of gallery.getCards()) card.quality = "auto";
  });
  await stirAndShare(page);
  const sharedWidths = await page.evaluate(async () => {
    const widths = new Set();
    await probe.waitUntil(async () => {
      await gallery.stir([0, 1, 5], 2);
      if (probe.getSharedCanvas()) widths.add(probe.getSharedCanvas().width);
      return probe.hasOwnCanvas(gallery.getCards()[0]);
    });
    return [...widths];
  });
  assert.equal(sharedWidths.length, 1, `the shared canvas had the widths ${sharedWidths}`);
});

test("a script's animation of a card ends the sharing in the next frame", async () => {
  const page = await openGallery();
  await stirAndShare(page);
  const sharedIndices = await page.evaluate(async () => {
    gallery.getCards()[1].animate({ opacity: [1, 0] }, 100_000);
    await gallery.runFramesUntil(() => true, 1);
    return gallery.getSharedIndices();
  });
  assert.deepEqual(sharedIndices, []);
});

test("drawOn and snapshot return a card's frame from the shared canvas", async () => {
  const page = await openGallery();
  await stirAndShare(page);
  await page.evaluate(() => gallery.stir([1]));
  const screenshot = await capture(page);
  const urls = await page.evaluate(async () => {
    const card = gallery.getCards()[1];
    const snapshot = await createImageBitmap(await card.snapshot());
    await manualClock.waitForPresentation();
    const canvas = Object.assign(document.createElement("canvas"), { width: snapshot.width, height: 100 });
    card.drawOn(canvas);
    const drawnUrl = canvas.toDataURL();
    canvas.getContext("2d").drawImage(snapshot, 0, 0);
    return [drawnUrl, canvas.toDataURL()];
  });
  assert.deepEqual(await getSharedIndices(page), STIRRED_INDICES);
  assertSimilar(screenshot, await capture(page), 0);
  const [drawn, snapshot] = await Promise.all(
    urls.map((url) => decodePng(Buffer.from(url.split(",")[1], "base64"))),
  );
  assertSimilar(drawn, snapshot, 0.1);
  assertSimilar(drawn, await takeScreenshot(page, [158, 10, drawn.width, 100]), 0.1);
});

test("in a long list the canvas is bounded, and scrolls with the cards", async () => {
  const page = await openGallery({ cardCount: 60 });
  const { shared } = await stirAndShare(page);
  assert.ok(await page.evaluate(() => probe.getSharedCanvas().offsetHeight < innerHeight + 100));
  await page.evaluate(() => scrollTo(0, 30));
  const scrolled = await takeScreenshot(page, [0, 0, 480, 270]);
  assertSimilar({ ...shared, height: 270, data: shared.data.subarray(30 * 480 * 4) }, scrolled, 0);
  assert.deepEqual(await getSharedIndices(page), STIRRED_INDICES);
});

test("after a context loss the cards display their images, and share a new canvas", async () => {
  const page = await openGallery();
  const original = await capture(page);
  const { shared } = await stirAndShare(page);
  await page.evaluate(async () => {
    await probe.loseContext();
    await probe.waitUntil(() => !gallery.getCards().some(probe.isLive));
  });
  assertSimilar(original, await capture(page), 0);
  await page.evaluate(async () => {
    await probe.restoreContext();
    await gallery.runFramesUntil(() => gallery.getSharedIndices().length === 3);
  });
  assertSimilar(shared, await capture(page), 0);
});

test("a gallery that never qualifies returns to the ordinary contexts at rest", async () => {
  const page = await openGallery({ style: "swish-image{opacity:.9}" });
  const original = await capture(page);
  await page.evaluate(async () => {
    await gallery.stir([0, 1]);
    // The cards at rest leave first, while the others still use the gallery's context.
    await probe.waitUntil(async () => (await probe.getEngineStats()).contextCount > 1);
    await gallery.advanceUntil(() => !gallery.getCards().some(probe.isLive));
    await probe.waitUntil(async () => (await probe.getEngineStats()).contextCount === 1);
  });
  assertSimilar(original, await capture(page), 0);
  await page.evaluate(() => probe.stirUntilLive(gallery.getCards()[0]));
  assertDifferent(original, await capture(page), 0.1);
});

test("translucent images keep their own canvases", async () => {
  const background = { r: 200, g: 0, b: 0, alpha: 0.5 };
  const body = await sharp({ create: { width: 64, height: 64, channels: 4, background } })
    .png()
    .toBuffer();
  fixture.site.routes.set("/translucent.png", { body });
  await stirAndShare(await openGallery({ card: '<img src="/translucent.png" alt="">' }), []);
});

test("swish-gallery.js downloads only for three elements or more, and is not required", async () => {
  for (const cardCount of [2, 3]) {
    let isRequested = false;
    const setUpPage = (page) =>
      page.route(/swish-gallery/, (route) => {
        isRequested = true;
        return route.abort();
      });
    const page = await fixture.openPage(createGallery({ cardCount }), { manualClock: true, setUpPage });
    await page.evaluate(() => probe.stirUntilLive(gallery.getCards()[1]));
    assert.equal(isRequested, cardCount === 3);
    assert.deepEqual(await page.evaluate(() => probe.getEvents("error")), []);
  }
});

for (const engineName of ["Firefox", "WebKit"]) {
  describeEngine(engineName, ENGINES[engineName], (engine) => {
    test("a shared canvas looks the same as separate ones, also beside a card that keeps its own", async () => {
      const layout = GALLERIES["rounded cards with a gradient and a badge over the image"];
      const body = createGallery({ ...layout, style: `${layout.style}figure:nth-child(2){opacity:.5}` });
      const captureAfter = async (statements) => {
        await engine.runScript(`${statements}; await manualClock.waitForPresentation()`);
        return decodePng(await engine.browser.takeScreenshot());
      };
      await engine.browser.goto(engine.site.addPage(body, { manualClock: true }));
      const original = await captureAfter("await gallery.prepare()");
      const separate = await captureAfter("await gallery.stir([0, 1, 5])");
      const shared = await captureAfter("await gallery.runFramesUntil(probe.getSharedCanvas, 8)");
      assert.deepEqual(await engine.runScript("return gallery.getSharedIndices()"), [0, 5]);
      assertDifferent(original, separate, 1, AREA);
      assertSimilar(separate, shared, TOLERANCE, AREA);
      assertSimilar(shared, await captureAfter("grid.children[0].style.zIndex = 1"), TOLERANCE, AREA);
      assert.deepEqual(await engine.runScript("return gallery.getSharedIndices()"), []);
    });
  });
}
