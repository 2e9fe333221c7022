import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";

const removeWhitespace = (text) => text.replace(/\s/g, "");

test("the code of the recipes is that of the fixtures, which a browser test builds", () => {
  const sources = globSync("tests/fixtures/modules/**/*.*").map((path) =>
    removeWhitespace(readFileSync(path, "utf8")),
  );
  const blocks = [
    ...readFileSync("docs/architecture.md", "utf8").matchAll(/```(?:json|cpp|glsl)\n(.*?)```/gs),
  ];
  assert.ok(blocks.length >= 3);
  for (const [, code] of blocks)
    assert.ok(
      sources.some((source) => source.includes(removeWhitespace(code))),
      code,
    );
});
