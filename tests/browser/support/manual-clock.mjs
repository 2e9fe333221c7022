// Simulates gestures on the element `e` of a page whose clock the test advances manually.

/** A scene takes its seed from `Math.random`. A constant makes fractures and tears the same on every run. */
export function fixRandomSeed() {
  Math.random = () => 0.5;
}

/** Opens a page with the manual clock, and waits until the engine and its optional files have loaded. */
export async function openWithManualClock(fixture, body, options) {
  const page = await fixture.openPage(body, {
    manualClock: true,
    engineInitScript: fixRandomSeed,
    ...options,
  });
  await page.evaluate(() => e.snapshot().then(() => {}));
  return page;
}

/** Advances time in frames of 0.25 s, the longest that the engine does not clamp, as software GL is slow. */
export const advanceTime = (page, seconds) =>
  page.evaluate(async (totalSeconds) => {
    await manualClock.waitForEngine();
    manualClock.runFrame(0);
    for (let remainingSeconds = totalSeconds; remainingSeconds > 0; remainingSeconds -= 0.25) {
      manualClock.runFrame(Math.min(remainingSeconds, 0.25) * 1000);
      await manualClock.waitForEngine();
    }
  }, seconds);

export const dispatchPointer = (page, type, position) =>
  page.evaluate(([phase, uv]) => manualClock.dispatchPointer(e, phase, uv), [type, position]);

/** Moves the pointer between the UV positions `from` and `to`, with 60 events and 4 frames per second. */
export const movePointer = (page, from, to, seconds) =>
  page.evaluate(
    async ([[x0, y0], [x1, y1], tickCount]) => {
      for (let tick = 0; tick <= tickCount; tick++) {
        manualClock.dispatchPointer(e, "move", [
          x0 + ((x1 - x0) * tick) / tickCount,
          y0 + ((y1 - y0) * tick) / tickCount,
        ]);
        if (tick % 15 && tick < tickCount) manualClock.skipTime(1000 / 60);
        else manualClock.runFrame(1000 / 60);
        await manualClock.waitForEngine();
      }
    },
    [from, to, Math.round(seconds * 60)],
  );

/** Returns the fraction of an area whose channels all differ from `color` by less than `tolerance`. */
export function getColorFraction(image, color, [left, top, width, height], tolerance = 70) {
  let matchCount = 0;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      const pixel = image.at(x, y);
      if (color.every((channel, i) => Math.abs(pixel[i] - channel) < tolerance)) matchCount++;
    }
  }
  return matchCount / (width * height);
}
