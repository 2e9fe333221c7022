// The raster image cleaners remove everything outside their allowlists, and change no pixel.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import sharp from "sharp";
import { cleanAvif } from "../../web/site/export/metadata/avif.ts";
import { concatBytes } from "../../web/site/export/metadata/bytes.ts";
import { cleanGif } from "../../web/site/export/metadata/gif.ts";
import { cleanIccProfile } from "../../web/site/export/metadata/icc.ts";
import { cleanJpeg } from "../../web/site/export/metadata/jpeg.ts";
import { cleanPng } from "../../web/site/export/metadata/png.ts";
import { cleanWebp } from "../../web/site/export/metadata/webp.ts";
import { createQuadrants } from "../browser/support/images.mjs";
import {
  addTags,
  appendFrameChunk,
  appendWebpChunk,
  createTaggedImages,
  encodeBox,
  encodeJpegSegment,
  encodePngChunk,
  encodeRiffChunk,
  encodeUint32,
  insertBytes,
  joinBytes,
  SECRET,
} from "../fixtures/metadata/files.mjs";

const CLEANERS = { jpg: cleanJpeg, png: cleanPng, webp: cleanWebp, gif: cleanGif, avif: cleanAvif };
const PROPERTY_OPTIONS = { seed: 19, numRuns: 100 };
const XMP_SIGNATURE = "http://ns.adobe.com/xap/1.0/\0";
const images = await createTaggedImages();

const cleanImage = (name, bytes = images[name]) =>
  Buffer.from(concatBytes(CLEANERS[name.split(".").at(-1)](bytes)));
const decodePixels = (bytes) => sharp(bytes, { animated: true, failOn: "none" }).raw().toBuffer();
/** Unlike deepEqual, it computes no diff, which takes minutes for large buffers. */
const assertSameBytes = (actual, expected, message = "the bytes differ") =>
  assert.ok(actual.equals(expected), message);
const secretBytes = fc.uint8Array({ maxLength: 200 }).map((bytes) => joinBytes(SECRET, bytes));
const chunkTypes = fc.stringMatching(/^[a-z]{2}[A-Z][a-z]$/);

/** Every file from `variants` is `images[name]` plus metadata, so all must have the same clean copy. */
async function assertSameCopy(name, variants) {
  const expected = cleanImage(name);
  await fc.assert(
    fc.property(variants, (variant) => assertSameBytes(cleanImage(name, variant), expected)),
    PROPERTY_OPTIONS,
  );
}

for (const [name, original] of Object.entries(images)) {
  test(`${name} loses its metadata, and a second cleaning changes nothing`, () => {
    const copy = cleanImage(name);
    assert.ok(original.includes(SECRET));
    assert.ok(!copy.includes(SECRET));
    assertSameBytes(cleanImage(name, copy), copy);
    assertSameBytes(cleanImage(name, joinBytes(original, SECRET)), copy, "a trailer is dropped");
  });

  test(`${name} yields no metadata wherever it is truncated`, async () => {
    const isSafe = (length) => {
      try {
        return !cleanImage(name, original.subarray(0, length)).includes(SECRET);
      } catch (error) {
        return /^its? /.test(error.message);
      }
    };
    await fc.assert(fc.property(fc.nat(original.length), isSafe), { ...PROPERTY_OPTIONS, numRuns: 30 });
  });

  // sharp does not decode AVIF sequences. The browser tests do.
  if (name === "sequence.avif") continue;
  test(`${name} keeps its pixels, orientation, transparency and animation`, async () => {
    const copy = cleanImage(name);
    assertSameBytes(await decodePixels(copy), await decodePixels(original));
    const [before, after] = await Promise.all([original, copy].map((bytes) => sharp(bytes).metadata()));
    for (const key of ["format", "space", "orientation", "pages", "delay", "loop", "hasAlpha", "hasProfile"])
      assert.deepEqual(after[key], before[key], key);
  });
}

