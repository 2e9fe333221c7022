// The hosted page's image import, thumbnail strip and share links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import sharp from "sharp";
import {
  assertAccessible,
  BLUE_FILE,
  GREEN_FILE,
  getButton,
  getElementProperties,
  openSite,
  RED_FILE,
  readVideoFile,
  selectTab,
  transferData,
  typeInto,
  waitForColor,
  waitForElementReady,
  waitForError,
  waitForSelection,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { dragMouse, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { PROBE_SCRIPT } from "./support/site.mjs";

const fixture = useChromium(["--use-fake-device-for-media-stream"]);
const ONE_IMAGE_LINK = "#v=1&src=/checks.png";

test("a drag cuts to the next sample, and the idle page schedules no frames or timers", async () => {
  const page = await openSite(fixture, "", { scripts: [PROBE_SCRIPT], reducedMotion: "no-preference" });
  assert.match(await page.textContent("#hint"), /Move\sto\sstir.*Drag\sto\scut/);
  await dragMouse(page, [450, 350], [100, 150]);
  await waitForSelection(page, "pond.webp");
  await page.mouse.move(0, 0);
  await waitInPage(page, 'probe.getEvents("rest").length && image.state === "resting"');
  const scheduledCount = await page.evaluate(async () => {
    const before = probe.frameRequestCount + probe.timerCount;
    await probe.sleep(300);
    return probe.frameRequestCount + probe.timerCount - before;
  });
  assert.equal(scheduledCount, 0);
  const origins = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).origin),
  );
  assert.deepEqual([...new Set(origins)], [fixture.site.url]);
  assert.deepEqual(
    fixture.site.requests.filter((path) => /standalone|file-worker|swish-\w+\.wasm/.test(path)),
    [],
  );
});

test("files are imported by picker, drop and paste, and are not uploaded", async () => {
  const page = await openSite(fixture, "#v=1&src=assets/pond.webp");
  const uploadUrls = [];
  page.on("request", (request) => request.method() === "GET" || uploadUrls.push(request.url()));
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    getButton(page, "Add images").click(),
  ]);
  await chooser.setFiles(RED_FILE);
  await waitForThumbnails(page, ["red.png"]);
  await waitForColor(page, RED);
  await transferData(page, "drop", { files: [GREEN_FILE] });
  await waitForThumbnails(page, ["red.png", "green.png"]);
  await transferData(page, "paste", {
    files: [{ ...BLUE_FILE, name: "no-type", mimeType: "" }, readVideoFile()],
  });
  await waitForThumbnails(page, ["red.png", "green.png", "no-type", "pan.webm"]);
  await page.waitForFunction(() => image.index === 2);
  await waitForColor(page, BLUE);
  assert.deepEqual(uploadUrls, []);
});

test("an invalid file is reported with its name and the cause, and the work is unchanged", async () => {
  const page = await openSite(fixture, "#v=1&strength=2&src=/red.png");
  const invalidFiles = [
    ["<b>notes</b>.txt", "text/plain", "hello", "is not an image or a video"],
    ["empty.jpg", "image/jpeg", "", "is empty"],
    ["broken.png", "image/png", "PNG?", "is damaged"],
    ["IMG_1.HEIC", "image/heic", "ftypheic", "is in a format that this browser cannot show"],
    ["video.mp4", "video/mp4", "moov", "is damaged, or uses a codec"],
  ];
  const files = invalidFiles.map(([name, mimeType, text]) => ({ name, mimeType, buffer: Buffer.from(text) }));
  await transferData(page, "drop", { files });
  for (const [name, , , cause] of invalidFiles) await waitForError(page, `"${name}" ${cause}`);
  await waitForThumbnails(page, ["red.png"]);
  assert.deepEqual(await getElementProperties(page, ["strength"]), { strength: 2 });
  await assertAccessible(page);
  await getButton(page, "Dismiss").click();
  await waitForColor(page, RED);
  await transferData(page, "drop", { files: [files[0], GREEN_FILE] });
  await waitForThumbnails(page, ["red.png", "green.png"]);
});

test("a pasted URL is imported, or reported with the cause", async () => {
  const headers = { "access-control-allow-origin": "*" };
  fixture.otherSite.routes.set("/my photo.png", { body: GREEN_FILE.buffer, headers });
  const page = await openSite(fixture, "#v=1&src=/red.png");
  await getButton(page, "URL").click();
  const label = "URL of an image or video";
  for (const [input, cause] of [
    [`${fixture.otherSite.url}/blue.png`, "does not allow effects"],
    [`${fixture.site.url}/gone.png`, "HTTP 404"],
    [`${fixture.site.url}/page.css`, "is not an image or a video"],
    ["C:\\Users\\me\\photo.jpg", "is a path on your computer"],
    ["javascript:void(0)", "is not a web URL"],
    ["my holiday", '"my holiday" is not a web URL'],
  ]) {
    await typeInto(page, label, input);
    await waitForError(page, cause);
    assert.equal(await page.inputValue("#url-input"), input);
  }
  await typeInto(page, label, `  "${fixture.otherSite.url.replace("http://", "")}/my photo.png" `);
  await waitForThumbnails(page, ["red.png", "my photo.png"]);
  await transferData(page, "paste", {
    text: `${fixture.site.url}/blue.png\r\ndata:image/png;base64,${RED_FILE.buffer.toString("base64")}\n`,
  });
  await waitForThumbnails(page, ["red.png", "my photo.png", "blue.png", "pasted.png"]);
});

