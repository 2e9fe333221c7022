// Boxes of the ISO base media file format (ISOBMFF), the container of MP4, QuickTime and AVIF.
import { ByteReader, type ByteTree, encodeUint, getByteLength, readText, readUint } from "../bytes.ts";

export interface Box {
  type: string;
  /** The offset of the box's header in the bytes that were parsed. */
  offset: number;
  payload: Uint8Array;
}

/** Parses consecutive boxes. It stops at a malformed header, and the last payload may be truncated. */
export function readBoxes(bytes: Uint8Array): Box[] {
  const boxes = [];
  for (let offset = 0; offset + 8 <= bytes.length;) {
    // A size of 1 means that a 64-bit size follows, and 0 that the box extends to the end.
    const sizeField = readUint(bytes, offset, 4);
    const headerSize = sizeField === 1 ? 16 : 8;
    const size = sizeField === 1 ? readUint(bytes, offset + 8, 8) : sizeField || bytes.length - offset;
    if (size < headerSize) break;
    const payload = bytes.subarray(offset + headerSize, offset + size);
    boxes.push({ type: readText(bytes, offset + 4, 4), offset, payload });
    offset += size;
  }
  return boxes;
}

export const filterBoxes = (boxes: Box[], type: string): Box[] => boxes.filter((box) => box.type === type);

export const findBox = (boxes: Box[], type: string): Box | undefined =>
  boxes.find((box) => box.type === type);

export function requireBox(boxes: Box[], type: string): Box {
  const box = findBox(boxes, type);
  if (!box) throw new Error(`its ${type} box is missing`);
  return box;
}

/** Returns the children of the box at `path`, or none if a box on the path is missing. */
export const readChildren = (boxes: Box[], ...path: string[]): Box[] =>
  path.reduce((siblings, type) => readBoxes(findBox(siblings, type)?.payload ?? new Uint8Array()), boxes);

/** Reads the header of a "full box". `reader` is positioned after it. */
export function openFullBox({ type, payload }: Box): { version: number; flags: number; reader: ByteReader } {
  const reader = new ByteReader(payload, `${type} box`);
  return { version: reader.readUint(1), flags: reader.readUint(3), reader };
}

export const encodeBox = (type: string, payload: ByteTree): ByteTree => [
  encodeUint(8 + getByteLength(payload), 4),
  type,
  payload,
];

export const encodeFullBox = (type: string, version: number, flags: number, payload: ByteTree): ByteTree =>
  encodeBox(type, [encodeUint(version, 1), encodeUint(flags, 3), payload]);

export function encodeUint32s(values: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  for (const [i, value] of values.entries()) view.setUint32(4 * i, value);
  return new Uint8Array(view.buffer);
}

/** Encodes a handler box with an empty name. The name is where a track's title is stored. */
export const encodeHandler = (handlerType: string): ByteTree =>
  encodeFullBox("hdlr", 0, 0, [new Uint8Array(4), handlerType, new Uint8Array(13)]);

/** The content of an mdat box: a chunk of samples, or an image item. */
export interface MediaBlock {
  data: ByteTree;
  /** The offset in the output file, which `encodeFile` assigns. */
  outputOffset: number;
}

/**
 * Encodes ftyp, the boxes from `encodeIndex`, and an mdat box that holds `blocks` and nothing else. The size of
 * `encodeIndex`'s result must not depend on the offsets. They are 32 bits wide, since exports are far below 4 GB.
 */
export function encodeFile(brands: string[], encodeIndex: () => ByteTree, blocks: MediaBlock[]): ByteTree {
  const fileType = encodeBox("ftyp", [brands[0] ?? "", new Uint8Array(4), [...new Set(brands)]]);
  let offset = getByteLength([fileType, encodeIndex(), encodeBox("mdat", [])]);
  for (const block of blocks) {
    block.outputOffset = offset;
    offset += getByteLength(block.data);
  }
  const mediaData = blocks.map(({ data }) => data);
  return [fileType, encodeIndex(), encodeBox("mdat", mediaData)];
}
