import assert from "node:assert/strict";
import { test } from "node:test";
import { takeScreenshot, takeSettledScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const CANVAS_SCRIPT = `<script>
  const canvas = Object.assign(document.createElement("canvas"), { width: 160, height: 120 });
  window.fillCanvas = (color) => Object.assign(canvas.getContext("2d"), { fillStyle: "rgb(" + color + ")" }).fillRect(0, 0, 160, 120);
  fillCanvas([${RED}]);
</script>`;

test("a child canvas keeps updating under an effect", async () => {
  const page = await fixture.openPage(
    `${createMarkup('effect="ripple slice stir" lean="0" wave-height="0"')}${CANVAS_SCRIPT}<script>e.append(canvas)</script>`,
    { reducedMotion: "reduce" },
  );
  await waitInPage(page, "probe.isLive(e)");
  const getRedMinusBlue = async () =>
    (([red, , blue]) => red - blue)((await takeSettledScreenshot(page)).at(200, 150));
  assert.ok((await getRedMinusBlue()) > 100);
  await page.evaluate((color) => [fillCanvas(color), probe.sleep(200)][1], BLUE);
  assert.ok((await getRedMinusBlue()) < -100);
});

test("a video uploads once for each new frame, and not at all at rest", async () => {
  const streamScript = `<script>
    const stream = canvas.captureStream(0);
    window.sendFrame = (color) => { fillCanvas(color); stream.getTracks()[0].requestFrame(); return new Promise((resolve) => video.requestVideoFrameCallback(resolve)); };
    video.srcObject = stream; sendFrame([${RED}]);
  </script>`;
  const page = await fixture.openPage(
    createMarkup('effect="stir" light="0"', '<video id="video" muted autoplay playsinline></video>') +
      CANVAS_SCRIPT +
      streamScript,
  );
  const countUploads = (colors) =>
    page.evaluate(async (frameColors) => {
      await probe.sleep(200);
      const before = (await probe.getEngineStats()).uploadCount;
      for (const color of frameColors) await sendFrame(color).then(() => probe.sleep(250));
      return (await probe.getEngineStats()).uploadCount - before;
    }, colors);
  assert.equal(await countUploads([GREEN, RED]), 0);
  await page.evaluate(() => e.setAttribute("autoplay", ""));
  await waitInPage(page, "probe.isLive(e)");
  assertColor((await takeSettledScreenshot(page)).at(200, 150), RED, 30);
  assert.equal(await countUploads([GREEN, RED, BLUE]), 3);
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE, 30);
});

test("the element resizes with a child canvas that is sized later", async () => {
  const page = await fixture.openPage(
    '<swish-image id="e" style="display:inline-block"><canvas id="source"></canvas></swish-image>',
  );
  await page.evaluate(() => Object.assign(source, { width: 220, height: 330 }).width);
  assert.deepEqual(await page.evaluate(() => [e.offsetWidth, e.offsetHeight]), [220, 330]);
});

test("a failed video recovers with another source, and the paused property pauses it", async () => {
  const page = await fixture.openPage(
    createMarkup("", '<video id="video" muted autoplay><source src="/missing.webm"></video>') + CANVAS_SCRIPT,
    { waitForReady: false },
  );
  assert.equal(await page.evaluate(() => e.ready.catch(({ code }) => code)), "not-found");
  await page.evaluate(
    (color) => [Object.assign(video, { srcObject: canvas.captureStream() }).paused, fillCanvas(color)],
    GREEN,
  );
  await waitInPage(page, 'e.state === "resting" && !video.paused');
  for (const paused of [true, false]) {
    await page.evaluate((value) => Object.assign(e, { paused: value }).state, paused);
    assert.equal(await page.evaluate(() => video.paused), paused);
  }
});
