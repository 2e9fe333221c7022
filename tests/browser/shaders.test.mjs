// Tests the GLSL that a page supplies through customEffect, customTransition and customVertex.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { getEvents, takeScreenshot, useChromium } from "./support/chromium.mjs";
import {
  averageColors,
  BLUE,
  createImage,
  createQuadrants,
  GREEN,
  RED,
  WHITE,
  YELLOW,
} from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const entries = createRequire(import.meta.url)("gl-transitions");
const SLIDES = '<img src="/quadrants.png" alt=""><img src="/green.png" alt="">';
const setCustomEffect = (page, glsl) =>
  page.evaluate(async (customEffect) => {
    await Object.assign(e, { customEffect }).snapshot();
    manualClock.runTicks(1);
  }, glsl);

test("every entry of gl-transitions matches the reference renderer, including its orientation", async () => {
  const size = [96, 64];
  const ramp = createImage(...size, (x, y) => [40 + 200 * y * y, 255 * x, 250 - 240 * y]);
  fixture.site.routes.set("/first.png", {
    body: await createQuadrants(...size)
      .png()
      .toBuffer(),
  });
  fixture.site.routes.set("/second.png", { body: await ramp.png().toBuffer() });
  const page = await fixture.openPage(
    '<swish-image id="e" width="96" effect="none" transition="custom" progress="0.4"><img src="/first.png"><img src="/second.png"></swish-image>',
  );
  await page.addScriptTag({ path: "tests/browser/fixtures/gl-transition-reference.js" });
  const errors = await page.evaluate(
    async ([allEntries, size]) => {
      const drawReference = createReferenceRenderer(...e.children, size);
      // Compares means of 16 x 16 blocks, because entries that draw noise depend on the last bit of uv.
      const getBlockMeans = async (source) => {
        const context = new OffscreenCanvas(...size).getContext("2d", { willReadFrequently: true });
        context.fillRect(0, 0, ...size);
        context.drawImage(await createImageBitmap(source), 0, 0);
        const means = new Float32Array(6 * 4 * 4);
        for (const [i, value] of context.getImageData(0, 0, ...size).data.entries()) {
          const [x, y] = [(i >> 2) % size[0], Math.floor(i / 4 / size[0])];
          means[((y >> 4) * 6 + (x >> 4)) * 4 + (i % 4)] += value / 256;
        }
        return means;
      };
      const errorByName = {};
      for (const entry of allEntries) {
        e.customTransition = entry;
        const actual = await getBlockMeans(await e.snapshot());
        const expected = await getBlockMeans(drawReference(entry, 0.4));
        errorByName[entry.name] =
          actual.reduce((sum, value, i) => sum + Math.abs(value - expected[i]), 0) / (6 * 4 * 3);
      }
      return errorByName;
    },
    [entries, size],
  );
  assert.ok(entries.length > 100);
  // The reference also draws these two entries with the outgoing image as their texture.
  assert.deepEqual(
    (await getEvents(page, "error")).map(({ message }) => message.split(". ")[0]),
    ["displacementMap", "luma"].map((name) => `uniforms.${name} is a sampler2D without a texture`),
  );
  assert.deepEqual(
    Object.entries(errors)
      .flatMap(([name, error]) => (error < 4 ? [] : `${name} ${error}`))
      .join(),
    "",
  );
});

test("customEffect reads the image, the next image, the pointer, the fields and the time", async () => {
  const page = await fixture.openPage(createMarkup('effect="stir" light="0"', SLIDES), { manualClock: true });
  await setCustomEffect(
    page,
    "vec4 effect(vec2 uv) { return uv.x < 0.5 ? getPicture(1.0 - uv) : getNext(uv); }",
  );
  const mixed = await takeScreenshot(page);
  assertColor([...mixed.at(50, 50).slice(0, 3), ...mixed.at(350, 250)], [...YELLOW, ...GREEN]);

  await setCustomEffect(page, "vec4 effect(vec2 uv) { return vec4(pointer, getField(uv).x * 2.0, 1.0); }");
  await page.evaluate(() => manualClock.movePointer(e, (t) => [0.2 + 0.6 * t, 0.4], 12));
  const swept = await takeScreenshot(page);
  assertColor(swept.at(10, 290), [204, 102, 0], 2);
  assert.ok(swept.at(280, 120)[2] > 60);

  await setCustomEffect(page, "vec4 effect(vec2 uv) { return vec4(fract(time / 2.0), 0.0, 0.0, 1.0); }");
  const [before] = (await takeScreenshot(page)).at(10, 10);
  await page.evaluate(() => manualClock.runTicks(30));
  assertColor((await takeScreenshot(page)).at(10, 10), [before + 64, 0, 0], 3);
});

