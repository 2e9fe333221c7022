// A cross-origin parent receives pixels only of files that it could read itself.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PARENT_SCRIPT, sendRequest } from "./fixtures/frame-parent.mjs";
import { dragMouse, useChromium, waitInPage } from "./support/chromium.mjs";
import { ENGINES } from "./support/engines.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor, decodePng } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { DIST_DIRECTORY, PROBE_SCRIPT, startSite } from "./support/site.mjs";

const fixture = useChromium();
/** The parent is on `fixture.site`, and the frame is on `fixture.otherSite`. */
let thirdSite;
before(async () => {
  thirdSite = await startSite();
});
after(() => thirdSite.close());

const VIDEO = readFileSync("web/site/pond.webm");
const getImage = (name) => fixture.site.routes.get(`/${name}.png`).body;
const createCorsHeaders = (origin) => (origin ? { "access-control-allow-origin": origin } : {});
let routeCount = 0;

function addRoute(site, route, extension = "png") {
  const path = `/file-${++routeCount}.${extension}`;
  site.routes.set(path, route);
  return site.url + path;
}

const addImage = (site, name, allowOrigin) =>
  addRoute(site, { body: getImage(name), headers: createCorsHeaders(allowOrigin) });
const addVideo = (site, allowOrigin) =>
  addRoute(site, { body: VIDEO, headers: createCorsHeaders(allowOrigin) }, "webm");
const addRedirect = (site, location, allowOrigin, extension) =>
  addRoute(site, { status: 302, headers: { location, ...createCorsHeaders(allowOrigin) } }, extension);

/** Returns the HTML of a parent. `allowedOrigins` goes into the tag of a copy of embed.html. */
function createParentHtml(query, { allowedOrigins = "", headers } = {}) {
  const path = `/swish/embed-${++routeCount}.html`;
  const body = readFileSync(`${DIST_DIRECTORY}/embed.html`, "utf8").replace(
    'content=""',
    `content="${allowedOrigins}"`,
  );
  fixture.otherSite.routes.set(path, { body, headers });
  return `${PARENT_SCRIPT}<iframe class="box" src="${fixture.otherSite.url}${path}?${query}"></iframe>`;
}

async function openParent(query, options) {
  const page = await fixture.openPage(createParentHtml(query, options), { loadScript: false });
  await waitInPage(page, 'getEvents("ready").length');
  return page;
}

/** Runs in the parent. Resolves to the error, or to the bytes of a PNG. */
async function requestSnapshot() {
  const { result, error } = await sendRequest({ call: "snapshot", args: [{ width: 40 }] });
  return error ? { error } : { bytes: [...new Uint8Array(await result.arrayBuffer())] };
}

async function assertSnapshotColor(page, expected) {
  const { bytes, error } = await page.evaluate(requestSnapshot);
  assert.equal(error, undefined);
  const image = await decodePng(Buffer.from(bytes));
  for (const point of [
    [2, 2],
    [20, 15],
    [37, 27],
  ])
    assertColor(image.at(...point), expected);
}

function assertRefusal({ error, ...reply }, url) {
  assert.equal(error?.code, "cors", `Expected a refusal for ${url}`);
  assert.equal("result" in reply, false);
  for (const text of [url, "Access-Control-Allow-Origin", "swish-allowed-origins"])
    assert.ok(error.message.includes(text), `Expected "${text}" in: ${error.message}`);
}

async function assertCapturesRefused(page, url) {
  assertRefusal(await sendRequest(page, { call: "snapshot" }), url);
  await sendRequest(page, { set: "clock", value: "manual" });
  assertRefusal(await sendRequest(page, { call: "advance", args: [0.1] }), url);
}

