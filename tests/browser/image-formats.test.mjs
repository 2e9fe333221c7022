import assert from "node:assert/strict";
import { test } from "node:test";
import sharp from "sharp";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { encodeAdobeRgbJpeg } from "./support/icc-profile.mjs";
import {
  BLUE,
  createDisc,
  createGradient,
  createImage,
  createQuadrants,
  createSolidImage,
  createStripes,
  GREEN,
  getQuadrantColor,
  RED,
} from "./support/images.mjs";
import { assertColor, assertSimilar } from "./support/pixels.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const fixture = useChromium();

/** Asserts that an <img>, the element at rest and the element's canvas all render the file `body` the same. */
async function assertSameAsImg(
  path,
  body,
  { attributes = "", style = "object-fit:cover", tolerance = 1, ...options } = {},
) {
  fixture.site.routes.set(path, { body });
  const source = attributes.includes("srcset") ? "" : `src="${path}"`;
  const page = await fixture.openPage(
    `<div style="background:#369;width:400px">${createMarkup(`${source} ${INVISIBLE_EFFECT} ${attributes}`)}<img ${source} ${attributes} class="box" style="display:block;${style}"></div>`,
    { manualClock: true, viewport: { width: 400, height: 600 }, ...options },
  );
  const reference = await takeScreenshot(page, [0, 300, 400, 300]);
  assertSimilar(reference, await takeScreenshot(page), 0.3);
  assert.ok(await page.evaluate(() => probe.stirUntilLive(e)));
  const live = await takeScreenshot(page);
  assertSimilar(reference, live, tolerance);
  return { live, page };
}

const createSvg = (attributes) =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><rect width="100%" height="100%" fill="gold"/><circle cx="50%" cy="50%" r="25%" fill="teal"/></svg>`;
const createForeignObjectSvg = (width, height) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%"><div xmlns="http://www.w3.org/1999/xhtml" style="height:${height}px;background:linear-gradient(gold,teal)"/></foreignObject></svg>`;
const FORMATS = {
  "progressive.jpg": () => createGradient(900, 500).jpeg({ progressive: true }),
  "gray.jpg": () => createGradient(500, 900).toColourspace("b-w").jpeg(),
  "cmyk.jpg": () => createGradient(400, 300).toColourspace("cmyk").withIccProfile("cmyk").jpeg(),
  "display-p3.jpg": () => createGradient(400, 300).withIccProfile("p3").jpeg(),
  "large display-p3.jpg": () => createGradient(1600, 1200).withIccProfile("p3").jpeg(),
  "adobe-rgb.jpg": async () => encodeAdobeRgbJpeg(createGradient(400, 300)),
  "alpha.png": () => createImage(800, 600, (x, y) => [...getQuadrantColor(x, y), 255 * x]).png(),
  "large alpha.png": () => createImage(1600, 1200, (x, y) => [...getQuadrantColor(x, y), 255 * x]).png(),
  "palette.png": () => createDisc().png({ palette: true }),
  "16-bit.png": () => createGradient(400, 300).toColourspace("rgb16").png(),
  "image.webp": () => createGradient(640, 640).webp(),
  "image.avif": () => createGradient(200, 150).avif({ effort: 0 }),
  "image.gif": () => createQuadrants().gif(),
  "one pixel.png": () => createSolidImage(RED, 1, 1).png(),
  "夏の写真 ü (1).png": () => createQuadrants().png(),
  "sized.svg": () => createSvg('width="120" height="200"'),
  "sized like the default.svg": () => createSvg('width="300" height="150"'),
  "viewBox only.svg": () => createSvg('viewBox="0 0 100 160"'),
  "no size.svg": () => createSvg(""),
  "small foreignObject.svg": () => createForeignObjectSvg(200, 150),
  "large foreignObject.svg": () => createForeignObjectSvg(800, 600),
};
for (const [name, createFile] of Object.entries(FORMATS)) {
  test(`${name} renders as in an <img>`, async () => {
    const file = await createFile();
    await assertSameAsImg(`/${name}`, file.toBuffer ? await file.toBuffer() : file);
  });
}

test("JPEG is upright in all eight EXIF orientations, small and large", async () => {
  // For each EXIF orientation: the rotation in degrees, then the mirroring, that produce the stored pixels.
  const storedTransforms = [
    [0, false],
    [0, true],
    [180, false],
    [180, true],
    [90, true],
    [270, false],
    [270, true],
    [90, false],
  ];
  for (const [index, [angle, isMirrored]] of storedTransforms.entries()) {
    const rotated = await createQuadrants(...(index % 2 ? [1600, 1200] : [400, 300]))
      .rotate(angle)
      .png()
      .toBuffer();
    const file = await sharp(rotated)
      .flop(isMirrored)
      .withMetadata({ orientation: index + 1 })
      .jpeg({ quality: 95 })
      .toBuffer();
    const { live } = await assertSameAsImg(`/rotated-${index}.jpg`, file);
    assertColor(
      [...live.at(50, 50).slice(0, 3), ...live.at(350, 50).slice(0, 3), ...live.at(50, 250)],
      [...RED, ...GREEN, ...BLUE],
    );
  }
});

