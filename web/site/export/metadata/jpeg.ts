// JPEG. Of the data after the primary image (previews, depth maps, motion photos), only a gain map is copied.
import { type ByteTree, concatBytes, encodeUint, getByteLength, hasText, readUint } from "./bytes.ts";
import { cleanExif, EXIF_SIGNATURE } from "./exif.ts";
import { cleanGainMapXmp, cleanPrimaryXmp } from "./gain-map-xmp.ts";
import { cleanIccProfile } from "./icc.ts";
import { encodeTiff, readIfd, readTiffHeader, TIFF_TYPE } from "./tiff.ts";

const MARKER = { SOI: 0xd8, EOI: 0xd9, SOS: 0xda, APP0: 0xe0, APP1: 0xe1, APP2: 0xe2, APP14: 0xee };
const START_OF_IMAGE = "\xff\xd8";
const XMP_SIGNATURE = "http://ns.adobe.com/xap/1.0/\0";
const ICC_SIGNATURE = "ICC_PROFILE\0";
const MPF_SIGNATURE = "MPF\0";
const ISO_GAIN_MAP_SIGNATURE = "urn:iso:std:iso:ts:21496:-1\0";
/** The size of ISO 21496-1 gain map metadata with three channels. */
const MAX_GAIN_MAP_METADATA_SIZE = 141;
const MAX_ICC_CHUNK_SIZE = 65519;
const MPF_TAG = { VERSION: 0xb000, IMAGE_COUNT: 0xb001, ENTRIES: 0xb002 };
const MPF_ENTRY_SIZE = 16;
const MPF_PRIMARY_IMAGE_TYPE = 0x030000;

interface Segment {
  marker: number;
  /** The bytes after the length field. */
  payload: Uint8Array;
  /** The whole segment from its marker on. That of a scan includes the entropy-coded data. */
  bytes: Uint8Array;
}

/** Returns the offset of the next marker, skipping stuffed zeros, fill bytes and restart markers. */
function findMarker(file: Uint8Array, start: number): number {
  for (let i = file.indexOf(0xff, start); i >= 0; i = file.indexOf(0xff, i + 1)) {
    const marker = file[i + 1] ?? 0;
    if (marker >= 0xc0 && marker < 0xff && (marker < 0xd0 || marker > 0xd7)) return i;
  }
  return file.length;
}

/** Reads the image that starts at `start`. Bytes between segments are skipped, as decoders skip them. */
function readImage(file: Uint8Array, start: number): { segments: Segment[]; end: number } {
  const segments: Segment[] = [];
  let end = start + 2;
  for (let offset = findMarker(file, end); offset < file.length; offset = findMarker(file, end)) {
    const marker = readUint(file, offset + 1, 1);
    if (marker === MARKER.SOI) break;
    const payloadEnd = offset + 2 + (marker === MARKER.EOI ? 0 : readUint(file, offset + 2, 2));
    end = marker === MARKER.SOS ? findMarker(file, payloadEnd) : payloadEnd;
    segments.push({
      marker,
      payload: file.subarray(offset + 4, payloadEnd),
      bytes: file.subarray(offset, end),
    });
    if (marker === MARKER.EOI) break;
  }
  return { segments, end };
}

/** Returns the payload after `signature` of each segment that has this marker and signature. */
const findPayloads = (segments: Segment[], marker: number, signature: string): Uint8Array[] =>
  segments
    .filter((segment) => segment.marker === marker && hasText(segment.payload, signature))
    .map(({ payload }) => payload.subarray(signature.length));

const readXmp = (segments: Segment[]): string =>
  findPayloads(segments, MARKER.APP1, XMP_SIGNATURE)
    .map((payload) => new TextDecoder().decode(payload))
    .join("");

/** Encodes nothing if `payload` is undefined. */
function encodeSegment(marker: number, signature: string, payload: ByteTree | undefined): ByteTree {
  if (payload === undefined) return [];
  const length = 2 + signature.length + getByteLength(payload);
  return [Uint8Array.of(0xff, marker), encodeUint(length, 2), signature, payload];
}

function cleanIccSegments(segments: Segment[]): ByteTree {
  // Each chunk starts with its sequence number and the chunk count.
  const chunks = findPayloads(segments, MARKER.APP2, ICC_SIGNATURE).toSorted(
    (a, b) => readUint(a, 0, 1) - readUint(b, 0, 1),
  );
  if (chunks.some((chunk, i) => chunk[0] !== i + 1 || chunk[1] !== chunks.length)) return [];
  const profile = cleanIccProfile(concatBytes(chunks.map((chunk) => chunk.subarray(2))));
  if (!profile) return [];
  const chunkCount = Math.ceil(profile.length / MAX_ICC_CHUNK_SIZE);
  return Array.from({ length: chunkCount }, (_, i) =>
    encodeSegment(MARKER.APP2, ICC_SIGNATURE, [
      Uint8Array.of(i + 1, chunkCount),
      profile.subarray(i * MAX_ICC_CHUNK_SIZE, (i + 1) * MAX_ICC_CHUNK_SIZE),
    ]),
  );
}

