import { createValueError } from "./errors.ts";

/** Also converts a numeric string, as a form field or a `data-` attribute provides it. Anything else gives NaN. */
export const toNumber = (value: unknown): number =>
  typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : Number.NaN;

/** Returns `value` as a number, or throws an error that names the argument `name`. */
export function parseInRange(name: string, value: unknown, min: number, max: number): number {
  const number = toNumber(value);
  if (number >= min && number <= max) return number;
  throw createValueError(name, value, `a number from ${min} to ${max}`);
}
