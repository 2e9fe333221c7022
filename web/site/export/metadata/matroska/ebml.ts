// EBML, the element syntax of Matroska and WebM.
import { type ByteTree, encodeUint, getByteLength, readUint } from "../bytes.ts";

export interface EbmlElement {
  id: number;
  payload: Uint8Array;
}

/** Maps an element ID to the maximum size of its payload in bytes, or to the allowlist of its children. */
export interface Allowlist {
  [id: number]: number | Allowlist;
}

/** Returns the size of the variable-length integer at `offset`. A size over 8 is invalid. */
export const getVintSize = (bytes: Uint8Array, offset: number): number => Math.clz32(bytes[offset] ?? 0) - 23;

export function readVint(bytes: Uint8Array, offset: number): number {
  const size = getVintSize(bytes, offset);
  const highBits = readUint(bytes, offset, 1) & (0xff >> size);
  return highBits * 256 ** (size - 1) + readUint(bytes, offset + 1, size - 1);
}

/**
 * Returns the ID and payload range of the element at `offset`, or undefined if its header is invalid. An element
 * of unknown size, as live recordings have, extends to the end of `bytes`.
 */
export function readHeader(
  bytes: Uint8Array,
  offset: number,
): { id: number; start: number; end: number } | undefined {
  const idSize = getVintSize(bytes, offset);
  const lengthSize = getVintSize(bytes, offset + idSize);
  const start = offset + idSize + lengthSize;
  if (idSize > 4 || lengthSize > 8 || start > bytes.length) return;
  const size = readVint(bytes, offset + idSize);
  const isSizeUnknown = size >= 2 ** (7 * lengthSize) - 1;
  return { id: readUint(bytes, offset, idSize), start, end: isSizeUnknown ? bytes.length : start + size };
}

export function readElements(bytes: Uint8Array | undefined): EbmlElement[] {
  if (!bytes) return [];
  const elements = [];
  for (let header = readHeader(bytes, 0); header; header = readHeader(bytes, header.end))
    elements.push({ id: header.id, payload: bytes.subarray(header.start, header.end) });
  return elements;
}

export const findPayload = (elements: EbmlElement[], id: number): Uint8Array | undefined =>
  elements.find((element) => element.id === id)?.payload;

/** Returns the children of every element with this `id`. */
export const readAllChildren = (elements: EbmlElement[], id: number): EbmlElement[][] =>
  elements.filter((element) => element.id === id).map(({ payload }) => readElements(payload));

export function findUint(elements: EbmlElement[], id: number, fallback: number): number {
  const payload = findPayload(elements, id);
  return payload ? readUint(payload, 0, payload.length) : fallback;
}

const getUintSize = (value: number): number => Math.ceil(value.toString(16).length / 2);

export function encodeElement(id: number, payload: ByteTree): ByteTree {
  const size = getByteLength(payload);
  const lengthSize = Math.ceil((size + 1).toString(2).length / 7);
  return [encodeUint(id, getUintSize(id)), encodeUint(size + 2 ** (7 * lengthSize), lengthSize), payload];
}

export const encodeUintElement = (id: number, value: number, size = getUintSize(value)): ByteTree =>
  encodeElement(id, encodeUint(value, size));

export const filterElements = (elements: EbmlElement[], allowlist: Allowlist): ByteTree =>
  elements.map(({ id, payload }) => {
    const rule = allowlist[id] ?? -1;
    if (typeof rule !== "number") return encodeElement(id, filterElements(readElements(payload), rule));
    return payload.length <= rule ? encodeElement(id, payload) : [];
  });

/** Creates the allowlist of elements that hold one number each. */
export const allowNumbers = (...ids: number[]): Allowlist => Object.fromEntries(ids.map((id) => [id, 8]));
