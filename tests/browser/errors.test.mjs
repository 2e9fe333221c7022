import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { attributes, parameters } from "../../tools/generate/manifests.mjs";
import { getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, RED } from "./support/images.mjs";
import { assertColor, assertEffectVisible } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createCorsRoute, createMarkup, DIST_DIRECTORY, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();
const getErrors = (page) => getEvents(page, "error");

async function assertFallsBack(src, code, messagePattern, { expectedColor, hidden, ...options } = {}) {
  const page = await fixture.openPage(createMarkup(`src="${src}" ${hidden ? "hidden" : ""}`), {
    waitForReady: false,
    ...options,
  });
  assert.equal(await page.evaluate(() => e.ready.catch((error) => error.code)), code);
  await page.mouse.move(50, 50);
  await page.mouse.move(250, 50);
  const errors = await getErrors(page);
  assert.deepEqual(
    [errors.map((error) => error.code), await page.evaluate(() => e.state)],
    [[code], "fallback"],
  );
  assert.match(errors[0].message, messagePattern);
  if (expectedColor) assertColor((await takeScreenshot(page)).at(200, 150), expectedColor);
  return page;
}

const withInitScript = (source) => (page) => page.addInitScript(source);

test("a missing file is reported, and a valid src set afterwards loads", async () => {
  const page = await assertFallsBack("/missing.png", "not-found", /missing\.png.*404.*Check the URL/);
  await page.evaluate(() => Object.assign(e, { src: "/blue.png" }).ready);
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
});

test("an HTML response to src reports not-a-picture", () =>
  assertFallsBack(fixture.site.addPage(""), "not-a-picture", /text\/html.*URL of the file/));

test("a cross-origin image without CORS reports cors and is displayed unmodified", () =>
  assertFallsBack(`${fixture.otherSite.url}/red.png`, "cors", /Access-Control-Allow-Origin/, {
    expectedColor: RED,
  }));

test("a browser without WebGL2 reports no-webgl2", () => {
  const engineInitScript = () => {
    for (const { prototype } of [OffscreenCanvas, globalThis.HTMLCanvasElement ?? Object]) {
      const { getContext } = prototype;
      if (!getContext) continue;
      prototype.getContext = function (contextType, options) {
        return contextType === "webgl2" ? null : getContext.call(this, contextType, options);
      };
    }
  };
  return assertFallsBack("/red.png", "no-webgl2", /hardware acceleration/, {
    expectedColor: RED,
    engineInitScript,
  });
});

test("a browser without wasm SIMD or without WebAssembly reports no-simd", async () => {
  for (const initScript of ["WebAssembly.validate = () => false", "delete window.WebAssembly"]) {
    await assertFallsBack("/red.png", "no-simd", /Update the browser/, {
      expectedColor: RED,
      setUpPage: withInitScript(initScript),
    });
  }
});

test("a wasm or engine file that is missing or is HTML reports wasm-download", async () => {
  for (const [file, response] of [
    [/\.wasm/, { status: 404 }],
    [/\.wasm/, { body: "<html>" }],
    [/engine/, { status: 404 }],
  ]) {
    const setUpPage = (page) => page.route(file, (route) => route.fulfill(response));
    await assertFallsBack("/red.png", "wasm-download", /same directory as swish-image\.js/, {
      expectedColor: RED,
      setUpPage,
    });
  }
});

test("a CSP that forbids wasm reports wasm-blocked", () =>
  assertFallsBack("/red.png", "wasm-blocked", /wasm-unsafe-eval/, {
    expectedColor: RED,
    headers: { "content-security-policy": "script-src 'self'" },
  }));

test("an image over the size limit is rejected without being decoded for WebGL", () => {
  const size = 17000;
  const encodeChunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    const lengthAndCrc = Buffer.alloc(8);
    lengthAndCrc.writeUInt32BE(data.length);
    lengthAndCrc.writeUInt32BE(crc32(body), 4);
    return Buffer.concat([lengthAndCrc.subarray(0, 4), body, lengthAndCrc.subarray(4)]);
  };
  const header = Buffer.from([0, 0, size >> 8, size & 255, 0, 0, size >> 8, size & 255, 1, 0, 0, 0, 0]);
  const chunks = [
    encodeChunk("IHDR", header),
    encodeChunk("IDAT", deflateSync(Buffer.alloc(size * (size / 8 + 1)))),
    encodeChunk("IEND", Buffer.alloc(0)),
  ];
  fixture.site.routes.set("/oversized.png", {
    body: Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]),
  });
  return assertFallsBack("/oversized.png", "limit", /17000 x 17000.*268 megapixels/, { hidden: true });
});

test("a cross-origin image works if its server sends CORS headers only for requests with Origin", async () => {
  const { body } = fixture.site.routes.get("/red.png");
  fixture.otherSite.routes.set("/cors.png", createCorsRoute(body));
  const page = await fixture.openPage(
    createMarkup(`src="${fixture.otherSite.url}/cors.png" ${INVISIBLE_EFFECT}`),
    { manualClock: true },
  );
  await page.evaluate(() => probe.stirUntilLive(e));
  assertColor((await takeScreenshot(page)).at(200, 150), RED);
});

