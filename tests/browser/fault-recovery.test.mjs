import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../tools/chromium.mjs";
import {
  collectGarbage,
  dragMouse,
  getEvents,
  swipeTouch,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { pauseOnVisibleEffect } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const LOSE_CONTEXT = "probe.loseContext()";

async function assertStrokeRenders(page, baseline) {
  await page.evaluate(async () => {
    await probe.waitUntil(() => e.reset() ?? !probe.isLive(e));
    e.stroke([
      [0.2, 0.5],
      [0.8, 0.5],
      [0.2, 0.6],
      [0.8, 0.4],
    ]);
    await e.snapshot();
  });
  await pauseOnVisibleEffect(page, baseline, 0.3);
  await page.evaluate(() => e.removeAttribute("paused"));
}

test("repeated context loss, at rest and mid-gesture, displays the unmodified image and recovers", async () => {
  const page = await fixture.openPage(createMarkup());
  const baseline = await takeScreenshot(page);
  for (let iteration = 0; iteration < 4; iteration++) {
    await page.evaluate(LOSE_CONTEXT);
    await waitInPage(page, 'e.state === "fallback"');
    assertSimilar(baseline, await takeScreenshot(page), 0);
    await page.evaluate(() => probe.restoreContext());
    await waitInPage(page, 'e.state !== "fallback"');
    await assertStrokeRenders(page, baseline);
  }
  assert.deepEqual(
    await page.evaluate(async () => [(await probe.getEngineStats()).contextCount, probe.getEvents("error")]),
    [1, []],
  );
});

test("marbling and the ripple sheet reappear without input when the context is restored", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" preset="marble" effect="fluid ripple" viscosity="10"'),
    {
      reducedMotion: "reduce",
    },
  );
  await page.evaluate(() =>
    e.stroke([
      [0.2, 0.5],
      [0.8, 0.5],
    ]),
  );
  await waitInPage(page, 'probe.getEvents("rest").length && e.state === "resting"');
  const before = await takeSettledScreenshot(page);
  await page.evaluate(LOSE_CONTEXT);
  await waitInPage(page, "!probe.isLive(e)");
  await page.evaluate(() => probe.restoreContext());
  await waitInPage(page, "probe.isLive(e)");
  assertSimilar(before, await takeSettledScreenshot(page), 0.05);
});

test("a context can be restored even if it was used before its loss event was dispatched", async () => {
  const page = await fixture.openPage(createMarkup());
  const baseline = await takeScreenshot(page);
  await page.evaluate(`${LOSE_CONTEXT}; e.drop(0.5, 0.5)`);
  await waitInPage(page, 'e.state === "fallback"');
  await page.evaluate(() => probe.restoreContext());
  await waitInPage(page, 'e.state !== "fallback"');
  await assertStrokeRenders(page, baseline);
});

test("a context that is never restored is replaced at the next gesture", async () => {
  const page = await fixture.openPage(createMarkup());
  const baseline = await takeScreenshot(page);
  await page.evaluate(LOSE_CONTEXT);
  await waitInPage(page, 'e.state === "fallback"');
  await dragMouse(page, [40, 100], [360, 200]);
  await waitInPage(page, 'probe.getEvents("slice").length && probe.isLive(e)');
  await assertStrokeRenders(page, baseline);
});

test("context loss during loading does not fail the image load", async () => {
  const page = await fixture.openPage(createMarkup());
  await page.evaluate(
    `e.src = "/swish/assets/pond.webp"; e.ready; probe.sleep(20).then(() => ${LOSE_CONTEXT}).then(() => e.ready)`,
  );
  await waitInPage(page, 'e.state === "fallback"');
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => probe.restoreContext());
  await assertStrokeRenders(page, baseline);
});

test("a frame interval of one hour or of zero does not advance the simulation", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" effect="slice stir water fluid ripple"'),
    {
      manualClock: true,
    },
  );
  await page.evaluate(() => [e.slice(0, 0.2, 1, 0.8), manualClock.movePointer(e, (t) => [t, 0.5], 15)]);
  const before = await takeScreenshot(page);
  await page.evaluate(() => [manualClock.runFrame(0), manualClock.runFrame(3_600_000)]);
  assertSimilar(before, await takeScreenshot(page), 0);
  await page.evaluate(() => manualClock.runTicks(5));
  assertEffectVisible(before, await takeScreenshot(page), 1);
});

test("the element recovers from a zero height mid-gesture, and follows a change of pixel ratio", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="slice stir water fluid"'));
  const baseline = await takeScreenshot(page);
  await dragMouse(page, [40, 100], [360, 200]);
  await page.evaluate(() => e.style.setProperty("height", "0"));
  await waitInPage(page, 'e.state === "resting"');
  await page.evaluate(() => [e.drop(0.5, 0.5), e.slice(0, 0, 1, 1), e.style.removeProperty("height")]);
  await assertStrokeRenders(page, baseline);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setDeviceMetricsOverride", {
    width: 500,
    height: 400,
    deviceScaleFactor: 1.5,
    mobile: false,
  });
  await waitInPage(page, 'String((await probe.getEngineStats()).textureSizes) === "600,450"');
});