/** Each function serves a red image and returns its URL. Its arguments are the frame's site and the parent's site. */
const UNREADABLE_IMAGES = {
  "on the frame's origin without CORS": (frameSite) => addImage(frameSite, "red"),
  "on the frame's origin that allows another origin": (frameSite) =>
    addImage(frameSite, "red", thirdSite.url),
  "on a third origin that allows only the frame": (frameSite) => addImage(thirdSite, "red", frameSite.url),
  "behind a redirect without CORS": (frameSite) => addRedirect(frameSite, addImage(frameSite, "red", "*")),
  "behind a public redirect": (frameSite) => addRedirect(frameSite, addImage(frameSite, "red"), "*"),
  "that other origins receive as a placeholder": (frameSite) =>
    addRoute(thirdSite, ({ headers: { origin } }) => ({
      body: getImage(origin === frameSite.url ? "red" : "blue"),
      headers: createCorsHeaders(origin),
    })),
};
for (const [title, addFile] of Object.entries(UNREADABLE_IMAGES)) {
  test(`an image ${title} is displayed, but its pixels are refused`, async () => {
    const url = addFile(fixture.otherSite, fixture.site);
    const page = await openParent(`src=${url}`);
    await assertCapturesRefused(page, url);
    await waitForColor(page, RED);
  });
}

const READABLE_IMAGES = {
  "on the frame's origin that allows every origin": (frameSite) => addImage(frameSite, "red", "*"),
  "on the frame's origin that allows the parent": (frameSite, { url }) => addImage(frameSite, "red", url),
  "with a CORS header only for requests with an Origin": (frameSite) =>
    addRoute(frameSite, ({ headers }) => ({
      body: getImage("red"),
      headers: createCorsHeaders(headers.origin && "*"),
    })),
  "on a third origin that allows every origin": () => addImage(thirdSite, "red", "*"),
  "on the parent's origin": (frameSite, parentSite) => addImage(parentSite, "red", frameSite.url),
  "that is public, as is its redirect": (frameSite) =>
    addRedirect(frameSite, addImage(thirdSite, "red", "*"), "*"),
  "in a data URL": () => encodeURIComponent(`data:image/png;base64,${getImage("red").toString("base64")}`),
};
for (const [title, addFile] of Object.entries(READABLE_IMAGES)) {
  test(`the parent receives the pixels of an image ${title}`, async () => {
    const page = await openParent(`src=${addFile(fixture.otherSite, fixture.site)}&clock=manual`);
    await assertSnapshotColor(page, RED);
    assert.equal(
      await page.evaluate('sendRequest({ call: "advance", args: [0.1] }).then(({ result }) => result.width)'),
      400,
    );
  });
}

test("a headline alone is readable, and a blob URL of the frame's origin is not", async () => {
  const page = await openParent("headline=Text");
  assert.equal((await page.evaluate(requestSnapshot)).error, undefined);
  const url = await page
    .frames()[1]
    .evaluate(async () => URL.createObjectURL(await (await fetch("/red.png")).blob()));
  await sendRequest(page, { set: "src", value: url });
  await assertCapturesRefused(page, url);
});

test("a video follows the same rule, whether it is downloaded or streamed", async () => {
  const { otherSite } = fixture;
  const page = await openParent("headline=Text");
  for (const [url, isReadable] of [
    [addVideo(otherSite), false],
    [addVideo(otherSite, "*"), true],
    [addVideo(thirdSite, otherSite.url), false],
    [addVideo(thirdSite, "*"), true],
    [addRedirect(thirdSite, addVideo(thirdSite, otherSite.url), "*", "webm"), false],
  ]) {
    await sendRequest(page, { set: "src", value: url });
    const reply = await page.evaluate(requestSnapshot);
    if (isReadable) assert.equal(reply.error, undefined);
    else assertRefusal(reply, url);
  }
});

test("an image with refused pixels keeps its effects and events", async () => {
  const page = await openParent("src=/red.png&src=/green.png&effect=slice&duration=0.2");
  assertRefusal(await sendRequest(page, { call: "snapshot" }), "/red.png");
  await dragMouse(page, [40, 100], [360, 120]);
  await waitInPage(page, '["slice", "change", "rest"].every((name) => getEvents(name).length)');
  await waitForColor(page, GREEN);
  assert.deepEqual(await page.evaluate('getEvents("error")'), []);
});