test("the camera reports a denied permission, is displayed when allowed, and stops when removed", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK, { permissions: [] });
  await getButton(page, "Camera").click();
  await waitForError(page, /camera/);
  await page.context().grantPermissions(["camera"]);
  await getButton(page, "Camera").click();
  await waitForThumbnails(page, ["checks.png", "Camera"]);
  await page.waitForFunction(() => image.index === 1);
  const stream = await page.evaluateHandle(() => image.querySelector("video").srcObject);
  await getButton(page, "Camera").click();
  await waitForThumbnails(page, ["checks.png"]);
  assert.equal(await stream.evaluate(({ active }) => active), false);

  await getButton(page, "Camera").click();
  await waitForThumbnails(page, ["checks.png", "Camera"]);
  // Simulates an unplugged camera.
  await page.evaluate(() =>
    image.querySelector("video").srcObject.getTracks()[0].dispatchEvent(new Event("ended")),
  );
  await waitForError(page, "The camera has stopped");
  await getButton(page, "Undo").click();
  await waitForThumbnails(page, ["checks.png"]);
});

test("images are reordered by keys, buttons and dragging, and a reload keeps the order", async () => {
  const page = await openSite(fixture, "#v=1&src=/red.png&src=/green.png&src=/blue.png");
  await page.focus('[title="red.png"]');
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight"])
    await page.keyboard.press(key);
  await waitForThumbnails(page, ["green.png", "blue.png", "red.png"]);
  await page.keyboard.press("Delete");
  await waitForThumbnails(page, ["green.png", "blue.png"]);
  assert.equal(await page.evaluate(() => document.activeElement.title), "blue.png");
  await getButton(page, "Undo").click();
  await page.dragAndDrop('[title="red.png"]', '[title="green.png"]');
  await waitForThumbnails(page, ["red.png", "green.png", "blue.png"]);
  await page.waitForFunction(() => image.index === 0);
  await getButton(page, "Move later").press("Enter");
  await typeInto(page, "Description", "Red & <ripe>");
  await page.waitForURL(/ripe/);
  await page.reload();
  await waitForThumbnails(page, ["green.png", "red.png", "blue.png"]);
  await waitForColor(page, GREEN);
  assert.equal(await page.getAttribute("#image > img:nth-of-type(2)", "alt"), "Red & <ripe>");
});

