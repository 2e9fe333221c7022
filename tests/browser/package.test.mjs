// Installs the packed tarball into an app, and tests that app with each bundler.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { before, test } from "node:test";
import { promisify } from "node:util";
import { startServer } from "../../tools/serve.mjs";
import { APP_FILES } from "./fixtures/app.mjs";
import { dragMouse, takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { createCheckerboard, createSolidImage, GREEN } from "./support/images.mjs";
import { assertColor, assertDifferent } from "./support/pixels.mjs";
import { PROBE_SCRIPT } from "./support/site.mjs";

const fixture = useChromium();
/** The app is inside the repository, so that it resolves the pinned React and bundlers. */
const APP_DIRECTORY = resolve("build/package-test");
const env = {
  ...process.env,
  NEXT_TELEMETRY_DISABLED: "1",
  SWISH_TOOLCHAIN: process.env.SWISH_TOOLCHAIN ?? resolve(".toolchain"),
};
const runCommand = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;
const getToolPath = (name) => resolve("node_modules/.bin", name);

async function createApp(directory, packageSpec) {
  rmSync(directory, { recursive: true, force: true });
  const images = {
    "public/one.jpg": await createCheckerboard().jpeg().toBuffer(),
    "public/two.jpg": await createSolidImage(GREEN).jpeg().toBuffer(),
  };
  for (const [path, content] of Object.entries({ ...APP_FILES, ...images })) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
  await runCommand(directory, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", packageSpec);
}

before(() => createApp(APP_DIRECTORY, resolve("dist/swish-image.tgz")));

async function openPage(url) {
  const page = await fixture.newPage();
  const consoleProblems = [];
  page.on(
    "console",
    (message) => /error|warning/.test(message.type()) && consoleProblems.push(message.text()),
  );
  await page.addInitScript(PROBE_SCRIPT);
  await page.goto(url);
  await waitInPage(page, 'probe.getEvents("ready").length || probe.getEvents("error").length');
  return {
    page,
    getConsoleProblems: () => consoleProblems.filter((text) => !/GL Driver|software WebGL/.test(text)),
  };
}

/** The documented component loads the worker, the engine, an optional wasm file and the text rasterizer. */
async function assertAppWorks(url) {
  const { page, getConsoleProblems } = await openPage(url);
  const element = page.locator("swish-image");
  const baseline = await takeScreenshot(page);
  await element.evaluate((swishImage) => Object.assign(swishImage, { progress: 0.5 }));
  await waitInPage(page, 'probe.isLive(document.querySelector("swish-image"))');
  assertDifferent(baseline, await takeScreenshot(page), 5);
  await element.evaluate((swishImage) => Object.assign(swishImage, { progress: null, index: 0 }));
  await dragMouse(page, [360, 100], [40, 200]);
  await waitInPage(
    page,
    'probe.getEvents("change").at(-1)?.index === 1 && document.querySelector("swish-image").state === "resting"',
  );
  assertColor((await takeScreenshot(page)).at(350, 250), GREEN);
  assert.ok(await page.evaluate("probe.hasWorker"), "the engine runs in its worker");
  assert.deepEqual([await page.evaluate('probe.getEvents("error")'), getConsoleProblems()], [[], []]);
}

async function withServer(directory, callback, root = APP_DIRECTORY) {
  const site = await startServer({ "/": join(root, directory) });
  for (const name of ["one.jpg", "two.jpg"])
    site.routes.set(`/${name}`, { body: readFileSync(`${root}/public/${name}`) });
  site.routes.set("/bundle.html", { body: APP_FILES["index.html"].replace("main.jsx", "main.js") });
  try {
    await callback(site.url, site);
  } finally {
    site.close();
  }
}

test("the tarball has no install script, and supports server-side rendering", async () => {
  const { scripts } = JSON.parse(readFileSync(`${APP_DIRECTORY}/node_modules/swish-image/package.json`));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /install|prepare/.test(name)),
    [],
  );
  assert.equal(
    await runCommand(APP_DIRECTORY, "node", "server.mjs"),
    '<swish-image ring-speed="0.5" autoplay="" class="wide"><img src="a.jpg" loading="lazy"/></swish-image>\n',
  );
});

