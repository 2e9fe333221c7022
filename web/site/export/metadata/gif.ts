// GIF.
import { type ByteTree, concatBytes, encodeUint, hasText, readUint } from "./bytes.ts";
import { cleanIccProfile } from "./icc.ts";

const BLOCK = { EXTENSION: 0x21, IMAGE: 0x2c };
const LABEL = { GRAPHIC_CONTROL: 0xf9, APPLICATION: 0xff };
const TRAILER = ";";
const LOOP_APPLICATIONS = ["NETSCAPE2.0", "ANIMEXTS1.0"];
const LOOP_SUB_BLOCK_ID = 1;
const ICC_APPLICATION = "ICCRGBG1012";
const MAX_SUB_BLOCK_SIZE = 255;

/** `flags` is the packed field of the screen descriptor or of an image descriptor. */
const getColorTableSize = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);

/** Returns the offset after the sequence of sub-blocks at `start`, and calls `visit` with each sub-block. */
function scanSubBlocks(file: Uint8Array, start: number, visit?: (subBlock: Uint8Array) => void): number {
  let offset = start;
  for (let size = file[offset]; size; size = file[offset]) {
    visit?.(file.subarray(offset + 1, offset + 1 + size));
    offset += 1 + size;
  }
  return offset + 1;
}

const encodeExtension = (label: number, subBlocks: Uint8Array[]): ByteTree => [
  Uint8Array.of(BLOCK.EXTENSION, label),
  subBlocks.map((subBlock) => [encodeUint(subBlock.length, 1), subBlock]),
  "\0",
];

function cleanExtension(label: number, [first, ...rest]: Uint8Array[]): ByteTree {
  if (first && label === LABEL.GRAPHIC_CONTROL) return encodeExtension(label, [first.subarray(0, 4)]);
  if (first?.length !== ICC_APPLICATION.length || label !== LABEL.APPLICATION) return [];
  if (LOOP_APPLICATIONS.some((name) => hasText(first, name))) {
    const loopCount = rest.find((subBlock) => subBlock[0] === LOOP_SUB_BLOCK_ID);
    return loopCount ? encodeExtension(label, [first, loopCount.subarray(0, 3)]) : [];
  }
  const profile = hasText(first, ICC_APPLICATION) && cleanIccProfile(concatBytes(rest));
  if (!profile) return [];
  const subBlocks = [first];
  for (let offset = 0; offset < profile.length; offset += MAX_SUB_BLOCK_SIZE)
    subBlocks.push(profile.subarray(offset, offset + MAX_SUB_BLOCK_SIZE));
  return encodeExtension(label, subBlocks);
}

export function cleanGif(file: Uint8Array): ByteTree {
  let offset = 13 + getColorTableSize(readUint(file, 10, 1));
  const output: ByteTree[] = [file.subarray(0, offset)];
  while (offset < file.length) {
    const start = offset;
    if (file[start] === BLOCK.IMAGE) {
      // The descriptor has 10 bytes, and the LZW code size follows the color table.
      offset = scanSubBlocks(file, start + 11 + getColorTableSize(readUint(file, start + 9, 1)));
      output.push(file.subarray(start, offset));
    } else if (file[start] === BLOCK.EXTENSION) {
      const subBlocks: Uint8Array[] = [];
      offset = scanSubBlocks(file, start + 2, (subBlock) => subBlocks.push(subBlock));
      output.push(cleanExtension(readUint(file, start + 1, 1), subBlocks));
    } else {
      // Browsers treat any other byte as the trailer.
      return [output, TRAILER];
    }
  }
  return output;
}
