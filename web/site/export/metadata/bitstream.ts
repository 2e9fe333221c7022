// Compressed video frames and decoder configuration records. H.264, HEVC and AV1 interleave metadata with the
// coded pictures; the units that a decoder or a display needs are copied, and nothing is re-encoded.
import {
  ByteReader,
  type ByteTree,
  concatBytes,
  encodeUint,
  findText,
  getByteLength,
  hasText,
  readText,
  readUint,
} from "./bytes.ts";

/** An "opaque" codec (VP8, VP9, ProRes) has no syntax for metadata, so its frames are copied whole. */
export type VideoCodec = "avc" | "hevc" | "av1" | "opaque";
export type FrameCleaner = (frame: Uint8Array) => ByteTree;

const createRange = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i);

/** `allowedTypes` are the slices, parameter sets and delimiters. HEVC's 62 and 63 carry Dolby Vision. */
const NAL_SYNTAX = {
  avc: {
    headerSize: 1,
    getType: (firstByte: number) => firstByte & 0x1f,
    allowedTypes: new Set([...createRange(1, 5), ...createRange(7, 11), 13, 14, 15, 19, 20, 21]),
    seiTypes: [6],
    lengthSizeOffset: 4,
  },
  hevc: {
    headerSize: 2,
    getType: (firstByte: number) => (firstByte >> 1) & 0x3f,
    allowedTypes: new Set([...createRange(0, 9), ...createRange(16, 21), ...createRange(32, 37), 62, 63]),
    seiTypes: [39, 40],
    lengthSizeOffset: 21,
  },
};
type NalSyntax = typeof NAL_SYNTAX.avc;

const ALLOWED_SEI_TYPES = new Set([
  ...[0, 1, 6, 129], // Buffering period, picture timing, recovery point and active parameter sets.
  ...[2, 19, 45, 47, 176], // Pan-scan, film grain, frame packing, orientation and stereo displays.
  ...[23, 137, 141, 142, 144, 147, 148, 149], // Tone mapping, color volume and light levels.
  165, // Alpha channel.
]);
const SEI_TYPE = { ITU_T_T35: 4, UNREGISTERED: 5 };
const SEI_UUID_SIZE = 16;
/** FFmpeg, which Chromium uses, reads x264's version to decode the nonconforming output of older builds. */
const FIRST_CONFORMING_X264_BUILD = 151;

/** Sequence headers, delimiters, frame headers, tiles and frames. */
const ALLOWED_OBU_TYPES = new Set([1, 2, 3, 4, 6, 7, 8]);
const METADATA_OBU_TYPE = 5;
/** Content light level, mastering display and scalability structure. */
const ALLOWED_METADATA_TYPES = new Set([1, 2, 3]);
const T35_METADATA_TYPE = 4;

/** The ITU-T T.35 prefixes of HDR10+, Dolby Vision, SMPTE ST 2094-50 and HDR Vivid. */
const HDR_T35_PREFIXES = ["\xb5\0\x3c\0\x01\x04", "\xb5\0\x3b", "\xb5\0\x90\0\x01", "\x26\0\x04\0\x05"];
const START_CODE = "\0\0\x01";

export const isHdrT35Message = (message: Uint8Array): boolean =>
  HDR_T35_PREFIXES.some((prefix) => hasText(message, prefix));

const removeEmulationPrevention = (bytes: Uint8Array): Uint8Array =>
  bytes.filter((byte, i) => byte !== 3 || bytes[i - 1] !== 0 || bytes[i - 2] !== 0);

function addEmulationPrevention(bytes: Uint8Array): Uint8Array {
  const output: number[] = [];
  for (const byte of bytes) {
    if (byte <= 3 && output.at(-1) === 0 && output.at(-2) === 0) output.push(3);
    output.push(byte);
  }
  return Uint8Array.from(output);
}

