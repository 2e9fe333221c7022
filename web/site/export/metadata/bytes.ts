// Binary readers and writers that the format modules share. Integers are big-endian unless stated otherwise.

/** Bytes that are not yet concatenated, so that nesting copies nothing. A string is Latin-1. */
export type ByteTree = Uint8Array | string | readonly ByteTree[];

export function getByteLength(tree: ByteTree): number {
  if (typeof tree === "string" || tree instanceof Uint8Array) return tree.length;
  return tree.reduce((total: number, child) => total + getByteLength(child), 0);
}

export function concatBytes(tree: ByteTree): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(getByteLength(tree));
  let offset = 0;
  const append = (node: ByteTree): void => {
    if (node instanceof Uint8Array) {
      output.set(node, offset);
      offset += node.length;
    } else if (typeof node === "string") {
      for (let i = 0; i < node.length; i++) output[offset++] = node.charCodeAt(i);
    } else for (const child of node) append(child);
  };
  append(tree);
  return output;
}

/** Bytes beyond the end of `bytes` read as 0. */
export function readUint(bytes: Uint8Array, offset: number, size: number, isLittleEndian = false): number {
  let value = 0;
  for (let i = 0; i < size; i++)
    value = value * 256 + (bytes[offset + (isLittleEndian ? size - 1 - i : i)] ?? 0);
  return value;
}

/** A negative `value` is encoded in two's complement. */
export function encodeUint(value: number, size: number, isLittleEndian = false): Uint8Array {
  const bytes = new Uint8Array(size);
  for (let i = 0, rest = value; i < size; i++, rest = Math.floor(rest / 256))
    bytes[isLittleEndian ? i : size - 1 - i] = rest;
  return bytes;
}

/** Decodes `length` bytes as Latin-1. It is meant for short strings, such as signatures. */
export const readText = (bytes: Uint8Array, offset: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(offset, offset + length));

export const hasText = (bytes: Uint8Array, text: string, offset = 0): boolean =>
  readText(bytes, offset, text.length) === text;

/** Returns the first offset of `text` at or after `start`, or `bytes.length` if there is none. */
export function findText(bytes: Uint8Array, text: string, start: number): number {
  const lastIndex = text.length - 1;
  const lastByte = text.charCodeAt(lastIndex);
  for (let i = bytes.indexOf(lastByte, start + lastIndex); i >= 0; i = bytes.indexOf(lastByte, i + 1))
    if (bytes[i - lastIndex] === text.charCodeAt(0) && hasText(bytes, text, i - lastIndex))
      return i - lastIndex;
  return bytes.length;
}

export const areBytesEqual = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, i) => byte === b[i]);

/** Reads sequentially. Reading beyond the end throws an error that contains `description`. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #description: string;
  offset = 0;

  constructor(bytes: Uint8Array, description: string) {
    this.#bytes = bytes;
    this.#description = description;
  }

  /** Advances by `size` bytes and returns the previous offset. */
  skipBytes(size: number): number {
    if (this.offset + size > this.#bytes.length) throw new Error(`its ${this.#description} is truncated`);
    this.offset += size;
    return this.offset - size;
  }

  readBytes(size: number): Uint8Array {
    return this.#bytes.subarray(this.skipBytes(size), this.offset);
  }

  readUint(size: number): number {
    return readUint(this.#bytes, this.skipBytes(size), size);
  }

  /** Reads an entry count of `countSize` bytes, then calls `readEntry` once for each entry. */
  readList<Entry>(countSize: number, readEntry: () => Entry): Entry[] {
    const entries = [];
    for (let count = this.readUint(countSize); count > 0; count--) entries.push(readEntry());
    return entries;
  }
}

/** Splits a whitespace-separated list of names. */
export const parseNameSet = (names: string): Set<string> => new Set(names.trim().split(/\s+/));
