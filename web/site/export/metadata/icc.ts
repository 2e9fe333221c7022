// ICC profiles. A calibrated display's profile, which screenshots embed, holds a name that the user chose, the
// monitor's serial number and the calibration date. Only the tags that define the color transform are copied.
import {
  type ByteTree,
  concatBytes,
  encodeUint,
  hasText,
  parseNameSet,
  readText,
  readUint,
} from "./bytes.ts";

const HEADER_SIZE = 128;
const TAG_ENTRY_SIZE = 12;

/** The last row holds Apple's parametric curves and HDR gain curves, and Argyll's adaptation matrix. */
const ALLOWED_TAGS = parseNameSet(`
  rXYZ gXYZ bXYZ rTRC gTRC bTRC kTRC wtpt bkpt chad chrm lumi cicp gamt
  A2B0 A2B1 A2B2 B2A0 B2A1 B2A2 D2B0 D2B1 D2B2 D2B3 B2D0 B2D1 B2D2 B2D3
  aarg aagg aabg hdgm ADGC HAGC arts`);

/** The specification requires a description and a copyright tag. Their types depend on `majorVersion`. */
function createTextTags(majorVersion: number): [signature: string, data: ByteTree][] {
  const description = "Color profile";
  const copyright = "None";
  const encodeUnicode = (text: string): ByteTree => [
    "mluc",
    [0, 1, 12].map((value) => encodeUint(value, 4)),
    "enUS",
    [2 * text.length, 28].map((value) => encodeUint(value, 4)),
    text.replace(/./g, "\0$&"),
  ];
  const asciiDescription = ["desc", encodeUint(description.length + 1, 8), description, new Uint8Array(79)];
  return [
    ["desc", majorVersion < 4 ? asciiDescription : encodeUnicode(description)],
    ["cprt", majorVersion < 4 ? `text\0\0\0\0${copyright}\0` : encodeUnicode(copyright)],
  ];
}

/** Returns undefined if `profile` is malformed, in which case decoders ignore it. */
export function cleanIccProfile(profile: Uint8Array): Uint8Array | undefined {
  const tagCount = readUint(profile, HEADER_SIZE, 4);
  const tableEnd = HEADER_SIZE + 4 + tagCount * TAG_ENTRY_SIZE;
  if (!hasText(profile, "acsp", 36) || Math.max(tableEnd, readUint(profile, 0, 4)) > profile.length) return;

  // Tags often share their data, such as the three tone curves. Each block is written once.
  const blocks = new Map<string, Uint8Array>();
  const blockKeyByTag = new Map<string, string>();
  for (const [signature, data] of createTextTags(readUint(profile, 8, 1))) {
    blocks.set(signature, concatBytes(data));
    blockKeyByTag.set(signature, signature);
  }
  for (let entry = HEADER_SIZE + 4; entry < tableEnd; entry += TAG_ENTRY_SIZE) {
    const signature = readText(profile, entry, 4);
    if (!ALLOWED_TAGS.has(signature) || blockKeyByTag.has(signature)) continue;
    const [offset, size] = [readUint(profile, entry + 4, 4), readUint(profile, entry + 8, 4)];
    if (offset + size > profile.length) return;
    blocks.set(`${offset}+${size}`, profile.subarray(offset, offset + size));
    blockKeyByTag.set(signature, `${offset}+${size}`);
  }

  let profileSize = HEADER_SIZE + 4 + blockKeyByTag.size * TAG_ENTRY_SIZE;
  const locations = new Map<string, ByteTree>();
  const tagData = [...blocks].map(([key, block]) => {
    const padding = new Uint8Array(-block.length & 3);
    locations.set(key, [encodeUint(profileSize, 4), encodeUint(block.length, 4)]);
    profileSize += block.length + padding.length;
    return [block, padding];
  });
  return concatBytes([
    encodeUint(profileSize, 4),
    new Uint8Array(4),
    profile.subarray(8, 24), // The version, device class, color space and connection space.
    [2000, 1, 1, 0, 0, 0].map((dateField) => encodeUint(dateField, 2)),
    "acsp",
    new Uint8Array(24),
    profile.subarray(64, 80), // The rendering intent and illuminant.
    new Uint8Array(48),
    encodeUint(blockKeyByTag.size, 4),
    [...blockKeyByTag].map(([signature, key]) => [signature, locations.get(key) as ByteTree]),
    tagData,
  ]);
}
