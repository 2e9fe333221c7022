import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { computePixelGrid } from "../../web/element/overlay/pixel-grid.ts";

const OPTIONS = { seed: 1, numRuns: 300 };
const MAX_TEXTURE_SIZE = 8192;
const createPair = (arbitrary) => fc.tuple(arbitrary, arbitrary);

/** Lengths are multiples of 1/64 of the snap unit, as they are in layout. */
const screenMetrics = fc
  .record({
    deviceScale: fc.constantFrom(0.9, 1, 1.1, 1.25, 4 / 3, 1.5, 2, 2.625, 3),
    isEmulated: fc.boolean(),
    stepCounts: createPair(fc.integer({ min: 256, max: 64_000 })),
    subpixelOffset: createPair(fc.nat(63).map((stepCount) => stepCount / 64)),
  })
  .map(({ isEmulated, stepCounts, ...metrics }) => {
    const snapUnit = isEmulated ? 1 : 1 / metrics.deviceScale;
    return { ...metrics, snapUnit, size: stepCounts.map((stepCount) => (stepCount / 64) * snapUnit) };
  });

const assertClose = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} differs from ${expected}`);

test("each canvas pixel covers one device pixel, and the image starts at the corner of the box", () => {
  fc.assert(
    fc.property(screenMetrics, fc.nat(100), (metrics, cssBleed) => {
      const { pixelSize, bleed, canvasStyle } = computePixelGrid(metrics, cssBleed, MAX_TEXTURE_SIZE);
      const inset = Number(canvasStyle.match(/inset:(.*?)px/)[1]);
      const width = Number(canvasStyle.match(/width:clamp\(.*?,(.*?)px/)[1]);
      const [stretch, , , , translation] = canvasStyle
        .match(/matrix\((.*)\)/)[1]
        .split(",")
        .map(Number);
      assertClose(width * stretch * metrics.deviceScale, pixelSize[0] + 2 * bleed, 0.05);
      assertClose((inset + translation) * metrics.deviceScale + bleed, 0, 0.01);
      assertClose(
        pixelSize[0],
        metrics.size[0] * metrics.deviceScale,
        metrics.snapUnit * metrics.deviceScale + 0.5,
      );
    }),
    OPTIONS,
  );
});

test("the snapped rectangle of the whole box covers every pixel of the canvas", () => {
  fc.assert(
    fc.property(screenMetrics, (metrics) => {
      const { snapRectangle, scale, pixelSize } = computePixelGrid(metrics, 0, MAX_TEXTURE_SIZE);
      assert.deepEqual(
        snapRectangle([0, 0, ...metrics.size]).map((length) => Math.round(length * scale)),
        [0, 0, ...pixelSize],
      );
    }),
    OPTIONS,
  );
});

test("an export has the requested width on any screen, up to the maximum texture size", () => {
  fc.assert(
    fc.property(screenMetrics, fc.integer({ min: 1, max: 3000 }), (metrics, exportWidth) => {
      const squareMetrics = { ...metrics, size: [metrics.size[0], metrics.size[0]] };
      const side = Math.min(exportWidth, 2048);
      assert.deepEqual(computePixelGrid(squareMetrics, 0, 2048, exportWidth).pixelSize, [side, side]);
    }),
    OPTIONS,
  );
});