test("no JPEG application segment, comment or stray byte survives, before or between scans", async () => {
  const jpeg = images["progressive.jpg"];
  const primaryEnd = jpeg.indexOf("\xff\xd9", 0, "latin1");
  const offsets = fc.constantFrom(2, jpeg.lastIndexOf("\xff\xda", primaryEnd, "latin1"), primaryEnd);
  const markers = fc.oneof(fc.integer({ min: 0xe0, max: 0xef }), fc.constant(0xfe));
  const variants = fc
    .tuple(offsets, markers, secretBytes)
    .map(([offset, marker, payload]) =>
      insertBytes(jpeg, offset, encodeJpegSegment(marker, payload), SECRET),
    );
  await assertSameCopy("progressive.jpg", variants);
});

test("a JFIF segment loses its thumbnail, and an Adobe segment keeps only its color transform", () => {
  const jfifFields = "JFIF\0\x01\x02\0\0\x01\0\x01";
  const adobeFields = "Adobe\0\x64\0\0\0\0\x01";
  const segments = [
    encodeJpegSegment(0xe0, jfifFields, [5, 1], SECRET),
    encodeJpegSegment(0xee, adobeFields, SECRET),
  ];
  const copy = cleanImage("jpg", insertBytes(images["phone.jpg"], 2, ...segments));
  assert.ok(copy.includes(encodeJpegSegment(0xe0, jfifFields, [0, 0])));
  assert.ok(copy.includes(encodeJpegSegment(0xee, adobeFields)));
});

test("a truncated JPEG, PNG or GIF keeps the image data that it has", async () => {
  const noise = { type: "gaussian", mean: 128, sigma: 30 };
  for (const format of ["jpg", "png", "gif"]) {
    const image = sharp({ create: { width: 96, height: 96, channels: 3, background: "gray", noise } });
    const complete = await image.toFormat(format, { effort: format === "gif" ? 1 : undefined }).toBuffer();
    const truncated = complete.subarray(0, complete.length * 0.7);
    assertSameBytes(cleanImage(format, truncated).subarray(-1000), truncated.subarray(-1000), format);
  }
});

test("an Ultra HDR JPEG keeps its gain map and the map's parameters", async () => {
  const ultraHdr = await createQuadrants(64, 48).removeAlpha().withGainMap().jpeg().toBuffer();
  const original = joinBytes(insertBytes(ultraHdr, 2, encodeJpegSegment(0xfe, SECRET)), images["phone.jpg"]);
  const copy = cleanImage("jpg", original);
  assert.ok(!copy.includes(SECRET));
  const [before, after] = await Promise.all([ultraHdr, copy].map((bytes) => sharp(bytes).metadata()));
  assertSameBytes(await decodePixels(after.gainMap.image), await decodePixels(before.gainMap.image));
  const decodeHdr = (bytes) => sharp(bytes).withGainMap().raw({ depth: "float" }).toBuffer();
  assertSameBytes(await decodeHdr(copy), await decodeHdr(ultraHdr));
  const primaryImage = copy.subarray(0, copy.lastIndexOf("\xff\xd8", -1, "latin1"));
  assert.ok(!(await decodeHdr(primaryImage)).equals(await decodeHdr(copy)), "the gain map has an effect");
  // The multi-picture index is relative to its own TIFF header, and its last entry ends the segment.
  const tiffOffset = copy.indexOf("MPF\0") + 4;
  const lastEntry = tiffOffset - 6 + copy.readUInt16BE(tiffOffset - 6) - 16;
  const gainMap = copy.subarray(tiffOffset + copy.readUInt32BE(lastEntry + 8));
  assert.deepEqual([gainMap.readUInt16BE(0), gainMap.length], [0xffd8, copy.readUInt32BE(lastEntry + 4)]);
});

