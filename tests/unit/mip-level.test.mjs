import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { getMipLevel } from "../../web/element/sources/still-image.ts";

const createSize = (max) => fc.tuple(fc.integer({ min: 1, max }), fc.integer({ min: 1, max }));

test("the mip level is the smallest one that covers the displayed size and has 250,000 pixels", async () => {
  const property = fc.property(createSize(20_000), createSize(4000), (size, displayedSize) => {
    const isLargeEnough = (level) => {
      const [width, height] = size.map((side) => side / 2 ** level);
      return width >= displayedSize[0] && height >= displayedSize[1] && width * height >= 250_000;
    };
    const level = getMipLevel(size, displayedSize);
    assert.ok(level === 0 || isLargeEnough(level));
    assert.ok(!isLargeEnough(level + 1));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("an image or a box without a size has a valid mip level", () => {
  assert.equal(getMipLevel([0, 0], [400, 300]), 0);
  assert.equal(getMipLevel([0, 0], [0, 0]), 0);
  assert.equal(getMipLevel([4000, 4000], [0, 0]), 3);
});
