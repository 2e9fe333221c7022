// Converts attribute text to option values. "Writing values" in docs/attributes.md lists the accepted forms.
import type { SwishOptions } from "../../generated/options.ts";
import {
  type AttributeDefinition,
  attributes,
  parameters,
  presets,
  type Value,
} from "../../generated/table.ts";
import { clamp, toPropertyName } from "../base/dom.ts";
import { quoteValue } from "../base/errors.ts";

export type { AttributeDefinition, Value };

export interface ParsedOptions {
  options: SwishOptions;
  problems: string[];
}

/** Lazy modules receive the parser as a value, because an import would copy its tables into their bundle. */
export interface OptionParser {
  definitions: AttributeDefinition[];
  parseOptions: typeof parseOptions;
}

/** Receives a description of the allowed values. */
type InvalidValueHandler = (expected: string) => void;

export const definitions = [...attributes, ...parameters];
const propertyNames = Object.fromEntries(definitions.map(({ name }) => [name, toPropertyName(name)]));

/** For each unit, the suffixes that it allows, and the divisor that converts a number with that suffix. */
const DIVISORS: Record<string, Record<string, number>> = {
  s: { s: 1, sec: 1, seconds: 1, ms: 1000 },
  px: { px: 1 },
  deg: { deg: 1, "°": 1 },
  "%": { "%": 100 },
};

function parseNumber(
  { min = 0, max = 0, unit }: AttributeDefinition,
  text: string,
  onInvalid: InvalidValueHandler,
): number {
  const [, digits = "", suffix] = text.match(/^(.*[\d.])\s?([a-z%°]+)?$/) ?? [];
  const divisor = suffix ? Number(DIVISORS[unit as string]?.[suffix]) : 1;
  // In a range that reaches the hundreds, "1,200" can mean 1200 or 1.2. Milliseconds have no such decimals.
  const hasThousands = /^[1-9]\d{0,2},\d{3}$/.test(digits);
  const isMilliseconds = suffix === "ms";
  const isAmbiguous = hasThousands && max >= 100 && !isMilliseconds;
  const number =
    digits && !isAmbiguous
      ? Number(digits.replace(",", hasThousands && isMilliseconds ? "" : ".")) / divisor
      : Number.NaN;
  if (!(number >= min && number <= max)) {
    const hint = isAmbiguous
      ? ", with no thousands separator"
      : unit === "s"
        ? '. Write milliseconds as in "800ms"'
        : "";
    onInvalid(`a number from ${min} to ${max}${unit && unit !== "%" ? ` ${unit}` : ""}${hint}`);
  }
  return clamp(number, min, max);
}

/** Always returns an allowed value. `fallback` is the preset's value or the default. */
function parseValue(
  definition: AttributeDefinition,
  text: string,
  fallback: Value,
  onInvalid: InvalidValueHandler,
): Value {
  const { name, flags, isOrdered, choices, min, max } = definition;
  // An editor's typographic quotes do not delimit an attribute value, so they become part of it.
  const unquoted = text.replace(/[‘-‟«»]/g, "").trim();
  const normalized = unquoted.toLowerCase();
  const isOff = /^(false|no|off|none)$/.test(normalized);
  if (typeof fallback === "boolean") {
    if (isOff || normalized === "0") return false;
    if (!["", "true", "1", "yes", "on", name].includes(normalized)) onInvalid("true or false");
    return true;
  }
  if (max) {
    if (isOff && !min) return definition.default === null ? null : 0;
    const number = parseNumber(definition, normalized, onInvalid);
    return Number.isNaN(number) ? fallback : number;
  }
  if (!text.trim()) return fallback;
  if (isOff && (flags || choices?.includes("none"))) return "none";
  if (flags) {
    const keywords = normalized.split(/[\s,;+|]+/).filter(Boolean);
    const validFlags = [...new Set(isOrdered ? keywords : flags)].filter(
      (flag) => flags.includes(flag) && keywords.includes(flag),
    );
    if (!validFlags.length || keywords.some((keyword) => !flags.includes(keyword)))
      onInvalid(`any of ${flags.join(", ")}, or none`);
    return validFlags.join(" ") || fallback;
  }
  if (choices) {
    if (choices.includes(normalized)) return normalized;
    onInvalid(`one of ${choices.join(", ")}`);
    return fallback;
  }
  if (name !== "position") return text.trim();
  if (CSS.supports("object-position", unquoted)) return unquoted;
  onInvalid('a CSS object-position, such as "left top" or "30% 70%"');
  return fallback;
}

/** `getText` returns the text of an attribute, or null or undefined if it is absent. */
export function parseOptions(getText: (name: string) => string | null | undefined): ParsedOptions {
  const options: Record<string, Value> = {};
  const problems: string[] = [];
  for (const definition of definitions) {
    const { name } = definition;
    const text = getText(name);
    const fallback = presets[options.preset as string]?.[name] ?? definition.default;
    options[propertyNames[name] as string] =
      text == null
        ? fallback
        : parseValue(definition, text, fallback, (expected) =>
            problems.push(`${name} is ${quoteValue(text)}, but must be ${expected}.`),
          );
  }
  return { options: options as unknown as SwishOptions, problems };
}
