// Tests the `sampler2D` uniforms of the page's GLSL.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { assignProperties, getEvents, takeScreenshot, useChromium } from "./support/chromium.mjs";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { BLUE, createImage, createSolidImage, GREEN, RED, WHITE, YELLOW } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createVideoScript, VIDEO_MARKUP } from "./support/video.mjs";

const fixture = useChromium();
const MARKUP = createMarkup('src="/disc.png" effect="none"');
const createEffect = (expression) => `uniform sampler2D map; vec4 effect(vec2 uv) { return ${expression}; }`;

test("a texture has its top row at a uv of 0, and its wrap and filter change without compilation", async () => {
  const pixels = createImage(2, 2, (x, y) => [RED, GREEN, BLUE, YELLOW][(x > 0.5) + 2 * (y > 0.5)]);
  fixture.site.routes.set("/four-pixels.png", { body: await pixels.png().toBuffer() });
  const page = await fixture.openPage(MARKUP);
  await assignProperties(page, {
    customEffect: createEffect("texture(map, uv * vec2(2.0, 1.0))"),
    uniforms: { map: "/four-pixels.png" },
  });
  await waitForColor(page, [130, 110, 50], [100, 10]);
  const { linkCount } = await page.evaluate("probe.getEngineStats()");
  await assignProperties(page, { uniforms: { map: { source: "/four-pixels.png", filter: "nearest" } } });
  await waitForColor(page, BLUE, [95, 155]);
  for (const [wrap, color, x] of [
    ["repeat", RED, 250],
    ["mirror", GREEN, 250],
    ["clamp", GREEN, 350],
  ]) {
    await page.evaluate(`e.uniforms.map.wrap = "${wrap}"`);
    await waitForColor(page, color, [x, 50]);
  }
  assert.equal((await page.evaluate("probe.getEngineStats()")).linkCount, linkCount);
  assert.deepEqual(await getEvents(page, "error"), []);
});

/** Runs in a page. Returns whether the shader reads `expected`, RGBA bytes or a CSS color, from the texture `map`. */
async function readsBytes([map, expected, tolerance = 0.5]) {
  e.customEffect = `uniform sampler2D map; uniform vec4 expected; uniform float tolerance;
    vec4 effect(vec2 uv) { return vec4(vec3(255.0 * distance(texture(map, uv), expected) < tolerance), 1.0); }`;
  e.uniforms = { map, tolerance, expected: expected.map?.((byte) => byte / 255) ?? expected };
  const context = document.createElement("canvas").getContext("2d");
  context.drawImage(await createImageBitmap(await e.snapshot()), 0, 0);
  return context.getImageData(50, 50, 1, 1).data[0] > 128;
}

async function addDataImages(site) {
  site.routes.set("/data.png", { body: await createSolidImage([201, 33, 77, 3], 8, 8).png().toBuffer() });
  site.routes.set("/large-data.png", {
    body: await createSolidImage([201, 33, 77, 0], 1200, 1000).png().toBuffer(),
  });
  // The file holds 234, 51, 35, which is sRGB's red in Display P3.
  site.routes.set("/p3.png", {
    body: await createSolidImage([255, 0, 0], 8, 8).withIccProfile("p3").png().toBuffer(),
  });
}

for (const gamut of ["srgb", "p3"]) {
  test(`on a ${gamut} screen, data arrives unaltered, and colors are converted where colorSpace says so`, async () => {
    await addDataImages(fixture.site);
    const page = await fixture.openPage(MARKUP, {
      async setUpPage(newPage) {
        const session = await newPage.context().newCDPSession(newPage);
        await session.send("Emulation.setEmulatedMedia", {
          features: [{ name: "color-gamut", value: gamut }],
        });
      },
    });
    assert.equal(await page.evaluate('matchMedia("(color-gamut: p3)").matches'), gamut === "p3");
    const red = gamut === "p3" ? [234, 51, 35, 255] : [255, 0, 0, 255];
    for (const args of [
      ["/data.png", [201, 33, 77, 3]],
      ["/large-data.png", [201, 33, 77, 0]],
      ["/p3.png", [234, 51, 35, 255], 1.5],
      [{ source: "/p3.png", colorSpace: "srgb" }, red, 5],
      [{ source: "/red.png", colorSpace: "srgb" }, gamut === "p3" ? [202, 60, 51, 255] : [...RED, 255], 3],
    ])
      assert.ok(await page.evaluate(readsBytes, args), JSON.stringify(args));
  });
}

