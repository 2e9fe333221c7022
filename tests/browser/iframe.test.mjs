import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fc from "fast-check";
import { createFrameHelpers, PARENT_SCRIPT, sendRequest } from "./fixtures/frame-parent.mjs";
import { dragMouse, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor, assertDifferent } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";

const fixture = useChromium();
const { createIframeHtml, openParent } = createFrameHelpers(fixture);

test("a lazy, sandboxed frame on another origin cuts, even if the drag ends outside it", async () => {
  const page = await openParent(
    createIframeHtml(
      "src=/quadrants.png&Effect=Slice&duration=0.3&alt=Four+colors",
      'class="box" loading="lazy"',
    ),
  );
  assertColor((await takeScreenshot(page)).at(50, 50), RED);
  await dragMouse(page, [100, 100], [600, 400]);
  await waitInPage(page, 'getEvents("rest").length');
  assert.deepEqual(
    await page.evaluate(() => getEvents("slice").map(({ swish, detail }) => [swish, detail.x1])),
    [[1, 1.5]],
  );
  const frame = page.frames()[1];
  await frame.addScriptTag({ url: "/node_modules/axe-core/axe.min.js" });
  assert.deepEqual(
    await frame.evaluate(async () => (await axe.run({ iframes: false })).violations.map(({ id }) => id)),
    [],
  );
});

test("the parent calls, gets and sets, and receives the events", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&src=/green.png&duration=0.2"));
  await sendRequest(page, { call: "next" });
  await waitInPage(page, 'getEvents("rest").length');
  assert.deepEqual(
    [
      (await sendRequest(page, { get: "index" })).result,
      await page.evaluate(() => getEvents("change")[0].detail),
    ],
    [1, { index: 1 }],
  );
  assertColor((await takeScreenshot(page)).at(200, 150), GREEN);
  await sendRequest(page, { set: "ringSpeed", value: 0.5 });
  assert.equal((await sendRequest(page, { get: "ringSpeed" })).result, 0.5);
  fixture.otherSite.routes.set("/public.png", {
    ...fixture.site.routes.get("/blue.png"),
    headers: { "access-control-allow-origin": "*" },
  });
  await sendRequest(page, { set: "src", value: "/public.png" });
  await sendRequest(page, { get: "ready" });
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
  assert.equal(
    await page.evaluate(async () => (await sendRequest({ call: "snapshot" })).result.type),
    "image/png",
  );
});

test("invalid messages get an error reply, and messages from other windows are ignored", async () => {
  const page = await openParent(`${createIframeHtml("src=/red.png")}<iframe srcdoc="sibling"></iframe>`);
  for (const [message, expectedMessage] of [
    [{ swish: 2, call: "reset" }, /version 1/],
    [{ call: "remove" }, /must be one of .*slice, .*stroke/],
    [{ set: "innerHTML", value: "<b>" }, /must be one of index/],
    [{ call: "slice", args: "all" }, /args must be a list/],
    [{ set: "src", value: "javascript:alert(1)" }, /http\(s\), relative/],
  ]) {
    assert.match((await sendRequest(page, message)).error.message, expectedMessage);
  }
  await page
    .frames()[2]
    .evaluate(() => parent.frames[0].postMessage({ swish: 1, set: "paused", value: true }, "*"));
  assert.equal((await sendRequest(page, { get: "paused" })).result, false);
});

test("every fuzzed message gets a reply, and the frame keeps working", async () => {
  const page = await openParent(createIframeHtml("src=/red.png"));
  const name = fc.oneof(
    fc.constantFrom("slice", "stroke", "drop", "next", "effect", "strength", "index", "state", "__proto__"),
    fc.jsonValue(),
  );
  const message = fc.record(
    {
      call: name,
      get: name,
      set: name,
      args: fc.array(fc.jsonValue(), { maxLength: 5 }),
      value: fc.jsonValue(),
    },
    { requiredKeys: [] },
  );
  const codes = await page.evaluate(
    async (json) =>
      (await Promise.all(JSON.parse(json).map(sendRequest))).map(({ error }) => error?.code ?? "ok"),
    JSON.stringify(await fc.sample(message, { seed: 11, numRuns: 1000 })),
  );
  assert.deepEqual([...new Set(codes)].sort(), ["bad-value", "ok"]);
  assert.match((await sendRequest(page, { get: "state" })).result, /resting|moving/);
});

test("query values stay text, and src accepts only image URLs", async () => {
  const markup = encodeURIComponent('"><img src=x onerror="parent.postMessage({event:`swish-owned`},`*`)">');
  for (const src of [
    "javascript:alert(1)",
    "%20JaVa%09Script:alert(1)",
    "data:text/html,<b>",
    "file:///photo.jpg",
    "ftp://localhost/a.png",
  ]) {
    const page = await openParent(
      createIframeHtml(`src=${src}&alt=${markup}&effect=${markup}`),
      'getEvents("error").length === 2',
    );
    const frame = page.frames()[1];
    assert.match(
      await frame.getByRole("alert").textContent(),
      /must be an http\(s\), relative, blob or data:image URL/,
    );
    assert.equal(await frame.locator("img, b").count(), 0);
  }
  const dataUrl = encodeURIComponent(
    `data:image/png;base64,${fixture.site.routes.get("/blue.png").body.toString("base64")}`,
  );
  assertColor(
    (await takeScreenshot(await openParent(createIframeHtml(`src=${dataUrl}&alt=${markup}`)))).at(200, 150),
    BLUE,
  );
});

