import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dragMouse,
  getEvents,
  PHONE_OPTIONS,
  swipeTouch,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { GREEN, RED } from "./support/images.mjs";
import { assertColor, assertEffectVisible, assertSimilar, decodePng } from "./support/pixels.mjs";
import { pauseOnVisibleEffect } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const getSliceEvents = (page) => getEvents(page, "slice");

test("a mouse drag displays the blade, and the release cuts along its line", async () => {
  const page = await fixture.openPage(createMarkup('src="/quadrants.png" effect="slice" preset="classic"'));
  await dragMouse(page, [40, 75.5], [360, 75.5], { release: false });
  await waitInPage(page, "probe.isLive(e)");
  const pressed = await takeSettledScreenshot(page);
  assertColor(pressed.at(100, 75), [255, 255, 255]);
  assertColor(pressed.at(100, 80), RED);
  assertColor(pressed.at(380, 75), GREEN);
  await page.mouse.up();
  const [{ x0, y0, x1, y1 }] = await getSliceEvents(page);
  assertColor([x0 * 400, y0 * 300, x1 * 400, y1 * 300], [40, 75.5, 360, 75.5], 0.6);
  await waitInPage(page, 'probe.getEvents("rest").length');
  assertColor((await takeScreenshot(page)).at(100, 75), RED);
});

test("a click, a very short drag, a right-button drag and a canceled touch do not cut", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" touch="capture"'), PHONE_OPTIONS);
  await page.mouse.click(100, 100);
  await dragMouse(page, [100, 100], [105, 103]);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(300, 200);
  await page.mouse.up({ button: "right" });
  await swipeTouch(page, [[50, 50, 350, 250]], { end: "touchCancel" });
  assert.deepEqual(await getSliceEvents(page), []);
});

for (const effect of ["stir", "water", "fluid"]) {
  test(`hovering displaces ${effect} along the pointer's path, and the image returns to unmodified`, async () => {
    const page = await fixture.openPage(
      createMarkup(`src="/checks.png" effect="${effect}" damping="4" viscosity="6" heal="5"`),
    );
    const baseline = await takeScreenshot(page);
    await page.mouse.move(40, 60);
    await page.mouse.move(150, 70, { steps: 8 });
    const moved = await pauseOnVisibleEffect(page, baseline, 2, [30, 30, 150, 80]);
    if (effect === "stir") assertSimilar(baseline, moved, 0.01, [260, 180, 140, 120]);
    await page.evaluate(() => e.removeAttribute("paused"));
    await waitInPage(page, 'probe.getEvents("rest").length && !probe.isLive(e)');
    assertSimilar(baseline, await takeScreenshot(page), 0);
  });
}

test("each of several simultaneous touches stirs and cuts", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" touch="capture"'), PHONE_OPTIONS);
  await swipeTouch(page, [
    [30, 40, 370, 60],
    [30, 150, 370, 150],
    [30, 260, 370, 240],
  ]);
  assert.deepEqual(
    (await getSliceEvents(page)).map(({ y0 }) => Math.round(y0 * 300)).sort((a, b) => a - b),
    [40, 150, 260],
  );
});

test("a drag released outside the element still cuts", async () => {
  const page = await fixture.openPage(createMarkup());
  await dragMouse(page, [100, 100], [600, 400]);
  assert.deepEqual(
    (await getSliceEvents(page)).map(({ x1 }) => x1),
    [1.5],
  );
});

test("a drag rotates the sheet, the wheel and a pinch zoom it, and a double click resets it", async () => {
  const attributes = 'src="/checks.png" effect="ripple" wave-speed="0" inertia="0" touch="capture"';
  const page = await fixture.openPage(createMarkup(attributes), { hasTouch: true, reducedMotion: "reduce" });
  const captureAtRest = async () => {
    await getEvents(page, "rest");
    await waitInPage(page, 'e.state === "resting" && probe.isLive(e)');
    return takeSettledScreenshot(page);
  };
  const initial = await captureAtRest();
  for (const gesture of [
    () => dragMouse(page, [200, 150], [280, 120]),
    () => page.mouse.wheel(0, 200).then(() => page.evaluate(() => probe.sleep(200))),
    () =>
      swipeTouch(page, [
        [180, 150, 120, 150],
        [220, 150, 280, 150],
      ]),
  ]) {
    await gesture();
    assertEffectVisible(initial, await captureAtRest(), 10);
    await page.mouse.dblclick(200, 150);
    assertSimilar(initial, await captureAtRest(), 0);
  }
});

test("stats displays the frame rate, frame time, canvas size and renderer", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="ripple" stats'));
  await waitInPage(page, '/^[1-9]/.test(e.shadowRoot.querySelector("#stats").textContent)');
  assert.match(
    await page.locator("#stats").textContent(),
    /^\d+ fps, [\d.]+ ms a frame\n400 × 300\n.*(ANGLE|Mesa|NVIDIA|Apple)/,
  );
});