function cleanSeiPayload(type: number, payload: Uint8Array): ByteTree | undefined {
  if (ALLOWED_SEI_TYPES.has(type) || (type === SEI_TYPE.ITU_T_T35 && isHdrT35Message(payload)))
    return payload;
  const version =
    type === SEI_TYPE.UNREGISTERED && /^x264 - core (\d+)/.exec(readText(payload, SEI_UUID_SIZE, 20));
  if (version && Number(version[1]) < FIRST_CONFORMING_X264_BUILD)
    return [payload.subarray(0, SEI_UUID_SIZE), version[0], "\0"];
}

/** Returns the allowed messages of an SEI unit's body, without the trailing bits. */
function cleanSeiMessages(body: Uint8Array): ByteTree[] {
  let offset = 0;
  const readNumber = (): number => {
    const start = offset;
    while (body[offset] === 0xff) offset++;
    return 0xff * (offset - start) + (body[offset++] ?? 0);
  };
  const encodeNumber = (value: number): ByteTree => [
    "\xff".repeat(Math.floor(value / 0xff)),
    encodeUint(value % 0xff, 1),
  ];
  const messages = [];
  // The last nonzero byte holds the trailing bits.
  for (const end = body.findLastIndex((byte) => byte !== 0); offset < end;) {
    const [type, size] = [readNumber(), readNumber()];
    if (offset + size > body.length) break;
    const payload = cleanSeiPayload(type, body.subarray(offset, offset + size));
    if (payload) messages.push([encodeNumber(type), encodeNumber(getByteLength(payload)), payload]);
    offset += size;
  }
  return messages;
}

function cleanNalUnits(syntax: NalSyntax, units: Uint8Array[]): ByteTree[] {
  return units.flatMap((unit): ByteTree[] => {
    const type = unit.length ? syntax.getType(readUint(unit, 0, 1)) : -1;
    if (!syntax.seiTypes.includes(type)) return syntax.allowedTypes.has(type) ? [unit] : [];
    const messages = cleanSeiMessages(removeEmulationPrevention(unit.subarray(syntax.headerSize)));
    if (!messages.length) return [];
    return [[unit.subarray(0, syntax.headerSize), addEmulationPrevention(concatBytes([messages, "\x80"]))]];
  });
}

const prefixWithLengths = (units: ByteTree[], lengthSize: number): ByteTree =>
  units.map((unit) => [encodeUint(getByteLength(unit), lengthSize), unit]);

/** Cleans NAL units that start codes separate (Annex B), as MediaRecorder writes them in Matroska. */
function cleanAnnexB(syntax: NalSyntax, frame: Uint8Array): ByteTree {
  const units = [];
  for (let start = findText(frame, START_CODE, 0); start < frame.length;) {
    const end = findText(frame, START_CODE, start + START_CODE.length);
    const unit = frame.subarray(start + START_CODE.length, end);
    units.push(unit.subarray(0, unit.findLastIndex((byte) => byte !== 0) + 1));
    start = end;
  }
  return cleanNalUnits(syntax, units).map((unit) => ["\0", START_CODE, unit]);
}

const hasStartCode = (bytes: Uint8Array): boolean =>
  hasText(bytes, START_CODE) || hasText(bytes, `\0${START_CODE}`);

function cleanNalFrame(syntax: NalSyntax, lengthSize: number, frame: Uint8Array): ByteTree {
  const units = [];
  let offset = 0;
  while (offset + lengthSize <= frame.length) {
    const start = offset + lengthSize;
    offset = start + readUint(frame, offset, lengthSize);
    units.push(frame.subarray(start, offset));
  }
  // A length can resemble a start code, so a frame is Annex B only if its lengths do not add up.
  if (offset !== frame.length && hasStartCode(frame)) return cleanAnnexB(syntax, frame);
  return prefixWithLengths(cleanNalUnits(syntax, units), lengthSize);
}