test("an unreadable slide is refused under a readable one, and while it leaves in a transition", async () => {
  const publicUrl = addImage(fixture.otherSite, "green", "*");
  const revealPage = await openParent(`src=${publicUrl}&src=/red.png&effect=reveal&heal=0&clock=manual`);
  await sendRequest(revealPage, {
    call: "stroke",
    args: [
      [
        [0.1, 0.5],
        [0.9, 0.5],
      ],
    ],
  });
  assertRefusal(await sendRequest(revealPage, { call: "advance", args: [0.5] }), "/red.png");

  const transitionPage = await openParent(`src=/red.png&src=${publicUrl}&transition=fade&clock=manual`);
  await sendRequest(transitionPage, { call: "next" });
  await assertCapturesRefused(transitionPage, "/red.png");
});

test("no piece of an unreadable image remains after src changes to a readable one", async () => {
  const page = await openParent("src=/red.png&effect=slice&clock=manual");
  await sendRequest(page, { call: "slice", args: [0, 0.5, 1, 0.5] });
  assertRefusal(await sendRequest(page, { call: "advance", args: [0.1] }), "/red.png");
  await sendRequest(page, { set: "paused", value: true });
  await sendRequest(page, { set: "src", value: addImage(fixture.otherSite, "green", "*") });
  await assertSnapshotColor(page, GREEN);
});

test("a src change during a probe or a capture never releases unreadable pixels", async () => {
  const publicUrls = [addImage(fixture.otherSite, "green", "*"), addImage(thirdSite, "green", "*")];
  const page = await openParent(`src=${publicUrls[0]}`);
  const outcomes = await page.evaluate(async (urls) => {
    const replies = [];
    for (const delayMs of [0, 5, 20, 80]) {
      for (const value of urls.flatMap((url) => ["/red.png", url])) {
        sendRequest({ set: "src", value });
        replies.push(sendRequest({ call: "snapshot" }));
        await probe.sleep(delayMs);
      }
      await Promise.all(replies);
    }
    return Promise.all(
      replies.map(async (reply) => {
        const { result } = await reply;
        if (!result) return "refused";
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(result), 0, 0);
        return context.getImageData(0, 0, 1, 1).data[0] > 128 ? "red" : "not red";
      }),
    );
  }, publicUrls);
  assert.equal(outcomes.includes("red"), false);
  await assertSnapshotColor(page, GREEN);
});

test("no reply or event depends on the values of an unreadable mask, which still applies on screen", async () => {
  const [redUrl, greenUrl] = ["red", "green"].map((name) => addImage(fixture.otherSite, name, "*"));
  const maskUrl = addImage(fixture.otherSite, "disc");
  const page = await openParent(`src=${redUrl}&src=${greenUrl}&mask=${maskUrl}&effect=reveal&heal=0`);
  await sendRequest(page, { get: "ready" });
  assertRefusal(await sendRequest(page, { get: "revealed" }), maskUrl);
  assertRefusal(await sendRequest(page, { call: "snapshot" }), maskUrl);
  await waitInPage(page, 'getEvents("error").length');
  assertRefusal({ error: await page.evaluate('getEvents("error")[0].detail') }, maskUrl);
  const frame = page.frames()[1];
  const masks = await frame.evaluate(() =>
    [...document.querySelectorAll("swish-image")].map(({ mask }) => mask),
  );
  assert.deepEqual(masks, ["data:,1.", maskUrl]);
  await frame.evaluate(() => document.querySelector("swish-image:not([inert])").ready);
  await frame.waitForFunction(
    () => document.querySelector("swish-image:not([inert]) img + img").naturalWidth,
  );
  await dragMouse(page, [10, 150], [390, 150]);
  await waitForColor(page, GREEN);
  await waitForColor(page, RED, [15, 150]);

  await sendRequest(page, { set: "mask", value: addImage(thirdSite, "disc", "*") });
  await assertSnapshotColor(page, RED);
  assert.equal((await sendRequest(page, { get: "revealed" })).result, 0);
});

