// Starts the browser and the servers, and runs each measurement in a new page.
import { globSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../../tools/chromium.mjs";
import { startServer } from "../../tools/serve.mjs";
import { Mouse } from "./mouse.mjs";
import { PREPARED_DIRECTORY, prepareAssets } from "./prepare.mjs";
import { findProcesses } from "./processes.mjs";

const { SWISH_DIST = "dist", SWISH_OTHER_DIST = "", BENCH_SCALE = 1, BENCH_TIME = 1 } = process.env;

/** The builds to measure. Each is served under its own `basePath`. */
export const BUILDS = [SWISH_DIST, ...SWISH_OTHER_DIST.split(",").filter(Boolean)].map((directory, i) => ({
  directory,
  name: i ? directory : "Swish",
  basePath: `/build-${i}/`,
}));

export const FULL_SIZE = [1920, 1080];
export const scaleDuration = (duration) => duration * BENCH_TIME;

/** A subject is an implementation under measurement: a `name`, and the `setup` that the page starts it with. */
export const createPeerSubject = (name, setup) => ({ name, setup: { peer: name, ...setup } });
/** Returns one subject for each of `BUILDS`. */
export const createSwishSubjects = (setup) =>
  BUILDS.map(({ name, basePath }) => ({ name, setup: { basePath, ...setup } }));

/** Serves scripts and wasm with gzip encoding, as a production host does. */
async function startSite() {
  const site = await startServer({
    ...Object.fromEntries(BUILDS.map(({ basePath, directory }) => [basePath, directory])),
    "/page/": "bench/browser/page",
    "/prepared/": PREPARED_DIRECTORY,
    "/assets/": "assets",
    "/node_modules/": "node_modules",
  });
  const addGzipRoute = (urlPath, filePath) =>
    site.routes.set(urlPath, {
      body: gzipSync(readFileSync(filePath)),
      headers: { "content-encoding": "gzip" },
    });
  for (const { basePath, directory } of BUILDS) {
    for (const name of globSync("*.{js,wasm}", { cwd: directory }))
      addGzipRoute(basePath + name, `${directory}/${name}`);
  }
  return site;
}

export async function startFixture(browserArguments) {
  const [browser, site, otherSite] = await Promise.all([
    launchChromium(browserArguments),
    startSite(),
    startSite(),
  ]);
  await prepareAssets(browser, site.url);
  const browserSession = await browser.newBrowserCDPSession();

  /**
   * Opens a new page for one subject, and returns the result of `measure`, which calls `startSubject` to initialize
   * the subject. A failure is returned as the result's `error`, so that the remaining benchmarks still run.
   */
  async function measureInPage(
    { size: unscaledSize = FULL_SIZE, pixelRatio = 1, initScript, ...setup },
    measure,
  ) {
    const size = unscaledSize.map((side) => Math.round(side * BENCH_SCALE));
    const viewport = { width: size[0], height: size[1] + 16 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: pixelRatio });
    const timeout = setTimeout(() => page.close(), scaleDuration(10_000) + 30_000);
    try {
      if (initScript) await page.addInitScript({ path: initScript });
      await page.goto(`${site.url}/page/`);
      const processes = await findProcesses(browserSession, page);
      const session = await page.context().newCDPSession(page);
      const startSubject = () =>
        page.evaluate((setup) => window.startSubject(setup), { ...setup, size, otherOrigin: otherSite.url });
      const result = await measure({
        page,
        session,
        processes,
        mouse: new Mouse(session, size),
        startSubject,
        browser,
      });
      return { ...result, error: (await page.evaluate(() => [...errorMessages][0])) ?? result.error };
    } catch (error) {
      return { error: error.message.split("\n")[0] };
    } finally {
      clearTimeout(timeout);
      await page.close();
    }
  }

  const { renderer } = await measureInPage({}, ({ page }) =>
    page.evaluate(() => {
      const gl = document.createElement("canvas").getContext("webgl2");
      return {
        renderer: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
      };
    }),
  );
  const close = () => browser.close().finally(() => [site.close(), otherSite.close()]);
  return { measureInPage, close, description: `Chromium ${browser.version()} on ${renderer}` };
}
