// Tests `uniforms` with values other than textures, through the element, swish() and React.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import {
  assignProperties,
  getErrorMessages,
  takeScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup, DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const MARKUP = createMarkup('src="/red.png" effect="none"');
const TINT_EFFECT = "uniform vec3 tint; vec4 effect(vec2 uv) { return vec4(tint, 1.0); }";

test("GSAP tweens numbers, components and colors with no compilation, one message a frame and none at rest", async () => {
  const page = await fixture.openPage(`<script src="/node_modules/gsap/dist/gsap.min.js"></script>${MARKUP}`);
  const result = await page.evaluate(async () => {
    e.customEffect = `uniform float amount; uniform vec2 offset; uniform vec3 tint; // Not over time.
      vec4 effect(vec2 uv) { float lifetime = amount; return vec4(lifetime, offset.x, tint.b, 1.0); }`;
    e.uniforms.tint = "#000";
    await e.snapshot();
    const { linkCount } = await probe.getEngineStats();
    const messageFrames = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (/^set-|configure/.test(message.type)) messageFrames.push(document.timeline.currentTime);
      postMessage.call(this, message, ...rest);
    };
    const tints = new Set();
    await Promise.all([
      gsap.to(e.uniforms, { amount: 1, duration: 1 }),
      gsap.to(e.uniforms.offset, { 0: 0.5, duration: 1 }),
      gsap.to(e.uniforms, { tint: "#000040", duration: 1, onUpdate: () => tints.add(e.uniforms.tint) }),
    ]);
    return { linkCount, messageFrames, tintCount: tints.size };
  });
  await waitForColor(page, [255, 128, 64]);
  assert.equal((await page.evaluate("probe.getEngineStats()")).linkCount, result.linkCount);
  assert.ok(result.messageFrames.length > 2 && result.tintCount > 2);
  assert.equal(new Set(result.messageFrames).size, result.messageFrames.length);
  assert.deepEqual(await getErrorMessages(page), []);
  // GSAP's own ticker stops two seconds after its last tween.
  await page.evaluate(() =>
    probe.waitUntil(async () => {
      const countFrames = async () =>
        probe.frameRequestCount + (await probe.getEngineStats()).frameRequestCount;
      const count = await countFrames();
      await probe.sleep(300);
      return count === (await countFrames());
    }),
  );
});

test("writes in many tasks of one frame cause one message, and the last value is drawn", async () => {
  const page = await fixture.openPage(MARKUP, { manualClock: true });
  await assignProperties(page, { customEffect: TINT_EFFECT });
  const counts = await page.evaluate(async () => {
    let count = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.type === "set-uniforms") count++;
      postMessage.call(this, message, ...rest);
    };
    for (let step = 1; step <= 20; step++) {
      e.uniforms.tint[1] = step / 20;
      await probe.sleep(0);
    }
    const countBeforeFrame = count;
    for (let frame = 0; frame < 3; frame++) manualClock.runTicks(1);
    return [countBeforeFrame, count];
  });
  assert.deepEqual(counts, [1, 2]);
  assertColor((await takeScreenshot(page)).at(200, 150), [0, 255, 0]);
});