test("view=field renders the displacement field", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="stir" view="field"'), {
    manualClock: true,
  });
  await page.evaluate(() => manualClock.movePointer(e, (t) => [0.2 + 0.3 * t, 0.5], 10));
  const field = await takeScreenshot(page);
  assertColor(field.at(380, 20), [128, 128, 0], 1);
  const [red, green] = field.at(170, 150);
  assert.ok(red > 200 && Math.abs(green - 128) < 2, `${red}, ${green}`);
});

test("the canvas size matches device pixels at a fractional pixel ratio and after a resize", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" view="field"'), {
    deviceScaleFactor: 2.5,
  });
  const waitForCanvasSize = (size) =>
    waitInPage(
      page,
      `(({ width, height } = {}) => width + "x" + height)(probe.getCanvas(e) ?? {}) === "${size}"`,
    );
  await waitForCanvasSize("1000x750");
  await page.evaluate(() => Object.assign(e.style, { width: "222px", height: "100px" }));
  await waitForCanvasSize("555x250");
  await waitInPage(page, 'String((await probe.getEngineStats()).textureSizes) === "555,250"');
});

test("all 31 combinations of the base effects modify the image", async () => {
  const page = await fixture.openPage(createMarkup(), { manualClock: true });
  const baseline = await takeScreenshot(page);
  for (let bitmask = 1; bitmask < 32; bitmask++) {
    const effect = ["slice", "stir", "ripple", "water", "fluid"]
      .filter((_, bit) => (bitmask >> bit) & 1)
      .join(" ");
    await page.evaluate(async (names) => {
      e.effect = names;
      e.reset();
      await e.snapshot();
      e.stroke([
        [0.2, 0.3],
        [0.8, 0.6],
      ]);
      e.slice(0, 0.8, 1, 0.2);
      await probe.sleep(30);
      manualClock.runTicks(25);
    }, effect);
    assertEffectVisible(baseline, await takeScreenshot(page), 2);
  }
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error")), []);
});

test("snapshot matches the screen, at rest and mid-gesture", async () => {
  const page = await fixture.openPage(createMarkup(), { manualClock: true });
  for (const tickCount of [0, 12]) {
    const png = await page.evaluate(async (sweepTickCount) => {
      if (sweepTickCount) manualClock.movePointer(e, (t) => [0.2 + 0.6 * t, 0.5], sweepTickCount);
      return [...new Uint8Array(await (await e.snapshot()).arrayBuffer())];
    }, tickCount);
    assertSimilar(await decodePng(Buffer.from(png)), await takeScreenshot(page), 0.1);
  }
});

test("autoplay animates each field effect, and pauses on pointer input", async () => {
  for (const effect of ["stir", "water", "fluid"]) {
    const page = await fixture.openPage(createMarkup(`src="/checks.png" effect="${effect}"`), {
      manualClock: true,
    });
    const baseline = await takeScreenshot(page);
    await page.evaluate(() => Object.assign(e, { autoplay: true }).snapshot());
    await page.evaluate(() => manualClock.runTicks(40));
    assertEffectVisible(baseline, await takeScreenshot(page), 0.1);
    await page.evaluate(() => [
      manualClock.dispatchPointer(e, "move", [0.5, 0.5]),
      e.reset(),
      manualClock.runTicks(140),
    ]);
    assertSimilar(baseline, await takeScreenshot(page), 0.01);
  }
});

test("Enter triggers the effects", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" alt="Checks"'));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await waitInPage(page, 'probe.getEvents("slice").length && probe.getEvents("rest").length');
});

/** Runs in the page. Renders `frameCount` frames of `durationMs`, and returns the viewport width after each. */
async function playFrames(frameCount, durationMs, beforeFrame = () => {}) {
  const widths = [];
  for (let frame = 0; frame < frameCount; frame++) {
    beforeFrame(frame);
    manualClock.runFrame(durationMs);
    widths.push((await probe.getEngineStats()).viewportSize[0]);
  }
  return widths;
}

test("slow frames lower the resolution only while the image is moving", async () => {
  const page = await fixture.openPage(
    '<swish-image id="e" class="box" src="/checks.png" preset="marble" viscosity="6"></swish-image>',
    { manualClock: true },
  );
  await page.addScriptTag({ content: String(playFrames) });
  const widths = await page.evaluate(async () => {
    const movePointer = (frame) => manualClock.dispatchPointer(e, "move", [0.2 + frame / 50, 0.5]);
    const phases = [await playFrames(26, 20, movePointer), await playFrames(26, 40, movePointer)];
    manualClock.runTicks(600);
    return [...phases, await playFrames(1, 16)].map((phaseWidths) => phaseWidths.at(-1));
  });
  assert.deepEqual(widths, [400, 200, 400]);
});

test("a gesture uses the options that were set in the same task", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="water"'));
  await page.evaluate(() => Object.assign(e, { effect: "slice" }).slice(0, 0.3, 1, 0.7));
  await waitInPage(page, 'probe.getEvents("slice").length');
});