test("a lost pointerup, a blur and a pagehide each cancel a press without a cut", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="slice"'));
  const stopPointerUp =
    'addEventListener("pointerup", (event) => event.stopPropagation(), { capture: true, once: true })';
  for (const interruption of [
    stopPointerUp,
    'dispatchEvent(new Event("blur"))',
    'dispatchEvent(new Event("pagehide"))',
  ]) {
    await dragMouse(page, [40, 100], [360, 200], { release: false });
    await waitInPage(page, "probe.isLive(e)");
    await page.evaluate(interruption);
    await page.mouse.up();
    await page.mouse.move(300, 100);
    await waitInPage(page, "!probe.isLive(e)");
  }
  assert.deepEqual(await getEvents(page, "slice"), []);
});

test("a running effect resumes after a restore from the back/forward cache", async () => {
  const browser = await launchChromium([], { ignoreDefaultArgs: ["--disable-back-forward-cache"] });
  try {
    const page = await browser.newPage();
    await page.goto(fixture.site.addPage(createMarkup('src="/checks.png" effect="slice stir"')));
    await page.evaluate(async () => {
      await e.ready;
      addEventListener(
        "pageshow",
        ({ persisted }) =>
          persisted &&
          probe.waitUntil(() => probe.getEvents("rest").length).then(() => fetch(`/restored-${e.state}`)),
      );
      e.slice(0, 0, 1, 1);
      await probe.waitUntil(() => probe.isLive(e));
    });
    const restored = new Promise((resolve) =>
      fixture.site.routes.set("/restored-resting", () => resolve(true)),
    );
    await page.goto(fixture.site.addPage("<script>setTimeout(() => history.back(), 300)</script>"), {
      waitUntil: "commit",
    });
    assert.ok(await Promise.race([restored, sleep(30_000, false, { ref: false })]));
  } finally {
    await browser.close();
  }
});

test("ten simultaneous touches make ten cuts, and the element comes to rest", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" touch="capture"'), { hasTouch: true });
  await swipeTouch(
    page,
    Array.from({ length: 10 }, (_, i) => [20 + i * 38, 20, 380 - i * 36, 280]),
  );
  await waitInPage(page, 'probe.getEvents("rest").length');
  assert.equal(await page.evaluate(() => probe.getEvents("slice").length), 10);
});

test("one element's failure does not affect another", async () => {
  const page = await fixture.openPage(
    `${createMarkup('src="/checks.png"')}<swish-image id="broken" autoplay><canvas id="source" width="50" height="50"></canvas></swish-image>`,
  );
  const baseline = await takeScreenshot(page);
  await waitInPage(page, "probe.isLive(broken)");
  await page.evaluate(async (url) => {
    const crossOriginImage = Object.assign(new Image(), { src: url });
    await crossOriginImage.decode();
    source.getContext("2d").drawImage(crossOriginImage, 0, 0);
  }, `${fixture.otherSite.url}/red.png`);
  await waitInPage(page, 'broken.state === "fallback" && !probe.isLive(broken)');
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error").map(({ code }) => code)), ["cors"]);
  await assertStrokeRenders(page, baseline);
});

/** Returns the counts that a leak would increase, after garbage collection. */
async function getResourceUsage(page) {
  const session = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 2; pass++) await sleep(50).then(() => collectGarbage(page));
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  return {
    nodes,
    jsEventListeners,
    ...(await page.evaluate(() => probe.getEngineStats())),
  };
}

const CYCLES = {
  "mounts and unmounts": `const element = Object.assign(document.createElement("swish-image"), { src: "/checks.png", width: 40, effect: "slice stir water fluid" });
    document.body.append(element); await element.ready; element.drop(0.5, 0.5); element.slice(0, 0, 1, 1); manualClock.runTicks(1); element.remove();`,
  "source changes":
    'e.src = i % 2 ? "/red.png" : "/checks.png"; await e.ready; e.drop(0.5, 0.5); manualClock.runTicks(1);',
};
for (const [name, cycle] of Object.entries(CYCLES)) {
  test(`150 ${name} leak no heap memory, GL objects, nodes or listeners`, async () => {
    const page = await fixture.openPage(createMarkup('src="/checks.png" style="width:40px;height:30px"'), {
      manualClock: true,
    });
    const runCycles = (count) =>
      page.evaluate(
        `(async () => { for (let i = 0; i < ${count}; i++) { ${cycle} } probe.events.length = 0; })()`,
      );
    await runCycles(20);
    const before = await getResourceUsage(page);
    await runCycles(150);
    const after = await getResourceUsage(page);
    assert.deepEqual([after.heapBytes, after.glObjectCount], [before.heapBytes, before.glObjectCount]);
    assert.ok(
      after.nodes <= before.nodes + 40 && after.jsEventListeners <= before.jsEventListeners + 20,
      JSON.stringify([before, after]),
    );
  });
}

test("removing the last element releases the context and every GL object", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" effect="slice stir water fluid ripple"'),
  );
  await waitInPage(page, "probe.isLive(e)");
  await page.evaluate(() => e.remove());
  const { contextCount, glObjectCount } = await page.evaluate(() => probe.getEngineStats());
  assert.deepEqual([contextCount, glObjectCount], [0, 0]);
});