test("a gain map's XMP is rewritten from its numbers, in Adobe's and in Apple's form", async () => {
  const jpeg = await createQuadrants(16, 16).jpeg().toBuffer();
  const addXmp = (attributes, children = "") => {
    const xmp = `<rdf:Description dc:source="${SECRET}" ${attributes}>${children}</rdf:Description>`;
    return insertBytes(jpeg, 2, encodeJpegSegment(0xe1, XMP_SIGNATURE, xmp));
  };
  const adobe = 'xmlns:g="http://ns.adobe.com/hdr-gain-map/1.0/" g:Version="1.0"';
  const channels = "<rdf:Seq><rdf:li>1.5</rdf:li><rdf:li>2</rdf:li><rdf:li>2.5</rdf:li></rdf:Seq>";
  const adobeMap = addXmp(`${adobe} g:Gamma="${SECRET}"`, `<g:GainMapMax>${channels}</g:GainMapMax>`);
  const adobeCopy = cleanImage("jpg", joinBytes(addXmp(adobe), adobeMap));
  const mapSize = adobeCopy.length - adobeCopy.lastIndexOf("\xff\xd8", -1, "latin1");
  assert.ok(adobeCopy.includes(`<hdrgm:GainMapMax>${channels}</hdrgm:GainMapMax>`));
  assert.ok(adobeCopy.includes(`Item:Semantic="GainMap" Item:Length="${mapSize}"`));

  const encodeField = (tag, type, count, offset) =>
    joinBytes(...[tag * 0x10000 + type, count, offset].map(encodeUint32));
  const headroom = joinBytes(encodeUint32(101), encodeUint32(77));
  const makerNote = joinBytes(
    "Apple iOS\0\0\x01MM\0\x02",
    encodeField(17, 2, SECRET.length, 52),
    encodeField(33, 10, 1, 44),
    encodeUint32(0),
    headroom,
    SECRET,
  );
  const encodeIfd = (field) => joinBytes("\0\x01", field, encodeUint32(0));
  const exif = encodeJpegSegment(
    0xe1,
    "Exif\0\0MM\0*\0\0\0\x08",
    encodeIfd(encodeField(0x8769, 4, 1, 26)),
    encodeIfd(encodeField(0x927c, 7, makerNote.length, 44)),
    makerNote,
  );
  const appleMap = addXmp(
    'xmlns:HDRGainMap="http://ns.apple.com/HDRGainMap/1.0/" type="urn:com:apple:photo:2020:aux:hdrgainmap"',
    "<HDRGainMap:HDRGainMapVersion>65536</HDRGainMap:HDRGainMapVersion>",
  );
  const appleCopy = cleanImage("jpg", joinBytes(insertBytes(jpeg, 2, exif), appleMap));
  assert.ok(appleCopy.includes('HDRGainMap:HDRGainMapVersion="65536"'));
  assert.ok(appleCopy.includes(joinBytes("MM", encodeIfd(encodeField(33, 10, 1, 32)), headroom)));
  assert.ok(!joinBytes(adobeCopy, appleCopy).includes(SECRET));
  assert.ok(
    !cleanImage("jpg", insertBytes(jpeg, 2, exif)).includes("Apple"),
    "no gain map, so no maker note",
  );
});

test("no private or text chunk of a PNG survives", async () => {
  const png = images["disc.png"];
  const types = fc.oneof(chunkTypes, fc.constantFrom("tEXt", "zTXt", "iTXt", "tIME", "iCCP", "eXIf", "gAMA"));
  const variants = fc
    .tuple(fc.constantFrom(33, png.length - 12), types, secretBytes)
    .map(([offset, type, data]) => insertBytes(png, offset, encodePngChunk(type, data)));
  await assertSameCopy("disc.png", variants);
});

test("a PNG keeps its color and animation chunks, and loses the name of its profile", async () => {
  const colorChunks = joinBytes(
    encodePngChunk("cICP", [9, 16, 0, 1]),
    encodePngChunk("cLLI", encodeUint32(1e7), encodeUint32(4e6)),
    encodePngChunk("gAMA", encodeUint32(45455)),
  );
  const original = insertBytes(images["animated.png"], 33, colorChunks);
  const privateChunk = encodePngChunk("prVt", SECRET);
  assertSameBytes(
    insertBytes(cleanImage("png", original), original.indexOf(privateChunk), privateChunk),
    original,
  );

  const { icc } = await sharp(images["disc.png"]).metadata();
  const copy = cleanImage(
    "png",
    insertBytes(original, 33, encodePngChunk("iCCP", SECRET, "\0\0", deflateSync(icc))),
  );
  assert.ok(copy.includes("iCCP") && !copy.includes(SECRET));
});

