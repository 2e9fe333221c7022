import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { decideReadAccess, getTargetOrigin, parseAllowedOrigins } from "../../web/embed/read-policy.ts";

const PARENT = "https://parent.example";
const FRAME = "https://frame.example";
const CDN = "https://cdn.example";

function createDownload(url, { redirectUrl, allowOrigin = null, isStream = false } = {}) {
  return {
    url: new URL(url),
    redirectUrl: redirectUrl && new URL(redirectUrl),
    allowOrigin,
    body: isStream ? undefined : new Blob(),
  };
}

for (const [title, url, options, expected] of [
  ["no header", FRAME, {}, "probe"],
  ["the header *", FRAME, { allowOrigin: "*" }, "allow"],
  ["a header with the parent's origin", FRAME, { allowOrigin: PARENT }, "allow"],
  ["a header with another origin", FRAME, { allowOrigin: CDN }, "probe"],
  ["a header that CORS would reject", FRAME, { allowOrigin: `${PARENT}/` }, "probe"],
  ["a header with the frame's origin", CDN, { allowOrigin: FRAME }, "probe"],
  ["a redirect to the header *", FRAME, { redirectUrl: FRAME, allowOrigin: "*" }, "probe"],
  ["the parent's origin", PARENT, {}, "allow"],
  ["a redirect within the parent's origin", PARENT, { redirectUrl: PARENT }, "allow"],
  ["a redirect from the parent's origin", PARENT, { redirectUrl: FRAME }, "probe"],
  ["a redirect to the parent's origin", FRAME, { redirectUrl: PARENT }, "probe"],
  ["a blob URL", `blob:${FRAME}/1`, { allowOrigin: "*" }, "deny"],
  ["a stream", CDN, { isStream: true }, "probe"],
  ["a redirected stream", CDN, { isStream: true, redirectUrl: CDN }, "deny"],
]) {
  test(`the access to a file with ${title} is "${expected}"`, () => {
    assert.equal(decideReadAccess(createDownload(url, options), PARENT, []), expected);
  });
}

const origins = fc.constantFrom(PARENT, FRAME, CDN);
const downloads = fc
  .tuple(
    fc.oneof(origins, fc.constantFrom(`blob:${FRAME}/1`, "blob:null/1")),
    fc.record({
      redirectUrl: fc.option(origins, { nil: undefined }),
      allowOrigin: fc.oneof(origins, fc.constantFrom(null, "*", "null")),
      isStream: fc.boolean(),
    }),
  )
  .map(([url, options]) => createDownload(url, options));
const assertForAllDownloads = (check) => fc.assert(fc.property(downloads, check), { seed: 4, numRuns: 500 });

test("the allowlist grants access to the listed origins and changes nothing for others", async () => {
  await assertForAllDownloads((download) => {
    assert.equal(decideReadAccess(download, PARENT, [CDN, PARENT]), "allow");
    assert.equal(decideReadAccess(download, "null", ["*"]), "allow");
    assert.equal(
      decideReadAccess(download, PARENT, [CDN, `${PARENT}:8443`, "http://parent.example"]),
      decideReadAccess(download, PARENT, []),
    );
  });
});

test("an opaque parent has the access of an unrelated origin", async () => {
  await assertForAllDownloads((download) => {
    assert.equal(
      decideReadAccess(download, "null", ["null", PARENT]),
      decideReadAccess(download, "https://unrelated.example", []),
    );
  });
});

test("the allowlist accepts origins as people type them", () => {
  assert.deepEqual(
    parseAllowedOrigins(
      ` HTTPS://A.Example/, https://b.example:443/blog/*\n'http://localhost:3000'; https://bücher.example *`,
    ),
    {
      origins: [
        "https://a.example",
        "https://b.example",
        "http://localhost:3000",
        "https://xn--bcher-kva.example",
        "*",
      ],
      errors: [],
    },
  );
  assert.deepEqual(parseAllowedOrigins(" , "), { origins: [], errors: [] });
});

test("an invalid allowlist entry grants nothing and is named in an error", () => {
  for (const entry of [
    "a.example",
    "localhost:3000",
    "https://*.example",
    "null",
    "file:///a",
    "https://[",
    "self",
  ]) {
    const { origins, errors } = parseAllowedOrigins(`${entry} ${PARENT}`);
    assert.deepEqual(origins, [PARENT]);
    assert.equal(errors.length, 1);
    assert.ok(errors[0].startsWith(`"${entry}" is not an origin`), errors[0]);
  }
});

test("the target origin is * only for a parent that postMessage cannot address", () => {
  assert.deepEqual([PARENT, "null", "file://"].map(getTargetOrigin), [PARENT, "*", "*"]);
});
