import type { SwishError, SwishErrorCode } from "./api.ts";

const MAX_QUOTED_LENGTH = 160;

export function createError(code: SwishErrorCode, message: string): SwishError {
  return Object.assign(new Error(message), { code });
}

export const createValueError = (name: string, value: unknown, expected: string): SwishError =>
  createError("bad-value", `${name} is ${quoteValue(value)}, but must be ${expected}.`);

export const createNoImageError = (): SwishError =>
  createError(
    "bad-value",
    "The element has no image. Set src or add a child image, and connect it to the document.",
  );

/** Wraps anything other than a `SwishError` in an `internal` error. */
export function toSwishError(error: unknown): SwishError {
  const isSwishError = error instanceof Error && typeof (error as SwishError).code === "string";
  return isSwishError
    ? (error as SwishError)
    : createError("internal", `Effects stopped (${error}). Please report this.`);
}

/** Quotes a user's value for a message. It is truncated, because a data URL can be megabytes long. */
export function quoteValue(value: unknown): string {
  const text = String(value);
  return `"${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}"`;
}
