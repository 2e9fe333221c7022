import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as fc from "fast-check";
import { parseOptions } from "../../web/element/options/parse.ts";
import { getRequirements } from "../../web/element/options/requirements.ts";
import { effects } from "../../web/generated/catalog.ts";

const resolveAttributes = (attributes, shaderNames, failedFiles) =>
  getRequirements(parseOptions((name) => attributes[name]).options, shaderNames, failedFiles);

test("the pass list matches the cases that the native hosts also pass", () => {
  const [, ...lines] = readFileSync("tests/fixtures/pass-lists.txt", "utf8").trim().split("\n");
  assert.ok(lines.length);
  for (const line of lines) {
    const [effect, gravity, expected] = line.split(" | ");
    assert.equal(resolveAttributes({ effect, gravity }).passNames.join(" ") || "none", expected, line);
  }
});

test("only an effect that the page has named counts as replaced", () => {
  assert.deepEqual(resolveAttributes({ effect: "cloth glass" }).replacements, [["glass", "cloth"]]);
  assert.deepEqual(resolveAttributes({ effect: "cloth", gravity: "1" }).replacements, []);
  assert.deepEqual(resolveAttributes({ effect: "glass", gravity: "1" }).replacements, []);
});

test("an effect whose file has failed has no traits and replaces nothing, but its file stays required", () => {
  const { passNames, traits, effectFiles } = resolveAttributes({ effect: "cloth ripple" }, [], ["cloth"]);
  assert.deepEqual(passNames, ["ripple"]);
  assert.ok(!traits.includes("handlesSwipe"));
  assert.deepEqual(effectFiles, ["cloth"]);
});

test("GLSL enables its pass after the fields and before the pieces", () => {
  const { passNames, effectFiles } = resolveAttributes({ effect: "slice water" }, ["customEffect"]);
  assert.deepEqual([passNames, effectFiles], [["water", "custom", "slice"], ["custom"]]);
});

test("each named effect either runs or is reported, and at most one surface runs", async () => {
  const keywords = effects.filter(({ isSelectable }) => isSelectable).map(({ name }) => name);
  const property = fc.property(fc.shuffledSubarray(keywords, { minLength: 1 }), (names) => {
    const { passNames, replacements } = resolveAttributes({ effect: names.join(" ") });
    assert.deepEqual([...passNames, ...replacements.map(([dropped]) => dropped)].sort(), names.toSorted());
    assert.ok(replacements.every(([, replacer]) => passNames.includes(replacer)));
    assert.ok(
      effects.filter(({ name, stage }) => stage === "surface" && passNames.includes(name)).length <= 1,
    );
  });
  await fc.assert(property, { seed: 1 });
});
