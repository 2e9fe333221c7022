import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { assertEffectVisible, assertSimilar, decodePng } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";

const BOX = [0, 0, 400, 300];

for (const [name, engine] of Object.entries(ENGINES)) {
  describeEngine(name, engine, (fixture) => {
    test("glass shatters, cloth is cut, and both heal", async () => {
      const { browser, site, runScript } = fixture;
      const captureAfter = async (statements) => {
        await runScript(`${statements}; await manualClock.waitForPresentation()`);
        return decodePng(await browser.takeScreenshot());
      };
      await browser.goto(
        site.addPage(createMarkup('src="/checks.png" effect="glass"'), { manualClock: true }),
      );
      const baseline = await captureAfter(
        "await customElements.whenDefined('swish-image'); await e.snapshot()",
      );
      const cracked = await captureAfter(
        "e.strike(0.5, 0.4); await manualClock.waitForEngine(); manualClock.runTicks(15)",
      );
      assertEffectVisible(baseline, cracked, 8, BOX);
      assertEffectVisible(cracked, await captureAfter("manualClock.runTicks(30)"), 8, BOX);
      assertSimilar(baseline, await captureAfter("manualClock.runTicks(240)"), 0, BOX);

      await captureAfter("await Object.assign(e, { effect: 'cloth slice' }).snapshot()");
      assertEffectVisible(
        baseline,
        await captureAfter(
          "e.slice(0, 0.5, 1, 0.6); await manualClock.waitForEngine(); manualClock.runTicks(20)",
        ),
        8,
        BOX,
      );
      assertSimilar(baseline, await captureAfter("manualClock.runTicks(480)"), 0, BOX);
      assert.deepEqual(await browser.evaluate('probe.getEvents("error")'), []);
    });
  });
}
