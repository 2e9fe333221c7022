// Serialization and parsing of the hosted page's share links.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { toPropertyName } from "../../web/element/base/dom.ts";
import { attributes, parameters } from "../../web/generated/catalog.ts";
import { getActiveEffects, resolveSettings } from "../../web/site/model/settings.ts";
import { parseShareLink, serializeShareLink } from "../../web/site/model/share-link.ts";
import { getAspectRatio } from "../../web/site/model/work.ts";
import linksFixture from "../browser/fixtures/links-v1.json" with { type: "json" };
import {
  assertProperty,
  createWork,
  textArbitrary,
  workInputArbitrary,
} from "./support/site-arbitraries.mjs";
import { SITE_URL } from "./support/site-globals.mjs";

/** Drops the sources' random ids, so that equal works compare equal. */
const toComparable = (work) => ({
  ...work,
  images: work.images.map(({ source, alt }) => ({ url: source.url, alt })),
});

test("a link round-trips the settings, the images, their descriptions and their order", async () => {
  const getEffectiveValues = (settings) => ({
    ...resolveSettings(settings),
    effect: getActiveEffects(settings),
  });
  await assertProperty(80, workInputArbitrary, async (input) => {
    const original = createWork(input);
    const { work, errors } = await parseShareLink(new URL(`#${serializeShareLink(original)}`, SITE_URL).hash);
    assert.deepEqual([toComparable(work), errors], [toComparable(original), []]);
    assert.deepEqual(getEffectiveValues(work.settings), getEffectiveValues(input.settings));
  });
});

test("any fragment parses to a safe work that round-trips unchanged", async () => {
  const keys = [
    ...["v", "src", "alt", "shape", "local", "samples", "headline", "headline-color", "__proto__"],
    ...[...attributes, ...parameters].map(({ name }) => name),
  ];
  const values = [
    ...["javascript:x", " jAva\tscript:x", "data:text/html,x", "file:///a.png", "blob:x", "//", "a.png"],
    ...["constructor", "NaN", "1e999", "-1", "2", "%E0%A4", "slice"],
  ];
  const pairArbitrary = fc.tuple(
    fc.oneof(fc.constantFrom(...keys), fc.constant("src"), textArbitrary),
    fc.oneof(fc.constantFrom(...values), textArbitrary),
  );
  await assertProperty(1500, fc.array(pairArbitrary, { maxLength: 8 }), async (pairs) => {
    const parsed = await parseShareLink(pairs.map((pair) => pair.join("=")).join("&"));
    fc.pre(!!parsed);
    const { work } = parsed;
    assert.ok(work.images.length);
    for (const { source } of work.images) assert.match(source.url, /^https?:/);
    assert.match(work.mask, /^(https?:|data:image\/|$)/);
    assert.match(work.headlineColor, /^#[\da-f]{6}$/);
    const reparsed = await parseShareLink(serializeShareLink(work));
    assert.deepEqual([toComparable(reparsed.work), reparsed.errors], [toComparable(work), []]);
  });
});

test("the version 1 share links parse to their settings", async () => {
  const shareLinks = linksFixture.links.filter((link) => link.address.startsWith("#"));
  assert.ok(shareLinks.length >= 4);
  for (const link of shareLinks) {
    const { work, errors } = await parseShareLink(link.address);
    const properties = new Map(
      Object.entries(resolveSettings(work.settings)).map(([key, value]) => [toPropertyName(key), value]),
    );
    for (const [name, expected] of Object.entries(link.settings))
      assert.equal(properties.get(name), expected, name);
    const actualImages = work.images.map(({ source, alt }) => [source.url.replace(SITE_URL, ""), alt]);
    if (link.pictures) assert.deepEqual(actualImages, link.pictures);
    if (link.ratio) assert.equal(getAspectRatio(work), link.ratio);
    assert.equal(errors.length, link.message ? 1 : 0);
    // The fixture is immutable, and quotes the message in the wording of version 1.
    if (link.message) assert.ok(errors[0].includes(link.message.replace("pictures", "images")), errors[0]);
  }
});

test("a link is serialized in the version 1 format", () => {
  const work = createWork({
    settings: { preset: "pond", strength: 2 },
    headline: "Koi & co",
    headlineColor: "#ffcc00",
    mask: `${SITE_URL}assets/lake-mask.webp`,
    shape: "16:9",
    images: [{ url: "https://example.com/a.jpg", alt: "Koi" }],
  });
  work.images.push({ source: { url: "blob:x", file: new Blob() }, alt: "" });
  assert.equal(
    serializeShareLink(work),
    "v=1&preset=pond&strength=2&headline=Koi+%26+co&headline-color=%23ffcc00&mask=assets/lake-mask.webp" +
      "&src=https://example.com/a.jpg&alt=Koi&shape=16:9&local=1",
  );
});