test("an image that fails to load is marked, selectable and removable, and effects run without it", async () => {
  const page = await openSite(fixture, "#v=1&src=/red.png&src=/gone.png&src=/blue.png");
  await waitForError(page, "HTTP 404");
  await getButton(page, "gone.png, 2 of 3, failed to load").click();
  await waitForSelection(page, "gone.png");
  await getButton(page, "Remove image").click();
  await waitForThumbnails(page, ["red.png", "blue.png"]);

  await page.goto(`${fixture.site.url}/swish/#v=1&src=/lost.png`);
  await waitForError(page, /lost.png" returned HTTP 404/);
  await page.setInputFiles("#picker", GREEN_FILE);
  await waitForThumbnails(page, ["lost.png", "green.png"]);
  await waitForColor(page, GREEN);
  await page.waitForFunction(() => image.state === "resting");
  fixture.site.routes.set("/lost.png", { body: BLUE_FILE.buffer });
  await page.click('[title="lost.png"]');
  await waitForColor(page, BLUE);
});

test("the thumbnail strip scrolls to the current slide", async () => {
  const page = await openSite(fixture, `#v=1${"&src=/red.png".repeat(30)}&src=/blue.png`);
  await page.evaluate(() => image.previous());
  await waitForSelection(page, "blue.png");
  const [item, list] = await Promise.all(
    ['[title="blue.png"]', "#strip"].map((selector) => page.locator(selector).boundingBox()),
  );
  assert.ok(item.x + item.width <= list.x + list.width + 1);
});

test("a video URL needs no extension, and its thumbnail is displayed after a reload", async () => {
  fixture.site.routes.set("/media/clip", {
    body: readVideoFile().buffer,
    headers: { "content-type": "video/webm" },
  });
  const page = await openSite(fixture, "#v=1&src=/red.png");
  await transferData(page, "paste", { text: `${fixture.site.url}/media/clip?id=3` });
  await waitForThumbnails(page, ["red.png", "clip"]);
  await page.waitForURL(/clip/);
  await page.reload();
  await page.locator("#image > video").waitFor({ state: "attached" });
  const thumbnail = await page.getAttribute('[title="clip"] img', "src");
  const { channels } = await sharp(Buffer.from(thumbnail.split(",")[1], "base64")).stats();
  assert.ok(channels[1].stdev > 10);
  assert.equal(await page.textContent("#errors"), "");
});

test("a slow import can be cancelled, and pasted prose produces one error", async () => {
  fixture.site.routes.set("/slow.png", () => new Promise(() => {}));
  const page = await openSite(fixture, ONE_IMAGE_LINK);
  await transferData(page, "paste", { text: `${fixture.site.url}/slow.png` });
  await page.getByRole("progressbar", { name: "Opening" }).waitFor();
  await getButton(page, "Cancel").click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  assert.equal(await page.textContent("#errors"), "");
  await transferData(page, "paste", { text: "Dear Sam,\nhere is the photo.\n\nSee you soon" });
  await waitForError(page, "is not a web URL");
  assert.equal(await page.locator("#errors li").count(), 1);
  await waitForThumbnails(page, ["checks.png"]);
});

test("removing the last image leaves the work empty, after a reload too", async () => {
  const page = await openSite(fixture, "#v=1&src=assets/pond.webp");
  await getButton(page, "Remove image").click();
  await getButton(page, "Use the samples").waitFor();
  await page.reload();
  await getButton(page, "Use the samples").waitFor();
  await waitForThumbnails(page, []);
  await assertAccessible(page);
  await getButton(page, "Use the samples").click();
  await waitForThumbnails(page, ["harbour.webp", "pond.webp", "garden.webp", "peaks.webp"]);
});

test("controls update the element and the URL, and invalid input changes nothing", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK);
  await selectTab(page, "Effects");
  await typeInto(page, "Strength value", " 2,5 ");
  await page.getByRole("slider", { name: "Prism" }).press("End");
  await page.getByRole("combobox", { name: "Shading" }).selectOption("bands");
  await typeInto(page, "Strength value", "lots");
  await waitForError(page, 'strength is "lots", but must be a number from 0 to');
  assert.equal(await page.getByRole("textbox", { name: "Strength value" }).inputValue(), "2.5");
  await page.waitForURL(/#v=1&strength=2.5&prism=1&shading=bands&src=/);
  assert.deepEqual(await getElementProperties(page, ["strength", "prism", "shading"]), {
    strength: 2.5,
    prism: 1,
    shading: "bands",
  });
  await getButton(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement?.contains(image));
  await getButton(page, "Full screen").click();
  await page.waitForFunction(() => !document.fullscreenElement && !document.querySelector(".panel[inert]"));
});

test("the version 1 links open with their settings", async () => {
  const { links } = JSON.parse(readFileSync("tests/browser/fixtures/links-v1.json", "utf8"));
  const page = await fixture.newPage();
  for (const { address: url, settings, pictures: images, ratio, message } of links) {
    await page.goto("about:blank");
    await page.goto(`${fixture.site.url}/swish/${url}`);
    await waitForElementReady(page);
    assert.deepEqual(await getElementProperties(page, Object.keys(settings)), settings);
    const actualImages = await page.$$eval("swish-image > img", (elements) =>
      elements.map(({ src, alt }) => [src.split("/swish/")[1], alt]),
    );
    if (images) assert.deepEqual(actualImages, images);
    const { width, height } = await page.locator("swish-image").boundingBox();
    if (ratio) assert.ok(Math.abs(width / height - ratio) < 0.01);
    // The fixture is immutable, and quotes the message in the wording of version 1.
    if (message) await waitForError(page, message.replace("pictures", "images"));
    else assert.equal((await page.getByRole("alert").allTextContents()).join(""), "");
  }
});

test("a newer or unsafe link opens its valid parts, and reports the others", async () => {
  const page = await openSite(fixture, ONE_IMAGE_LINK);
  const link = "#v=2&strength=3&sparkle=9&src=javascript:void(0)&alt=no&src=/blue.png&alt=Blue";
  await page.goto(`${fixture.site.url}/swish/${link}`);
  for (const text of ["newer version", "sparkle", '"javascript:void(0)" was skipped'])
    await waitForError(page, text);
  await waitForThumbnails(page, ["blue.png"]);
  assert.equal(await page.inputValue("#description"), "Blue");
  assert.deepEqual(await getElementProperties(page, ["strength"]), { strength: 3 });
  assert.ok(page.url().endsWith(link));
});