test("the element works under a strict CSP, with a wrong wasm MIME type, and with its script loaded twice", async () => {
  const policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  const violations = [];
  const page = await fixture.openPage(
    `<script type="module" src="/swish/swish-image.js?again"></script>${createMarkup('src="/swish/assets/pond.webp" stats width="400" position="top"')}`,
    {
      unwrappedWorker: true,
      headers: { "content-security-policy": policy },
      setUpPage(newPage) {
        newPage.on(
          "console",
          (message) => /Content Security|Trusted/.test(message.text()) && violations.push(message.text()),
        );
        return newPage.route(/\.wasm/, (route) =>
          route.fulfill({ body: readFileSync(`${DIST_DIRECTORY}/swish.wasm`), contentType: "text/plain" }),
        );
      },
    },
  );
  const areaBelowStats = [0, 100, 400, 200];
  const baseline = await takeScreenshot(page, areaBelowStats);
  await page.evaluate(async () => {
    e.clock = "manual";
    e.slice(0, 0.5, 1, 0.8);
    await e.advance(0.3);
  });
  await waitUntil(async () => assertEffectVisible(baseline, await takeScreenshot(page, areaBelowStats)));
  assert.deepEqual([violations, await getErrors(page)], [[], []]);
  assert.deepEqual(
    page.workers().map((worker) => worker.url()),
    [`${fixture.site.url}/swish/swish-engine.js`],
  );
});

test("an invalid attribute reports one error that lists the allowed values, and uses a valid value", async () => {
  const page = await fixture.openPage(
    createMarkup('src=" /red.png " effect="stir wobble" position="nowhere" pointer-target="#["'),
  );
  await page.evaluate(() => Object.assign(e, { light: 2 }).ready);
  assert.deepEqual(await page.evaluate(() => [e.effect, e.position, e.state]), ["stir", "center", "resting"]);
  const messages = (await getErrors(page)).map(({ code, message }) => `${code} ${message}`);
  assert.equal(messages.length, 3);
  for (const pattern of [
    /bad-value effect is "stir wobble".*slice, stir, ripple, water, fluid/,
    /object-position/,
    /selector/,
  ]) {
    assert.match(messages.join("\n"), pattern);
  }
});

test("a single parameter overrides its preset, and properties set before the script loads are kept", async () => {
  const page = await fixture.openPage(
    `${createMarkup("")}<script>Object.assign(e, { src: "/red.png", preset: "marble", heal: 2 })</script>`,
  );
  assert.deepEqual(await page.evaluate(() => [e.effect, e.heal, e.getAttribute("heal")]), ["fluid", 2, "2"]);
});

test("arbitrary text in any attribute leaves values in range and the element working", async () => {
  const definitions = [...attributes, ...parameters].filter(
    ({ name }) => !/^(src|srcset|mask|crossorigin|width|height)$/.test(name),
  );
  const textArbitrary = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.double().map(String),
    fc.constantFrom("", "1e999", "-0", "0x10", ",", "__proto__", "constructor", "}*{color:red"),
  );
  const cases = await fc.sample(fc.tuple(fc.constantFrom(...definitions), textArbitrary), {
    seed: 7,
    numRuns: 1500,
  });
  const page = await fixture.openPage(createMarkup(), { manualClock: true });
  const invalidCases = await page.evaluate((allCases) => {
    console.warn = () => {};
    return allCases.filter(([{ name, min, max, choices }, value], i) => {
      e.setAttribute(name, value);
      const actual = e[name.replace(/-(.)/g, (_, letter) => letter.toUpperCase())];
      if (i % 50 === 0) manualClock.movePointer(e, (t) => [t, 0.5], 2);
      return (
        (max !== undefined && actual !== null && !(actual >= min && actual <= max)) ||
        (choices && !choices.includes(actual))
      );
    });
  }, cases);
  assert.deepEqual(invalidCases, []);
  assert.deepEqual([...new Set((await getErrors(page)).map(({ code }) => code))], ["bad-value"]);
});

test("NaN, infinity and wrong types passed to any member are reported and change nothing", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="slice stir water fluid"'));
  const result = await page.evaluate(async () => {
    for (const invalidValue of [Number.NaN, Number.POSITIVE_INFINITY, undefined, "1 of 2", {}]) {
      e.slice(0, 0, 1, invalidValue);
      e.drop(invalidValue, 0.5);
      e.drop(0.5, 0.5, { size: invalidValue ?? -1 });
      e.strike(0.5, invalidValue);
      e.goTo(invalidValue);
      e.stroke([
        [0, 0],
        [invalidValue, 1],
      ]);
      e.stroke(invalidValue);
      e.index = invalidValue;
    }
    e.stroke(Array(10_001).fill([0, 0]));
    return [e.state, e.index, probe.getEvents("error").map(({ code }) => code)];
  });
  assert.deepEqual(result, ["resting", 0, [...Array(40).fill("bad-value"), "limit"]]);
  await page.evaluate(() => {
    Object.assign(e, { damping: 10, viscosity: 10, heal: 10 });
    e.stroke([
      { x: 0.4, y: 0.5 },
      { x: 0.6, y: 0.5 },
    ]);
    e.drop(1e300, -1e300);
    e.slice(-1e300, 0, 1e300, 1);
  });
  await waitInPage(page, 'probe.getEvents("rest").length');
});

test("cuts over the limit are rejected with an error, and the image heals", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="slice"'), {
    manualClock: true,
  });
  await page.evaluate(() => {
    for (let i = 0; i < 65; i++) e.slice(0, (i + 1) / 70, 1, (i + 1) / 70);
    manualClock.runTicks(100);
  });
  assert.deepEqual(
    (await getErrors(page)).map(({ code }) => code),
    ["limit"],
  );
  assert.deepEqual(await page.evaluate(() => [probe.getEvents("slice").length, e.state]), [64, "resting"]);
});

test("snapshot rejects if the element is disconnected before it resolves", async () => {
  const page = await fixture.openPage(createMarkup());
  const code = await page.evaluate(() => {
    const snapshot = Object.assign(e, { src: "/red.png" }).snapshot();
    e.remove();
    return snapshot.catch((error) => error.code);
  });
  assert.equal(code, "bad-value");
});