test("fit and position match object-fit and object-position", async () => {
  const body = await createGradient(240, 500).png().toBuffer();
  for (const [fit, position] of [
    ["contain", "left"],
    ["cover", "30% 80%"],
    ["fill", "center"],
    ["none", "right 10px bottom 20px"],
    ["scale-down", "25px 0"],
  ]) {
    await assertSameAsImg("/tall.png", body, {
      attributes: `fit="${fit}" position="${position}"`,
      style: `object-fit:${fit};object-position:${position}`,
    });
  }
});

test("srcset selects the file for the pixel ratio", async () => {
  const { live } = await assertSameAsImg(
    "/dense.png",
    await createSolidImage(BLUE, 800, 600).png().toBuffer(),
    {
      attributes: 'srcset="/red.png 1x, /dense.png 2x"',
      deviceScaleFactor: 2,
    },
  );
  assertColor(live.at(100, 100), BLUE);
});

test("a 50-megapixel photo and a 20,000-pixel panorama get textures of the displayed size", async () => {
  for (const [width, height] of [
    [8660, 5774],
    [20000, 900],
  ]) {
    const file = await createGradient(400, 300)
      .resize(width, height, { fit: "fill", kernel: "linear" })
      .jpeg()
      .toBuffer();
    // The reference gets the clip margin that Swish gives a large image, so that Chromium decodes both at one scale.
    const style = "object-fit:cover;overflow-clip-margin:content-box 0.02px";
    const { page } = await assertSameAsImg(`/huge-${width}.jpg`, file, { style, tolerance: 1.5 });
    assert.deepEqual((await page.evaluate(() => probe.getEngineStats())).textureSizes, [[400, 300]]);
  }
});

test("downscaled fine lines become a uniform gray, with no seams", async () => {
  // A cropped <img> itself aliases in Chromium, so `tolerance: 255` disables the comparison with it.
  for (const size of [1100, 3300]) {
    const { live } = await assertSameAsImg(`/lines-${size}.png`, await createStripes(size).png().toBuffer(), {
      tolerance: 255,
    });
    for (let y = 0; y < 300; y++) assertColor(live.at(200, y), [128, 128, 128], 8);
  }
});

test("a stirred transparent image has no dark fringe, and lighting does not tint transparent pixels", async () => {
  const page = await fixture.openPage(createMarkup('src="/disc.png" effect="stir" shading="none"'), {
    manualClock: true,
  });
  await page.evaluate(() => manualClock.movePointer(e, (t) => [0.1 + 0.8 * t, 0.3 + 0.3 * t], 15));
  assert.ok((await takeScreenshot(page)).data.every((channel) => channel >= 253));
  await page.evaluate(() =>
    Object.assign(e, { shading: "gloss", effect: "stir water" }).style.setProperty("background", "#000"),
  );
  await page.evaluate(() => manualClock.movePointer(e, (t) => [0.1 + 0.8 * t, 0.05], 15));
  assert.ok(
    (await takeScreenshot(page, [0, 0, 400, 12])).data.every((channel, i) => channel === 0 || i % 4 === 3),
  );
});

test("after rapid src changes the last value is displayed, and every ready promise waits for it", async () => {
  const red = fixture.site.routes.get("/red.png");
  fixture.site.routes.set("/slow.png", () => new Promise((resolve) => setTimeout(resolve, 300, red)));
  const page = await fixture.openPage(createMarkup(`src="/checks.png" ${INVISIBLE_EFFECT}`), {
    manualClock: true,
  });
  await page.evaluate(async () => {
    const promises = [];
    for (const name of ["slow", "missing", "green", "slow", "blue"]) {
      e.src = `/${name}.png`;
      promises.push(e.ready);
    }
    await Promise.all(promises);
    await probe.sleep(400);
    await probe.stirUntilLive(e);
  });
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
  assert.deepEqual(await page.evaluate(() => probe.getEvents("error")), []);
});

test("a child <picture> is a source, and follows its changes", async () => {
  const page = await fixture.openPage(
    createMarkup(
      INVISIBLE_EFFECT,
      '<picture><source srcset="/green.png"><img src="/red.png" alt=""></picture>',
    ),
    { manualClock: true },
  );
  await page.evaluate(() => probe.stirUntilLive(e));
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
  await page.evaluate(() => e.querySelector("source").setAttribute("srcset", "/blue.png"));
  await waitInPage(page, 'probe.getEvents("ready").length === 2');
  await page.evaluate(() => probe.stirUntilLive(e));
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
});
