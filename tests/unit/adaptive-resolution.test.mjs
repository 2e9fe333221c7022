import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { AdaptiveResolution } from "../../web/engine/adaptive-resolution.ts";

/** `runFrames` returns the scale after each frame. `getIntervalMs` receives the scale and the frame's index. */
function createFixture() {
  const resolution = new AdaptiveResolution();
  let timeMs = 1000;
  const runFrames = (frameCount, getIntervalMs) =>
    Array.from({ length: frameCount }, (_, index) => {
      timeMs += getIntervalMs(resolution.scale, index);
      resolution.recordFrame(timeMs);
      return resolution.scale;
    });
  return { resolution, runFrames };
}

/** Returns `scales` without consecutive duplicates. */
const getChanges = (scales) => scales.filter((scale, index) => scale !== scales[index - 1]);
const getFillRateBoundIntervalMs = (scale) => 120 * scale ** 2;

test("frames of 20 ms keep the full resolution", () => {
  assert.deepEqual(getChanges(createFixture().runFrames(500, () => 20)), [1]);
});

test("a minority of long frames keeps the full resolution", () => {
  const scales = createFixture().runFrames(500, (_, index) => (index % 3 ? 16 : 200));
  assert.deepEqual(getChanges(scales), [1]);
});

test("a slow GPU lowers the scale in steps, to no less than 0.5", () => {
  const scales = createFixture().runFrames(500, getFillRateBoundIntervalMs);
  assert.deepEqual(getChanges(scales), [1, 0.75, 0.5]);
  assert.equal(scales[25], 0.5);
});

test("the full resolution returns at rest, and idle time does not count as a frame", () => {
  const { resolution, runFrames } = createFixture();
  runFrames(30, getFillRateBoundIntervalMs);
  resolution.reset();
  assert.equal(resolution.scale, 1);
  // With the idle time, half of the first 12 intervals would be long.
  const scales = runFrames(24, (_, index) => (index < 6 ? 5000 : 16));
  assert.deepEqual(getChanges(scales), [1]);
});

test("a capped frame rate, which a lower scale does not improve, returns to the full resolution", () => {
  assert.deepEqual(getChanges(createFixture().runFrames(1000, () => 33)), [1, 0.75, 0.5, 1]);
});

test("adaptation resumes once the frame rate cap is lifted", () => {
  const { runFrames } = createFixture();
  runFrames(100, () => 33);
  runFrames(24, () => 16);
  assert.equal(runFrames(48, getFillRateBoundIntervalMs).at(-1), 0.5);
});

test("continuous animation recovers from a temporary load, and a slow device retries with backoff", () => {
  const { runFrames } = createFixture();
  assert.equal(runFrames(26, () => 40).at(-1), 0.5);
  assert.equal(runFrames(400, () => 16).at(-1), 1);
  const scales = runFrames(1200, (scale) => (scale <= 0.75 ? 16 : 30));
  assert.equal(scales.at(-1), 0.75);
  const slowFrameCount = scales.filter((scale) => scale > 0.75).length;
  assert.ok(slowFrameCount <= 36, `${slowFrameCount} of 1200 frames were slow`);
});

test("after any frame times, sustained fast frames restore the full resolution", async () => {
  const phaseArbitrary = fc.record({ frameCount: fc.nat(400), intervalMs: fc.integer({ min: 1, max: 100 }) });
  await fc.assert(
    fc.property(fc.array(phaseArbitrary, { maxLength: 20 }), (phases) => {
      const { runFrames } = createFixture();
      const scales = phases.flatMap(({ frameCount, intervalMs }) => runFrames(frameCount, () => intervalMs));
      assert.ok(scales.every((scale) => [1, 0.75, 0.5].includes(scale)));
      // This covers two steps at the maximum backoff of 320 windows of 12 frames.
      assert.equal(runFrames(8000, () => 16).at(-1), 1);
    }),
    { seed: 5, numRuns: 50 },
  );
});
