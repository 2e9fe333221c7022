// Exif, reduced to the fields that browsers read to display an image.
import { type ByteTree, concatBytes, hasText, readUint } from "./bytes.ts";
import { encodeIfd, encodeTiff, readIfd, readTiffHeader, TIFF_TYPE, type TiffField } from "./tiff.ts";

export const EXIF_SIGNATURE = "Exif\0\0";
const APPLE_SIGNATURE = "Apple iOS\0\0\x01MM";
const MAKER_NOTE_TAG = 0x927c;

/** Maps a tag to the maximum size of its value in bytes, or to the allowlist of the IFD that it points to. */
interface Allowlist {
  [tag: number]: number | Allowlist;
}

const ALLOWLIST: Allowlist = {
  274: 4, // Orientation
  // HTML derives an image's natural size from the resolution and the pixel dimensions.
  282: 8, // XResolution
  283: 8, // YResolution
  296: 4, // ResolutionUnit
  34665: {
    40962: 4, // PixelXDimension
    40963: 4, // PixelYDimension
    // Cameras declare Adobe RGB with these two fields instead of an ICC profile.
    40961: 4, // ColorSpace
    40965: { 1: 4 }, // InteroperabilityIndex
  },
};

/** The two fields of Apple's maker note that give the HDR headroom of a gain map. */
const APPLE_ALLOWLIST: Allowlist = { 33: 8, 48: 8 };

function cleanAppleMakerNote(makerNote: Uint8Array): Uint8Array {
  const ifdOffset = APPLE_SIGNATURE.length;
  const fields = filterIfd(makerNote, ifdOffset, false, APPLE_ALLOWLIST, false);
  return concatBytes([APPLE_SIGNATURE, encodeIfd(fields, ifdOffset, false)]);
}

function filterIfd(
  tiff: Uint8Array,
  offset: number,
  isLittleEndian: boolean,
  allowlist: Allowlist,
  hasGainMap: boolean,
): TiffField[] {
  return readIfd(tiff, offset, isLittleEndian).flatMap((field): TiffField[] => {
    if (hasGainMap && field.tag === MAKER_NOTE_TAG && hasText(field.value, APPLE_SIGNATURE)) {
      const value = cleanAppleMakerNote(field.value);
      return [{ tag: field.tag, type: TIFF_TYPE.UNDEFINED, count: value.length, value }];
    }
    const rule = allowlist[field.tag] ?? 0;
    if (typeof rule === "number") return field.value.length <= rule ? [field] : [];
    const childOffset = readUint(field.value, 0, 4, isLittleEndian);
    const value = filterIfd(tiff, childOffset, isLittleEndian, rule, hasGainMap);
    return value.length ? [{ tag: field.tag, type: TIFF_TYPE.LONG, count: 1, value }] : [];
  });
}

/** `exif` is a TIFF structure, optionally after EXIF_SIGNATURE. Returns undefined if no field remains. */
export function cleanExif(exif: Uint8Array, hasGainMap = false): ByteTree | undefined {
  const prefix = hasText(exif, EXIF_SIGNATURE) ? EXIF_SIGNATURE : "";
  const tiff = exif.subarray(prefix.length);
  if (!hasText(tiff, "II*\0") && !hasText(tiff, "MM\0*")) return;
  const { isLittleEndian, ifdOffset } = readTiffHeader(tiff);
  const fields = filterIfd(tiff, ifdOffset, isLittleEndian, ALLOWLIST, hasGainMap);
  return fields.length ? [prefix, encodeTiff(fields, isLittleEndian)] : undefined;
}