test("30 frames all work, and the parent keeps its own GL context", async () => {
  const contextScript =
    '<script>window.parentContext = document.createElement("canvas").getContext("webgl2")</script>';
  const cell = `<iframe src="/swish/embed.html?src=/checks.png&effect=slice&duration=0.2&shadow=0" style="float:left;width:100px;height:80px"></iframe>`;
  const page = await openParent(contextScript + cell.repeat(30), 'getEvents("ready").length === 30');
  const unmodified = await takeScreenshot(page, [0, 0, 100, 80]);
  for (let i = 0; i < 30; i++) {
    const [x, y] = [(i % 6) * 100, Math.floor(i / 6) * 80];
    await dragMouse(page, [x + 10, y + 20], [x + 90, y + 60], { release: false });
    await waitUntil(async () =>
      assertDifferent(unmodified, await takeScreenshot(page, [x, y, 100, 80]), 0.3),
    );
    await page.mouse.up();
    await waitInPage(page, `getEvents("rest").some(({ frameIndex }) => frameIndex === ${i})`);
  }
  assert.deepEqual(await page.evaluate(() => [parentContext.isContextLost(), getEvents("error")]), [
    false,
    [],
  ]);
});

test("a video from a host without CORS plays without effects", async () => {
  fixture.site.routes.set("/clip.webm", { body: readFileSync("web/site/pond.webm") });
  const page = await openParent(
    createIframeHtml(`src=${fixture.site.url}/clip.webm`),
    'getEvents("error").length',
  );
  assert.deepEqual(await page.evaluate(() => getEvents("error").map(({ detail }) => detail.code)), ["cors"]);
  await page.frames()[1].waitForFunction(() => document.querySelector("video")?.currentTime > 0);
});

test("a video whose URL has no extension plays with effects, from any origin", async () => {
  const headers = { "content-type": "video/webm", "access-control-allow-origin": "*" };
  for (const site of [fixture.site, fixture.otherSite])
    site.routes.set("/media/clip", { body: readFileSync("web/site/pond.webm"), headers });
  for (const frameSite of [fixture.site, fixture.otherSite]) {
    for (const { url } of [fixture.site, fixture.otherSite]) {
      const frameUrl = `${frameSite.url}/swish/embed.html?src=${encodeURIComponent(`${url}/media/clip?id=3`)}`;
      const page = await openParent(
        `<iframe class="box" src="${frameUrl}"></iframe>`,
        "receivedMessages.length",
      );
      await page.frames()[1].waitForFunction(() => document.querySelector("video")?.currentTime > 0);
      assert.deepEqual(await page.evaluate(() => receivedMessages.map(({ event }) => event)), [
        "swish-ready",
      ]);
      await page.close();
    }
  }
});

test("a frame is transparent on a dark page, and on a default page under prefers-color-scheme: dark", async () => {
  const documentedStyle = readFileSync("docs/iframe.md", "utf8").match(/<iframe[^>]*(style="[^"]*")/)[1];
  const frames = [
    createIframeHtml("src=/disc.png", `class="box" ${documentedStyle}`),
    '<iframe class="box" src="/swish/embed.html?src=/disc.png"></iframe>',
  ];
  for (const [scheme, colorScheme] of [
    ["dark", "light"],
    ["dark", "dark"],
    ["normal", "dark"],
    ["light dark", "dark"],
  ]) {
    for (const frame of frames) {
      const style = `<style>html { color-scheme: ${scheme} } body { background: rgb(${GREEN}) }</style>`;
      const page = await fixture.openPage(PARENT_SCRIPT + style + frame, { loadScript: false, colorScheme });
      await waitInPage(page, 'getEvents("ready").length');
      const screenshot = await takeScreenshot(page);
      assertColor(screenshot.at(10, 10), GREEN);
      assertColor(screenshot.at(200, 150), [255, 255, 255]);
      await page.close();
    }
  }
});

test("alt texts persist when src changes, and can be set by message", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&src=/green.png&alt=One&alt=Two"));
  const waitForLabel = (name) => page.frames()[1].getByLabel(name).waitFor();
  await sendRequest(page, { set: "src", value: ["/blue.png", "/checks.png"] });
  await sendRequest(page, { get: "ready" });
  await waitForLabel("One");
  await sendRequest(page, { set: "index", value: 1 });
  await waitForLabel("Two");
  await sendRequest(page, { set: "alt", value: ["Eins", "Zwei"] });
  await waitForLabel("Zwei");
});

test("an invalid value or argument gives an error in the reply to its own request, every time", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&src=/green.png"));
  const invalidCases = [
    [{ set: "effect", value: "explode" }, /effect is "explode"/],
    [{ set: "effect", value: "explode" }, /effect is "explode"/],
    [{ set: "progress", value: "half" }, /progress is "half"/],
    [{ set: "index", value: 7 }, /index is "7"/],
    [{ set: "mask", value: "javascript:1" }, /mask is/],
    [{ set: "headlineColor", value: "red;top:0" }, /CSS color/],
    [{ set: "scrollForce", value: 2 }, /cannot observe its parent's scrolling/],
    [{ set: "customEffect", value: "vec4 effect(vec2 uv) { return vec4(1); }" }, /must be one of/],
    [{ call: "drop", args: [0.5, "x"] }, /drop\(\)/],
    [{ call: "drop", args: [0.5, 0.5, { size: -1 }] }, /size is/],
  ];
  const messages = invalidCases.flatMap(([message]) => [
    message,
    { set: "strength", value: 1 },
    { call: "reset" },
  ]);
  const replies = await page.evaluate((all) => Promise.all(all.map(sendRequest)), messages);
  for (const [i, { error }] of replies.entries()) {
    if (i % 3) assert.equal(error, undefined);
    else assert.match(error.message, invalidCases[i / 3][1]);
  }
});
