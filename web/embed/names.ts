import { createValueError } from "../element/base/errors.ts";
import { textureNames } from "../generated/table.ts";

/** The attributes whose value is the URL of a file. */
export const URL_NAMES = ["src", ...textureNames];

const normalizeName = (name: string): string => name.replace(/[\s_-]/g, "").toLowerCase();

/** Returns the entry of `names` that `text` spells in any style, such as `ringSpeed` for `Ring-Speed`. */
export const findName = (names: string[], text: string): string | undefined =>
  names.find((name) => normalizeName(name) === normalizeName(text));

/** Like `findName`, but throws an error about `field` if no entry matches. */
export function requireName(field: string, names: string[], value: unknown): string {
  // A message can contain an object that has no string conversion.
  const text = typeof value === "string" ? value : typeof value;
  const name = findName(names, text);
  if (!name) throw createValueError(field, text, `one of ${names.join(", ")}`);
  return name;
}
