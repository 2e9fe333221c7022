// The boxes that describe how to decode and display pixels. Video sample entries and AVIF items share them.
import { cleanDecoderConfig, cleanHevcConfig } from "../bitstream.ts";
import { type ByteTree, hasText } from "../bytes.ts";
import { cleanIccProfile } from "../icc.ts";
import { type Box, encodeBox } from "./boxes.ts";

const ALPHA_TYPE = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0";

/** The boxes that are copied, with the maximum payload size of each. They hold only numbers. */
const MAX_PAYLOAD_SIZES = new Map(
  Object.entries({
    // Geometry.
    ispe: 12,
    pasp: 8,
    clap: 32,
    irot: 1,
    imir: 1,
    fiel: 2,
    // Color, HDR and alpha.
    pixi: 24,
    gama: 4,
    chrm: 2,
    clli: 4,
    mdcv: 24,
    cclv: 37,
    amve: 8,
    reve: 20,
    ndwt: 8,
    CoLL: 8,
    SmDm: 28,
    dvcC: 24,
    dvvC: 24,
    dvwC: 24,
    almo: 4,
    // Decoding.
    vpcC: 12,
    ccst: 8,
    a1op: 1,
    lsel: 2,
  }),
);

/** Whether an auxC or auxi box declares an alpha plane, as opposed to a depth map or a matte. */
export const isAlphaDeclaration = ({ type, payload }: Box): boolean =>
  ["auxC", "auxi"].includes(type) && hasText(payload, ALPHA_TYPE, 4);

function cleanColorInformation(payload: Uint8Array): ByteTree | undefined {
  if (hasText(payload, "nclx")) return payload.subarray(0, 11);
  if (hasText(payload, "nclc")) return payload.subarray(0, 10);
  const profile = cleanIccProfile(payload.subarray(4));
  return profile && [payload.subarray(0, 4), profile];
}

function cleanPayload(box: Box): ByteTree | undefined {
  const { type, payload } = box;
  if (isAlphaDeclaration(box)) return [new Uint8Array(4), ALPHA_TYPE];
  switch (type) {
    case "colr":
      return cleanColorInformation(payload);
    case "avcC":
      return cleanDecoderConfig("avc", payload);
    case "hvcC":
    case "hvcE":
      return cleanDecoderConfig("hevc", payload);
    case "lhvC":
      return cleanHevcConfig(payload, 5);
    case "av1C":
      return cleanDecoderConfig("av1", payload);
    default:
      return MAX_PAYLOAD_SIZES.has(type) ? payload.subarray(0, MAX_PAYLOAD_SIZES.get(type)) : undefined;
  }
}

/** Returns the encoded box, or undefined if it is not in the allowlist. */
export function cleanVisualProperty(box: Box): ByteTree | undefined {
  const payload = cleanPayload(box);
  return payload && encodeBox(box.type, payload);
}