test("no unknown WebP chunk survives, at the top level or inside a frame", async () => {
  const variants = fc
    .tuple(fc.constantFrom(appendWebpChunk, appendFrameChunk), chunkTypes, secretBytes)
    .map(([appendChunk, type, data]) => appendChunk(images["loop.webp"], encodeRiffChunk(type, data)));
  await assertSameCopy("loop.webp", variants);
});

test("a WebP's flags match the chunks that remain", () => {
  const [ICC, ALPHA, EXIF, XMP] = [0x20, 0x10, 0x08, 0x04];
  assert.equal(images["still.webp"][20], ICC | ALPHA | EXIF | XMP);
  assert.equal(cleanImage("still.webp")[20], ICC | ALPHA | EXIF);
});

test("no GIF comment, plain text or application extension survives", async () => {
  const gif = images["blink.gif"];
  const variants = fc
    .tuple(fc.constantFrom("\x01", "\xfe", "\xff\x0bXMP DataXMP", "\xff\x0bICCRGBG1012"), secretBytes)
    .map(([header, data]) => insertBytes(gif, gif.length - 1, "\x21", header, [data.length], data, "\0"));
  await assertSameCopy("blink.gif", variants);
});

test("no extra box of an AVIF survives, such as a motion photo's video", async () => {
  const types = fc.oneof(chunkTypes, fc.constantFrom("mpvd", "free", "uuid", "mdat"));
  for (const name of ["rotated.avif", "sequence.avif"]) {
    const variants = fc
      .tuple(types, secretBytes)
      .map(([type, data]) => joinBytes(images[name], encodeBox(type, data)));
    await assertSameCopy(name, variants);
  }
});

test("an AVIF loses the names of its items and handlers", () => {
  for (const name of ["grid.avif", "sequence.avif"])
    for (const text of ["Color", "Alpha", "libavif", "AOM Coding"].filter((text) =>
      images[name].includes(text),
    ))
      assert.ok(!cleanImage(name).includes(text), `${name}: ${text}`);
  assert.ok(images["sequence.avif"].includes("AOM Coding") && images["grid.avif"].includes("Color"));
});

function readIccTags(profile) {
  const entries = Array.from({ length: profile.readUInt32BE(128) }, (_, i) => {
    const entry = profile.subarray(132 + 12 * i);
    const start = entry.readUInt32BE(4);
    return [entry.toString("latin1", 0, 4), profile.subarray(start, start + entry.readUInt32BE(8))];
  });
  return Object.fromEntries(entries);
}

test("an ICC profile keeps its color transform, and loses its text and the header's identifiers", async () => {
  for (const profileName of ["p3", "cmyk"]) {
    const jpeg = await addTags(createQuadrants(8, 8)).withIccProfile(profileName).jpeg().toBuffer();
    const { icc } = await sharp(jpeg).metadata();
    // The named tags hold text: descriptions, colorant names and measurement reports.
    const { desc, cprt, dmnd, dmdd, clrt, targ, DevD, CIED, ...colorTags } = readIccTags(icc);
    desc.write(SECRET, desc.length - SECRET.length);
    for (const headerOffset of [40, 84, 100]) icc.write(SECRET, headerOffset);
    const copy = Buffer.from(cleanIccProfile(icc));
    assert.ok(!copy.includes(SECRET));
    const { desc: newDescription, cprt: newCopyright, ...copiedTags } = readIccTags(copy);
    assert.ok(newDescription && newCopyright, "the required tags are present");
    assert.deepEqual(Object.keys(copiedTags), Object.keys(colorTags));
    for (const [tag, data] of Object.entries(colorTags)) assertSameBytes(copiedTags[tag], data, tag);
  }
});
