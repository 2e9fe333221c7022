// The example with impact sounds. Its Web Audio graph is rendered offline, and the samples are measured.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useChromium, waitInPage } from "./support/chromium.mjs";

const fixture = useChromium();
const EXAMPLE = readFileSync("web/site/examples/sounds.html", "utf8").replaceAll(
  '"assets/',
  '"/swish/assets/',
);

/** Runs in the page. The example gets an offline context, whose time stays at 0 until it renders. */
function replaceAudioContext() {
  window.audioContexts = [];
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(2, 2 * 44_100, 44_100);
      window.audioContexts.push(this);
    }
    resume() {}
  };
  Math.random = ((state) => () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  })(1);
}

/** Runs in the page. Returns the peak amplitude of each channel, and of the last 0.1 s. */
async function measureAudio() {
  const buffer = await window.audioContexts[0].startRendering();
  const getPeak = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  const [left, right] = [0, 1].map((channel) => buffer.getChannelData(channel));
  return { left: getPeak(left), right: getPeak(right), tail: getPeak(left.subarray(-4410)) };
}

const openExample = (options) =>
  fixture.openPage(EXAMPLE, { setUpPage: (page) => page.addInitScript(replaceAudioContext), ...options });

const dispatchEvents = (page, events) =>
  page
    .locator("swish-image")
    .first()
    .evaluate((element, entries) => {
      for (const [type, detail] of entries) element.dispatchEvent(new CustomEvent(type, { detail }));
    }, events);

/** Each event is `[type, detail]`. The example's script runs without the library, so no other event occurs. */
async function renderEvents(...events) {
  const page = await openExample({ loadScript: false });
  await dispatchEvents(page, [["pointerdown"], ...events]);
  return page.evaluate(measureAudio);
}

test("audio starts only after a gesture, and a click on the glass is audible", async () => {
  const page = await openExample();
  await dispatchEvents(page, [["swish-fracture", { x: 0.5, y: 0.5, force: 1 }]]);
  assert.equal(await page.evaluate("audioContexts.length"), 0);
  await page.evaluate(() =>
    document.querySelector("swish-image").addEventListener("swish-fracture", () => {
      window.hasFractured = true;
    }),
  );
  await page.mouse.click(150, 150);
  await waitInPage(page, "window.hasFractured");
  assert.equal(await page.evaluate("audioContexts.length"), 1);
  assert.ok((await page.evaluate(measureAudio)).left > 0.1);
});

test("each event has a sound that ends", async () => {
  for (const name of ["fracture", "collision", "tear", "restore"]) {
    const { left, tail } = await renderEvents([`swish-${name}`, { x: 0.5, y: 0.5, force: 1 }]);
    assert.ok(left > 0.1 && left < 0.8 && tail < 1e-4, `${name}: peak ${left}, tail ${tail}`);
  }
});

test("a collision is scaled by force and panned by x, also outside the image", async () => {
  const strongOnLeft = await renderEvents(["swish-collision", { x: 0.1, y: 1, force: 1 }]);
  const weakOnRight = await renderEvents(["swish-collision", { x: 1.5, y: 1, force: 0.2 }]);
  assert.ok(strongOnLeft.left > 3 * strongOnLeft.right);
  assert.ok(weakOnRight.right > 0.01 && weakOnRight.left < 1e-4);
  assert.ok(strongOnLeft.left > 3 * weakOnRight.right);
});

test("simultaneous sounds stay below full scale", async () => {
  const events = ["fracture", "collision", "tear", "restore"].flatMap((name) =>
    Array(20).fill([`swish-${name}`, { x: 0, y: 1, force: 1 }]),
  );
  const { left } = await renderEvents(...events);
  assert.ok(left > 0.8 && left < 0.95, `peak ${left}`);
});
