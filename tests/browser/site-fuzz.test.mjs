// A seeded random sequence of the hosted page's actions. SWISH_FUZZ_SEED and SWISH_FUZZ_STEPS select other
// sequences.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import {
  captureFrames,
  clickAndDownload,
  createPngFile,
  getButton,
  getDisplayedWork,
  openSite,
  openVisitorPage,
  publishZip,
  selectTab,
  waitForElementReady,
  waitForStoredFiles,
} from "./fixtures/hosted-page.mjs";
import { collectGarbage, dragMouse, useChromium } from "./support/chromium.mjs";
import { createCheckerboard, createQuadrants } from "./support/images.mjs";
import { getMeanDifference } from "./support/pixels.mjs";

const fixture = useChromium();
const SEED = Number(process.env.SWISH_FUZZ_SEED ?? 15);
const STEP_COUNT = Number(process.env.SWISH_FUZZ_STEPS ?? 24);
const RELOAD_INTERVAL_STEPS = 6;
const EXPORT_INTERVAL_STEPS = 12;
const FILES = await Promise.all([
  createPngFile("a.png", createCheckerboard(300, 400)),
  createPngFile("a.png", createQuadrants()),
  createPngFile("B b.png", createCheckerboard(480, 240)),
]);
const TEXTS = ["", "Hello", '<i>"a" & b</i>', "שלום", "two words"];

const pickItem = (list, number) => list[number % list.length];
const pickVisibleElement = async (page, selector, number) =>
  pickItem(await page.locator(`${selector}:visible`).all(), number);
const createClickAction = (name, selector) => async (page, firstRandom) => {
  await selectTab(page, name);
  await (await pickVisibleElement(page, selector, firstRandom))?.click();
};
const createSelectionAction = (action) => async (page, firstRandom, secondRandom) => {
  const thumbnail = await pickVisibleElement(page, "#strip button", firstRandom);
  if (!thumbnail) return;
  await thumbnail.click();
  await action(page, secondRandom);
};

/** Each action takes two random integers, and adds at most one undo step. */
const ACTIONS = {
  selectStartingPoint: createClickAction("Start", "#starting-points button"),
  toggleEffect: createClickAction("Effects", "#effects button"),
  selectPreset: createClickAction("Effects", "#presets button"),
  selectTransition: createClickAction("Slides", "#transitions button"),
  resetSettings: (page) => getButton(page, "Reset").dblclick(),
  removeImage: createSelectionAction((page) => getButton(page, "Remove image").dblclick()),
  moveImage: createSelectionAction((page, secondRandom) =>
    page.locator(pickItem(["#move-earlier", "#move-later"], secondRandom)).press("Enter"),
  ),
  describeImage: createSelectionAction((page, secondRandom) =>
    page.getByLabel("Description").fill(pickItem(TEXTS, secondRandom)),
  ),
  async addImage(page, firstRandom) {
    await page.setInputFiles("#picker", pickItem(FILES, firstRandom));
    await page.getByRole("progressbar").waitFor({ state: "detached" });
  },
  async moveSlider(page, firstRandom, secondRandom) {
    await selectTab(page, "Effects");
    await (await pickVisibleElement(page, "#tuning [type=range]", firstRandom))?.press(
      pickItem(["PageUp", "PageDown"], secondRandom),
    );
  },
  async editFrame(page, firstRandom, secondRandom) {
    await selectTab(page, "Frame");
    const select = page.locator(pickItem(["#set-shape", "#set-fit"], firstRandom));
    await select.selectOption({ index: secondRandom % (await select.locator("option").count()) });
  },
  async editHeadline(page, firstRandom) {
    await selectTab(page, "Text");
    await page.locator("#headline").fill(pickItem(TEXTS, firstRandom));
  },
  async paintMask(page, firstRandom, secondRandom) {
    const box = await page.locator("swish-image#image").boundingBox();
    if (!box) return;
    await selectTab(page, "Mask");
    await getButton(page, pickItem(["Paint", "Erase"], firstRandom)).click();
    await dragMouse(
      page,
      [box.x + 9, box.y + 9],
      [box.x + (secondRandom % box.width), box.y + box.height / 2],
    );
    await selectTab(page, "Start");
  },
};

/** Stops any preview, and returns the displayed work. */
async function getIdleState(page) {
  await page.evaluate(() => document.activeElement.blur());
  await page.dispatchEvent("swish-image#image", "focusin");
  const state = await getDisplayedWork(page);
  // For a scroll story, the stage derives `progress` from the scroll position.
  if (await page.locator("#scroller.scrollable").count()) delete state.attributes.progress;
  return state;
}

async function assertExportMatchesPage(page, step) {
  const expected = await captureFrames(page);
  await getButton(page, "Put it on your site").click();
  if (step % (2 * EXPORT_INTERVAL_STEPS)) await publishZip(page, fixture.otherSite, `/${step}`);
  else
    fixture.otherSite.routes.set(`/${step}/index.html`, {
      body: (await clickAndDownload(page, "Download HTML file")).bytes,
    });
  await page.keyboard.press("Escape");
  const visitor = await openVisitorPage(page, `${fixture.otherSite.url}/${step}/`);
  const frames = await captureFrames(visitor);
  assert.ok(new Set(frames[0].data).size > 4, "the export is blank");
  const differences = frames.map((frame, i) => getMeanDifference(frame, expected[i]));
  assert.ok(
    Math.max(...differences) <= 2,
    `the export's rest, gesture and transition frames differ by ${differences}`,
  );
  await visitor.close();
}

test("undo restores the previous state, a reload keeps the state, and an export matches the page", async (t) => {
  const page = await openSite(fixture, "#v=1&src=/checks.png&src=/quadrants.png", {
    reducedMotion: "no-preference",
  });
  const stepArbitrary = fc.noBias(
    fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(9999), fc.nat(9999)),
  );
  let changeCount = 0;
  for (const [i, [name, firstRandom, secondRandom]] of (
    await fc.sample(stepArbitrary, { seed: SEED, numRuns: STEP_COUNT })
  ).entries()) {
    const label = `step ${i + 1}: ${name}(${firstRandom}, ${secondRandom})`;
    await collectGarbage(page);
    const before = await getIdleState(page);
    await ACTIONS[name](page, firstRandom, secondRandom);
    const after = await getIdleState(page);
    if (!isDeepStrictEqual(before, after)) {
      changeCount++;
      await getButton(page, "Undo").click();
      assert.deepEqual(await getIdleState(page), before, `undo of ${label}`);
      await getButton(page, "Redo").click();
      assert.deepEqual(await getIdleState(page), after, `redo of ${label}`);
    }
    if ((i + 1) % RELOAD_INTERVAL_STEPS === 0) {
      await waitForStoredFiles(
        page,
        after.images.filter((title) => FILES.some(({ name }) => name === title)).length,
      );
      await page.reload();
      await page.locator("#starting-points button").first().waitFor();
      assert.deepEqual(await getIdleState(page), after, `reload after ${label}`);
    }
    if ((i + 1) % EXPORT_INTERVAL_STEPS === 0 && after.images.length) {
      t.diagnostic(`export after ${label}: ${JSON.stringify(after).slice(0, 300)}`);
      await waitForElementReady(page);
      await assertExportMatchesPage(page, i + 1);
    }
    assert.equal(await page.textContent("#errors"), "", label);
  }
  assert.ok(changeCount > STEP_COUNT / 2);
});
