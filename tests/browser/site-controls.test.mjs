// The hosted page's controls, hints and previews match the manifests and the element's behavior.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as catalog from "../../web/generated/catalog.ts";
import {
  assertAccessible,
  captureFrames,
  getButton,
  getElementProperties,
  openSite,
  RED_FILE,
  selectTab,
  typeInto,
  waitForColor,
  waitForElementReady,
  waitForSelection,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { dragMouse, useChromium } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { fixRandomSeed } from "./support/manual-clock.mjs";
import { assertDifferent, assertSimilar, decodePng } from "./support/pixels.mjs";
import { PROBE_SCRIPT } from "./support/site.mjs";

const fixture = useChromium();
const ONE_IMAGE_LINK = "#v=1&src=/checks.png";
const THREE_IMAGE_LINK = "#v=1&src=/red.png&src=/green.png&src=/blue.png";
const MOTION_OPTIONS = { reducedMotion: "no-preference" };
const PHONE_OPTIONS = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const filterSelectable = (modules) => modules.filter(({ isSelectable }) => isSelectable);
const getPanelButton = (page, id, name) => getButton(page.locator(id), name);
const getHintText = async (page) => (await page.textContent("#hint")).replace(/\s+/g, " ");
const getVisibleFields = (page, prefix) =>
  page.evaluate(
    ([names, prefix]) =>
      names.filter((name) => document.getElementById(`${prefix}-${name}`)?.checkVisibility()),
    [catalog.parameters.map(({ name }) => name), prefix],
  );

test("each effect and transition shows exactly the controls in its manifest", async () => {
  const page = await openSite(fixture, `${ONE_IMAGE_LINK}&effect=none`);
  const getExpectedFields = (kind, name) =>
    catalog.parameters
      .filter((row) => row[kind].includes(name) && row.name !== "view")
      .map((row) => row.name);
  await selectTab(page, "Effects");
  for (const { name, title } of filterSelectable(catalog.effects)) {
    await getPanelButton(page, "#effects", title).press("Space");
    assert.deepEqual(await getVisibleFields(page, "set"), getExpectedFields("effects", name));
    assert.deepEqual(await getElementProperties(page, ["effect"]), { effect: name });
    await getPanelButton(page, "#effects", title).press("Space");
  }
  await selectTab(page, "Slides");
  for (const { name, title } of filterSelectable(catalog.transitions)) {
    await getPanelButton(page, "#transitions", title).press("Space");
    assert.deepEqual(await getVisibleFields(page, "transition"), getExpectedFields("transitions", name));
    assert.deepEqual(await getElementProperties(page, ["transition"]), { transition: name });
  }
});

test("every preset has a distinct thumbnail", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK, MOTION_OPTIONS);
  await selectTab(page, "Effects");
  const thumbnailUrls = new Set();
  for (const canvas of await page.locator("#presets canvas").all()) {
    await canvas.scrollIntoViewIfNeeded();
    await canvas.and(page.locator(".rendered")).waitFor();
    thumbnailUrls.add(await canvas.evaluate((element) => element.toDataURL()));
  }
  assert.equal(thumbnailUrls.size, Object.keys(catalog.presets).length);
});

test("every starting point has a visible effect, and keeps the user's image", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK.replace("/checks.png", "assets/pond.webp"), {
    ...MOTION_OPTIONS,
    // The lake's rain is random.
    scripts: [`window.engineInitScript = ${fixRandomSeed}`, PROBE_SCRIPT],
  });
  const startButtons = await page.locator("#starting-points button").all();
  assert.equal(startButtons.length, 8);
  for (const startButton of startButtons) {
    await startButton.click();
    assert.equal(await startButton.getAttribute("aria-pressed"), "true");
    await waitForElementReady(page);
    const [restFrame, gestureFrame, transitionFrame] = await captureFrames(page);
    assertDifferent(
      restFrame,
      (await getElementProperties(page, ["effect"])).effect === "none" ? transitionFrame : gestureFrame,
      0.2,
    );
    assert.equal(await page.textContent("#errors"), "");
  }
  await page.setInputFiles("#picker", RED_FILE);
  await waitForThumbnails(page, ["red.png"]);
  assert.deepEqual(await getElementProperties(page, ["mask"]), { mask: "" });
  await getButton(page, "Hover card").click();
  await page.getByText("Add a second image").waitFor();
  await waitForThumbnails(page, ["red.png"]);
});

