import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { AutoplayTimer } from "../../web/element/slides/autoplay.ts";

/** Returns a timer on mock time. `fireTimesMs` lists when it fired, and `isSlideLoading` is its input. */
function createFixture(context) {
  context.mock.timers.enable({ apis: ["setInterval"] });
  let nowMs = 0;
  const fixture = {
    isSlideLoading: false,
    fireTimesMs: [],
    timer: new AutoplayTimer(
      () => fixture.isSlideLoading,
      () => fixture.fireTimesMs.push(nowMs),
    ),
    runUntil(endMs) {
      const STEP_MS = 100;
      while (nowMs < endMs) {
        nowMs += STEP_MS;
        context.mock.timers.tick(STEP_MS);
      }
    },
  };
  return fixture;
}

test("it fires once per interval, until an interval of 0 stops it", (context) => {
  const { timer, runUntil, fireTimesMs } = createFixture(context);
  timer.configure(2, false);
  runUntil(7000);
  timer.configure(0, false);
  runUntil(20_000);
  assert.deepEqual(fireTimesMs, [2000, 4000, 6000]);
});

test("setting the same interval keeps the schedule, and a different one restarts it", (context) => {
  const { timer, runUntil, fireTimesMs } = createFixture(context);
  timer.configure(2, false);
  runUntil(1500);
  timer.configure(2, false);
  runUntil(2500);
  timer.configure(1, false);
  runUntil(4500);
  assert.deepEqual(fireTimesMs, [2000, 3500, 4500]);
});

test("restart() starts a full interval", (context) => {
  const { timer, runUntil, fireTimesMs } = createFixture(context);
  timer.configure(2, false);
  runUntil(1900);
  timer.restart();
  runUntil(4000);
  assert.deepEqual(fireTimesMs, [3900]);
});

test("a loading slide delays it until the timeout of 3 seconds", (context) => {
  const fixture = createFixture(context);
  fixture.isSlideLoading = true;
  fixture.timer.configure(0.5, false);
  fixture.runUntil(6000);
  assert.deepEqual(fixture.fireTimesMs, [3000, 6000]);
});

test("intervals that were skipped for a loading slide are not made up", (context) => {
  const fixture = createFixture(context);
  fixture.isSlideLoading = true;
  fixture.timer.configure(0.5, false);
  fixture.runUntil(1700);
  fixture.isSlideLoading = false;
  fixture.runUntil(3000);
  assert.deepEqual(fixture.fireTimesMs, [2000, 2500, 3000]);
});

test("the slide timeout does not shorten a longer interval", (context) => {
  const fixture = createFixture(context);
  fixture.isSlideLoading = true;
  fixture.timer.configure(5, false);
  fixture.runUntil(10_000);
  assert.deepEqual(fixture.fireTimesMs, [5000, 10_000]);
});

test("under a manual clock only advance() counts", (context) => {
  const { timer, runUntil, fireTimesMs } = createFixture(context);
  timer.configure(1, false);
  timer.configure(1, true);
  runUntil(5000);
  timer.advance(0.75);
  assert.equal(fireTimesMs.length, 0);
  timer.advance(0.25);
  assert.equal(fireTimesMs.length, 1);
});

test("for any manual steps, it fires on the first step that completes an interval", async () => {
  // Multiples of 1/8 second add up without rounding.
  const secondsArbitrary = (min) => fc.integer({ min, max: 40 }).map((eighths) => eighths / 8);
  await fc.assert(
    fc.property(secondsArbitrary(4), fc.array(secondsArbitrary(0), { maxLength: 50 }), (interval, steps) => {
      let now = 0;
      let lastFireTime = 0;
      const timer = new AutoplayTimer(
        () => false,
        () => {
          assert.ok(now - lastFireTime >= interval, "it fired early");
          lastFireTime = now;
        },
      );
      timer.configure(interval, true);
      for (const seconds of steps) {
        now += seconds;
        timer.advance(seconds);
        assert.ok(now - lastFireTime < interval, "it missed an interval");
      }
    }),
    { seed: 3 },
  );
});
