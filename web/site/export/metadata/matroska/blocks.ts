// Matroska blocks, which hold the frames.
import { isHdrT35Message } from "../bitstream.ts";
import { type ByteTree, readUint } from "../bytes.ts";
import {
  allowNumbers,
  type EbmlElement,
  encodeElement,
  encodeUintElement,
  filterElements,
  findPayload,
  findUint,
  getVintSize,
  readAllChildren,
  readElements,
  readVint,
} from "./ebml.ts";
import type { Track } from "./tracks.ts";

export interface Block {
  track: Track;
  /** Relative to the timestamp of the block's cluster. */
  relativeTimestamp: number;
  isKeyframe: boolean;
  encodedElement: ByteTree;
}

const ID = {
  SIMPLE_BLOCK: 0xa3,
  BLOCK_GROUP: 0xa0,
  BLOCK: 0xa1,
  BLOCK_DURATION: 0x9b,
  REFERENCE_BLOCK: 0xfb,
  DISCARD_PADDING: 0x75a2,
  BLOCK_ADDITIONS: 0x75a1,
  BLOCK_MORE: 0xa6,
  BLOCK_ADD_ID: 0xee,
  BLOCK_ADDITIONAL: 0xa5,
};
const BLOCK_FLAG = { KEYFRAME: 0x80, LACING: 0x06 };
const ALPHA_ADDITION_ID = 1;
const GROUP_ALLOWLIST = allowNumbers(ID.BLOCK_DURATION, ID.REFERENCE_BLOCK, ID.DISCARD_PADDING);

/** Keeps a frame's alpha plane and its dynamic HDR metadata. */
function cleanAdditions(group: EbmlElement[], { hasAlpha, cleanFrame }: Track): ByteTree {
  const additions = readAllChildren(
    readElements(findPayload(group, ID.BLOCK_ADDITIONS)),
    ID.BLOCK_MORE,
  ).flatMap((addition) => {
    const id = findUint(addition, ID.BLOCK_ADD_ID, 1);
    const original = findPayload(addition, ID.BLOCK_ADDITIONAL) ?? new Uint8Array();
    const isAlpha = hasAlpha && id === ALPHA_ADDITION_ID;
    const data = isAlpha ? cleanFrame?.(original) : isHdrT35Message(original) && original;
    if (!data) return [];
    const children = [encodeUintElement(ID.BLOCK_ADD_ID, id), encodeElement(ID.BLOCK_ADDITIONAL, data)];
    return [encodeElement(ID.BLOCK_MORE, children)];
  });
  return additions.length ? encodeElement(ID.BLOCK_ADDITIONS, additions) : [];
}

/** Returns undefined unless `element`, a child of a cluster, is a block of one of `tracks`. */
export function cleanBlock(element: EbmlElement, tracks: Track[]): Block | undefined {
  const group = element.id === ID.BLOCK_GROUP ? readElements(element.payload) : undefined;
  const block = group ? findPayload(group, ID.BLOCK) : element.id === ID.SIMPLE_BLOCK && element.payload;
  const track = block && tracks.find(({ number }) => number === readVint(block, 0));
  if (!block || !track) return;

  // The header holds the track number, a signed 16-bit timestamp and the flags.
  const headerSize = getVintSize(block, 0) + 3;
  const flags = readUint(block, headerSize - 1, 1);
  if (track.cleanFrame && flags & BLOCK_FLAG.LACING) throw new Error("its video frames use Matroska lacing");
  const frames = block.subarray(headerSize);
  const payload = [block.subarray(0, headerSize), track.cleanFrame?.(frames) ?? frames];
  return {
    track,
    relativeTimestamp: (readUint(block, headerSize - 3, 2) << 16) >> 16,
    isKeyframe: group ? !findPayload(group, ID.REFERENCE_BLOCK) : Boolean(flags & BLOCK_FLAG.KEYFRAME),
    encodedElement: encodeElement(
      element.id,
      group
        ? [
            encodeElement(ID.BLOCK, payload),
            cleanAdditions(group, track),
            filterElements(group, GROUP_ALLOWLIST),
          ]
        : payload,
    ),
  };
}