test("an image element, a canvas and a video are followed as they change", async () => {
  const page = await fixture.openPage(
    `${MARKUP}<img id="image" src="/blue.png" loading="lazy" hidden>${VIDEO_MARKUP}${createVideoScript(GREEN)}`,
  );
  await page.evaluate((customEffect) => {
    Object.assign(e, { customEffect, uniforms: { map: image } });
  }, createEffect("texture(map, uv)"));
  await waitForColor(page, BLUE);
  await page.evaluate('image.src = "/red.png"');
  await waitForColor(page, RED);
  for (const [source, color] of [
    ["video", YELLOW],
    ["canvas", BLUE],
  ]) {
    await page.evaluate(`videoColor = [${GREEN}]; void (e.uniforms.map = ${source})`);
    await waitForColor(page, GREEN);
    await page.evaluate(`videoColor = [${color}]`);
    await waitForColor(page, color);
  }
  await page.evaluate("void (e.uniforms.map = new ImageData(new Uint8ClampedArray([9, 99, 199, 255]), 1))");
  await waitForColor(page, [9, 99, 199]);
  assert.deepEqual(await getEvents(page, "error"), []);
});

test("a missing or cross-origin texture is reported, and is transparent", async () => {
  const page = await fixture.openPage(MARKUP);
  await assignProperties(page, {
    customEffect: createEffect("texture(map, uv)"),
    uniforms: { map: "/blue.png" },
  });
  await waitForColor(page, BLUE);
  for (const map of ["/missing.png", `${fixture.otherSite.url}/red.png`])
    await assignProperties(page, { uniforms: { map } });
  await waitForColor(page, WHITE);
  assert.deepEqual(
    (await getEvents(page, "error")).map(({ code }) => code),
    ["not-found", "cors"],
  );
});

test("a gl-transitions entry has live parameters, and a texture whose y axis points up", async () => {
  const entries = createRequire(import.meta.url)("gl-transitions");
  const findEntry = (entryName) => entries.find(({ name }) => name === entryName);
  const page = await fixture.openPage(
    createMarkup(
      'effect="none" transition="custom" progress="0.5"',
      '<img src="/red.png"><img src="/green.png">',
    ),
  );
  // The outgoing image remains where the map is bright.
  const map = createImage(64, 64, (_, y) => [y < 0.5 ? 255 : 0, 0, 0]);
  fixture.site.routes.set("/luma.png", { body: await map.png().toBuffer() });
  await assignProperties(page, { customTransition: findEntry("luma"), uniforms: { luma: "/luma.png" } });
  await waitForColor(page, GREEN, [200, 250]);
  assertColor((await takeScreenshot(page)).at(200, 50), RED);

  await assignProperties(page, { customTransition: findEntry("Directional") });
  assert.equal(await page.evaluate("JSON.stringify(e.uniforms)"), '{"direction":[0,1]}');
  await waitForColor(page, GREEN, [200, 50]);
  const { linkCount } = await page.evaluate("probe.getEngineStats()");
  await page.evaluate("e.uniforms.direction[1] = -1");
  await waitForColor(page, RED, [200, 50]);
  assert.equal((await page.evaluate("probe.getEngineStats()")).linkCount, linkCount);
  assert.deepEqual(await getEvents(page, "error"), []);
});

for (const [name, engine] of Object.entries(ENGINES)) {
  describeEngine(name, engine, (engineFixture) => {
    test("textures and colors arrive without premultiplication, and data without conversion", async () => {
      const { browser, site, runScript } = engineFixture;
      await addDataImages(site);
      await browser.goto(site.addPage(MARKUP));
      await runScript("await customElements.whenDefined('swish-image')");
      for (const args of [
        ["/data.png", [201, 33, 77, 3]],
        ["/large-data.png", [201, 33, 77, 0]],
        ["/p3.png", [234, 51, 35, 255], 1.5],
        [{ source: "/red.png", colorSpace: "srgb" }, [...RED, 255], 1.5],
        ["/data.png", "color(srgb 0.788 0.129 0.302 / 0.0118)"],
      ])
        assert.ok(await runScript(`return (${readsBytes})(${JSON.stringify(args)})`), JSON.stringify(args));
      for (const source of ["imageData", "canvas"]) {
        const script = `const imageData = new ImageData(new Uint8ClampedArray([200, 100, 40, 128]), 1);
          const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
          canvas.getContext("2d").putImageData(imageData, 0, 0);
          return (${readsBytes})([${source}, [200, 100, 40, 128], 3])`;
        assert.ok(await runScript(script), source);
      }
    });
  });
}
