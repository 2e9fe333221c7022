// Matroska track entries.
import { cleanFlacConfig, cleanVorbisConfig } from "../audio-config.ts";
import { cleanDecoderConfig, createFrameCleaner, type FrameCleaner, type VideoCodec } from "../bitstream.ts";
import { type ByteTree, concatBytes, readText } from "../bytes.ts";
import {
  type Allowlist,
  allowNumbers,
  type EbmlElement,
  encodeElement,
  encodeUintElement,
  filterElements,
  findPayload,
  findUint,
  readAllChildren,
  readElements,
} from "./ebml.ts";

export interface Track {
  number: number;
  encodedEntry: ByteTree;
  hasAlpha: boolean;
  /** Defined for video. Audio frames are copied unchanged. */
  cleanFrame?: FrameCleaner;
}

const ID = {
  TRACK_ENTRY: 0xae,
  TRACK_NUMBER: 0xd7,
  TRACK_UID: 0x73c5,
  TRACK_TYPE: 0x83,
  FLAG_DEFAULT: 0x88,
  CODEC_ID: 0x86,
  CODEC_PRIVATE: 0x63a2,
  VIDEO: 0xe0,
  ALPHA_MODE: 0x53c0,
  LANGUAGE: 0x22b59c,
  BLOCK_ADDITION_MAPPING: 0x41e4,
  MAPPING_EXTRA_DATA: 0x41ed,
  AUDIO: 0xe1,
  COLOR: 0x55b0,
  MASTERING_METADATA: 0x55d0,
  PROJECTION: 0x7670,
  PROJECTION_PRIVATE: 0x7672,
  CONTENT_ENCODINGS: 0x6d80,
  CONTENT_ENCODING: 0x6240,
  CONTENT_COMPRESSION: 0x5034,
  COMPRESSION_ALGORITHM: 0x4254,
  COMPRESSION_SETTINGS: 0x4255,
};
const TRACK_TYPE = { VIDEO: 1, AUDIO: 2 };
const HEADER_STRIPPING_ALGORITHM = 3;

const VIDEO_CODECS = new Map<string, VideoCodec>([
  ["V_VP8", "opaque"],
  ["V_VP9", "opaque"],
  ["V_PRORES", "opaque"],
  ["V_AV1", "av1"],
  ["V_MPEG4/ISO/AVC", "avc"],
  ["V_MPEGH/ISO/HEVC", "hevc"],
]);

const allowConsecutiveNumbers = (firstId: number, count: number): Allowlist =>
  allowNumbers(...Array.from({ length: count }, (_, i) => firstId + i));

const ENTRY_ALLOWLIST: Allowlist = {
  ...allowNumbers(ID.TRACK_NUMBER, ID.TRACK_TYPE, ID.FLAG_DEFAULT),
  ...allowNumbers(0xb9, 0x9c, 0x55ee), // FlagEnabled, FlagLacing, MaxBlockAdditionID
  ...allowNumbers(0x23e383, 0x56aa, 0x56bb), // DefaultDuration, CodecDelay, SeekPreRoll
  [ID.LANGUAGE]: 4,
  [ID.BLOCK_ADDITION_MAPPING]: { ...allowNumbers(0x41f0, 0x41e7), [ID.MAPPING_EXTRA_DATA]: 24 }, // HDR10+ and Dolby Vision
  [ID.AUDIO]: allowNumbers(0xb5, 0x78b5, 0x9f, 0x6264), // The sample rates, channel count and bit depth
  [ID.VIDEO]: {
    ...allowNumbers(ID.ALPHA_MODE, 0x9a, 0x9d, 0x53b8), // FlagInterlaced, FieldOrder, StereoMode
    ...allowNumbers(0xb0, 0xba, 0x54b0, 0x54ba, 0x54b2, 0x54b3), // The pixel size and display size
    ...allowNumbers(0x54aa, 0x54bb, 0x54cc, 0x54dd), // The crop
    [ID.COLOR]: {
      ...allowConsecutiveNumbers(0x55b1, 13),
      [ID.MASTERING_METADATA]: allowConsecutiveNumbers(0x55d1, 10),
    },
    [ID.PROJECTION]: { ...allowNumbers(0x7671, 0x7673, 0x7674, 0x7675), [ID.PROJECTION_PRIVATE]: 20 }, // The rotation
  },
};
const COMPRESSION_ALLOWLIST: Allowlist = {
  [ID.CONTENT_ENCODINGS]: {
    [ID.CONTENT_ENCODING]: {
      [ID.CONTENT_COMPRESSION]: allowNumbers(ID.COMPRESSION_ALGORITHM, ID.COMPRESSION_SETTINGS),
    },
  },
};

