// The hosted page's undo steps, and the persistence of its work in the browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  BLUE_FILE,
  GREEN_FILE,
  getButton,
  getDisplayedWork,
  getElementProperties,
  openSite,
  RED_FILE,
  selectTab,
  typeInto,
  waitForColor,
  waitForElementReady,
  waitForError,
  waitForStoredFiles,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { dragMouse, swipeTouch, useChromium } from "./support/chromium.mjs";
import { GREEN, RED } from "./support/images.mjs";

const fixture = useChromium();
const SAMPLE_NAMES = ["harbour.webp", "pond.webp", "garden.webp", "peaks.webp"];
const THREE_IMAGE_LINK = "#v=1&src=/red.png&src=/green.png&src=/blue.png";
const savedWorkFixture = JSON.parse(readFileSync("tests/browser/fixtures/saved-work-v1.json", "utf8"));

async function addFiles(page, files, storedCount = files.length) {
  await page.setInputFiles("#picker", files);
  await waitForThumbnails(
    page,
    files.map(({ name }) => name),
  );
  await waitForStoredFiles(page, storedCount);
}

async function openTab(page, url = "") {
  const newPage = await page.context().newPage();
  await newPage.goto(`${fixture.site.url}/swish/${url}`);
  await waitForElementReady(newPage);
  return newPage;
}

const writeSavedWork = (page, record) =>
  page.evaluate(
    async ([record, keys, bytes]) => {
      const request = indexedDB.open("swish");
      await new Promise((onsuccess) => Object.assign(request, { onsuccess }));
      const store = request.result.transaction("works", "readwrite").objectStore("works");
      store.put(record, keys.record);
      store.put(new Blob([new Uint8Array(bytes)]), keys.file);
      await new Promise((oncomplete) => Object.assign(store.transaction, { oncomplete }));
      history.replaceState({ work: record.id }, "");
    },
    [record, savedWorkFixture.keys, [...RED_FILE.buffer]],
  );

test("local images, their order and descriptions persist across a reload, Back and a closed tab", async () => {
  const page = await openSite(fixture);
  await addFiles(page, [RED_FILE, GREEN_FILE]);
  await getButton(page, "Move later").click();
  await page.getByLabel("Description").pressSequentially("Ripe & <red>");
  const expectedWork = await getDisplayedWork(page);
  assert.deepEqual(expectedWork.descriptions, ["green.png", "Ripe & <red>"]);
  const assertWorkRestored = async (page) => {
    await waitForThumbnails(page, ["green.png", "red.png"]);
    assert.deepEqual(await getDisplayedWork(page), expectedWork);
    assert.equal(await page.textContent("#errors"), "");
    await waitForColor(page, GREEN);
  };
  await page.reload();
  await assertWorkRestored(page);
  await page.goto(fixture.otherSite.addPage("", { loadScript: false }));
  await page.goBack();
  await assertWorkRestored(page);
  const context = page.context();
  await page.close();
  const reopenedPage = await context.newPage();
  await reopenedPage.goto(fixture.site.addPage("", { loadScript: false }));
  await reopenedPage.waitForFunction(async () => !(await navigator.locks.query()).held.length);
  await reopenedPage.goto(`${fixture.site.url}/swish/`);
  await assertWorkRestored(reopenedPage);
});

test("a reload keeps the last edit while IndexedDB is busy", async () => {
  const page = await openSite(fixture);
  await addFiles(page, [RED_FILE]);
  await waitForStoredFiles(page, 1);
  await page.evaluate(() => {
    indexedDB.open("swish").onsuccess = ({ target }) => {
      const store = target.result.transaction("works", "readwrite").objectStore("works");
      const keepBusy = () => Object.assign(store.count(), { onsuccess: keepBusy });
      window.isBusy = !!keepBusy();
    };
  });
  await page.waitForFunction("window.isBusy");
  await page.getByLabel("Description").pressSequentially("Ripe");
  await page.reload();
  await waitForThumbnails(page, ["red.png"]);
  assert.deepEqual((await getDisplayedWork(page)).descriptions, ["Ripe"]);
});

