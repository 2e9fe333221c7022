// The hosted page's exports work on other origins and from disk, and render the same pixels as the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { startServer } from "../../tools/serve.mjs";
import {
  captureFrames,
  clickAndDownload,
  createPngFile,
  GREEN_FILE,
  getButton,
  getElementProperties,
  openSite,
  openVisitorPage,
  publishZip,
  RED_FILE,
  readVideoFile,
  selectTab,
  transferData,
  typeInto,
  waitForColor,
  waitForThumbnails,
} from "./fixtures/hosted-page.mjs";
import { dragMouse, useChromium } from "./support/chromium.mjs";
import { BLUE, createCheckerboard, RED } from "./support/images.mjs";
import { assertDifferent, assertEffectVisible, assertSimilar } from "./support/pixels.mjs";
import { DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const temporaryDirectory = mkdtempSync(join(tmpdir(), "swish-"));
/** A server that allows CORS from any origin, as GitHub Pages does. */
let corsSite;
before(async () => {
  corsSite = await startServer(
    { "/swish/": DIST_DIRECTORY },
    { headers: { "access-control-allow-origin": "*" } },
  );
});
after(() => {
  corsSite.close();
  rmSync(temporaryDirectory, { recursive: true });
});

const MOTION_OPTIONS = { reducedMotion: "no-preference", permissions: ["clipboard-read", "clipboard-write"] };
const SPECIAL_CHARACTER_TEXT = `</script><!-- "it's" & <b>{x}\\`;
const photo = await createPngFile(`my "best" <photo> #1.png`, createCheckerboard());

async function copySnippet(page, kind) {
  await page.bringToFront();
  await page.getByRole("radio", { name: kind }).check();
  await page.click("#copy-code");
  await getButton(page, "Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function assertFramesMatch(visitor, expected) {
  const frames = await captureFrames(visitor.frames().at(-1));
  assertDifferent(frames[0], frames[1], 2);
  for (const [i, frame] of frames.entries()) assertSimilar(frame, expected[i], 2);
  await visitor.close();
}

const openOnOtherOrigin = (page, markup) =>
  openVisitorPage(page, fixture.otherSite.addPage(markup, { loadScript: false }));

/** Bundles the React `snippet` with the package that the page offers, and returns the markup that runs it. */
async function buildReactApp(page, snippet) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download package" }).click(),
  ]);
  const packageDirectory = join(temporaryDirectory, "node_modules/swish-image");
  mkdirSync(packageDirectory, { recursive: true });
  execFileSync("tar", ["xzf", await download.path(), "-C", packageDirectory, "--strip-components=1"]);
  const contents = `${snippet}
    import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("#app")).render(<InteractiveImage />);`;
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: temporaryDirectory },
    nodePaths: [resolve("node_modules")],
    jsx: "automatic",
    bundle: true,
    format: "esm",
    write: false,
  });
  fixture.otherSite.routes.set("/app.js", { body: outputFiles[0].text });
  return '<div id="app"></div><script type="module" src="/app.js"></script>';
}

async function saveToDisk(page) {
  const { name, bytes } = await clickAndDownload(page, "Download HTML file");
  writeFileSync(join(temporaryDirectory, name), bytes);
  return { name, bytes, url: pathToFileURL(join(temporaryDirectory, name)).href };
}

test("every export format reproduces dropped photos, a headline, a mask and a shape", async () => {
  const settingsQuery =
    "preset=classic&strength=3&transition=water&shape=1:1&stats=true&view=field&mask=assets/lake-mask.webp";
  const page = await openSite(fixture, `#v=1&${settingsQuery}&src=/quadrants.png`, MOTION_OPTIONS);
  await transferData(page, "drop", { files: [photo, { ...GREEN_FILE, name: photo.name }] });
  await waitForThumbnails(page, ["quadrants.png", photo.name, photo.name]);
  await page.click('[title="quadrants.png"]');
  await getButton(page, "Remove image").click();
  await typeInto(page, "Description", SPECIAL_CHARACTER_TEXT);
  await selectTab(page, "Text");
  await page.getByRole("textbox", { name: "Headline" }).fill("<b>Hi</b>\n& bye");
  await selectTab(page, "Frame");
  await page.getByRole("combobox", { name: "View" }).selectOption("picture");
  const expected = await captureFrames(page);
  await getButton(page, "Undo").click();
  await getButton(page, "Put it on your site").click();
  assert.match(await page.textContent("#link-note"), /2 images are only on your computer/);
  assert.doesNotMatch(await page.textContent("#link"), /stats|view/);

  const file = await saveToDisk(page);
  fixture.otherSite.routes.set(`/${file.name}`, { body: file.bytes });
  const names = await publishZip(page, fixture.otherSite);
  assert.deepEqual(
    names.filter((name) => /\.png$|-\w+\.wasm$/.test(name)),
    ["my-best-photo-1.png", "my-best-photo-1-2.png", "swish-transitions.wasm"],
  );
  await assertFramesMatch(await openVisitorPage(page, `${fixture.otherSite.url}/`), expected);
  for (const kind of ["Iframe", "Element"])
    await assertFramesMatch(await openOnOtherOrigin(page, await copySnippet(page, kind)), expected);
  await assertFramesMatch(
    await openOnOtherOrigin(page, await buildReactApp(page, await copySnippet(page, "React"))),
    expected,
  );

  await page.context().setOffline(true);
  const requests = [];
  page
    .context()
    .on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  const localFilePage = await openVisitorPage(page, file.url);
  assert.equal(await localFilePage.getAttribute("img", "alt"), SPECIAL_CHARACTER_TEXT);
  assert.deepEqual(await getElementProperties(localFilePage, ["stats", "view"]), {
    stats: false,
    view: "picture",
  });
  await assertFramesMatch(localFilePage, expected);
  assert.deepEqual(requests, [file.url]);
});