const getCodecId = (entry: EbmlElement[]): string =>
  readText(findPayload(entry, ID.CODEC_ID) ?? new Uint8Array(), 0, 32).replace(/\0.*/s, "");

function createTrack(
  entry: EbmlElement[],
  config: ByteTree | undefined,
  extraElements: ByteTree = [],
): Track {
  const number = findUint(entry, ID.TRACK_NUMBER, 0);
  return {
    number,
    hasAlpha: findUint(readElements(findPayload(entry, ID.VIDEO)), ID.ALPHA_MODE, 0) !== 0,
    encodedEntry: encodeElement(ID.TRACK_ENTRY, [
      encodeUintElement(ID.TRACK_UID, number),
      encodeElement(ID.CODEC_ID, getCodecId(entry)),
      config ? encodeElement(ID.CODEC_PRIVATE, config) : [],
      filterElements(entry, ENTRY_ALLOWLIST),
      extraElements,
    ]),
  };
}

/** Returns the bytes that the muxer removed from the start of every frame, if it did. */
function readStrippedHeader(entry: EbmlElement[]): Uint8Array | undefined {
  const [encoding] = readAllChildren(
    readElements(findPayload(entry, ID.CONTENT_ENCODINGS)),
    ID.CONTENT_ENCODING,
  );
  if (!encoding) return;
  const compression = readElements(findPayload(encoding, ID.CONTENT_COMPRESSION));
  if (findUint(compression, ID.COMPRESSION_ALGORITHM, 0) !== HEADER_STRIPPING_ALGORITHM)
    throw new Error("its video track is encrypted, or compressed by the container");
  return findPayload(compression, ID.COMPRESSION_SETTINGS);
}

function cleanVideoTrack(entry: EbmlElement[]): Track {
  const codec = VIDEO_CODECS.get(getCodecId(entry));
  if (!codec) throw new Error(`its video codec ${JSON.stringify(getCodecId(entry))} is not supported`);
  const config = findPayload(entry, ID.CODEC_PRIVATE);
  const cleanFrame = createFrameCleaner(codec, config);
  const header = readStrippedHeader(entry);
  return {
    ...createTrack(entry, config && cleanDecoderConfig(codec, config)),
    cleanFrame: header ? (frame) => cleanFrame(concatBytes([header, frame])) : cleanFrame,
  };
}

function cleanAudioTrack(entry: EbmlElement[]): Track {
  const original = findPayload(entry, ID.CODEC_PRIVATE);
  let config: ByteTree | undefined = original;
  if (original && getCodecId(entry) === "A_VORBIS") config = cleanVorbisConfig(original);
  if (original && getCodecId(entry) === "A_FLAC") config = cleanFlacConfig(original);
  return createTrack(entry, config, filterElements(entry, COMPRESSION_ALLOWLIST));
}

/** Returns the displayed video track, followed by every audio track. `payload` is that of the Tracks element. */
export function cleanTracks(payload: Uint8Array | undefined): [video: Track, ...audio: Track[]] {
  const entries = readAllChildren(readElements(payload), ID.TRACK_ENTRY);
  const filterByType = (type: number): EbmlElement[][] =>
    entries.filter((entry) => findUint(entry, ID.TRACK_TYPE, 0) === type);
  const videoEntries = filterByType(TRACK_TYPE.VIDEO);
  const knownEntries = videoEntries.filter((entry) => VIDEO_CODECS.has(getCodecId(entry)));
  const videoEntry =
    knownEntries.find((entry) => findUint(entry, ID.FLAG_DEFAULT, 1)) ?? knownEntries[0] ?? videoEntries[0];
  if (!videoEntry) throw new Error("it has no video track");
  return [cleanVideoTrack(videoEntry), ...filterByType(TRACK_TYPE.AUDIO).map(cleanAudioTrack)];
}
