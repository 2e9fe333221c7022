// Validates the value of a `sampler2D` uniform.
import type { SwishTexture, SwishTextureSource } from "../base/api.ts";
import { createError, createValueError } from "../base/errors.ts";
import { describeValue } from "./encode.ts";

/** `wrap` and `filter` are in the order of the enumerations of `Sampling` in src/core/image.hpp. */
export const TEXTURE_CHOICES = {
  wrap: ["clamp", "repeat", "mirror"],
  filter: ["nearest", "linear", "mipmap"],
  colorSpace: ["none", "srgb"],
} as const;
const DEFAULT_OPTIONS = { wrap: "clamp", filter: "mipmap", colorSpace: "none" } as const;
const SOURCE_CLASS_NAMES = [
  "HTMLImageElement",
  "HTMLVideoElement",
  "HTMLCanvasElement",
  "ImageBitmap",
  "ImageData",
];
const EXPECTED_SOURCE = "an image, a video, a canvas or an image URL";

export type TextureOptions = Required<SwishTexture>;

const isSource = (value: unknown): value is SwishTextureSource =>
  typeof value === "string" ||
  SOURCE_CLASS_NAMES.some((name) => value instanceof (Reflect.get(globalThis, name) ?? class {}));

/** Throws if `value` is invalid or has no source. `label` names the uniform in the error. */
export function parseTextureOptions(label: string, value: unknown): TextureOptions {
  const hasOptions = !!value && typeof value === "object" && "source" in value;
  const { source, ...options }: Record<string, unknown> = hasOptions ? value : { source: value };
  if (source == null || source === "")
    throw createError("bad-value", `${label} is a sampler2D without a texture. Assign ${EXPECTED_SOURCE}.`);
  if (!isSource(source))
    throw createValueError(hasOptions ? `${label}.source` : label, describeValue(source), EXPECTED_SOURCE);
  const result: TextureOptions = { source, ...DEFAULT_OPTIONS };
  for (const [key, choice] of Object.entries(options)) {
    const choices: readonly unknown[] | undefined = TEXTURE_CHOICES[key as keyof typeof TEXTURE_CHOICES];
    if (!choices) throw createValueError(`An option of ${label}`, key, "source, wrap, filter or colorSpace");
    if (choice == null) continue;
    if (!choices.includes(choice))
      throw createValueError(`${label}.${key}`, choice, `one of ${choices.join(", ")}`);
    Object.assign(result, { [key]: choice });
  }
  return result;
}
