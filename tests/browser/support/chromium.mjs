import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { launchChromium } from "../../../tools/chromium.mjs";
import { decodePng } from "./pixels.mjs";
import { startSite } from "./site.mjs";

export const PHONE_OPTIONS = { hasTouch: true, isMobile: true, viewport: { width: 400, height: 600 } };

/** Returns a fixture with a browser and two origins. An uncaught error or a GL error fails the test. */
export function useChromium(launchArguments = [], distDirectory = undefined) {
  const pageErrors = [];
  const fixture = {
    async newPage(options = {}) {
      const context = await fixture.browser.newContext({ viewport: { width: 640, height: 480 }, ...options });
      const page = await context.newPage();
      page.on("pageerror", (error) => pageErrors.push(error));
      page.on(
        "console",
        (message) => /GL_INVALID|WebGL: INVALID/.test(message.text()) && pageErrors.push(message.text()),
      );
      return page;
    },

    /**
     * Opens a page with `body` and, unless `waitForReady` is false, awaits `ready` of each <swish-image>.
     * `setUpPage(page)` runs before navigation. `engineInitScript` is a function that runs first in both the page
     * and the worker. With `unwrappedWorker` the worker starts exactly as in production, so the probe cannot
     * inspect it and `manualClock` does not work.
     */
    async openPage(
      body,
      {
        manualClock,
        loadScript,
        headers,
        waitForReady = true,
        setUpPage,
        engineInitScript,
        unwrappedWorker,
        ...options
      } = {},
    ) {
      const page = await fixture.newPage(options);
      if (engineInitScript) await page.addInitScript(`window.engineInitScript = ${engineInitScript}`);
      if (unwrappedWorker) await page.addInitScript("window.unwrappedWorker = true");
      await setUpPage?.(page);
      await page.goto(fixture.site.addPage(body, { manualClock, loadScript, headers }));
      if (waitForReady)
        await page.evaluate(() =>
          Promise.all([...document.querySelectorAll("swish-image")].map((element) => element.ready)),
        );
      return page;
    },
  };
  let startup;
  before(async () => {
    startup = Promise.all([
      launchChromium(launchArguments),
      startSite(distDirectory),
      startSite(distDirectory),
    ]);
    [fixture.browser, fixture.site, fixture.otherSite] = await startup;
  });
  afterEach(async () => {
    await Promise.all(fixture.browser.contexts().map((context) => context.close()));
    assert.deepEqual(pageErrors.splice(0), []);
  });
  after(async () => {
    // When a name pattern matches no test, this hook runs before the `before` hook has finished.
    await startup;
    fixture.site.close();
    fixture.otherSite.close();
    await fixture.browser.close();
  });
  return fixture;
}

/** Returns the decoded screenshot of an area, by default the 400 x 300 box at the page's top left corner. */
export async function takeScreenshot(page, [x, y, width, height] = [0, 0, 400, 300]) {
  await page.evaluate(() => window.manualClock?.waitForPresentation());
  return decodePng(await page.screenshot({ clip: { x, y, width, height }, caret: "initial" }));
}

/** Returns the recorded `swish-${name}` events, after the engine has processed all pending messages. */
export const getEvents = (page, name) =>
  page.evaluate(async (eventName) => {
    await probe.getEngineStats();
    await probe.sleep(30);
    return probe.getEvents(eventName);
  }, name);

export const getErrorMessages = async (page) =>
  (await getEvents(page, "error")).map(({ message }) => message);

/** Assigns `properties` to the element `e`, and resolves once the engine has drawn with them. */
export const assignProperties = (page, properties) =>
  page.evaluate(async (values) => {
    await Object.assign(e, values).snapshot();
  }, properties);

/** `takeScreenshot` for a page on the real clock: first waits until the worker's last frame is presented. */
export async function takeSettledScreenshot(page, area) {
  await page.evaluate(async () => {
    await probe.getEngineStats();
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    await probe.getEngineStats();
  });
  return takeScreenshot(page, area);
}

/** Polls the expression `condition` in the page, without affecting the probe's frame and timer counts. */
export const waitInPage = (page, condition) => page.evaluate(`probe.waitUntil(async () => ${condition})`);

/** Runs a full garbage collection of the page's JavaScript and DOM heaps. */
export async function collectGarbage(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  await session.detach();
}

export async function dragMouse(page, from, to, { release = true } = {}) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 6 });
  if (release) await page.mouse.up();
}

/** Dispatches trusted touch events. Each of `touchPaths` is `[x0, y0, x1, y1]`, in CSS pixels. */
export async function swipeTouch(page, touchPaths, { end = "touchEnd" } = {}) {
  const session = await page.context().newCDPSession(page);
  const stepCount = 8;
  for (let step = 0; step <= stepCount; step++) {
    const touchPoints = touchPaths.map(([x0, y0, x1, y1], id) => ({
      id,
      x: x0 + ((x1 - x0) * step) / stepCount,
      y: y0 + ((y1 - y0) * step) / stepCount,
    }));
    await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
  }
  if (end) await session.send("Input.dispatchTouchEvent", { type: end, touchPoints: [] });
}
