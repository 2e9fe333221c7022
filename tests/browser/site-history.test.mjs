// Each work on the hosted page has its own undo history and its own record, and a deleted work stays deleted.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BLUE_FILE,
  GREEN_FILE,
  getButton,
  openSite,
  RED_FILE,
  selectTab,
  transferData,
  waitForElementReady,
  waitForStoredFiles,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { useChromium } from "./support/chromium.mjs";

const fixture = useChromium();
const SAMPLE_NAMES = ["harbour.webp", "pond.webp", "garden.webp", "peaks.webp"];

/** Summarizes IndexedDB, after enough read transactions for the page's queued writes to have run. */
const readDatabase = (page) =>
  page.evaluate(async () => {
    const awaitResult = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await awaitResult(indexedDB.open("swish"));
    let values;
    for (let readCount = 0; readCount < 10; readCount++)
      values = await awaitResult(database.transaction("works").objectStore("works").getAll());
    database.close();
    const records = values.filter((value) => !(value instanceof Blob)).sort((a, b) => a.time - b.time);
    return {
      works: records.map((record) => [
        ...record.pictures.map(({ name, url }) => name ?? url.split("/").at(-1)),
        ...(record.mask ? ["mask"] : []),
      ]),
      fileCount: values.length - records.length,
    };
  });

const EMPTY_DATABASE = { works: [], fileCount: 0 };

const getUndoTitle = (page) => page.getAttribute("#undo", "title");

async function openWithRedFile(options) {
  const page = await openSite(fixture, "", options);
  await page.setInputFiles("#picker", RED_FILE);
  await waitForThumbnails(page, ["red.png"]);
  await waitForStoredFiles(page, 1);
  return page;
}

async function startNewWork(page) {
  await getButton(page, "Saved work").click();
  await getButton(page, "Start a new one").click();
  await waitForThumbnails(page, SAMPLE_NAMES);
}

async function openFromList(page, name) {
  await getButton(page, "Saved work").click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

async function clearSavedWork(page) {
  page.once("dialog", (dialog) => dialog.accept());
  await getButton(page, "Saved work").click();
  await getButton(page, "Clear saved work").click();
  await page.getByText("All saved work was deleted").waitFor();
}

for (const [name, reopen] of Object.entries({
  Back: (page) => page.goBack(),
  "the list": (page) => openFromList(page, "red.png"),
})) {
  test(`Undo keeps the image of a work that was reopened with ${name}`, async () => {
    const page = await openWithRedFile();
    await startNewWork(page);
    await reopen(page);
    await waitForThumbnails(page, ["red.png"]);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await readDatabase(page), { works: [["red.png"]], fileCount: 1 });
    await page.reload();
    await waitForThumbnails(page, ["red.png"]);
  });
}

test("each work keeps its own undo and redo steps across navigation", async () => {
  const page = await openWithRedFile();
  await page.setInputFiles("#picker", GREEN_FILE);
  await waitForThumbnails(page, ["red.png", "green.png"]);
  await page.goto(`${fixture.site.url}/swish/#v=1&src=/blue.png&src=/checks.png`);
  await waitForThumbnails(page, ["blue.png", "checks.png"]);
  assert.equal(await getUndoTitle(page), "Undo");
  await page.locator('[title="blue.png"]').press("Enter");
  await page.keyboard.press("Delete");
  await page.goBack();
  await waitForThumbnails(page, ["red.png", "green.png"]);
  await getButton(page, "Undo").click();
  await waitForThumbnails(page, ["red.png"]);
  await page.goForward();
  await waitForThumbnails(page, ["checks.png"]);
  assert.equal(await getUndoTitle(page), "Undo: Remove blue.png");
  assert.equal(await page.getAttribute("#redo", "aria-disabled"), "true");
  await page.goBack();
  await waitForThumbnails(page, ["red.png"]);
  await getButton(page, "Redo").click();
  assert.deepEqual(await readDatabase(page), {
    works: [["checks.png"], ["red.png", "green.png"]],
    fileCount: 2,
  });
});

test("Undo after Clear saved work stores nothing, after Back too", async () => {
  const page = await openWithRedFile();
  await page.getByLabel("Description").fill("Red");
  await clearSavedWork(page);
  await page.keyboard.press("Control+z");
  assert.deepEqual(await readDatabase(page), EMPTY_DATABASE);
  await page.goBack();
  await page.getByRole("alert").getByText("a local file").waitFor();
  await page.keyboard.press("Control+z");
  assert.deepEqual(await readDatabase(page), EMPTY_DATABASE);
});