test("every type reaches the shader, also with an internal name and beside a repeated built-in input", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/red.png" effect="none" style="--brand:#036;color:lime"'),
  );
  const conditions = [
    "flag && !flags.x && flags.y && count == -3 && big == 4000000000u && cell == ivec3(1, 2, 3)",
    "matrix * vec2(1.0, 10.0) == vec3(41.0, 52.0, 63.0) && uLight == 7.0 && resolution.x == 400.0",
    "points[1] == vec2(3.0, 4.0) && points[2] == vec2(0.0)",
    "isNear(palette[0], vec4(0.4, 0.2, 0.6, 1.0)) && isNear(palette[1], vec4(0.2, 0.4, 0.8, 0.02))",
    "isNear(palette[2], vec4(1.0, 0.0, 0.0, 0.5)) && isNear(palette[3], vec4(0.0, 0.2, 0.4, 1.0))",
    "isNear(palette[4], vec4(0.0, 1.0, 0.0, 1.0))",
  ];
  await assignProperties(page, {
    customEffect: `uniform bool flag; uniform bvec2 flags; uniform int count; uniform highp uint big;
      uniform ivec3 cell; uniform mat2x3 matrix; uniform float uLight, time; uniform vec2 resolution, points[3];
      uniform vec4 palette[5];
      bool isNear(vec4 a, vec4 b) { return distance(a, b) < 0.005; }
      vec4 effect(vec2 uv) { return vec4(0.0, bool[](${conditions})[int(uv.x * 6.0)], 0.0, 1.0); }`,
    uniforms: {
      flag: true,
      flags: [false, true],
      count: -2.6,
      big: 4e9,
      cell: new Int32Array([1, 2, 3]),
      matrix: new Float32Array([1, 2, 3, 4, 5, 6]),
      uLight: 7,
      points: [
        [1, 2],
        [3, 4],
      ],
      palette: [
        "rebeccapurple",
        "rgb(51 102 204 / 2%)",
        "oklch(62.8% 0.2577 29.23 / 0.5)",
        "var(--brand)",
        "currentColor",
      ],
    },
  });
  assert.deepEqual(await getErrorMessages(page), []);
  assert.equal(await page.evaluate('"time" in e.uniforms'), false);
  await waitForColor(page, [0, 255, 0], [10, 10]);
  const screenshot = await takeScreenshot(page);
  assert.deepEqual(
    conditions.filter((_, index) => screenshot.at(((index + 0.5) * 400) / 6, 150)[1] < 250),
    [],
  );
});

test("each mistake is reported once with its cause, and the shader keeps running", async () => {
  const page = await fixture.openPage(MARKUP);
  await assignProperties(page, {
    customEffect: `uniform float amount; uniform vec3 tint; uniform sampler2D map;
      vec4 effect(vec2 uv) { return vec4(tint + amount + texture(map, uv).rgb + vec3(0.0, 0.0, 1.0), 1.0); }`,
  });
  for (const step of [1, 2])
    await assignProperties(page, {
      uniforms: { amuont: step, amount: [step, 2], tint: "var(--missing)", _gsap: {} },
    });
  assert.deepEqual(await getErrorMessages(page), [
    "uniforms.map is a sampler2D without a texture. Assign an image, a video, a canvas or an image URL.",
    'uniforms.amount is "1,2", but must be a finite number (float).',
    'uniforms.tint is "var(--missing)", but must be an array of 3 finite numbers or a CSS color (vec3). Tween an array by its indices, as in { 0: 1 }.',
    "uniforms.amuont is not a uniform that a shader declares as its own. Declared: amount, tint, map.",
  ]);
  await waitForColor(page, [0, 0, 255]);
});

test("a named component and a wrapped value are reported with their keys, and so is a second kind of mistake", async () => {
  const page = await fixture.openPage(MARKUP);
  const customEffect =
    "uniform vec2 offset; uniform sampler2D map; vec4 effect(vec2 uv) { return texture(map, offset); }";
  await assignProperties(page, { customEffect, uniforms: { map: { src: "/green.png" } } });
  await page.evaluate(() => Object.assign(e.uniforms.offset, { x: 1 }) && e.snapshot());
  await assignProperties(page, { uniforms: { map: { source: "/green.png", wrap: "tile" } } });
  assert.deepEqual(
    (await getErrorMessages(page)).map((message) => message.split(", but")[0]),
    [
      'uniforms.map is "an object with the keys src"',
      'uniforms.offset is "an array with the keys x"',
      'uniforms.map.wrap is "tile"',
    ],
  );
});

test("values and textures survive a shader edit, a context loss, a reconnection and a worker restart", async () => {
  const page = await fixture.openPage(MARKUP);
  const createEffect = (swizzle) =>
    `uniform float scale; uniform sampler2D map; vec4 effect(vec2 uv) { return texture(map, uv).${swizzle} * scale; }`;
  await assignProperties(page, {
    customEffect: createEffect("rgba"),
    uniforms: { scale: 1, map: "/blue.png" },
  });
  await waitForColor(page, BLUE);
  const expected = [BLUE[1], BLUE[0], BLUE[2]];
  await assignProperties(page, { customEffect: createEffect("grba") });
  await waitForColor(page, expected);
  await page.evaluate("probe.loseContext()");
  await waitForColor(page, RED);
  await page.evaluate("probe.restoreContext()");
  await waitForColor(page, expected);
  await page.evaluate(async () => {
    const element = e;
    element.remove();
    await probe.sleep(0);
    document.body.append(element);
  });
  await waitForColor(page, expected);
  assert.deepEqual(await getErrorMessages(page), []);
  await page.evaluate(async () => {
    probe.terminateWorker();
    e.uniforms.map = "/green.png";
  });
  await waitForColor(page, [GREEN[1], GREEN[0], GREEN[2]]);
});

