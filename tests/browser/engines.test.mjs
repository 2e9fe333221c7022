import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { describeEngine, ENGINES } from "./support/engines.mjs";
import { BLUE, createQuadrants, createStripes, GREEN, RED, WHITE, YELLOW } from "./support/images.mjs";
import { assertColor, assertEffectVisible, assertSimilar, decodePng } from "./support/pixels.mjs";
import { createMarkup, INVISIBLE_EFFECT } from "./support/site.mjs";

const BOX = [0, 0, 400, 300];

const CONFIGURATIONS = Object.entries(ENGINES).map(([name, engine]) => ({
  name,
  ...engine,
  usesWorker: true,
}));
CONFIGURATIONS.push({ name: "Chromium with no Worker", ...ENGINES.Chromium, usesWorker: false });

for (const { name, usesWorker, ...engine } of CONFIGURATIONS) {
  describeEngine(name, engine, (fixture) => {
    const { runScript } = fixture;
    const takeScreenshot = async () => {
      // A Firefox screenshot contains the frame that a canvas last presented, not the one last drawn.
      await fixture.browser.evaluate("window.manualClock?.waitForPresentation()");
      return decodePng(await fixture.browser.takeScreenshot());
    };
    const openPage = async (body, options = { manualClock: true }) => {
      await fixture.browser.goto(
        fixture.site.addPage((usesWorker ? "" : "<script>Worker = undefined</script>") + body, options),
      );
      await runScript(
        "await customElements.whenDefined('swish-image'); await window.e?.ready.catch(() => {})",
      );
    };

    test("classic slice follows the formula", async () => {
      await openPage(createMarkup('src="/quadrants.png" effect="slice" preset="classic"'));
      // WebKitGTK, like Safari 16.4, has no WebGL2 in a worker.
      if (name !== "WebKit") assert.equal(await runScript("return probe.hasWorker"), usesWorker);
      await runScript("e.slice(0, 0.5, 1, 0.5); manualClock.runTicks(20)");
      const cut = await takeScreenshot();
      const fadeColor = (color) => color.map((channel) => 255 + ((channel - 255) * 195) / 255);
      const expected = [
        [98, 70, WHITE],
        [102, 70, fadeColor(RED)],
        [302, 70, fadeColor(GREEN)],
        [98, 220, fadeColor(BLUE)],
        [102, 220, fadeColor(YELLOW)],
        [302, 220, WHITE],
      ];
      for (const [x, y, color] of expected) assertColor(cut.at(x, y), color, 2);
    });

    for (const effect of ["stir", "water", "fluid", "ripple", "slice stir ripple water fluid"]) {
      test(`${effect} modifies the image, and reset or removing the effect restores it`, async () => {
        await openPage(createMarkup());
        const baseline = await takeScreenshot();
        await runScript(
          `e.effect = "${effect}"; await e.snapshot(); manualClock.movePointer(e, (t) => [0.1 + 0.8 * t, 0.4], 12); manualClock.runTicks(10)`,
        );
        assertEffectVisible(baseline, await takeScreenshot(), 1, BOX);
        await runScript('e.effect = "stir"; e.reset(); await e.snapshot(); manualClock.runTicks(20)');
        assertSimilar(baseline, await takeScreenshot(), 0, BOX);
        assert.deepEqual(await runScript('return probe.getEvents("error")'), []);
      });
    }

    test("a photo with an EXIF rotation is upright, small or large", async () => {
      for (const size of [
        [400, 300],
        [1600, 1200],
      ]) {
        const rotated = await createQuadrants(...size)
          .rotate(270)
          .png()
          .toBuffer();
        fixture.site.routes.set(`/rotated-${size[0]}.jpg`, {
          body: await sharp(rotated).withMetadata({ orientation: 6 }).jpeg().toBuffer(),
        });
        await openPage(createMarkup(`src="/rotated-${size[0]}.jpg" ${INVISIBLE_EFFECT}`));
        await runScript("await probe.stirUntilLive(e)");
        const live = await takeScreenshot();
        for (const [x, y, color] of [
          [50, 50, RED],
          [350, 50, GREEN],
          [50, 250, BLUE],
        ])
          assertColor(live.at(x, y), color);
      }
    });

    test("downscaled fine lines do not alias", async () => {
      for (const size of [1100, 3300]) {
        fixture.site.routes.set(`/lines-${size}.png`, { body: await createStripes(size).png().toBuffer() });
        await openPage(createMarkup(`src="/lines-${size}.png" ${INVISIBLE_EFFECT}`));
        await runScript("await probe.stirUntilLive(e)");
        const live = await takeScreenshot();
        for (let y = 0; y < 300; y++) assertColor(live.at(200, y), [128, 128, 128], 12);
      }
    });

    test("a transparent image and an unsized SVG render the same on the canvas", async () => {
      fixture.site.routes.set("/shape.svg", {
        body: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 16"><circle cx="5" cy="8" r="3" fill="gold"/></svg>',
      });
      for (const src of ["/disc.png", "/shape.svg"]) {
        await openPage(createMarkup(`src="${src}" style="background:#369" ${INVISIBLE_EFFECT}`));
        const baseline = await takeScreenshot();
        await runScript("await probe.stirUntilLive(e)");
        assertSimilar(baseline, await takeScreenshot(), 0.5, BOX);
      }
    });

    test("a styled child image, and an image and a background passed to swish(), render the same on the canvas", async () => {
      const style =
        "width:130px;height:300px;object-fit:cover;object-position:left;border-radius:40px;filter:grayscale(1)";
      await openPage(`<div style="display:flex;background:#369"><swish-image id="e" quality="full" ${INVISIBLE_EFFECT}><a href="#a"><img src="/quadrants.png" style="${style}"></a></swish-image>
<div><img id="image" src="/quadrants.png" style="${style}"></div><div id="backdrop" style="width:130px;background:url(/quadrants.png) center/cover">Text</div></div>`);
      const baseline = await takeScreenshot();
      await runScript(`const { swish } = await import("/swish/swish-image.js");
window.handles = [e, ...swish([image, backdrop], { effect: "stir", strength: 0, light: 0, quality: "full" })];
await Promise.all(handles.map((handle) => handle.ready));
for (const element of [e, image, backdrop]) await probe.stirUntilLive(element)`);
      assertSimilar(baseline, await takeScreenshot(), 0.5, BOX);
      await runScript(`for (const handle of handles) { await Object.assign(handle, { effect: "slice" }).snapshot(); handle.slice(0, 0.2, 1, 0.8); }
manualClock.runTicks(25)`);
      const cut = await takeScreenshot();
      for (const x of [0, 130, 260]) assertEffectVisible(baseline, cut, 1, [x, 0, 130, 300]);
    });

    test("a mouse drag navigates a slideshow with hidden, lazy slides, and the last command takes precedence", async () => {
      const createLazySlide = (name) => `<img src="/${name}.png" alt="" loading="lazy" hidden>`;
      await openPage(
        createMarkup(
          'effect="water" duration="0.2"',
          `<img src="/red.png" alt="">${createLazySlide("green")}${createLazySlide("blue")}`,
        ),
        {},
      );
      const waitForSlideAtRest = (index) =>
        runScript(
          `await probe.waitUntil(() => probe.getVisibleIndex(e) === ${index} && e.state === "resting" && !probe.isLive(e))`,
        );
      await runScript("e.damping = 10");
      await fixture.browser.dragMouse([360, 150], [40, 150]);
      await waitForSlideAtRest(1);
      assertColor((await takeScreenshot()).at(200, 150), GREEN);
      await runScript("e.next(); e.next(); e.index = 2");
      await waitForSlideAtRest(2);
      assertColor((await takeScreenshot()).at(200, 150), BLUE);
    });

    test("two elements animate simultaneously", async () => {
      await openPage(
        `<div style="display:flex">${'<swish-image src="/checks.png" effect="slice" width="200" height="300"></swish-image>'.repeat(2)}</div>`,
      );
      const baseline = await takeScreenshot();
      await runScript(`for (const element of document.querySelectorAll("swish-image")) element.slice(0, 0, 1, 1);
        await probe.waitUntil(() => probe.getEvents("slice").length === 2); manualClock.runTicks(25)`);
      const cut = await takeScreenshot();
      for (const x of [0, 200]) assertEffectVisible(baseline, cut, 5, [x, 0, 200, 300]);
    });

    test("a mouse drag in a cross-origin iframe changes the slide", async () => {
      const listenerScript =
        '<script>window.eventNames = []; addEventListener("message", ({ data }) => eventNames.push(data.event))</script>';
      await openPage(
        `${listenerScript}<iframe class="box" src="${fixture.otherSite.url}/swish/embed.html?src=/red.png&src=/green.png&duration=0.3&effect=slice"></iframe>`,
        {},
      );
      await runScript('await probe.waitUntil(() => eventNames.includes("swish-ready"))');
      await fixture.browser.dragMouse([40, 100], [360, 200]);
      await runScript('await probe.waitUntil(() => eventNames.includes("swish-rest"))');
      assertColor((await takeScreenshot()).at(200, 150), GREEN);
    });

    test("a child canvas keeps updating under an effect", async () => {
      await openPage(createMarkup(INVISIBLE_EFFECT, '<canvas id="source"></canvas>'));
      await runScript("await probe.stirUntilLive(e)");
      for (const color of [RED, BLUE]) {
        await runScript(`Object.assign(source.getContext("2d"), { fillStyle: "rgb(${color})" }).fillRect(0, 0, 300, 150);
          await probe.waitUntil(async () => (await probe.stirUntilLive(e)) && String(probe.getCenterPixel(e)) === "${color},255")`);
        assertColor((await takeScreenshot()).at(200, 150), color);
      }
    });

    test("the hosted page exports selected files as an HTML file that works from disk", async (t) => {
      const directory = mkdtempSync(join(tmpdir(), "swish-"));
      t.after(() => rmSync(directory, { recursive: true }));
      const file = join(directory, "swish.html");
      await fixture.browser.goto(`${fixture.site.url}/swish/#v=1&effect=slice&duration=0.3`);
      const html = await runScript(`await import("/probe.js");
        await probe.waitUntil(() => document.querySelector("#strip button"));
        const transfer = new DataTransfer();
        for (const name of ["red.png", "green.png"])
          transfer.items.add(new File([await (await fetch("/" + name)).blob()], name));
        Object.assign(picker, { files: transfer.files }).dispatchEvent(new Event("change"));
        await probe.waitUntil(() => document.querySelector('#strip [title="green.png"]'));
        const downloadUrl = new Promise((resolve) => {
          HTMLAnchorElement.prototype.click = function () { resolve(this.href); };
        });
        document.querySelector("#open-export").click();
        document.querySelector("#download-html").click();
        return (await fetch(await downloadUrl)).text()`);
      writeFileSync(file, html);
      await fixture.browser.goto(pathToFileURL(file).href);
      await runScript(`await document.querySelector("swish-image").ready;
        window.slideChanged = new Promise((resolve) => addEventListener("swish-slice", () => addEventListener("swish-rest", resolve)))`);
      // In WebKitGTK, a sticky slideshow is blank for one frame while it starts.
      assert.equal(
        await runScript('return getComputedStyle(document.querySelector("swish-image")).position'),
        "relative",
      );
      assertColor((await takeScreenshot()).at(200, 150), RED);
      await fixture.browser.dragMouse([40, 100], [360, 200]);
      await runScript("await slideChanged");
      assertColor((await takeScreenshot()).at(200, 150), GREEN);
    });

    test("an image without CORS and a lost context both fall back to the unmodified image", async () => {
      await openPage(createMarkup(`src="${fixture.otherSite.url}/red.png"`));
      assert.deepEqual(
        await runScript('return [e.state, probe.getEvents("error").map(({ code }) => code)]'),
        ["fallback", ["cors"]],
      );
      assertColor((await takeScreenshot()).at(200, 150), RED);
      await openPage(createMarkup('src="/green.png" view="field"'));
      await runScript(`await probe.stirUntilLive(e); await probe.loseContext();
        await probe.waitUntil(() => e.state === "fallback")`);
      assertColor((await takeScreenshot()).at(200, 150), GREEN);
      await runScript(
        "await probe.restoreContext(); await probe.waitUntil(() => e.state !== 'fallback'); await probe.stirUntilLive(e)",
      );
      assertColor((await takeScreenshot()).at(390, 10), [128, 128, 0]);
    });
  });
}
