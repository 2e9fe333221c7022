// PNG and APNG.
import { unzlibSync, zlibSync } from "fflate";
import { type ByteTree, concatBytes, encodeUint, hasText, readText, readUint } from "./bytes.ts";
import { cleanExif } from "./exif.ts";
import { cleanIccProfile } from "./icc.ts";

const SIGNATURE = "\x89PNG\r\n\x1a\n";
/** Some decoders recognize HDR by this profile name. */
const HDR_PROFILE_NAME = "ITUR_2100_PQ_FULL\0";

/** The chunks that are copied, with the maximum size of each. A longer one is invalid, so it is dropped. */
const MAX_CHUNK_SIZES = new Map(
  Object.entries({
    IHDR: 13,
    PLTE: 768,
    tRNS: 256,
    IDAT: Number.POSITIVE_INFINITY,
    CgBI: 4,
    // Color space and HDR.
    gAMA: 4,
    cHRM: 32,
    sRGB: 1,
    sBIT: 4,
    cICP: 4,
    mDCV: 24,
    mDCv: 24,
    cLLI: 8,
    cLLi: 8,
    gmAP: 141,
    // Animation.
    acTL: 8,
    fcTL: 26,
    fdAT: Number.POSITIVE_INFINITY,
  }),
);

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function encodeChunk(type: string, data: ByteTree): ByteTree {
  const content = concatBytes([type, data]);
  const crc = content.reduce((sum, byte) => (sum >>> 8) ^ (CRC_TABLE[(sum ^ byte) & 0xff] as number), -1);
  return [encodeUint(content.length - 4, 4), content, encodeUint(~crc, 4)];
}

function cleanIccChunk(data: Uint8Array): ByteTree | undefined {
  let profile: Uint8Array | undefined;
  try {
    profile = cleanIccProfile(unzlibSync(data.subarray(data.indexOf(0) + 2)));
  } catch {
    // Decoders ignore a profile that does not decompress.
  }
  return profile && [hasText(data, HDR_PROFILE_NAME) ? HDR_PROFILE_NAME : "ICC\0", "\0", zlibSync(profile)];
}

/** The chunks that are rewritten. One is dropped if its function returns undefined. */
const CHUNK_CLEANERS = new Map<string, (data: Uint8Array) => ByteTree | undefined>([
  ["iCCP", cleanIccChunk],
  ["eXIf", cleanExif],
  // A gain map, which is a PNG itself.
  ["gdAT", (data) => (hasText(data, SIGNATURE) ? cleanPng(data) : undefined)],
  ["IEND", () => []],
]);

export function cleanPng(file: Uint8Array): ByteTree {
  const output: ByteTree[] = [SIGNATURE];
  for (let offset = SIGNATURE.length; offset + 8 <= file.length;) {
    const size = readUint(file, offset, 4);
    const type = readText(file, offset + 4, 4);
    const chunk = file.subarray(offset, offset + size + 12);
    const cleanedData = CHUNK_CLEANERS.get(type)?.(chunk.subarray(8, 8 + size));
    if (cleanedData) output.push(encodeChunk(type, cleanedData));
    else if (size <= (MAX_CHUNK_SIZES.get(type) ?? -1)) output.push(chunk);
    if (type === "IEND") break;
    offset += chunk.length;
  }
  return output;
}