test("a second tab does not store a work again after Clear saved work, and reports the deletion", async () => {
  const page = await openWithRedFile();
  await page.getByLabel("Description").fill("Red");
  const secondTab = await page.context().newPage();
  await secondTab.goto(`${fixture.site.url}/swish/`);
  await waitForElementReady(secondTab);
  await clearSavedWork(secondTab);
  await page.bringToFront();
  await getButton(page, "Undo").click();
  await page.setInputFiles("#picker", GREEN_FILE);
  await waitForThumbnails(page, ["red.png", "green.png"]);
  assert.deepEqual(await readDatabase(page), EMPTY_DATABASE);
  assert.match(await page.textContent("#errors"), /deleted in another tab/);
});

test("a save that is pending during Clear saved work stores nothing", async () => {
  const page = await openWithRedFile();
  // An open transaction delays the page's own, as a slow disk does.
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("swish").onsuccess = ({ target }) => {
          const store = target.result.transaction("works", "readwrite").objectStore("works");
          const keepOpen = () => window.isUnblocked || Object.assign(store.count(), { onsuccess: keepOpen });
          resolve(void keepOpen());
        };
      }),
  );
  await page.setInputFiles("#picker", GREEN_FILE);
  await waitForThumbnails(page, ["red.png", "green.png"]);
  const cleared = clearSavedWork(page);
  await page.waitForEvent("dialog");
  await page.evaluate("window.isUnblocked = true");
  await cleared;
  assert.deepEqual(await readDatabase(page), EMPTY_DATABASE);
});

test("an import that is pending during navigation adds nothing to the next work", async () => {
  const response = Promise.withResolvers();
  fixture.site.routes.set("/delayed.png", () => response.promise);
  const page = await openWithRedFile();
  const text = ["green", "checks", "delayed"].map((name) => `${fixture.site.url}/${name}.png`).join("\n");
  await Promise.all([page.waitForRequest(/delayed/), transferData(page, "paste", { text })]);
  await startNewWork(page);
  response.resolve({ body: BLUE_FILE.buffer });
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  assert.deepEqual(await readDatabase(page), {
    works: [["red.png", "green.png", "checks.png"]],
    fileCount: 1,
  });
});

test("a mask that is still decoding during navigation is not applied to the next work", async () => {
  const page = await openWithRedFile();
  await page.evaluate(() => {
    const { decode } = HTMLImageElement.prototype;
    HTMLImageElement.prototype.decode = function () {
      HTMLImageElement.prototype.decode = decode;
      return new Promise((resolve) => {
        window.finishDecoding = () => decode.call(this).then(resolve);
      });
    };
  });
  await page.setInputFiles("#mask-picker", GREEN_FILE);
  await startNewWork(page);
  await page.evaluate("finishDecoding()");
  assert.deepEqual(await readDatabase(page), { works: [["red.png"]], fileCount: 1 });
});

test("a brush stroke that is in progress during navigation is not applied to the next work", async () => {
  const page = await openWithRedFile();
  await startNewWork(page);
  await selectTab(page, "Mask");
  await getButton(page, "Paint").click();
  await page.hover("#mask-surface");
  await page.mouse.down();
  await page.mouse.move(200, 200);
  await page.goBack();
  await waitForThumbnails(page, ["red.png"]);
  await page.mouse.up();
  assert.deepEqual(await readDatabase(page), { works: [["red.png"]], fileCount: 1 });
});

test("a slow navigation does not replace the work of a later one", async () => {
  const firstTab = await openWithRedFile();
  const page = await firstTab.context().newPage();
  await page.goto(`${fixture.site.url}/swish/#v=1&src=/blue.png`);
  await waitForThumbnails(page, ["blue.png"]);
  // The next lock request is delayed until the test calls `resumeLockRequest`.
  await page.evaluate(() => {
    navigator.locks.request = async (...args) => {
      delete navigator.locks.request;
      await new Promise((resolve) => {
        window.resumeLockRequest = resolve;
      });
      return navigator.locks.request(...args);
    };
  });
  await openFromList(page, "red.png");
  await page.waitForFunction("!!window.resumeLockRequest");
  await page.goto(`${fixture.site.url}/swish/#v=1&src=/green.png`);
  await waitForThumbnails(page, ["green.png"]);
  await page.evaluate("resumeLockRequest()");
  assert.deepEqual(await readDatabase(page), { works: [["red.png"]], fileCount: 1 });
  assert.match(page.url(), /green\.png$/);
});
