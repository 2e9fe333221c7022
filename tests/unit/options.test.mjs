import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { toPropertyName } from "../../web/element/base/dom.ts";
import { definitions, parseOptions } from "../../web/element/options/parse.ts";
import { serializeValue } from "../../web/element/options/serialize.ts";
import { presets } from "../../web/generated/table.ts";

// Node has no CSS parser. tests/browser/errors.test.mjs checks `position` against a real one.
const VALID_POSITIONS = ["center", "left top"];
globalThis.CSS = {
  supports: (property, value) => property === "object-position" && VALID_POSITIONS.includes(value),
};

const SEEDED = { seed: 7, numRuns: 1500 };
const parseAttributes = (attributes) => parseOptions((name) => attributes[name]);
const DEFAULT_OPTIONS = parseAttributes({}).options;

/** Returns the value of the attribute `name` when it is set to `text`, and the error messages. */
function parseAttribute(name, text) {
  const { options, problems } = parseAttributes({ [name]: text });
  return [options[toPropertyName(name)], problems];
}

const textArbitrary = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.double().map(String),
  fc.constantFrom("", "1e999", "-0", "0x10", ",", "__proto__", "constructor", "}*{color:red"),
);

test("absent attributes have their defaults, under camel-case names", () => {
  const { options, problems } = parseAttributes({});
  assert.deepEqual(problems, []);
  assert.deepEqual(
    Object.values(options),
    definitions.map((row) => row.default),
  );
  assert.deepEqual([options.effect, options.pointerTarget, options.progress], ["stir slice", "", null]);
});

test("letter case, whitespace, separators, units and decimal commas are accepted", () => {
  for (const [name, text, expected] of [
    ["src", " /Red.png ", "/Red.png"],
    ["effect", " Stir, Slice;WATER ", "slice stir water"],
    ["effect", "water+stir|water", "stir water"],
    ["effect", "None", "none"],
    ["preset", "Classic ", "classic"],
    ["fit", "CONTAIN", "contain"],
    ["position", " left top ", "left top"],
    ["strength", " 1,5", 1.5],
    ["width", "400px", 400],
    ["bleed", "12,5 px", 12.5],
    ["duration", "800ms", 0.8],
    ["duration", "1,5 S", 1.5],
    ["duration", "1,500", 1.5],
    ["duration", "1,500ms", 1.5],
    ["interval", "3,000\u00a0ms", 3],
    ["interval", "10 seconds", 10],
    ["interval", "3000", 3000],
    ["persistence", "0,968", 0.968],
    ["persistence", "99.5%", 0.995],
    ["strength", "150 %", 1.5],
    ["tilt", "5deg", 5],
    ["lean", "45°", 45],
    ["effect", "“water”", "water"],
    ["strength", "„1,5“", 1.5],
    ["autoplay", "‘false’", false],
    ["position", "«center»", "center"],
    ["alt", "“Harbor”", "“Harbor”"],
  ])
    assert.deepEqual(parseAttribute(name, text), [expected, []], `${name}="${text}"`);
});

test("a boolean attribute is true when present, unless its text means false", () => {
  for (const text of ["", "true", "1", "Yes", "on", "autoplay"])
    assert.deepEqual(parseAttribute("autoplay", text), [true, []], text);
  for (const text of ["False", "0", "no", " off "])
    assert.deepEqual(parseAttribute("autoplay", text), [false, []], text);
});

test("an invalid value gives a safe value and one message that lists the allowed values", () => {
  for (const [name, text, expected, allowedValues] of [
    ["effect", "stir wobble", "stir", /slice, stir, ripple, water, fluid/],
    ["effect", "wobble", DEFAULT_OPTIONS.effect, /or none/],
    ["preset", "fancy", "default", /default, classic/],
    ["strength", "99", 4, /0 to 4/],
    ["interval", "0", 0.5, /0.5 to 3600/],
    ["radius", "big", DEFAULT_OPTIONS.radius, /0 to 0.5/],
    ["width", "1,200", 0, /0 to 100000/],
    ["interval", "1,000", 5, /no thousands separator/],
    ["rain", "1,000", 0, /no thousands separator/],
    ["rain", "", 0, /a number from 0 to 200/],
    ["bleed", " ", 0, /0 to 2000 px/],
    ["gravity", "", null, /0 to 4/],
    ["duration", "800", 6, /0.2 to 6 s\. Write milliseconds as in "800ms"/],
    ["duration", "800px", DEFAULT_OPTIONS.duration, /0.2 to 6 s/],
    ["duration", "ms", DEFAULT_OPTIONS.duration, /0.2 to 6 s/],
    ["duration", "off", DEFAULT_OPTIONS.duration, /0.2 to 6 s/],
    ["width", "100%", 0, /100000 px/],
    ["progress", "50%", null, /0 to 5000/],
    ["tilt", "5constructor", DEFAULT_OPTIONS.tilt, /20 deg/],
    ["position", "nowhere", "center", /object-position/],
    ["autoplay", "maybe", true, /true or false/],
  ]) {
    const [value, messages] = parseAttribute(name, text);
    assert.deepEqual([value, messages.length], [expected, 1], `${name}="${text}"`);
    assert.ok(messages[0].startsWith(`${name} is "${text}", but must be `), messages[0]);
    assert.match(messages[0], allowedValues);
  }
});

