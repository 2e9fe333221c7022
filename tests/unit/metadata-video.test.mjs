// The video cleaners remove everything outside their allowlists, and keep every frame and every audio packet.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { cleanFlacConfig } from "../../web/site/export/metadata/audio-config.ts";
import { cleanDecoderConfig, createFrameCleaner } from "../../web/site/export/metadata/bitstream.ts";
import { concatBytes } from "../../web/site/export/metadata/bytes.ts";
import { cleanMatroska } from "../../web/site/export/metadata/matroska/index.ts";
import { cleanMp4 } from "../../web/site/export/metadata/mp4.ts";
import { remuxToMp4 } from "../../web/site/export/metadata/remux.ts";
import {
  encodeUint32,
  joinBytes,
  readFixture,
  readMediaTracks,
  SECRET,
} from "../fixtures/metadata/files.mjs";

const FIXTURE_NAMES = [
  ...["phone.mov", "alac.mov", "pcm.mov", "fragmented.mp4", "hdr.mp4", "av1.mp4"],
  ...["alpha.webm", "live.webm", "screen.mkv", "alac.mkv"],
];
/** The fixtures' location, creation time (in MP4's and Matroska's encodings), and encoder names and settings. */
const PRIVATE_VALUES = [SECRET, "51.5007", "\xdc\x3f\xd1\x72", "\x08\xcc\x7b\xed", "Lavf", "x264", "x265"];
const PROPERTY_OPTIONS = { seed: 19, numRuns: 40 };

const toBuffer = (tree) => Buffer.from(concatBytes(tree));
const cleanVideo = (name, bytes = readFixture(name)) =>
  toBuffer(/\.(webm|mkv)$/.test(name) ? cleanMatroska(bytes) : cleanMp4(bytes));
const findPrivateValues = (bytes) => PRIVATE_VALUES.filter((value) => bytes.includes(value, 0, "latin1"));
const replaceText = (bytes, text, replacement) =>
  joinBytes(bytes.toString("latin1").replace(text, replacement));
const prefixWithLengths = (...units) =>
  joinBytes(...units.flatMap((unit) => [encodeUint32(unit.length), unit]));

/** Returns a packet without its SEI units. */
function getCodedData(codec, data) {
  const bytes = Buffer.from(data);
  if (!["avc", "hevc"].includes(codec)) return bytes;
  const units = [];
  for (let offset = 0; offset < bytes.length; offset += 4 + units.at(-1).length)
    units.push(bytes.subarray(offset + 4, offset + 4 + bytes.readUInt32BE(offset)));
  return joinBytes(
    ...units.filter(([header]) => (codec === "avc" ? (header & 31) !== 6 : header >> 1 !== 39)),
  );
}

async function describeTracks(bytes) {
  return (await readMediaTracks(bytes)).map(({ packets, ...track }) => ({
    ...track,
    packets: packets.map(({ data, type, timestamp, sideData }) => ({
      type,
      milliseconds: Math.round(timestamp * 1000),
      data: getCodedData(track.codec, data),
      alpha: sideData.alpha && Buffer.from(sideData.alpha),
    })),
  }));
}

for (const name of FIXTURE_NAMES) {
  test(`${name} loses its metadata, and keeps its packets, timing, rotation, color space and alpha`, async () => {
    const [original, copy] = [readFixture(name), cleanVideo(name)];
    assert.ok(findPrivateValues(original).length >= 3);
    assert.deepEqual(findPrivateValues(copy), []);
    const expectedTracks = (await describeTracks(original)).filter(({ type }) => type !== "subtitle");
    assert.ok(expectedTracks.every(({ packets }) => packets.length > 0));
    assert.deepEqual(await describeTracks(copy), expectedTracks);
    assert.deepEqual(cleanVideo(name, copy), copy, "a second cleaning changes nothing");
    assert.deepEqual(cleanVideo(name, joinBytes(original, SECRET)), copy, "a trailer is dropped");
  });

  test(`${name} yields no metadata wherever it is truncated`, async () => {
    const original = readFixture(name);
    const isSafe = (length) => {
      try {
        return findPrivateValues(cleanVideo(name, original.subarray(0, length))).length === 0;
      } catch (error) {
        return /^its? /.test(error.message);
      }
    };
    await fc.assert(fc.property(fc.nat(original.length), isSafe), PROPERTY_OPTIONS);
  });
}

test("a truncated video keeps its complete frames", async () => {
  for (const name of ["hdr.mp4", "fragmented.mp4", "live.webm"]) {
    const original = readFixture(name);
    const [{ packets }] = await describeTracks(original);
    const truncated = original.subarray(0, original.lastIndexOf(packets.at(-1).data) + 2);
    assert.deepEqual(
      (await describeTracks(cleanVideo(name, truncated)))[0].packets,
      packets.slice(0, -1),
      name,
    );
  }
});

test("HDR10 metadata stays in the HEVC configuration", () => {
  const contentLightLevel = Buffer.from([144, 4, 0x03, 0xe8, 0x01, 0x90]);
  const copy = cleanVideo("hdr.mp4");
  assert.ok(copy.subarray(0, copy.indexOf("mdat")).includes(contentLightLevel));
});