/** Cleans a sequence of AV1 open bitstream units (OBUs). */
export function cleanObus(bytes: Uint8Array): ByteTree {
  const output = [];
  for (let offset = 0; offset < bytes.length;) {
    const start = offset;
    const header = readUint(bytes, offset, 1);
    const [type, hasExtension, hasSize] = [(header >> 3) & 0xf, header & 4, header & 2];
    offset += hasExtension ? 2 : 1;
    let size = hasSize ? 0 : bytes.length;
    // The size is a LEB128 number.
    for (let scale = 1, hasMore = hasSize; hasMore; scale *= 0x80) {
      const byte = readUint(bytes, offset++, 1);
      size += (byte & 0x7f) * scale;
      hasMore = byte & 0x80;
    }
    const metadataType = type === METADATA_OBU_TYPE ? readUint(bytes, offset, 1) : 0;
    const isHdrMessage = metadataType === T35_METADATA_TYPE && isHdrT35Message(bytes.subarray(offset + 1));
    offset += size;
    if (ALLOWED_OBU_TYPES.has(type) || ALLOWED_METADATA_TYPES.has(metadataType) || isHdrMessage)
      output.push(bytes.subarray(start, offset));
  }
  return output;
}

/** `config` is the track's decoder configuration record (avcC or hvcC), if it has one. */
export function createFrameCleaner(codec: VideoCodec, config: Uint8Array | undefined): FrameCleaner {
  if (codec === "opaque") return (frame) => frame;
  if (codec === "av1") return cleanObus;
  const syntax = NAL_SYNTAX[codec];
  if (!config?.length || hasStartCode(config)) return (frame) => cleanAnnexB(syntax, frame);
  const lengthSize = (readUint(config, syntax.lengthSizeOffset, 1) & 3) + 1;
  return (frame) => cleanNalFrame(syntax, lengthSize, frame);
}

/** Cleans a list of NAL units whose count is the bits `countMask` of the next `countSize` bytes. */
function cleanNalList(reader: ByteReader, syntax: NalSyntax, countSize: number, countMask: number): ByteTree {
  const countField = reader.readUint(countSize);
  const originals = Array.from({ length: countField & countMask }, () =>
    reader.readBytes(reader.readUint(2)),
  );
  const units = cleanNalUnits(syntax, originals);
  return [encodeUint((countField & ~countMask) | units.length, countSize), prefixWithLengths(units, 2)];
}

function cleanAvcConfig(config: Uint8Array): ByteTree {
  const reader = new ByteReader(config, "H.264 configuration");
  const output = [
    reader.readBytes(5),
    cleanNalList(reader, NAL_SYNTAX.avc, 1, 0x1f),
    cleanNalList(reader, NAL_SYNTAX.avc, 1, 0xff),
  ];
  // High profiles may append the chroma format, two bit depths and a count of SPS extensions.
  return reader.offset + 4 <= config.length ? [output, reader.readBytes(3), "\0"] : output;
}

/** `headerSize` is the size of the fields before the arrays of NAL units: 22 in hvcC, 5 in lhvC. */
export function cleanHevcConfig(config: Uint8Array, headerSize = 22): ByteTree {
  const reader = new ByteReader(config, "HEVC configuration");
  const header = reader.readBytes(headerSize);
  const arrays = reader
    .readList(1, () => concatBytes([reader.readBytes(1), cleanNalList(reader, NAL_SYNTAX.hevc, 2, 0xffff)]))
    .filter((array) => readUint(array, 1, 2) > 0);
  return [header, encodeUint(arrays.length, 1), arrays];
}

/** Cleans a decoder configuration record: the payload of avcC, hvcC or av1C, or Matroska's CodecPrivate. */
export function cleanDecoderConfig(codec: VideoCodec, config: Uint8Array): ByteTree {
  if (codec === "opaque" || !config.length) return config;
  if (codec === "av1") return [config.subarray(0, 4), cleanObus(config.subarray(4))];
  if (hasStartCode(config)) return cleanAnnexB(NAL_SYNTAX[codec], config);
  return codec === "avc" ? cleanAvcConfig(config) : cleanHevcConfig(config);
}
