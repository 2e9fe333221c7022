// The hosted page's PNG, clip and recording.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import {
  clickAndDownload,
  createPngFile,
  getButton,
  openSite,
  waitForStoredFiles,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { dragMouse, useChromium } from "./support/chromium.mjs";
import { createCheckerboard, createQuadrants, createSolidImage, GREEN, RED } from "./support/images.mjs";
import { assertColor, assertDifferent, decodePng } from "./support/pixels.mjs";

const fixture = useChromium();
const MOTION_OPTIONS = { reducedMotion: "no-preference" };

test("with Silk, a narrow image added after a wide one covers the same area after a reload", async () => {
  const page = await openSite(fixture, "#v=1&preset=silk&wave-speed=0", MOTION_OPTIONS);
  await page.setInputFiles("#picker", await createPngFile("wide.png", createCheckerboard(800, 450)));
  await waitForThumbnails(page, ["wide.png"]);
  await page.setInputFiles("#picker", await createPngFile("narrow.png", createQuadrants(300, 450)));
  await waitForThumbnails(page, ["wide.png", "narrow.png"]);
  /** Waits until the second image is displayed, and returns the fraction of the box that the sheet covers. */
  const measureCoverage = async () => {
    await page.waitForFunction(() => image.index === 1 && image.state === "resting");
    const { data } = await decodePng((await clickAndDownload(page, "PNG")).bytes);
    return data.filter((value, i) => i % 4 === 3 && value > 128).length / (data.length / 4);
  };
  const coverageAfterImport = await measureCoverage();
  await waitForStoredFiles(page, 2);
  await page.reload();
  await page.click('[title="narrow.png"]');
  const coverageAfterReload = await measureCoverage();
  assert.ok(
    coverageAfterImport > 0.1 && Math.abs(coverageAfterReload - coverageAfterImport) < 0.05,
    `${coverageAfterImport} before the reload, and ${coverageAfterReload} after it`,
  );
});

test("a frozen cut is saved as a PNG, at the displayed size or the image's native size", async () => {
  fixture.site.routes.set("/large.png", { body: await createCheckerboard(1400, 700).png().toBuffer() });
  const page = await openSite(fixture, "#v=1&src=/large.png&duration=6&gap=0.2", MOTION_OPTIONS);
  const restFrame = await decodePng((await clickAndDownload(page, "PNG")).bytes);
  assert.ok(Math.abs(restFrame.width - (await page.locator("swish-image#image").boundingBox()).width) <= 1);
  await dragMouse(page, [100, 220], [450, 300]);
  await page.waitForFunction(() => image.state === "moving");
  await page.evaluate(() => image.snapshot());
  await page.keyboard.press("f");
  await page.locator("#freeze[aria-pressed=true]").waitFor();
  const cutFile = await clickAndDownload(page, "PNG");
  assert.match(cutFile.name, /^large-\w+-\d{6}\.png$/);
  assertDifferent(await decodePng(cutFile.bytes), restFrame);
  assert.deepEqual(await page.locator("#size option").allTextContents(), [
    "As shown",
    "640 × 320",
    "1280 × 640",
    "1400 × 700 (full)",
  ]);
  await page.selectOption("#size", "native");
  const { width, height } = await decodePng((await clickAndDownload(page, "PNG")).bytes);
  assert.deepEqual([width, height], [1400, 700]);
});

/**
 * The first frame comes from a <video>, which verifies that the file plays. The last is decoded explicitly, because
 * playback drops frames on a busy machine.
 */
const sampleFirstAndLastFrames = (page, bytes) =>
  page.evaluate(async (base64) => {
    const mediabunny = await import("/node_modules/mediabunny/dist/bundles/mediabunny.mjs");
    const blob = new Blob([Uint8Array.fromBase64(base64)]);
    const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(blob) });
    await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
    const input = new mediabunny.Input({
      source: new mediabunny.BlobSource(blob),
      formats: mediabunny.ALL_FORMATS,
    });
    const sink = new mediabunny.CanvasSink(await input.getPrimaryVideoTrack());
    const lastFrame = await sink.getCanvas(Number.POSITIVE_INFINITY);
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    return [video, lastFrame.canvas].map((frame) => {
      context.drawImage(frame, 0, 0, 8, 8);
      return [...context.getImageData(6, 1, 1, 1).data];
    });
  }, bytes.toString("base64"));

test("a scripted clip has all 360 frames, regardless of pointer input", async () => {
  fixture.site.routes.set("/red-small.png", { body: await createSolidImage(RED, 160, 120).png().toBuffer() });
  const page = await openSite(fixture, "#v=1&src=/red-small.png&src=/green.png", MOTION_OPTIONS);
  page.setDefaultTimeout(240_000);
  await page.selectOption("#size", "native");
  await getButton(page, "Clip").click();
  await getButton(page, "Cancel").click();
  await page.locator("#clip[aria-disabled=false]").waitFor();
  assert.equal(await page.locator(".notices").innerText(), "");

  const pendingDownload = clickAndDownload(page, "Clip");
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  await page.mouse.move(200, 200, { steps: 5 });
  const { name, bytes } = await pendingDownload;
  assert.match(name, /^red-.*\.(mp4|webm)$/);
  const track = await new Input({
    source: new BufferSource(bytes),
    formats: ALL_FORMATS,
  }).getPrimaryVideoTrack();
  assert.deepEqual(
    [track.displayWidth, track.displayHeight, (await track.computePacketStats()).packetCount],
    [160, 120, 360],
  );
  assert.ok(Math.abs((await track.computeDuration()) - 6) < 0.05);
  const [first, last] = await sampleFirstAndLastFrames(page, bytes);
  // The scripted cut advances the slideshow.
  assertColor(first, RED, 30);
  assertColor(last, GREEN, 30);
});

test("a recording contains the user's gestures", async () => {
  const page = await openSite(
    fixture,
    "#v=1&effect=slice&duration=0.3&src=/red.png&src=/green.png",
    MOTION_OPTIONS,
  );
  const waitForRecordedSecond = async () => {
    const startValue = await page.evaluate(() => document.querySelector("progress").value);
    await page.waitForFunction(
      (startValue) => document.querySelector("progress").value > startValue + 1 / 60,
      startValue,
    );
  };
  await getButton(page, "Record").click();
  await waitForRecordedSecond();
  await dragMouse(page, [450, 200], [100, 250]);
  await page.waitForFunction(() => image.index === 1 && image.state === "resting");
  await waitForRecordedSecond();
  const [first, last] = await sampleFirstAndLastFrames(
    page,
    (await clickAndDownload(page, "Save now")).bytes,
  );
  assertColor(first, RED, 30);
  assertColor(last, GREEN, 30);
});
