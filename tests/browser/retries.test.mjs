// Every resource is requested again after a transient failure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach, test } from "node:test";
import { getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { averageColors, BLUE, createImage, GREEN, RED, WHITE } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { pauseOnVisibleEffect, waitForColor, waitUntil } from "./support/polling.mjs";
import { createMarkup, DIST_DIRECTORY } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const faultyPaths = [];
afterEach(() => {
  for (const path of faultyPaths.splice(0)) fixture.site.routes.delete(path);
});

/** Serves `status` for the first `failureCount` requests of `path`, and then `body`. */
function failThenServe(path, body, { failureCount = 1, status = 503 } = {}) {
  let requestCount = 0;
  faultyPaths.push(path);
  fixture.site.routes.set(path, () => (requestCount++ < failureCount ? { status } : { body }));
}
const failDistFileOnce = (name) => failThenServe(`/swish/${name}`, readFileSync(`${DIST_DIRECTORY}/${name}`));
const getImageBody = (name) => fixture.site.routes.get(`/${name}.png`).body;
const getErrorCodes = async (page) => (await getEvents(page, "error")).map(({ code }) => code);

test("a src recovers by itself after several 503 responses, with one error", async () => {
  failThenServe("/flaky.png", getImageBody("red"), { failureCount: 2 });
  const page = await fixture.openPage(createMarkup('src="/flaky.png"'), { waitForReady: false });
  await waitInPage(page, 'probe.getEvents("ready").length && e.state === "resting"');
  await waitForColor(page, RED);
  assert.deepEqual(await getErrorCodes(page), ["not-found"]);
});

test("a lazy image whose first request stalls is reported, and requested again", async () => {
  let requestCount = 0;
  fixture.site.routes.set("/stalls.png", () =>
    requestCount++ ? { body: getImageBody("red") } : new Promise(() => {}),
  );
  const page = await fixture.openPage(createMarkup("", '<img src="/stalls.png" alt="" loading="lazy">'), {
    waitForReady: false,
  });
  await waitInPage(page, 'e.state === "resting"');
  await waitForColor(page, RED);
  assert.deepEqual(await getErrorCodes(page), ["not-found"]);
});

test("a missing src is requested again only when it is set again", async () => {
  failThenServe("/late.png", getImageBody("red"), { status: 404 });
  const page = await fixture.openPage(createMarkup('src="/late.png"'), { waitForReady: false });
  await page.evaluate(() => e.ready.catch(() => probe.sleep(1200)));
  assert.equal(await page.evaluate(() => e.state), "fallback");
  await page.evaluate(() => Object.assign(e, { src: "/late.png" }).ready);
  await waitForColor(page, RED);
});

test("a slide under progress is retried", async () => {
  failThenServe("/flaky.png", getImageBody("green"));
  const page = await fixture.openPage(
    createMarkup('transition="fade" progress="0.5"', createSlides("red", "flaky")),
  );
  await waitForColor(page, averageColors(RED, GREEN));
});

test("the slide under reveal, and the mask, are retried", async () => {
  failThenServe("/flaky.png", getImageBody("green"));
  const leftHalf = createImage(40, 30, (x) => (x < 0.5 ? WHITE : [0, 0, 0]));
  failThenServe("/mask.png", await leftHalf.png().toBuffer());
  const page = await fixture.openPage(
    createMarkup('effect="reveal" heal="0" mask="/mask.png"', createSlides("red", "flaky")),
  );
  await page.evaluate(() =>
    e.stroke([
      [0, 0.5],
      [1, 0.5],
    ]),
  );
  await waitInPage(page, 'probe.getEvents("rest").length');
  await waitForColor(page, GREEN, [100, 150]);
  await waitForColor(page, RED, [300, 150]);
});

for (const name of ["swish-engine.js", "swish.wasm", "swish-glass.wasm"]) {
  test(`${name} is retried`, async () => {
    failDistFileOnce(name);
    const page = await fixture.openPage(createMarkup('src="/checks.png" effect="glass"'), {
      waitForReady: false,
    });
    await waitInPage(page, 'e.state === "resting"');
    const baseline = await takeScreenshot(page);
    await waitInPage(page, "e.strike(0.5, 0.5) ?? probe.isLive(e)");
    await pauseOnVisibleEffect(page, baseline, 0.05);
    assert.deepEqual(await getErrorCodes(page), ["wasm-download"]);
  });
}

test("swish-text.js is retried", async () => {
  failDistFileOnce("swish-text.js");
  const text = `<div data-swish style="height:300px;background:rgb(${BLUE})"></div>`;
  const page = await fixture.openPage(createMarkup('src="/red.png"', text));
  await page.evaluate(() => {
    e.customEffect = "vec4 effect(vec2 uv) { return getPicture(uv).bgra; }";
  });
  await waitUntil(async () => assertColor((await takeScreenshot(page)).at(200, 150), BLUE.toReversed()));
  assert.deepEqual(await getErrorCodes(page), ["wasm-download"]);
});

test("offline, navigation gives one error and keeps the index, and the slide appears when back online", async () => {
  const slides = Array.from({ length: 30 }, (_, index) => {
    const name = ["red", "green"][index] ?? "blue";
    return `<img src="/${name}.png?${index}" alt="" loading="lazy" hidden>`;
  });
  const page = await fixture.openPage(createMarkup('transition="fade" duration="0.2"', slides.join("")));
  await waitInPage(page, "e.children[1].naturalWidth");
  await page.context().setOffline(true);
  await page.evaluate(() => e.next());
  await waitForColor(page, GREEN);
  await page.evaluate(() => e.next());
  await waitInPage(page, 'probe.getEvents("error").length && e.children[3].complete');
  await page.evaluate(() => probe.sleep(1000));
  assert.deepEqual([await page.evaluate(() => e.index), await getErrorCodes(page)], [2, ["not-found"]]);
  await waitForColor(page, GREEN);
  await page.context().setOffline(false);
  await waitForColor(page, BLUE);
  assert.deepEqual([await page.evaluate(() => e.index), await getErrorCodes(page)], [2, ["not-found"]]);
});

test("a first slide that has failed keeps the size that its attributes give the slideshow", async () => {
  for (const alt of ["", "A missing image"]) {
    const slides = `<img src="/missing.png" alt="${alt}" width="200" height="100">${createSlides("green")}`;
    const page = await fixture.openPage(
      `<swish-image id="e" style="display:inline-block">${slides}</swish-image>`,
    );
    await waitForColor(page, GREEN, [100, 50]);
    assert.deepEqual(await page.evaluate(() => [e.offsetWidth, e.offsetHeight]), [200, 100]);
  }
});