test("keys exist before any lazy file loads, and properties set before the definition apply in any order", async () => {
  const requestedFiles = [];
  const page = await fixture.openPage(
    `${MARKUP}<img id="target" src="/red.png" width="100" style="display:block">`,
    {
      loadScript: false,
      waitForReady: false,
      setUpPage: (newPage) => newPage.on("request", (request) => requestedFiles.push(request.url())),
    },
  );
  const keys = await page.evaluate(async (customEffect) => {
    Object.assign(e, { uniforms: { tint: "blue" }, customEffect });
    const { swish } = await import("/swish/swish-image.js");
    const [handle] = swish(target, {
      uniforms: { tint: [0, 1, 0] },
      customEffect: `uniform int n; ${customEffect}`,
    });
    return JSON.stringify([e.uniforms, handle.uniforms]);
  }, TINT_EFFECT);
  assert.deepEqual(JSON.parse(keys), [{ tint: "blue" }, { tint: [0, 1, 0], n: 0 }]);
  await waitForColor(page, [0, 0, 255]);
  await waitForColor(page, [0, 255, 0], [50, 330]);
  assert.deepEqual(await getErrorMessages(page), []);
  assert.equal(requestedFiles.filter((url) => url.includes("swish-shaders.js")).length, 1);
});

test("swish-shaders.js downloads only for GLSL, and a failed download is reported and retried", async () => {
  let requestCount = 0;
  const page = await fixture.openPage(createMarkup('src="/red.png"'), {
    setUpPage: (newPage) =>
      newPage.route(/swish-shaders/, (route) => (requestCount++ ? route.continue() : route.abort())),
  });
  await page.evaluate("e.snapshot().then(() => {})");
  assert.equal(requestCount, 0);
  await assignProperties(page, { customEffect: TINT_EFFECT, uniforms: { tint: "blue" } });
  await waitForColor(page, [0, 0, 255]);
  assert.match((await getErrorMessages(page)).join("\n"), /^Cannot use swish-shaders\.js .* retried\.$/);
});

test("React writes the uniforms that change, which may hold nodes, and does not undo a tween", async () => {
  const contents = `import { createElement as h, StrictMode } from "react";
    import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    import { SwishImage } from "./${DIST_DIRECTORY}/npm/react.js";
    const root = createRoot(document.querySelector("div"));
    const customEffect = "uniform sampler2D map; uniform vec3 gain; vec4 effect(vec2 uv) { return texture(map, uv) * vec4(gain, 1); }";
    const images = ["green", "blue"].map((name) => h("img", { id: name, key: name, src: "/" + name + ".png", hidden: true }));
    window.render = (uniforms) => flushSync(() => root.render(h(StrictMode, null, images,
      uniforms && h(SwishImage, { id: "e", className: "box", src: "/red.png", effect: "none", customEffect, uniforms }))));
    render();`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: "." }, bundle: true, write: false });
  fixture.site.routes.set("/react-app.js", { body: outputFiles[0].text });
  const page = await fixture.openPage('<div></div><script src="/react-app.js"></script>', {
    loadScript: false,
  });
  await page.evaluate("render({ map: green, gain: [1, 1, 1] })");
  await waitForColor(page, GREEN);
  await page.evaluate("e.uniforms.gain[0] = 0; render({ map: { source: blue }, gain: [1, 1, 1] })");
  await waitForColor(page, [0, BLUE[1], BLUE[2]]);
  await page.evaluate("render({ map: { source: blue } })");
  await waitInPage(page, "!e.uniforms.gain.some(Boolean)");
  assert.deepEqual(await getErrorMessages(page), []);
});
