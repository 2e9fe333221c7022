// What HTML lets a visitor do with an <img> or a <video> keeps working while an effect is live.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { dragMouse, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { RED } from "./support/images.mjs";
import {
  assertCanvasIsDisplayed,
  assertUnchangedWhileLive,
  makeLive,
  openWithInvisibleEffect,
  VIEWPORT,
} from "./support/live-canvas.mjs";
import { assertDifferent, assertSimilar } from "./support/pixels.mjs";
import { waitForColor, waitForImage, waitUntil } from "./support/polling.mjs";
import { createVideoScript } from "./support/video.mjs";

const fixture = useChromium();
const createImg = (attributes = "") => `<img id="target" src="/quadrants.png" alt="Quadrants" ${attributes}>`;
const createVideo = (attributes = "") =>
  `<video id="target" muted autoplay width="400" height="300" ${attributes}></video><script>video = target</script>${createVideoScript(RED)}`;
const WRAPPERS = {
  "<swish-image>": (children) => `<swish-image>${children}</swish-image>`,
  "swish()": (children) => `<div>${children}</div>`,
};

/** Returns the ID of the node that the browser's own hit test finds, as it does for a tooltip or a context menu. */
async function getHitTestId(page, x, y) {
  const session = await page.context().newCDPSession(page);
  const { backendNodeId } = await session.send("DOM.getNodeForLocation", { x, y });
  const { attributes } = (await session.send("DOM.describeNode", { backendNodeId })).node;
  return attributes[attributes.indexOf("id") + 1];
}

for (const [name, wrap] of Object.entries(WRAPPERS))
  describe(name, () => {
    const openPage = (children, options, before = "") =>
      openWithInvisibleEffect(fixture, before + wrap(children), options);
    const openLivePage = async (...parameters) => {
      const page = await openPage(...parameters);
      await makeLive(page);
      return page;
    };

    test("the image is the target of tooltips and of the context menu", async () => {
      const page = await openLivePage(createImg('title="Title"'), { effect: "stir slice" });
      assert.equal(await getHitTestId(page, 200, 150), "target");
      await page.evaluate(() => addEventListener("contextmenu", (event) => (window.menuEvent = event)));
      await page.mouse.click(200, 150, { button: "right" });
      assert.deepEqual(await page.evaluate(() => [menuEvent.target.id, menuEvent.defaultPrevented]), [
        "target",
        false,
      ]);
    });

    test("a draggable image can be dragged, unless the effect consumes drags", async () => {
      for (const [effect, attributes, expectedUrls] of [
        ["stir", 'draggable="true"', [`${fixture.site.url}/quadrants.png`]],
        ["stir", "", []],
        ["stir slice", 'draggable="true"', []],
      ]) {
        const page = await openLivePage(createImg(attributes), { effect });
        await page.evaluate(() => {
          window.droppedUrls = [];
          addEventListener("dragover", (event) => event.preventDefault());
          addEventListener("drop", (event) => {
            event.preventDefault();
            droppedUrls.push(event.dataTransfer.getData("text/uri-list"));
          });
        });
        await dragMouse(page, [100, 100], [440, 330]);
        assert.deepEqual(await page.evaluate(() => droppedUrls), expectedUrls, effect);
      }
    });

    const MAP = '<map name="map"><area id="area" href="#area" coords="50,50,250,200" alt="Area"></map>';
    test("a client-side image map follows its links and shows their focus ring", async () => {
      const page = await openPage(createImg('usemap="#map"') + MAP, { effect: "stir slice" });
      const unfocused = await takeScreenshot(page, VIEWPORT);
      await page.keyboard.press("Tab");
      await page.focus("#area");
      assertDifferent(unfocused, await assertUnchangedWhileLive(page), 0.5);
      await page.mouse.click(100, 100);
      await waitInPage(page, 'location.hash === "#area"');
    });

    test("a server-side image map receives the coordinates of a click", async () => {
      const page = await openLivePage(`<a href="#point">${createImg("ismap")}</a>`, { effect: "stir slice" });
      await page.mouse.click(120, 80);
      await waitInPage(page, 'location.hash === "#point?120,80"');
    });

    test("a selected image is highlighted", async () => {
      const page = await openPage(`Before${createImg()}after`);
      const unselected = await takeScreenshot(page, VIEWPORT);
      await page.evaluate(() => getSelection().selectAllChildren(document.body));
      assertDifferent(unselected, await assertUnchangedWhileLive(page), 5);
    });

    test("captions stay above a video", async () => {
      const page = await openPage(createVideo());
      await waitForColor(page, RED);
      const withoutCaption = await takeScreenshot(page, VIEWPORT);
      await page.evaluate(() =>
        Object.assign(target.addTextTrack("captions"), { mode: "showing" }).addCue(
          new VTTCue(0, 1e6, "A caption ".repeat(9)),
        ),
      );
      await waitUntil(async () => assertDifferent(withoutCaption, await takeScreenshot(page, VIEWPORT), 1));
      const original = await takeScreenshot(page, VIEWPORT);
      await makeLive(page);
      assertSimilar(original, await takeScreenshot(page, VIEWPORT), 0.5);
      await assertCanvasIsDisplayed(page, original);
    });

    test("a video is displayed in fullscreen, and its effect resumes afterward", async () => {
      const page = await openPage(createVideo(), { view: "field" });
      await makeLive(page);
      const withEffect = await takeScreenshot(page);
      await page.evaluate(() => target.requestFullscreen());
      await waitForColor(page, RED);
      await page.evaluate(() => document.exitFullscreen());
      await waitUntil(async () => {
        await page.evaluate(() => manualClock.runFrame(0));
        assertSimilar(withEffect, await takeScreenshot(page), 5);
      });
    });

    test("a video enters picture-in-picture", async () => {
      const page = await openLivePage(createVideo());
      assert.ok(await page.evaluate(async () => (await target.requestPictureInPicture()).width > 0));
      await page.evaluate(() => document.exitPictureInPicture());
      await waitForColor(page, RED);
    });

    test("the page's own image and text are printed, also on narrower paper", async () => {
      const page = await openPage(
        `${createImg()}<b data-swish style="position:absolute;left:9px;top:9px;font-size:50px">Title</b>`,
        {},
        "<style>@media print{img{width:200px}}</style>",
      );
      await page.emulateMedia({ media: "print" });
      const printed = await takeScreenshot(page, VIEWPORT);
      await page.emulateMedia({ media: "screen" });
      await page.evaluate(() => Object.assign(e, { view: "field" }).snapshot());
      await makeLive(page);
      const live = await takeScreenshot(page, VIEWPORT);
      await page.emulateMedia({ media: "print" });
      await waitForImage(page, printed, 0.1);
      await page.emulateMedia({ media: "screen" });
      await waitUntil(async () => {
        await page.evaluate(() => manualClock.runFrame(0));
        assertSimilar(live, await takeScreenshot(page, VIEWPORT), 5);
      });
    });
  });
