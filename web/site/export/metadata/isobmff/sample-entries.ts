// Sample entries, the children of stsd, which name a track's codec and hold its configuration.
import { cleanFlacConfig } from "../audio-config.ts";
import { createFrameCleaner, type FrameCleaner, type VideoCodec } from "../bitstream.ts";
import { ByteReader, type ByteTree, encodeUint, parseNameSet, readUint } from "../bytes.ts";
import { type Box, encodeBox, findBox, readBoxes, readChildren } from "./boxes.ts";
import { cleanVisualProperty } from "./visual-properties.ts";

export interface SampleEntry {
  encodedBox: ByteTree;
  /** Defined for video. Audio samples are copied unchanged. */
  cleanFrame?: FrameCleaner;
  /** The size of one audio frame, for QuickTime sample tables that give 1 as the size of every sample. */
  bytesPerAudioFrame?: number;
  /** True if the entry has no MP4 equivalent here, so that the file must keep the QuickTime brand. */
  requiresQuickTime?: boolean;
}

const VIDEO_CODECS = new Map(
  Object.entries({
    avc: "avc1 avc3 dva1 dvav",
    hevc: "hvc1 hev1 dvh1 dvhe",
    av1: "av01 dav1",
    opaque: "vp08 vp09 apch apcn apcs apco ap4h ap4x",
  }).flatMap(([codec, types]) => types.split(" ").map((type) => [type, codec as VideoCodec] as const)),
);
const VISUAL_FIELDS_SIZE = 78;
/** Six reserved bytes, then the index of the only data reference. */
const COMMON_FIELDS = encodeUint(1, 8);

const AUDIO_CONFIG_TYPES = parseNameSet(
  "esds alac dOps dfLa dac3 dec3 dac4 ddts udts dmlp damr dapa mhaC iacb pcmC",
);
const AUDIO_LAYOUT_TYPES = parseNameSet("chnl chan srat");
/** The children of QuickTime's wave box that are not a codec configuration: the format and the byte order. */
const WAVE_FORMAT_TYPES = parseNameSet("frma enda");
/** The codecs that decode without a configuration box: PCM, G.711, ADPCM and MP3. */
const SELF_DESCRIBING_AUDIO = /^(lpcm|sowt|twos|raw |NONE|in24|in32|fl32|fl64|ulaw|alaw|ima4|\.mp3|ms\0U)$/;
/** The size of the fields before the child boxes, indexed by QuickTime's sound description version. */
const AUDIO_FIELDS_SIZES = [28, 44, 64];

export const isKnownVideoCodec = (entry: Box): boolean => VIDEO_CODECS.has(entry.type);

export const readVisualProperties = (entry: Box): Box[] =>
  readBoxes(entry.payload.subarray(VISUAL_FIELDS_SIZE));

export function cleanVisualEntry(entry: Box): SampleEntry {
  const codec = VIDEO_CODECS.get(entry.type);
  if (!codec) throw new Error(`its video codec ${JSON.stringify(entry.type)} is not supported`);
  const properties = readVisualProperties(entry);
  const config = findBox(properties, codec === "avc" ? "avcC" : "hvcC");
  return {
    encodedBox: encodeBox(entry.type, [
      COMMON_FIELDS,
      new Uint8Array(16), // QuickTime's vendor and quality.
      entry.payload.subarray(24, 42), // The size, resolution and frame count.
      new Uint8Array(32), // The compressor's name.
      entry.payload.subarray(74, VISUAL_FIELDS_SIZE), // The depth.
      properties.map((property) => cleanVisualProperty(property) ?? []),
    ]),
    cleanFrame: createFrameCleaner(codec, config?.payload),
  };
}

const copyAudioBoxes = (boxes: Box[], allowedTypes: Set<string>): ByteTree[] =>
  boxes
    .filter(({ type }) => allowedTypes.has(type))
    .map(({ type, payload }) => encodeBox(type, type === "dfLa" ? cleanFlacConfig(payload) : payload));

/** Returns the channel count, sample size and sample rate in the layout of an MP4 sample entry. */
function getMp4AudioFields(fields: Uint8Array, quickTimeVersion: number): ByteTree {
  if (quickTimeVersion < 2) return [fields.subarray(16, 20), new Uint8Array(4), fields.subarray(24, 28)];
  // The field has 16 integer bits. For higher rates, decoders use the codec configuration.
  const sampleRate = new DataView(fields.buffer, fields.byteOffset).getFloat64(32);
  const rateField = sampleRate < 0x10000 ? sampleRate * 0x10000 : 0;
  return [fields.subarray(42, 44), encodeUint(16, 2), new Uint8Array(4), encodeUint(rateField, 4)];
}

function getBytesPerAudioFrame(type: string, fields: Uint8Array, quickTimeVersion: number): number {
  if (quickTimeVersion === 1) return readUint(fields, 36, 4) / readUint(fields, 28, 4);
  if (quickTimeVersion === 2) return readUint(fields, 56, 4) / readUint(fields, 60, 4);
  const bytesPerChannel = type.endsWith("law") ? 1 : readUint(fields, 18, 2) / 8;
  return readUint(fields, 16, 2) * bytesPerChannel;
}

/** In an stsd box of version 1, the entry's version is MP4's, which adds no fields. Otherwise it is QuickTime's. */
export function cleanAudioEntry({ type, payload }: Box, stsdVersion: number): SampleEntry {
  const quickTimeVersion = stsdVersion === 0 ? readUint(payload, 8, 2) : 0;
  const fields = new ByteReader(payload, "audio sample entry").readBytes(
    AUDIO_FIELDS_SIZES[quickTimeVersion] ?? 28,
  );
  const children = readBoxes(payload.subarray(fields.length));
  const waveChildren = readChildren(children, "wave");
  const configs = copyAudioBoxes([...children, ...waveChildren], AUDIO_CONFIG_TYPES);
  const layout = copyAudioBoxes([...children, ...waveChildren], AUDIO_LAYOUT_TYPES);
  if (configs.length) {
    const version = stsdVersion === 0 ? "\0\0" : fields.subarray(8, 10);
    const mp4Fields = [version, new Uint8Array(6), getMp4AudioFields(fields, quickTimeVersion)];
    return { encodedBox: encodeBox(type, [COMMON_FIELDS, mp4Fields, configs, layout]) };
  }
  if (!SELF_DESCRIBING_AUDIO.test(type))
    throw new Error(`its audio codec ${JSON.stringify(type)} is not supported`);
  const waveFormat = copyAudioBoxes(waveChildren, WAVE_FORMAT_TYPES);
  return {
    encodedBox: encodeBox(type, [
      COMMON_FIELDS,
      fields.subarray(8, 10),
      new Uint8Array(6), // The revision and vendor.
      fields.subarray(16),
      waveFormat.length ? encodeBox("wave", [waveFormat, encodeBox("\0\0\0\0", [])]) : [],
      layout,
    ]),
    bytesPerAudioFrame: getBytesPerAudioFrame(type, fields, quickTimeVersion),
    requiresQuickTime: true,
  };
}