test("the tag in embed.html allows an origin, and the query and messages do not", async () => {
  const { url } = fixture.site;
  const allowedOrigins = `https://example.com, ${url.toUpperCase()}/blog/`;
  await assertSnapshotColor(await openParent("src=/red.png&mask=/disc.png", { allowedOrigins }), RED);

  const page = await openParent(`src=/red.png&swish-allowed-origins=${url}&allowed-origins=*`, {
    allowedOrigins: `${thirdSite.url} ${new URL(url).host}`,
  });
  assert.equal((await sendRequest(page, { set: "swishAllowedOrigins", value: "*" })).error.code, "bad-value");
  const reply = await sendRequest(page, { call: "snapshot", origin: thirdSite.url });
  assertRefusal(reply, "/red.png");
  assert.match(reply.error.message, /invalid entry/);
  assert.equal(reply.error.message.includes(thirdSite.url), false);
});

test("a CSP that blocks the probe causes a refusal", async () => {
  const url = addImage(thirdSite, "red", "*");
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  assertRefusal(await sendRequest(await openParent(`src=${url}`, { headers }), { call: "snapshot" }), url);
});

test("a parent with an opaque origin receives events and only public pixels", async (t) => {
  const directory = mkdtempSync(join(tmpdir(), "swish-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const path = join(directory, "parent.html");
  const style = "<style>iframe { width: 400px; height: 300px }</style>";
  writeFileSync(path, style + createParentHtml("src=/red.png", { allowedOrigins: "null" }));
  const page = await fixture.newPage();
  await page.addInitScript(PROBE_SCRIPT);
  await page.goto(pathToFileURL(path).href);
  await waitInPage(page, 'getEvents("ready").length');
  assertRefusal(await sendRequest(page, { call: "snapshot" }), "/red.png");
  await sendRequest(page, { set: "src", value: addImage(thirdSite, "blue", "*") });
  await assertSnapshotColor(page, BLUE);
});

test("events and replies are addressed to the parent's origin, so no later document receives them", async () => {
  const page = await fixture.openPage(createParentHtml("src=/red.png"), {
    loadScript: false,
    setUpPage: (newPage) =>
      newPage.addInitScript(() => {
        if (parent === window) return;
        const realParent = parent;
        window.targetOrigins = new Set();
        // A cross-origin window cannot be patched, so the frame gets a substitute, as `parent` and as the sender.
        window.parent = {
          postMessage(message, targetOrigin) {
            targetOrigins.add(targetOrigin);
            realParent.postMessage(message, targetOrigin);
          },
        };
        Object.defineProperty(MessageEvent.prototype, "source", { get: () => window.parent });
      }),
  });
  await waitInPage(page, 'getEvents("ready").length');
  await sendRequest(page, { get: "state" });
  assert.deepEqual(await page.frames()[1].evaluate("[...targetOrigins]"), [fixture.site.url]);
});

for (const name of ["Firefox", "WebKit"]) {
  const { launch, unavailableReason } = ENGINES[name];
  describe(name, { skip: !process.env.CI && unavailableReason }, () => {
    test("a parent that waits for swish-ready receives it, and then only public pixels", async (t) => {
      const browser = await launch();
      t.after(() => browser.close());
      const { site, otherSite } = fixture;
      await browser.goto(site.addPage(createParentHtml("src=/red.png"), { loadScript: false }));
      await browser.evaluate('probe.waitUntil(() => getEvents("ready").length)');
      const errorCodes = [];
      for (const url of [
        addImage(otherSite, "red"),
        addImage(otherSite, "red", "*"),
        addImage(thirdSite, "red", otherSite.url),
        addImage(thirdSite, "red", "*"),
      ]) {
        await browser.evaluate(`sendRequest({ set: "src", value: "${url}" }).then(() => true)`);
        errorCodes.push(
          await browser.evaluate(
            'sendRequest({ call: "snapshot" }).then(({ error }) => error?.code ?? "none")',
          ),
        );
      }
      assert.deepEqual(errorCodes, ["cors", "none", "cors", "none"]);
    });
  });
}