test("the types accept the documented component and the <swish-image> tag, and reject invalid props", () =>
  runCommand(APP_DIRECTORY, getToolPath("tsc"), "-p", "tsconfig.types.json"));

test("the package works without a bundler", () =>
  withServer("", (url) => assertAppWorks(`${url}/unbundled.html`)));

const VITE_CONFIG = {
  root: APP_DIRECTORY,
  logLevel: "error",
  server: { host: "127.0.0.1" },
  // Vite's React plugin sets the same. Without it, Vite discovers these imports late and reloads the page.
  optimizeDeps: { include: ["react/jsx-runtime", "react/jsx-dev-runtime"] },
};

test("Vite builds the app", async () => {
  const { build } = await import("vite");
  await build({ ...VITE_CONFIG, mode: "production", build: { outDir: "out-vite" } });
  await withServer("out-vite", assertAppWorks);
});

test("Vite serves the app in development", async () => {
  const { createServer } = await import("vite");
  const server = await (await createServer({ ...VITE_CONFIG, cacheDir: "node_modules/.vite" })).listen();
  await assertAppWorks(server.resolvedUrls.local[0]).finally(() => server.close());
});

test("esbuild bundles the app, with and without splitting", async () => {
  const { build } = await import("esbuild");
  for (const options of [{ format: "esm", splitting: true }, { format: "iife" }]) {
    const outdir = `out-${options.format}`;
    const { warnings } = await build({
      absWorkingDir: APP_DIRECTORY,
      entryPoints: ["main.jsx"],
      bundle: true,
      outdir,
      ...options,
    });
    assert.deepEqual(warnings, []);
    await withServer(outdir, (url) => assertAppWorks(`${url}/bundle.html`));
  }
});

test("webpack bundles the app, and a page downloads no chunk that it does not use", async () => {
  const [{ default: webpack }, { build }] = await Promise.all([import("webpack"), import("esbuild")]);
  await build({
    absWorkingDir: APP_DIRECTORY,
    entryPoints: ["main.jsx"],
    bundle: true,
    packages: "external",
    format: "esm",
    outdir: "src",
  });
  const output = { path: `${APP_DIRECTORY}/out-webpack`, publicPath: "/" };
  const stats = await promisify(webpack)({
    mode: "production",
    context: APP_DIRECTORY,
    entry: "./src/main.js",
    output,
    performance: false,
  });
  assert.deepEqual([stats.compilation.errors, stats.compilation.warnings], [[], []]);
  await withServer("out-webpack", async (url, site) => {
    await assertAppWorks(`${url}/bundle.html`);
    const unusedChunks = Object.keys(stats.compilation.assets).filter(
      (name) => name.endsWith(".js") && !site.requests.includes(`/${name}`),
    );
    assert.ok(unusedChunks.length >= 2, "reveal and custom GLSL are separate chunks");
  });
});

test("Next renders the element in a server component, and its handlers fire after hydration", async () => {
  await runCommand(APP_DIRECTORY, getToolPath("next"), "build");
  assert.match(
    readFileSync(`${APP_DIRECTORY}/out/index.html`, "utf8"),
    /<swish-image effect="stir slice"[^>]*><img src="\/one.jpg"/,
  );
  await withServer("out", async (url) => {
    await assertAppWorks(url);

    const { page, getConsoleProblems } = await openPage(`${url}/late.html`);
    const output = page.locator("output");
    await page.evaluate("window.hydrate()");
    await output.getByText("ready, 0").waitFor();
    await page.getByRole("button").click();
    await waitInPage(page, 'document.querySelector("swish-image").index === 1');
    await page.evaluate('document.querySelector("swish-image").previous()');
    await waitInPage(page, 'probe.getEvents("change").length === 2');
    await output.getByText("ready, 0").waitFor();
    assert.deepEqual([await output.textContent(), getConsoleProblems()], ["ready, 0", []]);
  });
});

test("the package builds when it is installed from a git URL", async () => {
  const directory = resolve("build/package-test-git");
  await createApp(directory, `git+file://${resolve(".")}`);
  await withServer("", (url) => assertAppWorks(`${url}/unbundled.html`), directory);
});