test("the HTML file embeds the glass and cloth modules", async () => {
  for (const effect of ["glass", "cloth"]) {
    const page = await openSite(fixture, `#v=1&effect=${effect}&src=/checks.png`, MOTION_OPTIONS);
    await getButton(page, "Put it on your site").click();
    const file = await saveToDisk(page);
    await page.context().setOffline(true);
    const [restFrame, gestureFrame] = await captureFrames(await openVisitorPage(page, file.url));
    assertEffectVisible(restFrame, gestureFrame, 2);
  }
});

test("on a host with CORS, snippets contain only modified settings and load none of the page's files", async () => {
  corsSite.routes.set("/photo.png", { body: photo.buffer });
  const link =
    "#v=1&preset=classic&strength=3&headline=Hello&headline-color=%23102030&src=/photo.png&alt=Checks";
  const page = await openSite(fixture, link, { ...MOTION_OPTIONS, site: corsSite });
  const expected = await captureFrames(page);
  await getButton(page, "Put it on your site").click();
  await page.getByRole("radio", { name: "Element" }).check();
  await page.getByText('"module"').waitFor();
  const [element, iframe] = [await copySnippet(page, "Element"), await copySnippet(page, "Iframe")];
  assert.deepEqual(
    [...element.split(/<swish-image|<h2/)[1].matchAll(/([\w-]+)=/g)].map(([, name]) => name),
    ["src", "alt", "preset", "strength", "style"],
  );
  corsSite.requests.length = 0;
  for (const snippet of [element, iframe]) {
    const visitor = await openVisitorPage(page, fixture.otherSite.addPage(snippet, { loadScript: false }), {
      width: 320,
      height: 300,
    });
    await assertFramesMatch(visitor, expected);
  }
  assert.deepEqual(
    corsSite.requests.filter((path) => /site\/|index|standalone/.test(path)),
    [],
  );
});

test("an HTML file with a hosted image and a video plays from disk, and each work's file name is unique", async () => {
  fixture.site.routes.set("/soon-gone.png", { body: photo.buffer, headers: { "cache-control": "no-store" } });
  const page = await openSite(fixture, "#v=1&src=/soon-gone.png", MOTION_OPTIONS);
  await getButton(page, "Put it on your site").click();
  const firstFile = await saveToDisk(page);
  await page.keyboard.press("Escape");
  await page.setInputFiles("#picker", { ...readVideoFile(), name: "pan.mov", mimeType: "video/quicktime" });
  await waitForThumbnails(page, ["soon-gone.png", "pan.mov"]);
  await getButton(page, "Put it on your site").click();
  const { name, url } = await saveToDisk(page);
  assert.notEqual(name, firstFile.name);

  fixture.site.routes.set("/soon-gone.png", () => new Promise(() => {}));
  await getButton(page, "Download HTML file").click();
  await page.getByRole("progressbar").waitFor();
  await getButton(page, "Cancel").click();
  await page.getByText("Cancelled.").waitFor();
  fixture.site.routes.delete("/soon-gone.png");
  await getButton(page, "Download HTML file").click();
  await page.getByText('"soon-gone.png" cannot be downloaded (HTTP 404)').waitFor();

  await page.context().setOffline(true);
  const visitor = await openVisitorPage(page, url);
  await page.close();
  await dragMouse(visitor, [350, 200], [50, 100]);
  await visitor.waitForFunction(() => document.querySelector("swish-image").index === 1);
  await visitor.waitForFunction(() => document.querySelector("video").currentTime > 0);
});

test("a stalled download fails the export with a timeout", async () => {
  fixture.site.routes.set("/stalls.png", { body: RED_FILE.buffer, headers: { "cache-control": "no-store" } });
  const page = await openSite(fixture, "#v=1&src=/stalls.png");
  await getButton(page, "Put it on your site").click();
  fixture.site.routes.set("/stalls.png", () => new Promise(() => {}));
  await page.clock.install();
  await Promise.all([page.waitForRequest(/stalls/), getButton(page, "Download zip").click()]);
  await page.clock.fastForward(31_000);
  await page.getByText("no data arrived for 30 seconds").waitFor();
});

test("an exported scroll story plays from its first image to its last", async () => {
  const page = await openSite(
    fixture,
    "#v=1&trigger=scroll&transition=fade&src=/red.png&src=/green.png&src=/blue.png",
    MOTION_OPTIONS,
  );
  await getButton(page, "Put it on your site").click();
  await publishZip(page, fixture.otherSite);
  for (const url of [
    `${fixture.otherSite.url}/`,
    fixture.otherSite.addPage(await copySnippet(page, "Element"), {
      loadScript: false,
    }),
  ]) {
    const visitor = await openVisitorPage(page, url, { width: 400, height: 400 });
    await waitForColor(visitor, RED);
    await visitor.evaluate(() => scrollTo(0, 1e5));
    await waitForColor(visitor, BLUE);
  }
});

test("a slideshow's snippet displays one image before its script runs", async () => {
  const page = await openSite(fixture, "#v=1&src=/red.png&src=/green.png&src=/blue.png", MOTION_OPTIONS);
  await getButton(page, "Put it on your site").click();
  const snippet = await copySnippet(page, "Element");
  await page.route(/swish-\w+\.js/, (route) => route.abort());
  await page.goto(fixture.otherSite.addPage(snippet, { loadScript: false }));
  assert.deepEqual(
    await page.evaluate(() => [...document.images].map((element) => element.checkVisibility())),
    [true, false, false],
  );
});