test("each tab has its own record, even a duplicated tab, and Clear saved work deletes all", async () => {
  const firstTab = await openSite(fixture);
  await addFiles(firstTab, [RED_FILE]);
  const secondTab = await openTab(firstTab);
  await waitForThumbnails(secondTab, SAMPLE_NAMES);
  await addFiles(secondTab, [GREEN_FILE], 2);
  const duplicateTab = await openTab(firstTab, "#v=1&src=/checks.png");
  await duplicateTab.evaluate(
    (state) => history.replaceState(state, ""),
    await firstTab.evaluate(() => history.state),
  );
  await duplicateTab.reload();
  await waitForThumbnails(duplicateTab, ["red.png"]);
  await duplicateTab.setInputFiles("#picker", BLUE_FILE);
  await waitForStoredFiles(duplicateTab, 4);
  for (const [page, names] of [
    [firstTab, ["red.png"]],
    [secondTab, ["green.png"]],
    [duplicateTab, ["red.png", "blue.png"]],
  ]) {
    await page.reload();
    await waitForThumbnails(page, names);
  }
  await Promise.all([secondTab.close(), duplicateTab.close()]);

  await getButton(firstTab, "Saved work").click();
  await firstTab.getByRole("dialog").getByRole("button", { name: "green.png" }).click();
  await waitForColor(firstTab, GREEN);
  await getButton(firstTab, "Saved work").click();
  firstTab.on("dialog", (dialog) => dialog.accept());
  await getButton(firstTab, "Clear saved work").click();
  await waitForThumbnails(firstTab, SAMPLE_NAMES);
  await firstTab.reload();
  await getButton(firstTab, "Saved work").click();
  await firstTab.getByText("Nothing is saved yet").waitFor();
});

test("a version 1 record opens completely, and a newer record is not opened", async () => {
  const page = await openSite(fixture);
  // The first edit creates the database.
  await addFiles(page, [GREEN_FILE]);
  await writeSavedWork(page, savedWorkFixture.record);
  await page.reload();
  await waitForThumbnails(page, ["My photo.PNG", "pond.webp"]);
  const { descriptions, headline, shape } = await getDisplayedWork(page);
  assert.deepEqual([descriptions, headline, shape], [["Red", "錦鯉"], ["Koi & <co>", "#ffcc00"], "4:5"]);
  const { look, mask } = savedWorkFixture.record;
  assert.deepEqual(await getElementProperties(page, [...Object.keys(look), "mask"]), {
    ...look,
    mask: `${fixture.site.url}/swish/${mask}`,
  });
  await waitForColor(page, RED);

  await writeSavedWork(page, { ...savedWorkFixture.record, version: 2 });
  await page.reload();
  await waitForError(page, "from a newer version");
  assert.notEqual(await page.evaluate(() => history.state.work), savedWorkFixture.record.id);
});

test("full storage is reported, and the settings persist", async () => {
  const page = await openSite(fixture, "#v=1&src=/red.png");
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: fixture.site.url, quotaSize: 1e6 });
  await page.setInputFiles("#picker", {
    ...GREEN_FILE,
    buffer: Buffer.concat([GREEN_FILE.buffer, Buffer.alloc(3e6)]),
  });
  await waitForError(page, "storage is full");
  await waitForColor(page, GREEN);
  await selectTab(page, "Effects");
  await typeInto(page, "Strength value", "3");
  await page.reload();
  await waitForError(page, /could not be saved|was a local file/);
  assert.deepEqual(await getElementProperties(page, ["strength"]), { strength: 3 });
});

