import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { createPackageCollector, formatNotices } from "../../tools/license-notices.mjs";

const COMPILED_LICENSES = { "compiled/Solver 1.2.txt": "Solver's license" };

/** Returns the files of an installed package, as a map from path to content. */
const createPackage = (directory, name, files, manifest) =>
  Object.fromEntries(
    Object.entries({
      "package.json": JSON.stringify({ name, version: "1.0.0", ...manifest }),
      "index.js": `export default "${name}"`,
      ...files,
    }).map(([path, content]) => [`${directory}/${name}/${path}`, content]),
  );

/** Writes `files` to a temporary directory, bundles `entrySource` there, and returns the bundle's notices. */
async function generateNotices(entrySource, files) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "swish-licenses-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory.path, path)), { recursive: true });
    writeFileSync(join(directory.path, path), content);
  }
  const packageDirectories = new Set();
  await build({
    stdin: { contents: entrySource, resolveDir: directory.path },
    bundle: true,
    format: "esm",
    write: false,
    plugins: [createPackageCollector(packageDirectories)],
  });
  return formatNotices(packageDirectories, join(directory.path, "compiled"));
}

test("the notices cover scoped and nested packages, and omit a package with no code in the bundle", async () => {
  const notices = await generateNotices('import "unused"; export { default } from "@scope/outer"', {
    ...COMPILED_LICENSES,
    ...createPackage(
      "node_modules",
      "@scope/outer",
      {
        "index.js": 'import inner from "inner"; export default [inner]',
        "LICENCE.md": "Outer's license",
        NOTICE: "Outer's attribution",
      },
      { repository: "owner/outer" },
    ),
    ...createPackage("node_modules/@scope/outer/node_modules", "inner", { license: "Inner's license" }),
    ...createPackage("node_modules", "unused", { LICENSE: "Unused license" }),
  });
  for (const expected of [
    "The Swish authors",
    "\nSolver 1.2\n",
    "Solver's license",
    "@scope/outer@1.0.0\n  https://github.com/owner/outer\n",
    "Outer's license",
    "Outer's attribution",
    "Inner's license",
  ])
    assert.ok(notices.includes(expected), `the notices lack ${JSON.stringify(expected)}`);
  assert.doesNotMatch(notices, /Unused license/);
});

test("a bundled package without a license file is an error that names the package", () =>
  assert.rejects(
    generateNotices('export { default } from "unlicensed"', {
      ...COMPILED_LICENSES,
      ...createPackage("node_modules", "unlicensed"),
    }),
    /unlicensed@1\.0\.0 has no license file/,
  ));

test("missing licenses of the compiled components are an error", () =>
  assert.rejects(generateNotices("", {}), /compiled has no license files/));