test("the scrubber fixes a transition's progress until it is released, and a scroll story follows the scroll position", async () => {
  const page = await openSite(fixture, `${THREE_IMAGE_LINK}&transition=fade`, MOTION_OPTIONS);
  await selectTab(page, "Slides");
  await page.getByRole("slider", { name: "Progress" }).press("End");
  await waitForColor(page, BLUE);
  await typeInto(page, "Progress value", "0,5");
  await waitForColor(
    page,
    RED.map((channel, i) => (channel + GREEN[i]) / 2),
  );
  await getButton(page, "Release").click();
  assert.deepEqual(await getElementProperties(page, ["progress"]), { progress: null });
  await page.getByRole("combobox", { name: "Trigger" }).selectOption("scroll");
  await page.hover("swish-image#image");
  await page.mouse.wheel(0, 5000);
  await waitForColor(page, BLUE);
  await page.mouse.wheel(0, -5000);
  await waitForColor(page, RED);
});

test("a mask painted by mouse or keyboard limits effects to the painted area", async () => {
  const page = await openSite(fixture, `${ONE_IMAGE_LINK}&effect=stir&strength=3&shape=1:1`, MOTION_OPTIONS);
  await selectTab(page, "Mask");
  await typeInto(page, "Brush size value", "35");
  await getButton(page, "Paint").click();
  const { x, y, width, height } = await page.locator("swish-image#image").boundingBox();
  await dragMouse(page, [x + width * 0.2, y + 2], [x + width * 0.2, y + height - 2]);
  await assertAccessible(page);
  await getButton(page, "Done painting").click();
  const [LEFT_AREA, RIGHT_AREA] = [
    [20, 80, 80, 100],
    [190, 100, 100, 140],
  ];
  const [restFrame, gestureFrame] = await captureFrames(page);
  assertDifferent(restFrame, gestureFrame, 3, LEFT_AREA);
  assertSimilar(restFrame, gestureFrame, 1, RIGHT_AREA);
  await getButton(page, "Invert").click();
  const [, invertedFrame] = await captureFrames(page);
  assertSimilar(restFrame, invertedFrame, 1, LEFT_AREA);
  assertDifferent(restFrame, invertedFrame, 3, RIGHT_AREA);

  await getButton(page, "Clear").click();
  await getButton(page, "Erase").click();
  await page.locator("#mask-surface").press("Space");
  const mask = await decodePng(
    Buffer.from((await getElementProperties(page, ["mask"])).mask.split(",")[1], "base64"),
  );
  assert.ok(mask.at(mask.width * 0.28, mask.height - 9)[0] < 20 && mask.at(mask.width - 9, 9)[0] > 235);
  await page.waitForURL(/mask=data/);
  assert.ok(page.url().length < 8000);
});

test("a preview plays after an edit, and does not change the slide", async () => {
  const page = await openSite(
    fixture,
    `${THREE_IMAGE_LINK.replace("red", "checks")}&duration=0.4`,
    MOTION_OPTIONS,
  );
  await page.evaluate(() => {
    window.eventTypes = [];
    for (const type of ["swish-slice", "swish-rest"])
      image.addEventListener(type, () => eventTypes.push(type));
  });
  const assertPreviewCuts = async (action) => {
    await page.evaluate(() => eventTypes.splice(0));
    await action();
    await page.waitForFunction(
      () =>
        eventTypes.includes("swish-slice") &&
        eventTypes.at(-1) === "swish-rest" &&
        image.children.length === 3,
    );
    assert.equal(await page.evaluate(() => image.index), 0);
    await waitForSelection(page, "checks.png");
  };
  await selectTab(page, "Effects");
  await assertPreviewCuts(() => typeInto(page, "Gap value", "0.2"));
  await assertPreviewCuts(() => getButton(page, "Classic").click());
  const slider = page.getByRole("slider", { name: "Strength" });
  await slider.focus();
  for (let repeat = 0; repeat < 40; repeat++) await page.keyboard.down("ArrowRight");
  await page.keyboard.up("ArrowRight");
  await page.waitForFunction(() => image.state === "moving");
  assert.equal(await page.textContent("#errors"), "");
  await getButton(page, "Undo").click();
  assert.deepEqual(await getElementProperties(page, ["preset", "strength"]), {
    preset: "classic",
    strength: 1,
  });
});

