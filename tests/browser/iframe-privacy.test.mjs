// A cross-origin parent must receive the same messages whether or not the visitor is logged in.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { PARENT_SCRIPT, sendRequest } from "./fixtures/frame-parent.mjs";
import { dragMouse, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";

const fixture = useChromium();
const createImageRoute = (name, headers) => ({ ...fixture.site.routes.get(`/${name}.png`), headers });
const createTextRoute = (status) => ({ status, body: "No", headers: { "content-type": "text/x-secret" } });
const CORS_HEADERS = { "access-control-allow-origin": "*" };

beforeEach(() => fixture.otherSite.routes.set("/green.png", createImageRoute("green", CORS_HEADERS)));

/** Serves `/private.png` beside embed.html. */
const servePrivateImage = (loggedInRoute, anonymousRoute) =>
  fixture.otherSite.routes.set("/private.png", ({ headers }) =>
    headers.cookie ? loggedInRoute : anonymousRoute,
  );

async function openParent(query, { isLoggedIn = true, parent = fixture.site, previousPageHtml } = {}) {
  const page = await fixture.newPage();
  if (isLoggedIn) await page.context().addCookies([{ name: "user", value: "1", url: fixture.otherSite.url }]);
  if (previousPageHtml) await page.goto(fixture.otherSite.addPage(previousPageHtml, { loadScript: false }));
  const frame = `<iframe class="box" src="${fixture.otherSite.url}/swish/embed.html?${query}"></iframe>`;
  await page.goto(parent.addPage(PARENT_SCRIPT + frame, { loadScript: false }));
  await waitInPage(page, "receivedMessages.length");
  return page;
}

async function getSnapshotColor(page) {
  const bytes = await page.evaluate(async () => {
    const { result } = await sendRequest({ call: "snapshot" });
    return result && [...new Uint8Array(await result.arrayBuffer())];
  });
  return bytes && (await decodePng(Buffer.from(bytes))).at(5, 5);
}

/** Drags in the frame, and returns everything that the parent can then observe. */
async function recordTranscript(page) {
  await sendRequest(page, { get: "ready" });
  await page.frames()[1].waitForFunction(() => {
    const visibleElement = document.querySelector("swish-image:not([inert])");
    return visibleElement.state !== "loading";
  });
  await dragMouse(page, [40, 100], [360, 120]);
  const replies = [];
  for (const get of ["ready", "state", "index", "src"]) replies.push(await sendRequest(page, { get }));
  const color = await getSnapshotColor(page);
  return { replies, color, events: await page.evaluate(() => receivedMessages.filter(({ event }) => event)) };
}

const CASES = {
  "an image that returns 403 without cookies": () => [createImageRoute("red"), createTextRoute(403)],
  "an image that returns 404 without cookies": () => [createImageRoute("red"), createTextRoute(404)],
  "an image behind a login page": () => [
    createImageRoute("red"),
    { status: 302, headers: { location: "/page.css" } },
  ],
  "a URL that returns text with cookies": () => [createTextRoute(200), createTextRoute(401)],
  "a URL that returns 500 with cookies": () => [createTextRoute(500), createTextRoute(401)],
};
for (const [name, createRoutes] of Object.entries(CASES)) {
  test(`${name} gives the same messages with and without cookies`, async () => {
    servePrivateImage(...createRoutes());
    const loggedIn = await recordTranscript(await openParent("src=/private.png"));
    assert.deepEqual(
      loggedIn,
      await recordTranscript(await openParent("src=/private.png", { isLoggedIn: false })),
    );
    assert.equal(loggedIn.color, undefined);
    assert.deepEqual(
      loggedIn.events.map(({ detail }) => detail.code),
      ["not-found"],
    );
    assert.match(loggedIn.events[0].detail.message, /private\.png/);
    assert.doesNotMatch(JSON.stringify(loggedIn), /HTTP \d|x-secret|text\/css/);
  });
}

test("the visitor still sees a private image, and can cut it", async () => {
  servePrivateImage(createImageRoute("red"), createTextRoute(403));
  const page = await openParent("src=/private.png&effect=slice");
  await waitForColor(page, RED);
  const frame = page.frames()[1];
  await frame.evaluate(async () => {
    addEventListener("swish-slice", () => Object.assign(window, { wasCut: true }));
    await document.querySelector("swish-image:not([inert])").ready;
  });
  await dragMouse(page, [40, 100], [360, 120]);
  await frame.waitForFunction("window.wasCut");
  assert.equal(await frame.getByRole("alert").count(), 0);

  await sendRequest(page, { set: "src", value: "/green.png" });
  assertColor(await getSnapshotColor(page), GREEN);
  await waitForColor(page, GREEN);
  assert.deepEqual(await page.evaluate(() => getEvents("slice")), []);
});

test("a server that serves a logged-in visitor once, and then only 429, leaks nothing", async () => {
  let wasServed = false;
  fixture.otherSite.routes.set("/private.png", ({ headers }) => {
    if (wasServed) return createTextRoute(429);
    wasServed = !!headers.cookie;
    return wasServed ? createImageRoute("red") : createTextRoute(403);
  });
  const page = await openParent("src=/private.png");
  await waitForColor(page, RED);
  assert.equal(await getSnapshotColor(page), undefined);
});

test("a personalized image is the anonymous version, even if the logged-in version is cached", async () => {
  servePrivateImage(
    createImageRoute("red", { "cache-control": "private, max-age=600" }),
    createImageRoute("blue", CORS_HEADERS),
  );
  const page = await openParent("src=/private.png", { previousPageHtml: '<img src="/private.png">' });
  assertColor(await getSnapshotColor(page), BLUE);
});

test("a private slide counts as missing for the parent, while the visitor sees it", async () => {
  servePrivateImage(createImageRoute("red"), createTextRoute(403));
  const page = await openParent("src=/private.png&src=/green.png&duration=0.2");
  await waitForColor(page, RED);
  assertColor(await getSnapshotColor(page), GREEN);
  await sendRequest(page, { call: "next" });
  await waitForColor(page, GREEN);
});

test("a same-origin parent receives the logged-in visitor's image", async () => {
  servePrivateImage(createImageRoute("red"), createTextRoute(403));
  assertColor(
    await getSnapshotColor(await openParent("src=/private.png", { parent: fixture.otherSite })),
    RED,
  );
});

test("a file from another origin never gets a URL that can run scripts in the frame's origin", async () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"><path d="M0 0h4v3H0" fill="#28b43c"/></svg>';
  fixture.site.routes.set("/shape.svg", { body: svg, headers: CORS_HEADERS });
  fixture.site.routes.set(
    "/mislabeled",
    createImageRoute("green", { ...CORS_HEADERS, "content-type": "text/html" }),
  );
  for (const [path, expected] of [
    ["/shape.svg", "data: image/svg+xml"],
    ["/mislabeled", "blob: application/octet-stream"],
  ]) {
    const page = await openParent(`src=${fixture.site.url}${path}`);
    assertColor(await getSnapshotColor(page), GREEN);
    const actual = await page.frames()[1].evaluate(async () => {
      const { src } = document.querySelector("img");
      return `${new URL(src).protocol} ${(await (await fetch(src)).blob()).type}`;
    });
    assert.equal(actual, expected);
  }
});

