// WebP. Its RIFF container is little-endian.
import { type ByteTree, encodeUint, getByteLength, readText, readUint } from "./bytes.ts";
import { cleanExif } from "./exif.ts";
import { cleanIccProfile } from "./icc.ts";

const VP8X_FLAG = { ANIMATION: 0x02, EXIF: 0x08, ALPHA: 0x10, ICC: 0x20 };
const FRAME_HEADER_SIZE = 16;
const BITSTREAM_TYPES = ["VP8 ", "VP8L"];

interface Chunk {
  type: string;
  data: Uint8Array;
}

function readChunks(bytes: Uint8Array): Chunk[] {
  const chunks = [];
  for (let offset = 0; offset + 8 <= bytes.length;) {
    const size = readUint(bytes, offset + 4, 4, true);
    chunks.push({ type: readText(bytes, offset, 4), data: bytes.subarray(offset + 8, offset + 8 + size) });
    offset += 8 + size + (size & 1);
  }
  return chunks;
}

/** Encodes nothing if `data` is undefined. */
function encodeChunk(type: string, data: ByteTree | undefined): ByteTree {
  if (data === undefined) return [];
  const size = getByteLength(data);
  return [type, encodeUint(size, 4, true), data, size & 1 ? "\0" : ""];
}

const findData = (chunks: Chunk[], type: string): Uint8Array | undefined =>
  chunks.find((chunk) => chunk.type === type)?.data;

/** Returns the alpha plane and the bitstream of a still image or of one animation frame. */
function cleanFrame(chunks: Chunk[]): ByteTree {
  const bitstream = chunks.find(({ type }) => BITSTREAM_TYPES.includes(type));
  if (!bitstream) return [];
  const alpha = findData(chunks.slice(0, chunks.indexOf(bitstream)), "ALPH");
  return [encodeChunk("ALPH", alpha), encodeChunk(bitstream.type, bitstream.data)];
}

function cleanAnimation(chunks: Chunk[]): ByteTree {
  const frames = chunks
    .filter(({ type }) => type === "ANMF")
    .map(({ data }) =>
      encodeChunk("ANMF", [
        data.subarray(0, FRAME_HEADER_SIZE),
        cleanFrame(readChunks(data.subarray(FRAME_HEADER_SIZE))),
      ]),
    );
  return [encodeChunk("ANIM", findData(chunks, "ANIM")?.subarray(0, 6)), frames];
}

function cleanExtendedFormat(chunks: Chunk[], header: Uint8Array): ByteTree {
  const flags = readUint(header, 0, 1);
  // Decoders ignore a chunk whose flag is not set.
  const originalProfile = flags & VP8X_FLAG.ICC ? findData(chunks, "ICCP") : undefined;
  const originalExif = flags & VP8X_FLAG.EXIF ? findData(chunks, "EXIF") : undefined;
  const profile = originalProfile && cleanIccProfile(originalProfile);
  const exif = originalExif && cleanExif(originalExif);
  const newFlags =
    (flags & (VP8X_FLAG.ANIMATION | VP8X_FLAG.ALPHA)) |
    (profile ? VP8X_FLAG.ICC : 0) |
    (exif ? VP8X_FLAG.EXIF : 0);
  return [
    encodeChunk("VP8X", [encodeUint(newFlags, 4, true), header.subarray(4, 10)]),
    encodeChunk("ICCP", profile),
    flags & VP8X_FLAG.ANIMATION ? cleanAnimation(chunks) : cleanFrame(chunks),
    encodeChunk("EXIF", exif),
  ];
}

export function cleanWebp(file: Uint8Array): ByteTree {
  const chunks = readChunks(file.subarray(12, 8 + readUint(file, 4, 4, true)));
  const [first] = chunks;
  const content = first?.type === "VP8X" ? cleanExtendedFormat(chunks, first.data) : cleanFrame(chunks);
  return encodeChunk("RIFF", ["WEBP", content]);
}
