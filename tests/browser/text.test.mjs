// Compares the rasterization of swish-text.js with the browser's own rendering of the same nodes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import sharp from "sharp";
import { TEXT_SAMPLES, TEXT_STYLE, WEB_FONT_PATH } from "./fixtures/text-samples.mjs";
import { takeScreenshot as takeChromiumScreenshot, useChromium } from "./support/chromium.mjs";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { decodePng, getMeanDifference } from "./support/pixels.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createCorsRoute, INVISIBLE_EFFECT } from "./support/site.mjs";

const SCRIPT = `<script type="module">
  import { drawText, watchText } from "/swish/swish-text.js";
  window.getNodes = () => [...document.querySelectorAll("[data-swish]")];
  window.watchText = watchText;
  window.drawNodes = async (scale = devicePixelRatio, signal = new AbortController().signal) => {
    await document.fonts.ready;
    const canvas = Object.assign(document.createElement("canvas"), { width: 400 * scale, height: 150 * scale });
    canvas.style.cssText = "position:absolute;inset:0;margin:0;width:400px;height:150px";
    const context = canvas.getContext("2d");
    context.scale(scale, scale);
    await drawText(getNodes(), b, context, signal);
    context.getImageData(0, 0, 1, 1);
    b.append(canvas);
  };
  window.getDrawError = () => drawNodes().then(() => null, ({ code, message }) => ({ code, message }));
</script>`;

const HIDE_NODES = 'for (const node of getNodes()) node.style.opacity = "0"';
const createPageBody = (markup) => `<meta charset="utf-8">${TEXT_STYLE}<div id="b">${markup}</div>${SCRIPT}`;

const TOLERANCE = 0.15;
/** Read at module load so that a missing file fails: the samples would otherwise pass in a system font. */
const webFont = readFileSync(WEB_FONT_PATH);

describe("at a device pixel ratio of 3", () => {
  const fixture = useChromium(["--force-device-scale-factor=3"]);
  test("every sample matches the browser's rendering", async () => {
    const page = await fixture.newPage({ viewport: null });
    const captureBox = () => takeChromiumScreenshot(page, [30, 20, 400, 150]);
    for (const [sample, markup] of Object.entries(TEXT_SAMPLES)) {
      await page.goto(fixture.site.addPage(createPageBody(markup), { loadScript: false }));
      assert.equal(await page.evaluate("document.fonts.ready.then(() => devicePixelRatio)"), 3);
      const reference = await captureBox();
      await page.evaluate(HIDE_NODES);
      const empty = await captureBox();
      await page.evaluate("drawNodes()");
      const relativeError =
        getMeanDifference(reference, await captureBox()) / getMeanDifference(reference, empty);
      assert.ok(relativeError <= TOLERANCE, `${sample} has a relative error of ${relativeError.toFixed(2)}`);
    }
  });
});

