// Builds a copy of the project with the modules of tests/fixtures/modules, which are the recipes of docs/architecture.md.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { createFrameHelpers, sendRequest } from "./fixtures/frame-parent.mjs";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { BLUE, GREEN, RED } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const FIXTURES_DIRECTORY = "tests/fixtures/modules";
const PROJECT_DIRECTORY = resolve("build/module-test");
const env = { ...process.env, SWISH_TOOLCHAIN: process.env.SWISH_TOOLCHAIN ?? resolve(".toolchain") };
const runCommand = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;

before(async () => {
  rmSync(PROJECT_DIRECTORY, { recursive: true, force: true });
  for (const path of (await runCommand(".", "git", "ls-files", "--cached", "--others", "--exclude-standard"))
    .trim()
    .split("\n"))
    cpSync(path, join(PROJECT_DIRECTORY, path), { preserveTimestamps: true });
  symlinkSync(resolve("node_modules"), join(PROJECT_DIRECTORY, "node_modules"));

  // Each module is one directory and one list entry.
  cpSync(FIXTURES_DIRECTORY, join(PROJECT_DIRECTORY, "src"), { recursive: true });
  const moduleNames = JSON.parse(readFileSync("src/modules.json", "utf8"));
  for (const kind of readdirSync(FIXTURES_DIRECTORY))
    moduleNames[kind].push(...readdirSync(join(FIXTURES_DIRECTORY, kind)));
  writeFileSync(join(PROJECT_DIRECTORY, "src/modules.json"), JSON.stringify(moduleNames));
  await runCommand(PROJECT_DIRECTORY, "./dev", "build");
});

after(() => rmSync(PROJECT_DIRECTORY, { recursive: true }));

const fixture = useChromium([], join(PROJECT_DIRECTORY, "dist"));
const { createIframeHtml, openParent } = createFrameHelpers(fixture);

test("an effect's parameter, texture, method and event work on the element", async () => {
  const page = await fixture.openPage(
    createMarkup('src="/red.png" effect="stamp" stamp-image="/green.png" stamp-radius="0.1"'),
  );
  const detail = await page.evaluate(() => {
    e.stamp(0.25, 0.5);
    return new Promise((resolveDetail) =>
      e.addEventListener("swish-stamp", (event) => resolveDetail(event.detail)),
    );
  });
  assert.deepEqual(detail, { x: 0.25, y: 0.5 });
  await waitForColor(page, GREEN, [100, 150]);
  assertColor((await takeScreenshot(page)).at(200, 150), RED);
  await page.evaluate(() => Object.assign(e, { stampRadius: 0.4, stampImage: "/blue.png" }));
  await waitForColor(page, BLUE, [200, 150]);

  await page.evaluate(() => e.stamp("left", 0));
  await waitInPage(page, 'probe.getEvents("error").length');
  assert.match(
    await page.evaluate(() => probe.getEvents("error")[0].message),
    /coordinate of stamp\(\) is "left"/,
  );
});

test("they work through swish()", async () => {
  const page = await fixture.openPage('<img src="/red.png" class="box">');
  const detail = await page.evaluate(async () => {
    const { swish } = await import("/swish/swish-image.js");
    const [handle] = swish("img", { effect: "stamp", stampImage: "/green.png" });
    handle.stamp(0.5, 0.5);
    return new Promise((resolveDetail) =>
      handle.addEventListener("swish-stamp", (event) => resolveDetail(event.detail)),
    );
  });
  assert.deepEqual(detail, { x: 0.5, y: 0.5 });
  await waitForColor(page, GREEN, [200, 150]);
});

test("they work through the iframe", async () => {
  const page = await openParent(
    createIframeHtml("src=/red.png&effect=stamp&stamp-image=/green.png&stamp-radius=0.3"),
  );
  await sendRequest(page, { call: "stamp", args: [0.25, 0.5] });
  await waitInPage(page, 'getEvents("stamp").length');
  assert.deepEqual(await page.evaluate(() => getEvents("stamp")[0].detail), { x: 0.25, y: 0.5 });
  await waitForColor(page, GREEN, [190, 150]);
});

test("they have types, React props and a reference", async () => {
  writeFileSync(
    join(PROJECT_DIRECTORY, "web/usage.ts"),
    `import type { SwishImageProps } from "./react/props.ts";
    export const props: SwishImageProps = { stampRadius: 1, stampImage: "a.png", onStamp: ({ detail }) => detail.x };
    document.createElement("swish-image").stamp(0, 1);
    // @ts-expect-error
    document.createElement("swish-image").stamp(0);`,
  );
  await runCommand(PROJECT_DIRECTORY, "node_modules/.bin/tsc");
  const reference = readFileSync(join(PROJECT_DIRECTORY, "docs/attributes.md"), "utf8");
  for (const name of ["stamp-radius", "stamp-image", "stamp(x, y)", "swish-stamp", "shift", "iris"])
    assert.ok(reference.includes(`| \`${name}\` |`), name);
});

test("a texture downloads only while its effect is enabled", async () => {
  fixture.site.requests.length = 0;
  const page = await fixture.openPage(createMarkup('src="/red.png" stamp-image="/green.png"'));
  await page.evaluate(() => e.snapshot());
  assert.ok(!fixture.site.requests.includes("/green.png"));
});

test("filters without C++ apply in the order written", async () => {
  // The quadrants' top row is red on the left and green on the right. The point is just right of the boundary.
  const page = await fixture.openPage(
    createMarkup('src="/quadrants.png" effect="none" filter="gray shift" shift-distance="0.25"'),
  );
  await waitForColor(page, [RED[1], GREEN[1], GREEN[1]], [240, 70]);
  await page.evaluate(() => Object.assign(e, { filter: "shift gray" }));
  await waitForColor(page, [GREEN[1], GREEN[1], GREEN[1]], [240, 70]);
  await page.evaluate(() => Object.assign(e, { filter: "none" }));
  await waitForColor(page, GREEN, [240, 70]);
});

test("a transition plays", async () => {
  const page = await fixture.openPage(
    createMarkup('effect="none" transition="iris" progress="0.3"', createSlides("red", "green")),
  );
  await waitForColor(page, GREEN, [200, 150]);
  assertColor((await takeScreenshot(page)).at(10, 10), RED);
});
