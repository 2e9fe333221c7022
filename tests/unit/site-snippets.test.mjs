// The hosted page's React snippet. The HTML snippets need an HTML parser, so a browser test covers them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { transformSync } from "esbuild";
import * as fc from "fast-check";
import { snippets } from "../../web/site/export/snippets.ts";
import {
  assertProperty,
  createWork,
  extractImages,
  workInputArbitrary,
} from "./support/site-arbitraries.mjs";

/** Evaluates a React snippet with a stub JSX factory, and returns its elements as a flat list. */
function evaluateJsx(snippet) {
  const { code } = transformSync(snippet.replace(/^import .*/, "").replace("export ", ""), {
    loader: "jsx",
    jsxFactory: "createElement",
  });
  const createElement = (tag, props, ...children) =>
    tag === "h2" ? [{ tag, text: children.join("") }] : [{ tag, ...props }, ...children.flat()];
  return new Function("createElement", "SwishImage", `${code}; return InteractiveImage();`)(
    createElement,
    "swish-image",
  );
}

test("user text is escaped in the React snippet", async () => {
  await assertProperty(80, workInputArbitrary, async (input) => {
    const elements = evaluateJsx(snippets.react(createWork(input), { allowsCors: true }).code);
    assert.deepEqual(extractImages(elements), input.images);
    assert.equal(elements.find(({ tag }) => tag === "h2")?.text ?? "", input.headline);
  });
});

test("an interval that could be milliseconds is exported with its unit", async () => {
  const [input] = await fc.sample(workInputArbitrary, { seed: 1, numRuns: 1 });
  for (const [interval, expected] of [
    [8, 8],
    [600, "600s"],
  ]) {
    const { code } = snippets.react(createWork({ ...input, settings: { interval } }), { allowsCors: true });
    assert.equal(evaluateJsx(code)[0].interval, expected);
  }
});
