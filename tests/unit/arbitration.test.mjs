import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { chooseTouchAction, classifyPress, getSwipeDirection } from "../../web/element/input/arbitration.ts";

test("the element takes drags only if an effect or a swipe uses them", () => {
  for (const [consumers, expected] of [
    [{ hasEffects: true }, "auto"],
    [{ hasDragEffect: true, capturesTouch: true }, "auto"],
    [{ hasEffects: true, hasDragEffect: true }, "pan-y pinch-zoom"],
    [{ canSwipe: true }, "pan-y pinch-zoom"],
    [{ hasEffects: true, capturesTouch: true }, "none"],
  ])
    assert.equal(chooseTouchAction(consumers), expected, JSON.stringify(consumers));
});

test("only a vertical touch becomes a scroll, and only where the page may pan", () => {
  assert.deepEqual(
    [
      classifyPress(5, 5, "touch", "pan-y pinch-zoom"),
      classifyPress(5, 40, "touch", "pan-y pinch-zoom"),
      classifyPress(40, 5, "touch", "pan-y pinch-zoom"),
      classifyPress(5, 40, "touch", "none"),
      classifyPress(5, 40, "mouse", "pan-y pinch-zoom"),
    ],
    ["click", "scroll", "drag", "drag", "drag"],
  );
});

test("a swipe is neither a click nor a scroll, and its mirror image has the opposite direction", async () => {
  assert.deepEqual(
    [getSwipeDirection(-80, 10), getSwipeDirection(20, 0), getSwipeDirection(80, 90)],
    [1, 0, 0],
  );
  const distance = fc.integer({ min: -200, max: 200 });
  await fc.assert(
    fc.property(distance, distance, (dx, dy) => {
      const direction = getSwipeDirection(dx, dy);
      assert.equal(direction + getSwipeDirection(-dx, dy), 0);
      if (direction) assert.equal(classifyPress(dx, dy, "touch", "pan-y pinch-zoom"), "drag");
    }),
    { seed: 25 },
  );
});