test("a QuickTime file becomes an MP4 unless its audio is in a format that only QuickTime defines", () => {
  const brands = ["phone.mov", "alac.mov", "pcm.mov"].map((name) =>
    cleanVideo(name).toString("latin1", 8, 12),
  );
  assert.deepEqual(brands, ["isom", "isom", "qt  "]);
  const getAlacConfig = (bytes) => bytes.subarray(bytes.indexOf("\0\0\0\x24alac")).subarray(0, 36);
  assert.deepEqual(getAlacConfig(cleanVideo("alac.mov")), getAlacConfig(readFixture("alac.mov")));
});

test("Matroska becomes an MP4 only if no track is lost", async () => {
  const tracks = await readMediaTracks(await remuxToMp4(cleanVideo("screen.mkv")));
  assert.deepEqual(
    tracks.map(({ codec }) => codec),
    ["avc", "aac"],
  );
  assert.equal(await remuxToMp4(cleanVideo("alac.mkv")), undefined);
});

test("a video that cannot be preserved is refused with the cause", () => {
  const replaceCodec =
    (name, ...replacement) =>
    () =>
      cleanVideo(name, replaceText(readFixture(name), ...replacement));
  assert.throws(replaceCodec("phone.mov", "avc1", "mp4v"), /its video codec "mp4v" is not supported/);
  assert.throws(replaceCodec("alac.mov", /alac/g, "QDM2"), /its audio codec "QDM2" is not supported/);
  assert.throws(replaceCodec("alpha.webm", "V_VP9", "V_XYZ"), /its video codec "V_XYZ" is not supported/);
  assert.throws(
    () => cleanMp4(joinBytes("OggS", SECRET)),
    /not a complete MP4, QuickTime, WebM or Matroska file/,
  );
});

test("an SEI unit loses its user data and keeps its other messages, with lengths or with start codes", async () => {
  const slice = joinBytes([0x65, 1, 2, 3]);
  // The 3 is an emulation prevention byte, so the payload has 4 bytes.
  const lightLevel = [144, 4, 0, 0, 3, 1, 9];
  const hdr10Plus = [4, 7, 0xb5, 0, 0x3c, 0, 1, 4, 1];
  const expectedSei = joinBytes([6], lightLevel, hdr10Plus, [0x80]);
  const cleanFrame = createFrameCleaner("avc", Buffer.from([1, 0, 0, 0, 0xff]));
  const cleanAnnexB = createFrameCleaner("avc", undefined);
  const addStartCodes = (...units) => joinBytes(...units.flatMap((unit) => ["\0\0\0\x01", unit]));
  const property = fc.property(
    fc.constantFrom(3, 4, 5, 200),
    fc.integer({ min: 20, max: 700 }),
    (type, size) => {
      const message = joinBytes(
        [type],
        Buffer.alloc(size / 255, 255),
        [size % 255],
        Buffer.alloc(size, SECRET),
      );
      const units = [
        joinBytes([6], message, [0x80]),
        joinBytes([6], lightLevel, message, hdr10Plus, [0x80]),
        joinBytes([24], SECRET),
        slice,
      ];
      assert.deepEqual(
        toBuffer(cleanFrame(prefixWithLengths(...units))),
        prefixWithLengths(expectedSei, slice),
      );
      assert.deepEqual(toBuffer(cleanAnnexB(addStartCodes(...units))), addStartCodes(expectedSei, slice));
    },
  );
  await fc.assert(property, PROPERTY_OPTIONS);
});

test("the version of an old x264 stays, since FFmpeg needs it to decode the stream", () => {
  const encodeSei = (text) =>
    prefixWithLengths(joinBytes([6, 5, 17 + text.length], "u".repeat(16), text, [0, 0x80]));
  const cleanFrame = createFrameCleaner("avc", Buffer.from([1, 0, 0, 0, 0xff]));
  assert.deepEqual(
    toBuffer(cleanFrame(encodeSei(`x264 - core 148 ${SECRET}`))),
    encodeSei("x264 - core 148"),
  );
});

test("AV1 keeps only its HDR metadata, in frames and in the configuration", () => {
  const encodeObu = (type, ...parts) => joinBytes([(type << 3) | 2, joinBytes(...parts).length], ...parts);
  const allowed = joinBytes(
    encodeObu(1, "header"),
    encodeObu(5, [1, 3, 0xe8, 1, 0x90]),
    encodeObu(6, "frame"),
  );
  const removed = joinBytes(...[4, 5, 6].map((type) => encodeObu(5, [type], SECRET)), encodeObu(15, SECRET));
  assert.deepEqual(toBuffer(createFrameCleaner("av1")(joinBytes(removed, allowed, removed))), allowed);
  const header = [0x81, 0, 0, 0];
  assert.deepEqual(
    toBuffer(cleanDecoderConfig("av1", joinBytes(header, allowed, removed))),
    joinBytes(header, allowed),
  );
});

test("a FLAC configuration keeps only its stream information", () => {
  const streamInfo = Buffer.alloc(34, 7);
  const config = joinBytes("fLaC", [0, 0, 0, 34], streamInfo, [0x84, 0, 0, SECRET.length], SECRET);
  assert.deepEqual(toBuffer(cleanFlacConfig(config)), joinBytes("fLaC", [0x80, 0, 0, 34], streamInfo));
});