test("a private mask gives the same messages with and without cookies", async () => {
  servePrivateImage(createImageRoute("disc"), createTextRoute(403));
  const transcripts = [];
  for (const isLoggedIn of [true, false]) {
    const page = await openParent("src=/green.png&mask=/private.png&effect=slice", { isLoggedIn });
    await sendRequest(page, { get: "ready" });
    await sendRequest(page, { call: "slice", args: [0, 0.5, 1, 0.5] });
    await waitInPage(page, 'getEvents("error").length');
    await sendRequest(page, { call: "reset" });
    const masks = await page
      .frames()[1]
      .evaluate(() => [...document.querySelectorAll("swish-image")].map(({ mask }) => mask));
    assert.deepEqual(masks, ["data:,1.", `${fixture.otherSite.url}/private.png`]);
    transcripts.push([
      await page.evaluate('getEvents("error")'),
      (await sendRequest(page, { get: "mask" })).result,
    ]);
  }
  assert.deepEqual(transcripts[0], transcripts[1]);
  assert.match(transcripts[0][0][0].detail.message, /private\.png" returns no image/);
});

test("a private image under reveal, or in a later slide, is never exposed to the parent", async () => {
  servePrivateImage(createImageRoute("red"), createTextRoute(403));
  const page = await openParent("src=/green.png&src=/private.png&effect=reveal&heal=0");
  await waitInPage(page, 'getEvents("error").length');
  await page.frames()[1].evaluate(() => document.querySelector("swish-image:not([inert])").ready);
  await page
    .frames()[1]
    .waitForFunction(() => document.querySelector("swish-image:not([inert]) img + img").naturalWidth);
  await dragMouse(page, [40, 150], [360, 150]);
  await waitForColor(page, RED);
  assert.equal((await sendRequest(page, { get: "revealed" })).result, 0);
  assertColor(await getSnapshotColor(page), GREEN);
});
