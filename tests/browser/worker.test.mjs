// Tests which thread the engine runs in, and failures of its files, its worker and its shaders.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  getEvents,
  takeScreenshot,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { RED } from "./support/images.mjs";
import { assertColor, assertSimilar } from "./support/pixels.mjs";
import { pauseOnVisibleEffect } from "./support/polling.mjs";
import { createMarkup, DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const createCspOptions = (policy) => ({
  headers: { "content-security-policy": policy },
  unwrappedWorker: true,
});

async function assertSliceRenders(page) {
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.slice(0, 0.3, 1, 0.7));
  await pauseOnVisibleEffect(page, baseline, 1);
  assert.deepEqual(await getEvents(page, "error"), []);
}

async function assertFallsBack(page, code, messagePattern) {
  assert.equal(await page.evaluate(() => e.ready.catch((error) => error.code)), code);
  const errors = await getEvents(page, "error");
  assert.deepEqual(
    errors.map((error) => error.code),
    [code],
  );
  assert.match(errors[0].message, messagePattern);
}

test("the sheet keeps animating during a long task on the main thread", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" effect="ripple" style="width:80px;height:60px"'),
  );
  await waitInPage(page, "probe.isLive(e)");
  const frameCount = await page.evaluate(async () => {
    const before = (await probe.getEngineStats()).frameRequestCount;
    for (const deadline = Date.now() + 2000; Date.now() < deadline;);
    return (await probe.getEngineStats()).frameRequestCount - before;
  });
  assert.ok(frameCount >= 8, `${frameCount} frames`);
});

test("the engine runs on the main thread if a CSP blocks workers or the worker has no WebGL2", async () => {
  const engineInitScript = () => {
    if (!globalThis.document) OffscreenCanvas.prototype.getContext = () => null;
  };
  for (const options of [createCspOptions("worker-src 'none'"), { engineInitScript }]) {
    const page = await fixture.openPage(createMarkup('src="/checks.png" duration="6"'), options);
    await assertSliceRenders(page);
    assert.deepEqual(
      await page.evaluate(async () => [probe.hasWorker, (await probe.getEngineStats()).contextCount]),
      [false, 1],
    );
  }
});

test("the three documented files suffice, also from another origin", async () => {
  for (const name of ["swish-image.js", "swish-engine.js", "swish.wasm"]) {
    const headers = { "access-control-allow-origin": "*" };
    fixture.otherSite.routes.set(`/three/${name}`, {
      body: readFileSync(`${DIST_DIRECTORY}/${name}`),
      headers,
    });
  }
  const script = `<script type="module" src="${fixture.otherSite.url}/three/swish-image.js"></script>`;
  const page = await fixture.openPage(
    script + createMarkup('src="/checks.png" effect="slice stir water fluid" duration="6"'),
    { loadScript: false, unwrappedWorker: true },
  );
  await assertSliceRenders(page);
  assert.equal(page.workers().length, 1);
});

test("a file from another build reports a version mismatch and displays the unmodified image", async () => {
  const [, buildId] = /"(.+)"/.exec(readFileSync("web/generated/build.ts", "utf8"));
  for (const name of ["swish-image.js", "swish-engine.js", "swish.wasm"]) {
    const body = Buffer.from(
      readFileSync(`${DIST_DIRECTORY}/${name}`, "latin1").replaceAll(buildId, "00000000"),
      "latin1",
    );
    const contentType = "text/javascript";
    const setUpPage = (page) => page.route(`**/${name}`, (route) => route.fulfill({ body, contentType }));
    const page = await fixture.openPage(createMarkup('src="/red.png"'), { waitForReady: false, setUpPage });
    await assertFallsBack(page, "wasm-download", /another version.*cache/);
    assertColor((await takeScreenshot(page)).at(200, 150), RED);
  }
});

test("a CSP's connect-src and img-src are named as the cause", async () => {
  await assertFallsBack(
    await fixture.openPage(createMarkup('src="/red.png"'), {
      waitForReady: false,
      ...createCspOptions("connect-src 'none'"),
    }),
    "wasm-blocked",
    /swish\.wasm.*connect-src/,
  );
  await assertFallsBack(
    await fixture.openPage(createMarkup('src="/red.png"'), {
      waitForReady: false,
      ...createCspOptions("img-src 'none'"),
    }),
    "not-found",
    /CSP.*img-src/,
  );
});

test("a shader compile error is reported, and the unmodified image is displayed", async () => {
  const engineInitScript = () => {
    const { shaderSource } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
      shaderSource.call(this, shader, `${source}\nnonsense`);
    };
  };
  const page = await fixture.openPage(createMarkup('src="/red.png" effect="ripple"'), {
    waitForReady: false,
    engineInitScript,
  });
  await waitInPage(page, 'e.state === "fallback"');
  assert.deepEqual(
    (await getEvents(page, "error")).map(({ code, message }) => [code, /shader/.test(message)]),
    [["internal", true]],
  );
  assertColor((await takeScreenshot(page)).at(200, 150), RED);
});

test("a context that is lost before the first draw recovers like any other", async () => {
  const engineInitScript = () => {
    const gl = WebGL2RenderingContext.prototype;
    const { linkProgram } = gl;
    gl.linkProgram = function (program) {
      gl.linkProgram = linkProgram;
      linkProgram.call(this, program);
      const extension = this.getExtension("WEBGL_lose_context");
      extension.loseContext();
      setTimeout(() => extension.restoreContext(), 300);
    };
  };
  const page = await fixture.openPage(createMarkup('src="/checks.png" duration="6"'), { engineInitScript });
  await waitInPage(page, 'e.state === "fallback"');
  await waitInPage(page, 'e.state === "resting"');
  await assertSliceRenders(page);
});

test("a ripple sheet that is disabled while the element is hidden is gone when it is displayed again", async () => {
  const page = await fixture.openPage(createMarkup());
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.setAttribute("effect", "ripple"));
  await waitInPage(page, "probe.isLive(e)");
  await page.evaluate(async () => {
    e.style.display = "none";
    await probe.waitUntil(() => e.state === "resting");
    await probe.sleep(50, e.setAttribute("effect", "stir"));
    e.style.display = "";
  });
  await waitInPage(page, "!probe.isLive(e)");
  assertSimilar(baseline, await takeSettledScreenshot(page), 0);
});
