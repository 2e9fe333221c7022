import assert from "node:assert/strict";
import sharp from "sharp";

/** Decodes a PNG to RGBA bytes. `at(x, y)` of the result returns one pixel. */
export async function decodePng(png) {
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const at = (x, y) => {
    const offset = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...data.subarray(offset, offset + 4)];
  };
  return { data, width, height, at };
}

/** Returns the mean absolute difference per color channel, from 0 to 255, within `[x, y, width, height]`. */
export function getMeanDifference(a, b, [left, top, width, height] = [0, 0, a.width, a.height]) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let total = 0;
  for (let y = top; y < top + height; y++) {
    for (let i = (y * a.width + left) * 4; i < (y * a.width + left + width) * 4; i++)
      total += Math.abs(a.data[i] - b.data[i]);
  }
  return total / (width * height * 3);
}

export function assertSimilar(a, b, tolerance = 1, area = undefined) {
  const difference = getMeanDifference(a, b, area);
  assert.ok(difference <= tolerance, `the images differ by ${difference.toFixed(2)}, more than ${tolerance}`);
}

export function assertDifferent(a, b, minDifference = 1, area = undefined) {
  const difference = getMeanDifference(a, b, area);
  assert.ok(
    difference >= minDifference,
    `the images differ by only ${difference.toFixed(2)}, less than ${minDifference}`,
  );
}

/** Fails if the area has at most three distinct colors, as an empty box does. */
export function assertNotBlank(image, [left, top, width, height] = [0, 0, image.width, image.height]) {
  const colors = new Set();
  for (let y = top; y < top + height; y += 7) {
    for (let x = left; x < left + width; x += 7) colors.add(String(image.at(x, y)));
  }
  assert.ok(colors.size > 3, `the image is blank: its only colors are ${[...colors].join(" and ")}`);
}

/** Asserts that `image` differs from `unmodifiedImage` and is not blank. */
export function assertEffectVisible(unmodifiedImage, image, minDifference = 1, area = undefined) {
  assertDifferent(unmodifiedImage, image, minDifference, area);
  assertNotBlank(image, area);
}

export function assertColor(actual, expected, tolerance = 6) {
  const isClose = expected.every((channel, i) => Math.abs(actual[i] - channel) <= tolerance);
  assert.ok(isClose, `the color is ${actual}, expected ${expected}`);
}