for (const [name, engine] of Object.entries(ENGINES)) {
  describeEngine(name, engine, (fixture) => {
    const { runScript } = fixture;
    const openPage = async (markup, headers) => {
      await fixture.browser.goto(
        fixture.site.addPage(createPageBody(markup), { loadScript: false, headers }),
      );
      await runScript("await probe.waitUntil(() => window.drawNodes); await document.fonts.ready");
    };
    /** Returns a slightly blurred screenshot, because a canvas antialiases glyphs differently from the DOM. */
    const captureBox = async () => {
      await runScript(
        "await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))",
      );
      const box = sharp(await fixture.browser.takeScreenshot()).extract({
        left: 30,
        top: 20,
        width: 400,
        height: 150,
      });
      return decodePng(await box.blur(1).png().toBuffer());
    };
    /** Returns the difference between the rasterized and the DOM text, where 1 equals drawing nothing. */
    const measureRelativeError = async () => {
      const reference = await captureBox();
      await runScript(HIDE_NODES);
      const empty = await captureBox();
      await runScript("await drawNodes()");
      return getMeanDifference(reference, await captureBox()) / getMeanDifference(reference, empty);
    };

    for (const [sample, markup] of Object.entries(TEXT_SAMPLES)) {
      test(`${sample} matches the browser's rendering`, async () => {
        await openPage(markup);
        const relativeError = await measureRelativeError();
        assert.ok(relativeError <= TOLERANCE, `the relative error is ${relativeError.toFixed(2)}`);
      });
    }

    test("an offset of one pixel exceeds the tolerance", async () => {
      await openPage(`${TEXT_SAMPLES["a web font that wraps"]}<style>canvas { translate: 1px }</style>`);
      assert.ok((await measureRelativeError()) > TOLERANCE);
    });

    test("text in an element does not shift when the canvas replaces it, and updates on a change", async () => {
      const createHeadline = (text) =>
        `<h1 data-swish class="web" style="text-shadow:3px 4px 6px #000">${text}</h1>`;
      const createElementMarkup = (content) =>
        `<swish-image id="e" src="/blue.png" ${INVISIBLE_EFFECT} clock="manual" quality="full" style="margin:0;padding:0 20px;box-sizing:border-box;width:400px;height:150px">${content}</swish-image>
        <script type="module" src="/swish/swish-image.js"></script>`;
      const captureAtRest = async (content) => {
        await openPage(createElementMarkup(content));
        await runScript('await customElements.whenDefined("swish-image"); await e.ready');
        return captureBox();
      };
      const empty = await captureAtRest("");
      const [changed, reference] = [
        await captureAtRest(createHeadline("Other words")),
        await captureAtRest(createHeadline("Live text")),
      ];
      const waitForMatch = (expected) =>
        waitUntil(async () =>
          assert.ok(
            getMeanDifference(expected, await captureBox()) / getMeanDifference(expected, empty) <= TOLERANCE,
          ),
        );
      await runScript(`e.stroke([[0.1, 0.5], [0.9, 0.5]]);
        await e.advance(0.1);
        await probe.waitUntil(() => probe.isLive(e) && getComputedStyle(getNodes()[0]).filter === "opacity(0)")`);
      await waitForMatch(reference);
      await runScript('getNodes()[0].textContent = "Other words"');
      await waitForMatch(changed);
      assert.deepEqual(await runScript('return [probe.isLive(e), probe.getEvents("error")]'), [true, []]);
    });

    test("a canvas at twice the resolution, in a transformed container, gives the same rendering", async () => {
      await openPage(TEXT_SAMPLES["backgrounds and borders"]);
      const reference = await captureBox();
      await runScript('getNodes()[0].style.filter = "opacity(0)"');
      const empty = await captureBox();
      await runScript(
        'b.style.transform = "rotate(20deg) scale(0.5)"; await drawNodes(2); b.style.transform = ""',
      );
      assert.ok(
        getMeanDifference(reference, await captureBox()) / getMeanDifference(reference, empty) <= TOLERANCE,
      );
    });

    test("a cross-origin image requires CORS, and never taints the canvas", async () => {
      const red = fixture.otherSite.routes.get("/red.png");
      fixture.otherSite.routes.set("/cors.png", createCorsRoute(red.body));
      for (const createImageMarkup of [
        (url) => `<img data-swish src="${url}" width="90">`,
        (url) => `<p data-swish style="height:90px;background:url(${url})"></p>`,
        (url) => `<svg data-swish><image href="${url}" width="90" height="70"/></svg>`,
      ]) {
        await openPage(createImageMarkup(`${fixture.otherSite.url}/red.png`));
        const { code, message } = await runScript("return getDrawError()");
        assert.equal(code, "cors");
        assert.match(message, /red\.png/);
        await openPage(createImageMarkup(`${fixture.otherSite.url}/cors.png`));
        assert.ok((await measureRelativeError()) <= TOLERANCE, createImageMarkup(""));
      }
    });

    test("unsupported content is rejected with an error that names it", async () => {
      for (const [markup, messagePattern, headers] of [
        ['<p data-swish style="writing-mode:vertical-rl">Down</p>', /vertical writing-mode/],
        ["<p data-swish>Name <input></p>", /<input>/],
        ["<p data-swish><q>Quoted</q></p>", /::before/],
        [
          '<p data-swish style="background:red">Box</p>',
          /img-src/,
          { "content-security-policy": "img-src 'self'" },
        ],
      ]) {
        await openPage(markup, headers);
        assert.match((await runScript("return getDrawError()")).message, messagePattern);
      }
    });

    test("watchText reports changes, except Swish's own hiding and any change after the abort", async () => {
      const released = new Promise((resolve) => fixture.site.routes.set("/release", () => resolve() ?? {}));
      fixture.site.routes.set("/late.woff2", () => released.then(() => ({ body: webFont })));
      await openPage(`<style>.dark p { color: red } .late { font: 30px/40px Late } @font-face { font-family: Late; src: url(/late.woff2) }</style>
        <p data-swish>One</p><div id="sibling"></div>`);
      const changeFlags = await runScript(`
        const controller = new AbortController();
        const [node] = getNodes();
        let count = 0;
        watchText([node], () => count++, controller.signal);
        const waitForFrame = () => new Promise(requestAnimationFrame);
        const changeFlags = [];
        for (const change of [
          () => {},
          () => node.style.opacity = "0",
          () => node.firstChild.data = "Two",
          () => document.documentElement.className = "dark",
          () => node.before(Object.assign(sibling, { textContent: "Above" })),
          () => b.style.width = "200px",
          () => node.className = "late",
          () => fetch("/release").then(() => document.fonts.ready),
          () => { controller.abort(); node.append("!"); },
        ]) {
          await change();
          for (let i = 0; i < 4; i++) await waitForFrame();
          changeFlags.push(Math.sign(count));
          count = 0;
        }
        return changeFlags;`);
      assert.deepEqual(changeFlags, [0, 0, 1, 1, 1, 1, 1, 1, 0]);
    });
  });
}
