import assert from "node:assert/strict";
import { test } from "node:test";
import { getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { createGradient } from "./support/images.mjs";
import { assertNotBlank, assertSimilar } from "./support/pixels.mjs";
import { waitForImage } from "./support/polling.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();

const truncate = (file) => file.subarray(0, Math.floor(0.6 * file.length));
/** Overwrites part of the compressed data with what is an invalid Huffman table in a JPEG. */
function corrupt(file) {
  const copy = Buffer.from(file);
  copy.write("ffc4ffffffffffff", Math.floor(0.6 * file.length), "hex");
  return copy;
}

for (const [description, damageFile, format, size, options] of [
  ["a truncated progressive JPEG", truncate, "jpeg", [400, 300], { progressive: true }],
  ["a corrupt JPEG", corrupt, "jpeg", [400, 300]],
  ["a large corrupt JPEG", corrupt, "jpeg", [1600, 1200]],
  ["a truncated PNG", truncate, "png", [400, 300]],
  ["a large corrupt PNG", corrupt, "png", [1600, 1200]],
]) {
  test(`${description} has the same pixels under an effect as at rest`, async () => {
    const file = await createGradient(...size)
      .toFormat(format, options)
      .toBuffer();
    fixture.site.routes.set("/damaged", {
      body: damageFile(file),
      headers: { "content-type": `image/${format}` },
    });
    const page = await fixture.openPage(createMarkup(`src="/damaged" ${INVISIBLE_EFFECT}`), {
      manualClock: true,
    });
    const atRest = await takeScreenshot(page);
    assertNotBlank(atRest);
    await page.evaluate(() => probe.stirUntilLive(e));
    assertSimilar(atRest, await takeScreenshot(page), 1.5);
    assert.deepEqual(await getEvents(page, "error"), []);
  });
}

for (const size of [
  [400, 300],
  [1600, 1200],
]) {
  test(`a truncated baseline JPEG of ${size.join(" x ")} pixels is reported as truncated`, async () => {
    const file = await createGradient(...size)
      .jpeg()
      .toBuffer();
    fixture.site.routes.set("/truncated.jpg", { body: truncate(file) });
    const page = await fixture.openPage(createMarkup('src="/truncated.jpg" effect="stir" autoplay'), {
      waitForReady: false,
    });
    await waitInPage(page, 'probe.getEvents("error").length');
    const errors = await getEvents(page, "error");
    assert.deepEqual(
      errors.map(({ code }) => code),
      ["not-a-picture"],
    );
    assert.match(errors[0].message, /truncated\.jpg.*JPEG is truncated/);
  });
}

for (const siteName of ["site", "otherSite"]) {
  test(`an image from ${siteName === "site" ? "the same" : "another"} origin keeps its effects if it reloads during a resize`, async () => {
    const site = fixture[siteName];
    const { body } = site.routes.get("/checks.png");
    const headers = { "cache-control": "no-store", "access-control-allow-origin": "*" };
    // The delay keeps the image incomplete while the resized image is uploaded.
    site.routes.set("/slow.png", () => new Promise((resolve) => setTimeout(resolve, 100, { body, headers })));
    const image = `<img id="image" crossorigin src="${site.url}/slow.png" alt="">`;
    const page = await fixture.openPage(createMarkup(INVISIBLE_EFFECT, image), { manualClock: true });
    const atRest = await takeScreenshot(page);
    await page.evaluate(async () => {
      const changes = [
        { crossOrigin: null },
        { referrerPolicy: "no-referrer" },
        { crossOrigin: "" },
        { crossOrigin: null },
      ];
      for (const [i, change] of changes.entries()) {
        await probe.stirUntilLive(e);
        e.style.width = `${370 + 10 * i}px`;
        // The reload starts between the resize and its upload.
        await new Promise((resolve) => new ResizeObserver(resolve).observe(e));
        Object.assign(image, change);
        await probe.sleep(0);
        await probe.waitUntil(() => image.complete);
      }
      await e.ready;
      await probe.stirUntilLive(e);
    });
    await waitForImage(page, atRest, 1);
    assert.deepEqual(await getEvents(page, "error"), []);
  });
}
