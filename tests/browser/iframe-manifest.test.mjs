// What a manifest declares reaches the iframe through the generated table. These tests bundle embed.js with a table
// that has one more input texture, method and event.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bundle } from "../../tools/bundle.mjs";
import { createFrameHelpers, sendRequest } from "./fixtures/frame-parent.mjs";
import { useChromium, waitInPage } from "./support/chromium.mjs";

const fixture = useChromium();
const { createIframeHtml, openParent } = createFrameHelpers(fixture);

const extendTable = (source) =>
  source
    .replace("const textureNames = [", '$&"test-map",')
    .replace("const methodNames = [", '$&"poke",')
    .replace(/const methodSignatures\b[^=]*= \{/, "$&poke: { coordinateCount: 6, options: [] },")
    .replace("const publicEventNames = [", '$&"poked",');

const extendTablePlugin = {
  name: "extend-table",
  setup: (build) =>
    build.onLoad({ filter: /generated.table\.ts$/ }, ({ path }) => ({
      contents: extendTable(readFileSync(path, "utf8")),
      loader: "ts",
    })),
};

/** The frame's origin serves /red.png and /disc.png without CORS, so the parent cannot read them. */
async function openFrame(query) {
  const { outputFiles } = await bundle({
    entryPoints: ["web/embed/embed.ts"],
    plugins: [extendTablePlugin],
    write: false,
  });
  const { routes } = fixture.otherSite;
  routes.set("/swish/embed.js", { body: outputFiles[0].text });
  routes.set("/public.png", { ...routes.get("/red.png"), headers: { "access-control-allow-origin": "*" } });
  const page = await openParent(createIframeHtml(`src=/public.png&${query}`));
  await sendRequest(page, { get: "ready" });
  return page;
}

/** Returns the texture's attribute on the exposed element, and on the private one if it exists. */
const getTextureAttributes = (page) =>
  page
    .frames()[1]
    .$$eval("swish-image", (elements) => elements.map((element) => element.getAttribute("test-map")));

test("a method receives all its arguments, and an event its detail", async () => {
  const page = await openFrame("");
  await page.frames()[1].$eval("swish-image", (element) => {
    element.poke = (...args) =>
      void element.dispatchEvent(new CustomEvent("swish-poked", { detail: { args } }));
  });
  const args = [1, 2, 3, 4, 5, 6, { size: 7 }];
  assert.equal((await sendRequest(page, { call: "poke", args })).error, undefined);
  assert.deepEqual(await page.evaluate('getEvents("poked").map(({ detail }) => detail)'), [{ args }]);
  assert.equal((await sendRequest(page, { call: "poke", args: [...args, 8] })).error.code, "bad-value");
});

test("an input texture is a URL parameter and a property, and the frame downloads it", async () => {
  const page = await openFrame("testMap=/public.png?id=1&v=3#top&effect=water");
  const getProperty = async (get) => (await sendRequest(page, { get })).result;
  assert.equal(await getProperty("test-map"), `${fixture.otherSite.url}/public.png?id=1&v=3#top`);
  assert.equal(await getProperty("effect"), "water");
  assert.match((await getTextureAttributes(page)).join(), /^blob:[^,]*$/);
  assert.equal((await sendRequest(page, { call: "snapshot" })).error, undefined);

  assert.equal((await sendRequest(page, { set: "testMap", value: "javascript:0" })).error.code, "bad-value");
  await sendRequest(page, { set: "testMap", value: null });
  assert.deepEqual([await getProperty("testMap"), await getTextureAttributes(page)], ["", [null]]);
});

test("pixels, revealed and swish-reveal are withheld while any input texture is unreadable", async () => {
  const page = await openFrame("test-map=/disc.png&mask=/red.png&effect=reveal&heal=0&src=/public.png");
  const assertRefusal = async (path) => {
    for (const request of [{ call: "snapshot" }, { get: "revealed" }]) {
      const { code, message } = (await sendRequest(page, request)).error;
      assert.ok(code === "cors" && message.includes(path), message);
    }
  };
  const exposedElement = await page.frames()[1].$("swish-image");
  /** Resolves once the exposed element has emitted `swish-reveal`, and the parent has every earlier message. */
  const scratchAt = async (y) => {
    await exposedElement.evaluate((element) => {
      window.revealEvent = new Promise((resolve) => element.addEventListener("swish-reveal", resolve));
    });
    await sendRequest(page, {
      call: "stroke",
      args: [
        [
          [0, y],
          [1, y],
        ],
      ],
    });
    await exposedElement.evaluate(() => window.revealEvent);
    await sendRequest(page, { get: "state" });
  };

  await assertRefusal(".png");
  const [exposedUrl, privateUrl] = await getTextureAttributes(page);
  assert.match(exposedUrl, /^data:,\d\.$/);
  assert.equal(privateUrl, `${fixture.otherSite.url}/disc.png`);
  await sendRequest(page, { set: "mask", value: null });
  await assertRefusal("/disc.png");
  await scratchAt(0.2);
  assert.deepEqual(await page.evaluate('getEvents("reveal")'), []);

  await sendRequest(page, { set: "testMap", value: "/public.png" });
  await scratchAt(0.8);
  await waitInPage(page, 'getEvents("reveal").length');
  assert.ok((await sendRequest(page, { get: "revealed" })).result > 0);
});
