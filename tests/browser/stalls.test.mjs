// If a file or the worker stops responding, the page's own image is displayed, and an error names the cause.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { GREEN, RED } from "./support/images.mjs";
import { pauseOnVisibleEffect, waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const stallRequests = (pattern) => (page) => page.route(pattern, () => {});

async function assertOnlyError(page, expectedCode, messagePattern) {
  await waitInPage(page, 'probe.getEvents("error").length');
  const errors = await getEvents(page, "error");
  assert.deepEqual(
    errors.map(({ code }) => code),
    [expectedCode],
  );
  assert.match(errors[0].message, messagePattern);
}

async function assertDropRenders(page) {
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.drop(0.5, 0.5, { size: 5 }));
  await pauseOnVisibleEffect(page, baseline, 0.05);
}

for (const name of ["swish.wasm", "swish-engine.js"]) {
  test(`an image that awaits its entrance appears if ${name} never responds`, async () => {
    const page = await fixture.openPage(createMarkup('src="/red.png" trigger="view"'), {
      waitForReady: false,
      setUpPage: stallRequests(`**/${name}`),
    });
    await assertOnlyError(page, "wasm-download", new RegExp(`${name} \\(no response within 8 seconds`));
    await waitForColor(page, RED);
  });
}

test("time in which the page is blocked, as by alert(), does not count toward a timeout", async () => {
  const { promise: unblocked, resolve } = Promise.withResolvers();
  const page = await fixture.openPage("", {
    setUpPage: (newPage) => newPage.route("**/red.png", (route) => unblocked.then(() => route.continue())),
  });
  await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    await probe.sleep(100);
    for (const endMs = Date.now() + 8500; Date.now() < endMs;);
    await probe.sleep(100);
  }, createMarkup('src="/red.png"'));
  resolve();
  await waitForColor(page, RED);
  assert.deepEqual(await getEvents(page, "error"), []);
});

test("a worker that never starts is reported, and the main thread replaces it", async () => {
  const engineInitScript = () => {
    if (!globalThis.document)
      addEventListener("message", (event) => event.data.type === "start" && event.stopImmediatePropagation());
  };
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" trigger="view" effect="water" duration="0.2"'),
    {
      waitForReady: false,
      engineInitScript,
    },
  );
  await assertOnlyError(page, "wasm-download", /worker of swish-engine\.js \(no response/);
  await waitInPage(page, 'e.state === "resting" && !probe.isLive(e)');
  await assertDropRenders(page);
});

test("a worker that ends during a fade is reported and restarted, and a pending snapshot settles", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="water" transition="fade" duration="6"', createSlides("red", "green", "checks")),
  );
  await page.evaluate(() => e.next());
  await waitInPage(page, "probe.isLive(e)");
  await page.workers()[0].evaluate(() => void setTimeout(close));
  const outcome = await page.evaluate(() =>
    probe.sleep(200).then(() => e.snapshot().catch(({ message }) => message)),
  );
  assert.match(outcome, /worker has stopped \(no response/);
  await waitForColor(page, GREEN);
  await assertOnlyError(page, "internal", /worker has stopped.*restarted/);
  await waitInPage(page, 'probe.getEvents("ready").length === 2 && (e.index = 2)');
  await waitInPage(page, 'probe.getVisibleIndex(e) === 2 && e.state === "resting"');
  await assertDropRenders(page);
});

test("a worker that is only busy is not restarted", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="water"'));
  await page.workers()[0].evaluate(() => {
    const block = () => {
      for (const endMs = Date.now() + 8500; Date.now() < endMs;);
    };
    setTimeout(block);
  });
  await page.evaluate(() => e.snapshot());
  assert.deepEqual(await getEvents(page, "error"), []);
});

test("each uncaught error in the worker is reported, and effects resume with their optional files", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="glass"'));
  for (const [index, statement] of [
    'throw new Error("first")',
    'Promise.reject(new Error("second"))',
  ].entries()) {
    await page.workers().at(-1).evaluate(`void setTimeout(() => { ${statement} })`);
    await waitInPage(page, `probe.getEvents("ready").length === ${index + 2}`);
  }
  assert.deepEqual(
    (await getEvents(page, "error")).map(({ message }) => /first|second/.exec(message)[0]),
    ["first", "second"],
  );
  const baseline = await takeScreenshot(page);
  await page.evaluate(() => e.strike(0.5, 0.5));
  await pauseOnVisibleEffect(page, baseline, 0.05);
});

test("a stalled transition file delays neither `ready` nor the effects, and the slide still changes", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="water" transition="fluid"', createSlides("checks", "green")),
    { setUpPage: stallRequests("**/swish-transitions.wasm") },
  );
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error")), []);
  await assertDropRenders(page);
  await page.evaluate(() => Object.assign(e, { paused: false }).next());
  await assertOnlyError(page, "wasm-download", /swish-transitions\.wasm \(no response/);
  await waitForColor(page, GREEN);
});

test("a stalled mask and a stalled effect file are reported, and the other effects continue", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/checks.png" effect="water glass" mask="/mask.png"'),
    {
      setUpPage: stallRequests(/mask\.png|swish-glass/),
    },
  );
  assert.deepEqual((await getEvents(page, "error")).map(({ code }) => code).sort(), [
    "not-found",
    "wasm-download",
  ]);
  await assertDropRenders(page);
});

test("a customTransition that is a Proxy plays", async () => {
  const page = await fixture.openPage(
    createMarkup('transition="custom" progress="0.5"', createSlides("red", "blue")),
  );
  await page.evaluate((color) => {
    const makeReactive = (value) =>
      typeof value === "object"
        ? new Proxy(value, { get: (target, key) => makeReactive(target[key]) })
        : value;
    e.customTransition = makeReactive({
      glsl: "uniform vec3 tint; vec4 transition(vec2 uv) { return vec4(tint / 255.0, 1.0); }",
      defaultParams: { tint: color },
    });
  }, GREEN);
  await waitForColor(page, GREEN);
  assert.deepEqual(await getEvents(page, "error"), []);
});