test("a message truncates a long value", () => {
  const [, [message]] = parseAttribute("fit", "x".repeat(100_000));
  assert.match(message, /^fit is "x{160}…", but/);
});

test("every preset sets its values, and each of them is valid as an attribute", () => {
  for (const [preset, values] of Object.entries(presets)) {
    const { options } = parseAttributes({ preset });
    for (const [name, value] of Object.entries(values)) {
      assert.equal(options[toPropertyName(name)], value, `${name} of ${preset}`);
      assert.deepEqual(parseAttribute(name, String(value))[1], []);
    }
  }
});

test("an attribute overrides its preset, and an invalid one falls back to the preset", () => {
  const { options } = parseAttributes({ preset: "marble", heal: "2", radius: "big" });
  assert.deepEqual([options.effect, options.heal, options.radius], ["fluid", 2, presets.marble.radius]);
  assert.equal(parseAttributes({ preset: "rubble", floor: "false" }).options.floor, false);
});

/** Returns the result of assigning `value` to the property of the attribute `name`, over `preset`. */
function assignProperty(preset, name, value) {
  const text = serializeValue(
    definitions.find((definition) => definition.name === name),
    value,
  );
  const { options, problems } = parseAttributes({ preset, [name]: text });
  return [options[toPropertyName(name)], problems.length];
}

test("a property's value overrides the preset, and null restores the preset's value", () => {
  for (const [preset, name, value, expected, problemCount = 0] of [
    ["rubble", "floor", false, false],
    ["rubble", "floor", null, true],
    ["default", "floor", true, true],
    ["rain", "rain", false, 0],
    ["rain", "rain", "", 9],
    ["rain", "rain", "4", 4],
    ["rain", "rain", true, 9, 1],
    ["lake", "horizon", false, null],
    ["lake", "effect", false, "none"],
    ["lake", "effect", ["slice", "water"], "slice water"],
    ["chrome", "shading", false, "none"],
    ["default", "mask", false, ""],
    ["default", "interval", false, 5, 1],
    ["default", "transition", true, "cut", 1],
  ])
    assert.deepEqual(assignProperty(preset, name, value), [expected, problemCount], `${name} = ${value}`);
});

test("assigning true or false to a boolean property gives that value over every preset", () => {
  for (const { name } of definitions.filter((definition) => typeof definition.default === "boolean"))
    for (const preset of Object.keys(presets))
      for (const value of [true, false]) assert.deepEqual(assignProperty(preset, name, value), [value, 0]);
});

test("any text in any attribute gives an allowed value and at most one message", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...definitions), textArbitrary, (row, text) => {
      const { name, min, max, choices, flags } = row;
      const [value, messages] = parseAttribute(name, text);
      assert.ok(messages.length <= 1);
      if (max !== undefined) assert.ok(value === row.default || (value >= min && value <= max));
      else assert.equal(typeof value, typeof row.default);
      if (choices) assert.ok(choices.includes(value));
      if (flags) assert.ok(value === "none" || value.split(" ").every((flag) => flags.includes(flag)));
    }),
    SEEDED,
  );
});

test("every number in an attribute's range is parsed exactly", async () => {
  const numberArbitrary = fc
    .constantFrom(...definitions.filter((row) => "max" in row))
    .chain(({ name, min, max }) => fc.tuple(fc.constant(name), fc.double({ min, max, noNaN: true })));
  await fc.assert(
    fc.property(numberArbitrary, ([name, number]) =>
      assert.deepEqual(parseAttribute(name, String(number)), [number, []]),
    ),
    SEEDED,
  );
});
