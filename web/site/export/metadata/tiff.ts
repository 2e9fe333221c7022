// TIFF image file directories (IFDs), the structure of Exif and of JPEG's multi-picture index.
import { type ByteTree, encodeUint, getByteLength, readUint } from "./bytes.ts";

export interface TiffField {
  tag: number;
  type: number;
  count: number;
  /** The value's bytes in the file's byte order, or the fields of the IFD that this field points to. */
  value: Uint8Array | TiffField[];
}

export const TIFF_TYPE = { LONG: 4, UNDEFINED: 7 };

/** The size of one value, indexed by field type. */
const TYPE_SIZES = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4];
const ENTRY_SIZE = 12;

/** Returns the values of the IFD at `offset`. A field that lies outside `tiff` is omitted. */
export function readIfd(
  tiff: Uint8Array,
  offset: number,
  isLittleEndian: boolean,
): (TiffField & { value: Uint8Array })[] {
  const read = (position: number, size: number): number => readUint(tiff, position, size, isLittleEndian);
  const fields = [];
  for (let i = 0; i < read(offset, 2); i++) {
    const entry = offset + 2 + i * ENTRY_SIZE;
    const [tag, type, count] = [read(entry, 2), read(entry + 2, 2), read(entry + 4, 4)];
    const size = count * (TYPE_SIZES[type] ?? 0);
    const start = size > 4 ? read(entry + 8, 4) : entry + 8;
    if (size > 0 && start + size <= tiff.length)
      fields.push({ tag, type, count, value: tiff.subarray(start, start + size) });
  }
  return fields;
}

/** Encodes an IFD that will be stored at `offset`, followed by its long values and its child IFDs. */
export function encodeIfd(fields: TiffField[], offset: number, isLittleEndian: boolean): ByteTree {
  const encode = (value: number, size: number): Uint8Array => encodeUint(value, size, isLittleEndian);
  const values: ByteTree[] = [];
  const entries = fields.map(({ tag, type, count, value }) => {
    const prefix = [encode(tag, 2), encode(type, 2), encode(count, 4)];
    if (value instanceof Uint8Array && value.length <= 4)
      return [prefix, value, new Uint8Array(4 - value.length)];
    const valueOffset = offset + 6 + fields.length * ENTRY_SIZE + getByteLength(values);
    values.push(value instanceof Uint8Array ? value : encodeIfd(value, valueOffset, isLittleEndian));
    return [prefix, encode(valueOffset, 4)];
  });
  return [encode(fields.length, 2), entries, encode(0, 4), values];
}

export function readTiffHeader(tiff: Uint8Array): { isLittleEndian: boolean; ifdOffset: number } {
  const isLittleEndian = tiff[0] === 0x49;
  return { isLittleEndian, ifdOffset: readUint(tiff, 4, 4, isLittleEndian) };
}

export const encodeTiff = (fields: TiffField[], isLittleEndian: boolean): ByteTree => [
  isLittleEndian ? "II*\0" : "MM\0*",
  encodeUint(8, 4, isLittleEndian),
  encodeIfd(fields, 8, isLittleEndian),
];
