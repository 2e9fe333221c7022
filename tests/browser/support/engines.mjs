// A minimal driver (navigate, evaluate, screenshot, drag) for each of the three browser engines.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findProgram, launchChromium } from "../../../tools/chromium.mjs";
import { startServer } from "../../../tools/serve.mjs";
import { startSite } from "./site.mjs";

/** Starts an Xvfb display, without which Firefox and WebKit have no WebGL. */
async function startDisplay() {
  const server = spawn("Xvfb", ["-displayfd", "3", "-screen", "0", "1024x768x24"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const [displayNumber] = await once(server.stdio[3], "data");
  return { env: { ...process.env, DISPLAY: `:${String(displayNumber).trim()}` }, close: () => server.kill() };
}

function createPageDriver(page, close) {
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    takeScreenshot: () => page.screenshot(),
    async dragMouse(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to, { steps: 6 });
      await page.mouse.up();
    },
    close,
  };
}

async function launchChromiumDriver() {
  const browser = await launchChromium();
  return createPageDriver(await browser.newPage({ viewport: { width: 800, height: 600 } }), () =>
    browser.close(),
  );
}

async function launchFirefoxDriver(executablePath) {
  const display = await startDisplay();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    headless: false,
    env: display.env,
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  return createPageDriver(await browser.newPage(), () => browser.close().finally(display.close));
}

async function launchWebKitDriver(executablePath) {
  const display = await startDisplay();
  const portReservation = await startServer({});
  portReservation.close();
  const driverProcess = spawn(executablePath, [`--port=${new URL(portReservation.url).port}`], {
    env: display.env,
    stdio: "ignore",
  });
  const sendCommand = async (method, path, body) => {
    const { value } = await (
      await fetch(portReservation.url + path, { method, body: body && JSON.stringify(body) })
    ).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  for (let attempt = 0; attempt < 100 && !(await sendCommand("GET", "/status").catch(() => null)); attempt++)
    await sleep(100);
  const sessionPath = `/session/${(await sendCommand("POST", "/session", { capabilities: {} })).sessionId}`;
  const createMoveAction = ([x, y]) => ({ type: "pointerMove", x, y });
  return {
    goto: (url) => sendCommand("POST", `${sessionPath}/url`, { url }),
    evaluate: (expression) =>
      sendCommand("POST", `${sessionPath}/execute/sync`, { script: `return (${expression})`, args: [] }),
    takeScreenshot: async () => Buffer.from(await sendCommand("GET", `${sessionPath}/screenshot`), "base64"),
    dragMouse(from, to) {
      const midpoint = from.map((start, axis) => (start + to[axis]) / 2);
      const actions = [
        createMoveAction(from),
        { type: "pointerDown", button: 0 },
        createMoveAction(midpoint),
        createMoveAction(to),
        { type: "pointerUp", button: 0 },
      ];
      return sendCommand("POST", `${sessionPath}/actions`, {
        actions: [{ type: "pointer", id: "mouse", actions }],
      });
    },
    close: () => sendCommand("DELETE", sessionPath).finally(() => [driverProcess.kill(), display.close()]),
  };
}

const findEngine = (launch, ...programNames) => {
  const executablePath = findProgram("Xvfb") && findProgram(...programNames);
  return executablePath
    ? { launch: () => launch(executablePath) }
    : { unavailableReason: `${programNames[0]} or Xvfb is not installed` };
};

export const ENGINES = {
  Chromium: { launch: launchChromiumDriver },
  Firefox: findEngine(launchFirefoxDriver, "firefox-esr", "firefox"),
  WebKit: findEngine(launchWebKitDriver, "WebKitWebDriver"),
};

/**
 * Defines the suite `name` for an entry of `ENGINES`. `defineTests` receives a fixture whose `browser`, `site` and
 * `otherSite` exist while the tests run. An engine that is not installed skips the suite, except in CI.
 */
export function describeEngine(name, { launch, unavailableReason }, defineTests) {
  describe(name, { skip: !process.env.CI && unavailableReason }, () => {
    const fixture = {
      runScript: (statements) => fixture.browser.evaluate(`(async () => { ${statements} })()`),
    };
    before(async () => {
      assert.ok(launch, `CI requires every engine, but ${unavailableReason}`);
      [fixture.browser, fixture.site, fixture.otherSite] = await Promise.all([
        launch(),
        startSite(),
        startSite(),
      ]);
    });
    after(async () => {
      fixture.site?.close();
      fixture.otherSite?.close();
      await fixture.browser?.close();
    });
    defineTests(fixture);
  });
}
