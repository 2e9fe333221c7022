import assert from "node:assert/strict";
import { test } from "node:test";
import { createFrameHelpers, sendRequest } from "./fixtures/frame-parent.mjs";
import { takeScreenshot, useChromium } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";

const fixture = useChromium();
const { createIframeHtml, openParent } = createFrameHelpers(fixture);

const getProperty = async (page, name) => (await sendRequest(page, { get: name })).result;
const getErrorMessages = (page) =>
  page.evaluate(() => getEvents("error").map(({ detail }) => detail.message));

test("a query with an unescaped #, units and camel-case names applies completely", async () => {
  const page = await openParent(
    createIframeHtml(
      "headline-color=#ff0000&src=/red.png&src=/blue.png&index=1&duration=800ms&ringSpeed=0.5&stats=off&floor#top",
    ),
  );
  await waitForColor(page, BLUE);
  for (const [name, expected] of Object.entries({
    headlineColor: "rgb(255, 0, 0)",
    duration: 0.8,
    "ring-speed": 0.5,
    floor: true,
  }))
    assert.equal(await getProperty(page, name), expected, name);
  assert.deepEqual(await getErrorMessages(page), []);
});

test("messages accept false over a preset, units and numeric strings", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&src=/green.png&preset=rubble"));
  for (const [name, value, expected] of [
    ["floor", false, false],
    ["duration", "200ms", 0.2],
    ["interval", 3000, 3000],
    ["index", "1", 1],
  ]) {
    assert.equal((await sendRequest(page, { set: name, value })).error, undefined, name);
    assert.equal(await getProperty(page, name), expected, name);
  }
  await waitForColor(page, GREEN);
  assert.equal((await sendRequest(page, { call: "goTo", args: ["0"] })).error, undefined);
  await waitForColor(page, RED);
  assert.match((await getErrorMessages(page)).join("\n"), /^interval is "3000".*"3000ms".*$/);
});

test("src and mask keep their own query parameters", async () => {
  const headers = { "access-control-allow-origin": "*" };
  fixture.otherSite.routes.set("/img", { ...fixture.site.routes.get("/green.png"), headers });
  const page = await openParent(createIframeHtml("src=/img?id=1&v=3&effect=water&mask=/img?id=2&w=8"));
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
  assert.deepEqual(
    [await getProperty(page, "src"), await getProperty(page, "mask"), await getProperty(page, "effect")],
    [[`${fixture.otherSite.url}/img?id=1&v=3`], `${fixture.otherSite.url}/img?id=2&w=8`, "water"],
  );
  assert.deepEqual(await getErrorMessages(page), []);
});

test("a missing number and an unknown name in the query are reported", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&rain&headline=R&D"));
  const messages = (await getErrorMessages(page)).join("\n");
  assert.match(messages, /rain is .* a number from 0 to 200/);
  assert.match(messages, /"&" is "D", but must be one of/);
});

test("a rejected set message changes nothing", async () => {
  const page = await openParent(
    createIframeHtml("src=/red.png&src=/green.png&effect=water&strength=2&bleed=10&trigger=click"),
  );
  for (const [name, value] of [
    ["effect", "slice wobble"],
    ["strength", 99],
    ["strength", "big"],
    ["bleed", true],
    ["trigger", "never"],
    ["progress", 1e6],
    ["paused", "maybe"],
    ["index", 2],
    ["src", ["/blue.png", "ftp://localhost/a.png"]],
  ]) {
    const expected = await getProperty(page, name);
    assert.equal((await sendRequest(page, { set: name, value })).error?.code, "bad-value", name);
    assert.deepEqual(await getProperty(page, name), expected, name);
  }
  assertColor((await takeScreenshot(page)).at(200, 150), RED);
});

test("a gesture call gives an error where effects cannot run, and navigation still works", async () => {
  fixture.otherSite.routes.set("/swish/swish.wasm", { status: 404, body: "" });
  try {
    const page = await openParent(
      createIframeHtml("src=/red.png&src=/green.png"),
      'getEvents("error").length',
    );
    for (const call of ["drop", "strike"])
      assert.equal((await sendRequest(page, { call, args: [0.5, 0.5] })).error?.code, "wasm-download");
    assert.equal((await sendRequest(page, { call: "next" })).error, undefined);
    await waitForColor(page, GREEN);
  } finally {
    fixture.otherSite.routes.delete("/swish/swish.wasm");
  }
});

test("a gesture call gives an error in a frame with no source", async () => {
  const page = await openParent(createIframeHtml("effect=water"), "true");
  assert.match(
    (await sendRequest(page, { call: "drop", args: [0, 0] })).error?.message,
    /state is "loading"/,
  );
});
