// Tests which commands the element sends to the engine, and how soon the engine responds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useChromium } from "./support/chromium.mjs";
import { createGradient } from "./support/images.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();

/** Runs in the page. Records the commands that are posted to the worker. */
function recordCommands() {
  window.commands = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (command, ...args) {
    commands.push(command);
    postMessage.call(this, command, ...args);
  };
}

const openPage = (body) =>
  fixture.openPage(`<script>(${recordCommands})()</script>${body}`, { manualClock: true });

test("the canvas is displayed at a pointer's first movement, before the next frame", async () => {
  const page = await openPage(createMarkup('src="/checks.png" effect="stir"'));
  const liveStates = await page.evaluate(async () => {
    await e.snapshot();
    const states = [];
    for (const x of [0.3, 0.35]) {
      manualClock.skipTime(1000 / 60);
      manualClock.dispatchPointer(e, "move", [x, 0.5]);
      await manualClock.waitForEngine();
      states.push(probe.isLive(e));
    }
    return states;
  });
  assert.deepEqual(liveStates, [false, true]);
});

test("without effects, the engine receives few moves, but the last one precedes a transition", async () => {
  const page = await openPage(
    createMarkup('effect="none" transition="fade"', '<img src="/red.png"><img src="/checks.png">'),
  );
  const commands = await page.evaluate(async () => {
    await probe.waitUntil(async () => (await probe.getEngineStats()).textureSizes.length === 2);
    await e.snapshot();
    commands.length = 0;
    for (let step = 1; step <= 10; step++) {
      manualClock.skipTime(10);
      manualClock.dispatchPointer(e, "move", [0.05 * step, 0.5]);
    }
    e.next();
    await probe.waitUntil(() => commands.some(({ type }) => type === "show-layer"));
    return commands.filter(({ type }) => type === "handle-pointer" || type === "show-layer");
  });
  assert.deepEqual(
    commands.map(({ type, samples }) => (samples ? Math.round(samples[0]) : type)),
    [20, 200, "show-layer"],
  );
});

test("a photo near its displayed size is retained only from its first resize on", async () => {
  fixture.site.routes.set("/photo.jpg", {
    body: await createGradient(400, 300).resize(1400, 1050).jpeg().toBuffer(),
  });
  const page = await openPage(
    createMarkup('src="/photo.jpg" effect="stir" style="width:800px;max-width:none"'),
  );
  const uploads = await page.evaluate(async () => {
    const getUploads = () => commands.filter(({ type }) => type === "upload-layer");
    for (const width of [800, 820, 840]) {
      e.style.width = `${width}px`;
      await probe.waitUntil(() => getUploads().at(-1)?.pixelSize[0] === width);
    }
    return getUploads().map(({ source, retainedLevel }) => [!!source, retainedLevel]);
  });
  assert.deepEqual(uploads, [
    [true, undefined],
    [true, 0],
    [false, undefined],
  ]);
});