test("blocked storage is reported, and the URL still contains the work", async () => {
  const page = await fixture.newPage({ reducedMotion: "reduce", viewport: { width: 900, height: 620 } });
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("The user denied permission.", "SecurityError");
    };
  });
  await page.goto(`${fixture.site.url}/swish/${THREE_IMAGE_LINK}`);
  await waitForElementReady(page);
  await getButton(page, "Remove image").click();
  await waitForError(page, "does not let the page store files");
  await page.reload();
  await waitForThumbnails(page, ["green.png", "blue.png"]);
});

test("every edit is one undo step, and a double click acts once", async () => {
  const page = await openSite(fixture, `${THREE_IMAGE_LINK}&strength=2`);
  await selectTab(page, "Effects");
  const states = [await getDisplayedWork(page)];
  for (const step of [
    () => getButton(page, "Pond").click(),
    () => getButton(page, "Marble").click(),
    () => getButton(page, "Remove image").dblclick(),
    () => getButton(page, "Stir").dblclick(),
    () => page.getByLabel("Description").pressSequentially("A leaf"),
    () => getButton(page, "Reset").dblclick(),
  ]) {
    await step();
    states.push(await getDisplayedWork(page));
    assert.notDeepEqual(states.at(-1), states.at(-2));
  }
  assert.deepEqual(states.at(-1).images, ["green.png", "blue.png"]);
  for (const state of states.toReversed().slice(1)) {
    await page.keyboard.press("Control+z");
    assert.deepEqual(await getDisplayedWork(page), state);
  }
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  for (const state of states.slice(1)) {
    await getButton(page, "Redo").click();
    assert.deepEqual(await getDisplayedWork(page), state);
  }
});

test("a slider drag is one undo step, and an immediate reload keeps its final value", async () => {
  const page = await openSite(fixture, THREE_IMAGE_LINK);
  await selectTab(page, "Effects");
  await page.locator("#set-strength").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator("#set-strength").boundingBox();
  await dragMouse(page, [x + width / 3, y + height / 2], [x + width + 9, y + height / 2]);
  await getButton(page, "Undo").click();
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await dragMouse(page, [x + width / 3, y + height / 2], [x + width + 9, y + height / 2]);
  await page.reload();
  await waitForElementReady(page);
  assert.deepEqual(await getElementProperties(page, ["strength"]), { strength: 4 });
});

test("Back from a share link restores the work of the URL without a fragment", async () => {
  const page = await openSite(fixture);
  await page.goto(`${fixture.site.url}/swish/#v=1&preset=pond&src=/red.png`);
  await waitForThumbnails(page, ["red.png"]);
  await page.goBack();
  await waitForThumbnails(page, SAMPLE_NAMES);
  assert.deepEqual(await getElementProperties(page, ["preset"]), { preset: "default" });
  await page.goForward();
  await waitForThumbnails(page, ["red.png"]);
});

test("on a phone, a vertical swipe over a slider scrolls, and a horizontal drag sets its value", async () => {
  const page = await openSite(fixture, THREE_IMAGE_LINK, {
    viewport: { width: 390, height: 720 },
    hasTouch: true,
    isMobile: true,
  });
  await selectTab(page, "Effects");
  const getSliderPoint = async () => {
    await page
      .locator("#set-strength")
      .evaluate((slider) => scrollBy(0, slider.getBoundingClientRect().y - 560));
    const { x, y, width, height } = await page.locator("#set-strength").boundingBox();
    return [x + width * 0.7, y + height / 2];
  };
  const [x, y] = await getSliderPoint();
  await swipeTouch(page, [[x, y, x + 90, y]]);
  await page.waitForFunction(() => image.strength === 4);
  const initialScrollY = await page.evaluate(() => scrollY);
  await swipeTouch(page, [[x - 60, y, x - 50, y - 120]]);
  await page.waitForFunction((before) => scrollY > before + 40, initialScrollY);
  assert.deepEqual(await getElementProperties(page, ["strength"]), { strength: 4 });
  assert.ok(await page.locator("#set-strength-help").isVisible());
});