test("selecting another thumbnail resets persistent marbling", async () => {
  const page = await openSite(
    fixture,
    `${ONE_IMAGE_LINK}&src=/quadrants.png&effect=fluid&heal=0`,
    MOTION_OPTIONS,
  );
  const takeElementScreenshot = async () =>
    decodePng(await page.locator("swish-image#image").screenshot({ style: "#hint { display: none }" }));
  const unmodifiedImage = await takeElementScreenshot();
  await getButton(page, "Play").click();
  await page.waitForFunction(() => image.state === "moving");
  await page.waitForFunction(() => image.state === "resting");
  assertDifferent(unmodifiedImage, await takeElementScreenshot(), 3);
  for (const name of ["quadrants.png", "checks.png"]) await page.click(`[title="${name}"]`);
  await page.waitForFunction(() => image.index === 0 && image.state === "resting");
  assertSimilar(unmodifiedImage, await takeElementScreenshot(), 2);
});

test("F freezes after pointer input, and is typed as text after keyboard input", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK);
  await page.getByLabel("Description").focus();
  await page.hover("swish-image#image");
  await page.keyboard.press("f");
  await page.locator("#freeze[aria-pressed=true]").waitFor();
  await page.keyboard.type("a leaf");
  assert.equal(await page.inputValue("#description"), "a leaf");
  assert.deepEqual(await getElementProperties(page, ["paused"]), { paused: true });
});

test("the hint lists only the available gestures, and reduced motion is explained", async () => {
  const page = await openSite(fixture, `${ONE_IMAGE_LINK}&effect=ripple+slice`, PHONE_OPTIONS);
  assert.equal(await getHintText(page), "Swipe to cut");
  await selectTab(page, "Effects");
  await getPanelButton(page, "#effects", "Slice").click();
  assert.equal(await getHintText(page), "Swipe to turn · Pinch to zoom");
  assert.ok(await page.getByText("your system asks for reduced motion").isVisible());
  await getButton(page, "Pond").click();
  assert.ok(await page.getByRole("tabpanel").getByText(catalog.presets.pond.help).isVisible());
});

for (const [name, options] of Object.entries({
  "a phone": { ...PHONE_OPTIONS, colorScheme: "dark" },
  "a laptop": { viewport: { width: 1280, height: 720 } },
})) {
  test(`on ${name}, the image and the starting points fit the viewport, and every panel passes axe`, async () => {
    const page = await openSite(fixture, "#v=1&effect=slice+water&strength=2&headline=Hi", {
      ...options,
      ...MOTION_OPTIONS,
    });
    const { width, height } = options.viewport;
    const box = await page.locator("swish-image#image").boundingBox();
    assert.ok(box.y < 80 && box.width > 0.55 * width);
    const sixthButtonBox = await page.locator("#starting-points button").nth(5).boundingBox();
    const footer = await page.locator(".panel-footer").boundingBox();
    assert.ok(sixthButtonBox.y + sixthButtonBox.height <= footer.y && footer.y + footer.height <= height);
    await page.getByRole("tab").first().focus();
    for (const element of await page.getByRole("tab").all()) {
      assert.equal(await element.getAttribute("aria-selected"), "true");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      await assertAccessible(page);
      await page.keyboard.press("ArrowRight");
    }
    for (const buttonName of ["Put it on your site", "Saved work"]) {
      await getButton(page, buttonName).press("Enter");
      await assertAccessible(page);
      await page.keyboard.press("Escape");
      assert.equal(await page.evaluate(() => document.activeElement.textContent), buttonName);
    }
  });
}