/** Returns SOI and the application segments. `xmp` is already clean. */
function cleanHeader(segments: Segment[], hasGainMap: boolean, xmp?: string): ByteTree {
  const scanIndex = segments.findIndex(({ marker }) => marker === MARKER.SOS);
  if (scanIndex < 0) throw new Error("it is a JPEG without image data");
  // Decoders ignore application segments after the first scan.
  const header = segments.slice(0, scanIndex);
  const [jfif] = findPayloads(header, MARKER.APP0, "JFIF\0");
  const [exif] = findPayloads(header, MARKER.APP1, EXIF_SIGNATURE);
  const [isoGainMap] = hasGainMap ? findPayloads(header, MARKER.APP2, ISO_GAIN_MAP_SIGNATURE) : [];
  const adobe = findPayloads(header, MARKER.APP14, "Adobe").at(-1);
  return [
    START_OF_IMAGE,
    // JFIF and Adobe segments select the color transform. The two zeros are the size of JFIF's thumbnail.
    encodeSegment(MARKER.APP0, "JFIF\0", jfif && [jfif.subarray(0, 7), "\0\0"]),
    encodeSegment(MARKER.APP1, EXIF_SIGNATURE, exif && cleanExif(exif, hasGainMap)),
    encodeSegment(MARKER.APP1, XMP_SIGNATURE, xmp),
    cleanIccSegments(header),
    encodeSegment(MARKER.APP2, ISO_GAIN_MAP_SIGNATURE, isoGainMap?.subarray(0, MAX_GAIN_MAP_METADATA_SIZE)),
    encodeSegment(MARKER.APP14, "Adobe", adobe?.subarray(0, 7)),
  ];
}

/** Returns the frame headers, tables, scans and EOI, which are the markers below APP0. */
const getImageData = (segments: Segment[]): ByteTree =>
  segments.filter(({ marker }) => marker < MARKER.APP0).map(({ bytes }) => bytes);

/** Returns the file offsets of the images that the multi-picture (MPF) index lists after the primary image. */
function readMpfOffsets(file: Uint8Array, segments: Segment[]): number[] {
  const [tiff] = findPayloads(segments, MARKER.APP2, MPF_SIGNATURE);
  if (!tiff) return [];
  const { isLittleEndian, ifdOffset } = readTiffHeader(tiff);
  const entries = readIfd(tiff, ifdOffset, isLittleEndian).find(({ tag }) => tag === MPF_TAG.ENTRIES)?.value;
  const offsets = [];
  for (let entry = MPF_ENTRY_SIZE; entries && entry < entries.length; entry += MPF_ENTRY_SIZE)
    offsets.push(tiff.byteOffset - file.byteOffset + readUint(entries, entry + 8, 4, isLittleEndian));
  return offsets;
}

/** Encodes the MPF segment that is stored at `offset` in a primary image of `primarySize` bytes. */
function encodeMpfSegment(offset: number, primarySize: number, gainMapSize: number): ByteTree {
  const tiffOffset = offset + 4 + MPF_SIGNATURE.length;
  const entries = [
    [MPF_PRIMARY_IMAGE_TYPE, primarySize, 0, 0],
    [0, gainMapSize, primarySize - tiffOffset, 0],
  ].map((entry) => entry.map((value) => encodeUint(value, 4)));
  const fields = [
    { tag: MPF_TAG.VERSION, type: TIFF_TYPE.UNDEFINED, count: 4, value: concatBytes("0100") },
    { tag: MPF_TAG.IMAGE_COUNT, type: TIFF_TYPE.LONG, count: 1, value: encodeUint(2, 4) },
    {
      tag: MPF_TAG.ENTRIES,
      type: TIFF_TYPE.UNDEFINED,
      count: 2 * MPF_ENTRY_SIZE,
      value: concatBytes(entries),
    },
  ];
  return encodeSegment(MARKER.APP2, MPF_SIGNATURE, encodeTiff(fields, false));
}

/** Returns the first image at one of `offsets` that is a gain map, cleaned. */
function findCleanGainMap(file: Uint8Array, offsets: number[]): ByteTree | undefined {
  for (const offset of offsets) {
    if (!hasText(file, START_OF_IMAGE, offset)) continue;
    const { segments } = readImage(file, offset);
    const xmp = cleanGainMapXmp(readXmp(segments));
    const isGainMap = xmp || findPayloads(segments, MARKER.APP2, ISO_GAIN_MAP_SIGNATURE).length > 0;
    if (isGainMap && segments.some(({ marker }) => marker === MARKER.SOS))
      return [cleanHeader(segments, true, xmp), getImageData(segments)];
  }
}

export function cleanJpeg(file: Uint8Array): ByteTree {
  const { segments, end } = readImage(file, 0);
  const imageData = getImageData(segments);
  const gainMap = findCleanGainMap(file, [...readMpfOffsets(file, segments), end]);
  if (!gainMap) return [cleanHeader(segments, false), imageData];

  const gainMapSize = getByteLength(gainMap);
  const header = cleanHeader(segments, true, cleanPrimaryXmp(readXmp(segments), gainMapSize));
  const primarySize = getByteLength([header, encodeMpfSegment(0, 0, 0), imageData]);
  return [header, encodeMpfSegment(getByteLength(header), primarySize, gainMapSize), imageData, gainMap];
}
