// Converts the page's values to the uniform records that src/core/user_shader.hpp reads.
import { getDimensions, type UniformDeclaration } from "../options/uniform-declarations.ts";

/** Returns the red, green, blue and alpha of a CSS color, or undefined if `text` is none. */
export type ParseColor = (text: string) => number[] | undefined;

/** `UniformRecord::Kind`. */
const Kind = { float: 0, int: 1, uint: 2, sampler: 3 } as const;
const VALUE_TYPE = /^(float|u?int|bool|[biu]?vec[2-4]|mat[2-4](x[2-4])?)$/;

export const isSampler = ({ type, length }: UniformDeclaration): boolean =>
  type === "sampler2D" && length === undefined;
export const isValueType = ({ type }: UniformDeclaration): boolean => VALUE_TYPE.test(type);

const acceptsColor = (type: string): boolean => /^vec[34]$/.test(type);

/** Libraries mark objects with keys such as `_gsap`. */
export const isLibraryKey = (key: string): boolean => key.startsWith("_");

const listNamedKeys = (value: unknown): string[] =>
  typeof value === "object"
    ? Object.keys(value ?? {}).filter((key) => Number.isNaN(+key) && !isLibraryKey(key))
    : [];

function getComponentCount(type: string): number {
  const [rowCount, columnCount] = getDimensions(type);
  return rowCount * columnCount;
}

/** Describes `value` for an error message. `String` would omit an object's keys, and an array's named ones. */
export function describeValue(value: unknown): string {
  const keys = listNamedKeys(value);
  return keys.length
    ? `${Array.isArray(value) ? "an array" : "an object"} with the keys ${keys.join(", ")}`
    : String(value);
}

/** Describes the values that `toComponents` accepts, for an error message. */
export function describeExpectedValue({ type, length }: UniformDeclaration): string {
  const count = getComponentCount(type);
  const scalar = type[0] === "b" ? "boolean" : "finite number";
  const element =
    count > 1
      ? `an array of ${count} ${scalar}s${acceptsColor(type) ? " or a CSS color" : ""}`
      : `a ${scalar}`;
  return length === undefined
    ? `${element} (${type})${count > 1 ? ". Tween an array by its indices, as in { 0: 1 }" : ""}`
    : `an array of ${length ? `at most ${length} ` : ""}${type} values, each ${element}`;
}

/** Returns NaN for an invalid value. A numeric string is valid, because an `<input>` has one. */
function toScalar(value: unknown, type: string): number {
  if (typeof value === "boolean") return type[0] === "b" ? +value : NaN;
  return typeof value === "number" || (typeof value === "string" && value.trim()) ? +value : NaN;
}

function toElement(value: unknown, type: string, parseColor: ParseColor): number[] {
  const count = getComponentCount(type);
  if (count === 1) return [toScalar(value, type)];
  if (typeof value === "string" && acceptsColor(type)) return parseColor(value)?.slice(0, count) ?? [NaN];
  const items = Array.isArray(value) && !listNamedKeys(value).length ? value.flat() : [];
  return items.length === count ? items.map((item) => toScalar(item, type)) : [NaN];
}

/** Returns the components of `value`, or undefined if it does not fit the declaration. */
export function toComponents(
  { type, length }: UniformDeclaration,
  value: unknown,
  parseColor: ParseColor,
): number[] | undefined {
  let components = [NaN];
  if (length === undefined) {
    components = toElement(value, type, parseColor);
  } else if (Array.isArray(value)) {
    const count = getComponentCount(type);
    const isFlat = value.every((item) => typeof item === "number" || typeof item === "boolean");
    components = Array.from(value).flatMap((item) =>
      isFlat ? toScalar(item, type) : toElement(item, type, parseColor),
    );
    if (components.length % count || (length && components.length > length * count)) return;
    // GL would keep the previous values of the remaining elements.
    while (components.length < length * count) components.push(0);
  }
  return components.every(Number.isFinite) ? components : undefined;
}

export const createZeroComponents = ({ type, length = 1 }: UniformDeclaration): number[] =>
  Array(getComponentCount(type) * length).fill(0);

function createRecord(name: string, kind: number, dimensions: number[], data: Iterable<number>): number[] {
  const nameWords = new Int32Array((name.length >> 2) + 1);
  new TextEncoder().encodeInto(name, new Uint8Array(nameWords.buffer));
  const words = [...data];
  return [nameWords.length, words.length, kind, ...dimensions, ...nameWords, ...words];
}

/** Integers are rounded, so that a tween reaches each one midway. */
export function encodeValue(name: string, type: string, components: number[]): number[] {
  const dimensions = getDimensions(type);
  if (!/^[biu]/.test(type))
    return createRecord(name, Kind.float, dimensions, new Int32Array(Float32Array.from(components).buffer));
  const integers = Int32Array.from(components, (value) => (type[0] === "b" ? +!!value : Math.round(value)));
  return createRecord(name, type[0] === "u" ? Kind.uint : Kind.int, dimensions, integers);
}

/** `wrap` and `filter` are values of the enumerations of `Sampling`. */
export const encodeSampler = (name: string, layer: number, wrap: number, filter: number): number[] =>
  createRecord(name, Kind.sampler, [1, 1], [layer, wrap, filter]);
