import assert from "node:assert/strict";
import { test } from "node:test";
import { createFrameHelpers, sendRequest } from "./fixtures/frame-parent.mjs";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor, assertDifferent } from "./support/pixels.mjs";
import { waitForColor, waitUntil } from "./support/polling.mjs";

const fixture = useChromium();
const { createIframeHtml, openParent } = createFrameHelpers(fixture);

test("a slide downloads only when it is next, and goTo and progress load the others", async () => {
  const names = ["red", "green", "checks", "quadrants", "blue"];
  const initialRequestCount = fixture.otherSite.requests.length;
  const page = await openParent(
    createIframeHtml(`${names.map((name) => `src=/${name}.png`).join("&")}&transition=fade&duration=0.2`),
  );
  const getImageRequests = () =>
    fixture.otherSite.requests.slice(initialRequestCount).filter((path) => path.endsWith(".png"));
  await sendRequest(page, { call: "goTo", args: [4] });
  await waitInPage(page, 'getEvents("rest").length');
  assertColor((await takeScreenshot(page)).at(200, 150), BLUE);
  assert.deepEqual(
    getImageRequests().filter((path) => path !== "/green.png"),
    ["/red.png", "/blue.png"],
  );
  await sendRequest(page, { set: "progress", value: 0.5 });
  await waitForColor(
    page,
    RED.map((channel, i) => (channel + GREEN[i]) / 2),
  );
  assert.equal(await page.evaluate(() => getEvents("ready").length), 1);
});

test("a headline stays text, and is cut with or without an image", async () => {
  for (const srcQuery of ["src=/blue.png&", ""]) {
    const query = `${srcQuery}headline=${encodeURIComponent("<b>WIDE</b>\nWORDS")}&headline-color=dc2828&effect=slice&clock=manual`;
    const page = await openParent(createIframeHtml(query));
    const frame = page.frames()[1];
    assert.equal(await frame.locator("h2").textContent(), "<b>WIDE</b>\nWORDS");
    const countRedPixels = ({ data }) =>
      data.filter((value, i) => i % 4 === 0 && value > 200 && data[i + 1] < 90).length;
    const unmodified = await takeScreenshot(page);
    await sendRequest(page, { call: "slice", args: [0, 0.5, 1, 0.5] });
    await sendRequest(page, { call: "advance", args: [0.15] });
    await waitUntil(async () => {
      const cut = await takeScreenshot(page);
      assert.ok(countRedPixels(unmodified) > 2000 && countRedPixels(cut) > countRedPixels(unmodified) / 2);
      assertDifferent(unmodified, cut, 3, [60, 110, 280, 80]);
    });
    assert.deepEqual(
      [await frame.getByRole("alert").count(), await page.evaluate('getEvents("error")')],
      [0, []],
    );
  }
});

test("the parent reads the revealed fraction", async () => {
  const page = await openParent(createIframeHtml("src=/red.png&src=/green.png&effect=reveal&heal=0"));
  assert.equal((await sendRequest(page, { get: "revealed" })).result, 0);
  await waitInPage(
    page,
    'sendRequest({ call: "stroke", args: [[[0.1, 0.5], [0.9, 0.5]]] }).then(() => probe.sleep(200)).then(() => sendRequest({ get: "revealed" })).then(({ result }) => result > 0.05)',
  );
  await waitForColor(page, GREEN);
});

test("the scroll and view triggers follow the parent's scrolling", async () => {
  const createScrollingHtml = (trigger) =>
    `<div style="height:600px"></div>${createIframeHtml(`src=/red.png&src=/green.png&transition=fade&trigger=${trigger}`)}<div style="height:900px"></div>`;
  const page = await openParent(createScrollingHtml("scroll"));
  for (const [top, progress] of [
    [270, 0.5],
    [500, 1],
    [700, 1],
    [195, 0.25],
  ]) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await waitInPage(
      page,
      `sendRequest({ get: "progress" }).then(({ result }) => Math.abs(result - ${progress}) < 0.01)`,
    );
  }
  const viewPage = await openParent(createScrollingHtml("view"));
  assert.equal((await sendRequest(viewPage, { get: "index" })).result, 0);
  await viewPage.evaluate(() => scrollTo(0, 600));
  await waitInPage(viewPage, 'getEvents("change").length');
  await waitForColor(viewPage, GREEN);
});

test("bleed is a margin inside the frame", async () => {
  const screenshot = await takeScreenshot(await openParent(createIframeHtml("src=/red.png&bleed=40")));
  assertColor(screenshot.at(38, 38), [255, 255, 255]);
  assertColor(screenshot.at(42, 42), RED);
  assertColor(screenshot.at(358, 258), RED);
});

test("a first slide that never loads does not block navigation", async () => {
  fixture.otherSite.routes.set("/stalled.png", () => new Promise(() => {}));
  const page = await openParent(createIframeHtml("src=/stalled.png&src=/green.png"), "true");
  assert.equal((await sendRequest(page, { get: "state" })).result, "loading");
  await sendRequest(page, { call: "next" });
  assert.equal((await sendRequest(page, { get: "ready" })).error, undefined);
  await waitForColor(page, GREEN);
});
