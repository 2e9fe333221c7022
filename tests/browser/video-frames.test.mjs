import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const QUADRANT_CENTERS = [
  [100, 75],
  [300, 75],
  [100, 225],
  [300, 225],
];
/** The colors of the unrotated clips, in the order of `QUADRANT_CENTERS`. */
const [RED, GREEN, BLUE, GRAY] = [
  [190, 70, 60],
  [70, 160, 80],
  [70, 90, 190],
  [150, 150, 150],
];

/** Returns a script that makes the first `failureCount` calls of `new VideoFrame` throw. */
const createFailingFrameScript = (failureCount) => `
  let remainingFailureCount = ${failureCount};
  VideoFrame = new Proxy(VideoFrame, {
    construct(target, args) {
      if (remainingFailureCount-- > 0) throw new DOMException("No frame", "InvalidStateError");
      return new target(...args);
    },
  });`;

/** Returns a script with which the first `failureCount` calls of `drawImage` draw nothing. */
const createFailingDrawScript = (failureCount) => `
  let remainingDrawFailureCount = ${failureCount};
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    if (remainingDrawFailureCount-- <= 0) drawImage.apply(this, args);
  };`;

for (const [name, engine] of Object.entries(ENGINES)) {
  describeEngine(name, engine, (fixture) => {
    const { runScript } = fixture;

    async function getQuadrantColors() {
      await fixture.browser.evaluate("manualClock.waitForPresentation()");
      const screenshot = await decodePng(await fixture.browser.takeScreenshot());
      return QUADRANT_CENTERS.flatMap((center) => screenshot.at(...center).slice(0, 3));
    }

    async function openClip(fileName, script = "") {
      fixture.site.routes.set(`/${fileName}`, { body: readFileSync(`tests/fixtures/video/${fileName}`) });
      const video = `<video id="video" muted preload="auto" src="/${fileName}"></video>`;
      const body = `<script>${script}</script>${createMarkup(`${INVISIBLE_EFFECT} fit="fill"`, video)}`;
      await fixture.browser.goto(fixture.site.addPage(body, { manualClock: true }));
      await runScript("await customElements.whenDefined('swish-image'); await e.ready.catch(() => {})");
    }

    /** Makes the effect live and moves the video's own pixels away, so that only the canvas can display `expectedColors`. */
    async function assertCanvasColors(expectedColors, tolerance) {
      await runScript("await probe.stirUntilLive(e); video.style.objectPosition = '9999px 0'");
      await waitUntil(async () => assertColor(await getQuadrantColors(), expectedColors, tolerance));
      assert.deepEqual(await runScript('return probe.getEvents("error")'), []);
    }

    for (const fileName of ["display-p3.webm", "hlg-8-bit.webm", "hlg-10-bit.webm", "pq.webm"]) {
      test(`${fileName} has the same colors under an effect as at rest`, async () => {
        await openClip(fileName);
        const colorsAtRest = await waitUntil(async () => {
          const colors = await getQuadrantColors();
          assert.ok(colors[0] > colors[1] + 50, "the video is not displayed yet");
          return colors;
        });
        await assertCanvasColors(colorsAtRest, 3);
      });
    }

    for (const [degrees, colors] of [
      [0, [RED, GREEN, BLUE, GRAY]],
      [90, [GREEN, GRAY, RED, BLUE]],
      [180, [GRAY, BLUE, GREEN, RED]],
    ]) {
      test(`a video with a rotation of ${degrees} degrees is upright under an effect`, async () => {
        await openClip(`rotated-${degrees}.mp4`);
        await assertCanvasColors(colors.flat(), 12);
      });
    }

    if (name !== "Chromium") return;

    for (const [description, script] of Object.entries({
      "new VideoFrame throws once": createFailingFrameScript(1),
      "new VideoFrame always throws": createFailingFrameScript(Infinity),
      "a paused video briefly has no frame": createFailingFrameScript(2) + createFailingDrawScript(2),
    })) {
      test(`effects run if ${description}`, async () => {
        await openClip("rotated-0.mp4", script);
        await assertCanvasColors([RED, GREEN, BLUE, GRAY].flat(), 6);
      });
    }

    test("a video that never yields a frame stays visible, and the error names the cause", async () => {
      await openClip("rotated-0.mp4", createFailingFrameScript(Infinity) + createFailingDrawScript(Infinity));
      await runScript('e.drop(); await probe.waitUntil(() => probe.getEvents("error").length)');
      const [{ code, message }] = await runScript('return probe.getEvents("error")');
      assert.equal(code, "not-a-picture");
      assert.match(message, /cannot read a frame.*No frame/);
      assertColor(await getQuadrantColors(), [RED, GREEN, BLUE, GRAY].flat());
    });
  });
}
