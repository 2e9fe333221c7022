// The audio decoder configurations that can hold tags. Compressed audio frames are copied unchanged.
import { ByteReader, type ByteTree, encodeUint } from "./bytes.ts";

const FLAC_STREAMINFO_SIZE = 34;
/** A comment header with an empty vendor string and no comments. */
const EMPTY_VORBIS_COMMENT = "\x03vorbis\0\0\0\0\0\0\0\0\x01";

/** Keeps STREAMINFO, the first metadata block. In both containers, 4 bytes precede the blocks in `config`. */
export const cleanFlacConfig = (config: Uint8Array): ByteTree => [
  config.subarray(0, 4),
  "\x80", // Marks the last block.
  encodeUint(FLAC_STREAMINFO_SIZE, 3),
  config.subarray(8, 8 + FLAC_STREAMINFO_SIZE),
];

/** `config` holds the identification, comment and setup headers in Xiph lacing. */
export function cleanVorbisConfig(config: Uint8Array): ByteTree {
  const reader = new ByteReader(config, "Vorbis configuration");
  const readSize = (): number => {
    for (let size = 0; ; size += 0xff) {
      const byte = reader.readUint(1);
      if (byte < 0xff) return size + byte;
    }
  };
  reader.skipBytes(1);
  const [identificationSize, commentSize] = [readSize(), readSize()];
  const identification = reader.readBytes(identificationSize);
  reader.skipBytes(commentSize);
  return [
    Uint8Array.of(2, identificationSize, EMPTY_VORBIS_COMMENT.length),
    identification,
    EMPTY_VORBIS_COMMENT,
    config.subarray(reader.offset),
  ];
}