test("custom GLSL may declare the same global names as Swish's own GLSL", async () => {
  const page = await fixture.openPage(createMarkup('effect="stir"', SLIDES), { manualClock: true });
  await setCustomEffect(
    page,
    `struct Fragment { float red; };
    const float outColor = 0.5;
    vec2 stirVector = vec2(0.25);
    float computeDisplacement(vec2 uv) { return Fragment(outColor).red; }
    vec4 effect(vec2 uv) { return vec4(computeDisplacement(uv), stirVector.x, 1.0, getPicture(uv).a); }`,
  );
  assert.deepEqual(await getEvents(page, "error"), []);
  assertColor((await takeScreenshot(page)).at(200, 150), [128, 64, 255], 2);
});

test("a shader that declares mediump still gets a distinct uv for each pixel", async () => {
  const page = await fixture.openPage(createMarkup('effect="none"', SLIDES), { manualClock: true });
  // Half floats would lose uv.x when 1000 is added to it.
  await setCustomEffect(
    page,
    "precision mediump float;\nvec4 effect(vec2 uv) { return vec4(((uv.x + 1000.0) - 1000.0), 0.0, 0.0, 1.0); }",
  );
  const screenshot = await takeScreenshot(page);
  for (const x of [50, 150, 250]) assertColor(screenshot.at(x, 10), [(255 * x) / 400, 0, 0], 2);
});

test("a compile error names the line in the user's source, and the image still renders", async () => {
  const page = await fixture.openPage(createMarkup('effect="none" transition="custom"', SLIDES), {
    manualClock: true,
  });
  await setCustomEffect(page, "// A comment\n\nvec4 effect(vec2 uv) {\n  return missing;\n}");
  const baseline = await takeScreenshot(page);
  assertColor([...baseline.at(50, 50).slice(0, 3), ...baseline.at(50, 250)], [...RED, ...BLUE]);
  await page.evaluate(async () => {
    e.customTransition = {
      glsl: "/* Two\nlines */ uniform float a;\nvec4 transition(vec2 uv) { return a; }",
    };
    await Object.assign(e, { progress: 0.5 }).snapshot();
    manualClock.runTicks(1);
  });
  assertColor((await takeScreenshot(page)).at(50, 50), averageColors(RED, GREEN));
  const errors = await getEvents(page, "error");
  assert.deepEqual(
    errors.map(({ code }) => code),
    ["bad-value", "bad-value"],
  );
  assert.match(errors[0].message, /^customEffect does not compile: line 4: 'missing'/);
  assert.match(errors[1].message, /^customTransition does not compile: line 3:/);
});

test("customVertex moves the result of customEffect, shares its uniforms, and reports a compile error", async () => {
  const page = await fixture.openPage(createMarkup('effect="none"', SLIDES), { manualClock: true });
  await page.evaluate(() => {
    e.customVertex = `uniform float shift;
      vec3 displaceVertex(vec3 position, vec2 uv) { return position + vec3(shift, 0.0, 0.0); }`;
    e.uniforms.shift = 0.5;
  });
  await setCustomEffect(
    page,
    "uniform float shift; vec4 effect(vec2 uv) { return getPicture(uv + vec2(0.0, shift)); }",
  );
  const shifted = await takeScreenshot(page);
  assertColor([...shifted.at(190, 50).slice(0, 3), ...shifted.at(210, 50)], [...WHITE, ...BLUE]);
  await page.evaluate(async () => {
    await Object.assign(e, {
      customVertex: "\nvec3 displaceVertex(vec3 p, vec2 uv) { return missing; }",
    }).snapshot();
    manualClock.runTicks(1);
  });
  assertColor((await takeScreenshot(page)).at(190, 50), BLUE);
  assert.match(
    (await getEvents(page, "error")).map(({ message }) => message).join(),
    /^customVertex does not compile: line 2: 'missing'/,
  );
});
