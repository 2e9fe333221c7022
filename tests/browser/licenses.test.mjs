// Every shipped script has a license banner, and every artifact has the full notices of the code that it contains.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import swishPackage from "../../package.json" with { type: "json" };
import { clickAndDownload, getButton, openSite, openVisitorPage } from "./fixtures/hosted-page.mjs";
import { useChromium } from "./support/chromium.mjs";
import { DIST_DIRECTORY } from "./support/site.mjs";

const fixture = useChromium();
const readDistFile = (path) => readFileSync(join(DIST_DIRECTORY, path), "utf8");

/** Copyright lines and license terms of Swish and of the components that are compiled to wasm. */
const LIBRARY_NOTICE_PATTERNS = [
  /Copyright \(c\) \d+ The Swish authors/,
  /Permission is hereby granted, free of charge/,
  /Sam Lantinga/,
  /The origin of this software must not be misrepresented/,
  /G-Truc Creation/,
  /Erin Catto/,
  /Emscripten authors/,
  /Rich Felker/,
  /TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION/,
  /LLVM Exceptions to the Apache 2\.0 License/,
];

function assertLibraryNotices(text) {
  for (const pattern of LIBRARY_NOTICE_PATTERNS) assert.ok(pattern.test(text), `the notices lack ${pattern}`);
}

function assertBanner(script, scriptName) {
  const [, version, noticesPath] = /^\/\*! Swish (\S+) \| MIT License \|.* (\S+) \*\/\n/.exec(script) ?? [];
  assert.equal(version, swishPackage.version, `${scriptName} must start with a license banner`);
  assert.ok(
    existsSync(join(DIST_DIRECTORY, noticesPath)),
    `${scriptName} names the missing file ${noticesPath}`,
  );
}

test("every script in dist/ starts with a banner that names the version, the license and the notices", async () => {
  const paths = globSync("**/*.js", { cwd: DIST_DIRECTORY });
  for (const path of ["swish-standalone.js", "embed.js", "npm/index.js", "site/index.js"])
    assert.ok(paths.includes(path), `${path} is missing`);
  for (const path of paths) assertBanner(readDistFile(path), path);

  const workerPath = paths.find((path) => path.startsWith("npm/chunk_worker"));
  const { default: workerScript } = await import(pathToFileURL(join(DIST_DIRECTORY, workerPath)));
  assertBanner(workerScript, "the npm package's worker script");
});

test("dist/swish* and the npm package include the full notices", () => {
  const notices = readDistFile("swish-licenses.txt");
  assertLibraryNotices(notices);
  const tarArguments = ["xzOf", join(DIST_DIRECTORY, "swish-image.tgz"), "package/dist/swish-licenses.txt"];
  assert.equal(execFileSync("tar", tarArguments, { encoding: "utf8" }), notices);
});

test("the hosted page links to notices that include its npm packages and the MPL source offer", async () => {
  const page = await openSite(fixture, "#v=1&src=/red.png");
  await getButton(page, "Put it on your site").click();
  const link = page.getByRole("link", { name: "license notices" });
  assert.equal(await link.count(), 1);
  const [noticesPage] = await Promise.all([page.waitForEvent("popup"), link.click()]);
  await noticesPage.waitForLoadState();
  const notices = await noticesPage.textContent("body");
  assertLibraryNotices(notices);
  for (const path of ["mediabunny/LICENSE", "fflate/LICENSE", "idb-keyval/LICENCE"]) {
    const license = readFileSync(`node_modules/${path}`, "utf8").replaceAll("\r\n", "\n").trim();
    assert.ok(notices.includes(license), `the notices lack the text of ${path}`);
  }
  assert.ok(notices.includes(`the npm package mediabunny@${swishPackage.devDependencies.mediabunny}`));
  assert.ok(notices.includes("https://github.com/Vanilagy/mediabunny"));
});

test("the exported zip has the notices as a file, and the exported HTML file has them as inert text", async () => {
  const notices = '<a@example.com> "A & B"\n</template></script><!-- --><img src="/injected.png">\n';
  fixture.site.routes.set("/swish/swish-licenses.txt", { body: notices });
  const page = await openSite(fixture, "#v=1&src=/red.png");
  await getButton(page, "Put it on your site").click();

  const zipEntries = unzipSync((await clickAndDownload(page, "Download zip")).bytes);
  assert.ok("swish-licenses.txt" in zipEntries, "the zip lacks swish-licenses.txt");
  assert.equal(strFromU8(zipEntries["swish-licenses.txt"]), notices);

  fixture.otherSite.routes.set("/export.html", {
    body: (await clickAndDownload(page, "Download HTML file")).bytes,
  });
  const exportedPage = await openVisitorPage(page, `${fixture.otherSite.url}/export.html`);
  const template = exportedPage.locator('template[data-file="swish-licenses.txt"]');
  assert.equal(await template.evaluate(({ content }) => content.textContent), notices);
});
