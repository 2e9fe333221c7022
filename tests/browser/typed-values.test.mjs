// Values as people type them, through each interface of the element. tests/unit/options.test.mjs covers the parser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { getEvents, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { GREEN } from "./support/images.mjs";
import { assertDifferent } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const SLIDES = '<img src="/red.png"><img src="/green.png">';
const createMarkup = (attributes, children = SLIDES) =>
  `<swish-image id="e" class="box" ${attributes}>${children}</swish-image>`;

async function assertErrors(page, patterns) {
  await waitInPage(page, `probe.getEvents("error").length >= ${patterns.length}`);
  const messages = (await getEvents(page, "error")).map(({ message }) => message);
  assert.equal(messages.length, patterns.length, messages.join("\n"));
  for (const pattern of patterns)
    assert.ok(
      messages.some((message) => pattern.test(message)),
      `${pattern} matches none of:\n${messages.join("\n")}`,
    );
}

test("attributes accept units and an index, and a page's own attributes are ignored", async () => {
  const page = await fixture.openPage(
    createMarkup(
      'index="1" duration="800ms" interval="3000ms" effect=“water” data-effects="x" x-transition size="2"',
    ),
  );
  await waitForColor(page, GREEN);
  assert.deepEqual(await page.evaluate(() => [e.index, e.duration, e.interval, e.effect]), [
    1,
    0.8,
    3,
    "water",
  ]);
  await assertErrors(page, []);
});

test("a missing number, a misspelled name and an ambiguous interval are each reported once", async () => {
  const page = await fixture.openPage(
    createMarkup('rain bleed ringSpeed="0.5" effects="water" interval="3000"'),
  );
  const patterns = [
    /^rain is ""/,
    /^bleed is ""/,
    /"ringspeed".* ring-speed\./,
    /"effects".* effect\./,
    /"3000ms"/,
  ];
  await assertErrors(page, patterns);
  assert.equal(await page.evaluate(() => e.interval), 3000);

  await page.evaluate(() => e.setAttribute("waveHeight", "0.1"));
  await assertErrors(page, [...patterns, /wave-height/]);
  await page.evaluate(() => Object.assign(e, { autoPlay: true, interval: "1,000" }));
  await assertErrors(page, [
    ...patterns,
    /wave-height/,
    /"autoPlay" is not a property/,
    /thousands separator/,
  ]);
});

test("typographic quotes around a URL are named as the cause", async () => {
  const page = await fixture.openPage(createMarkup("src=“/red.png”", ""), { waitForReady: false });
  await assertErrors(page, [/typographic quotes/, /%E2%80%9C|“/]);
});

test("properties and swish() options override a preset with false, and accept strings", async () => {
  const page = await fixture.openPage(`${createMarkup("")}<img id="target" src="/red.png" effects="own">`);
  const results = await page.evaluate(async () => {
    const { swish } = await import("/swish/swish-image.js");
    const values = {
      floor: false,
      preset: "chop",
      gravity: false,
      mask: false,
      duration: "800ms",
      tilt: "5",
    };
    const [handle] = swish(target, { ...values, "ring-speed": 0.5 });
    await handle.ready;
    return [Object.assign(e, values, { ringSpeed: "0.5" }), handle].map((owner) =>
      ["floor", "gravity", "mask", "duration", "tilt", "ringSpeed"].map((name) => owner[name]),
    );
  });
  const expected = [false, null, "", 0.8, 5, 0.5];
  assert.deepEqual(results, [expected, expected]);
  await assertErrors(page, []);
});

test("methods accept numeric strings, but not blank ones", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="slice water" clock="manual"', SLIDES.replace("red", "checks")),
  );
  const unmodified = await takeScreenshot(page);
  const widths = await page.evaluate(async () => {
    e.drop("0.5", "0.5", { size: "3" });
    e.stroke([["0.1", "0.2"], { x: "0.9", y: "0.2" }]);
    const frames = [
      await e.advance("0.2", { width: "100" }),
      await createImageBitmap(await e.snapshot({ width: "50" })),
    ];
    return frames.map(({ width }) => width);
  });
  assert.deepEqual(widths, [100, 50]);
  await page.evaluate(() => e.advance(0));
  assertDifferent(unmodified, await takeScreenshot(page), 0.3);
  await page.evaluate(() => {
    e.slice("0", "0.25", "1", "0.75");
    return e.advance(0.1);
  });
  assert.deepEqual(await getEvents(page, "slice"), [{ name: "slice", x0: 0, y0: 0.25, x1: 1, y1: 0.75 }]);
  await page.evaluate(() => e.drop(" ", 0.5));
  await assertErrors(page, [/drop\(\) is " "/]);
});

test("index and goTo() accept numeric strings", async () => {
  const page = await fixture.openPage(
    createMarkup('duration="0.2"') + createMarkup("").replace('"e"', '"other"'),
  );
  await page.evaluate(() => {
    e.goTo("1");
    other.index = "1";
  });
  await waitForColor(page, GREEN);
  assert.deepEqual(await page.evaluate(() => [e.index, other.index]), [1, 1]);
  await assertErrors(page, []);
});

test("React props accept the same values as properties, and a misspelled one is reported", async () => {
  const contents = `import { createElement as h } from "react";
    import { createRoot } from "react-dom/client";
    import { SwishImage } from "./react.js";
    const props = { id: "e", className: "box", index: "1", preset: "rubble", floor: false, mask: false, duration: "800ms", effects: "water" };
    createRoot(document.querySelector("main")).render(h(SwishImage, props, h("img", { src: "/red.png" }), h("img", { src: "/green.png" })));`;
  const resolveDir = `${DIST_DIRECTORY}/npm`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    nodePaths: ["node_modules"],
    bundle: true,
    write: false,
  });
  fixture.site.routes.set("/app.js", { body: outputFiles[0].text });
  const page = await fixture.openPage('<main></main><script src="/app.js"></script>', {
    loadScript: false,
    waitForReady: false,
  });
  await waitInPage(page, 'probe.getEvents("ready").length');
  await waitForColor(page, GREEN);
  assert.deepEqual(await page.evaluate(() => [e.floor, e.mask, e.duration]), [false, "", 0.8]);
  await assertErrors(page, [/"effects" is not an attribute/]);
});
