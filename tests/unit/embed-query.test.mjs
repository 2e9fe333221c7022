import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { parseQuery } from "../../web/embed/query.ts";

const NAMES = ["src", "mask", "alt", "headline", "headlineColor", "effect", "fit", "paused"];

/** Each case is a query and its expected parameters. Returns the number of console warnings. */
function assertParameters(context, cases) {
  const { mock } = context.mock.method(console, "warn", () => {});
  for (const [query, ...expected] of cases) assert.deepEqual(parseQuery(query, NAMES), expected, query);
  return mock.callCount();
}

test("an unescaped # is part of a value, unless it is the fragment of the frame's URL", (context) => {
  const warningCount = assertParameters(context, [
    ["headline-color=#ff0000&src=a.png", ["headline-color", "#ff0000"], ["src", "a.png"]],
    ["headline=We%20are%20#1&alt=C#", ["headline", "We are #1"], ["alt", "C#"]],
    ["src=clip.mp4#t=5&mask=a.svg#left", ["src", "clip.mp4#t=5"], ["mask", "a.svg#left"]],
    ["effect=water#top", ["effect", "water"]],
    ["headline-color=#f00#top", ["headline-color", "#f00"]],
    ["headline=Hello#amp=1", ["headline", "Hello"]],
    ["alt=#?secret=abc", ["alt", ""]],
    ["paused#top", ["paused", true]],
  ]);
  assert.equal(warningCount, 0);
});

test("an unescaped & continues a URL that has a query, and the console shows that URL", (context) => {
  const cases = [
    ["v=1&src=/img?id=1&v=3", ["v", "1"], ["src", "/img?id=1&v=3"]],
    ["src=/img?id=1&v=3&effect=water", ["src", "/img?id=1&v=3"], ["effect", "water"]],
    ["mask=/m?a=1&b&src=b.png", ["mask", "/m?a=1&b"], ["src", "b.png"]],
    ["src=/a%2Fb.png?alt=media&token=x%2By+z", ["src", "/a%2Fb.png?alt=media&token=x%2By+z"]],
    ["src=/img?w=8&fit=cover&q=80", ["src", "/img?w=8&fit=cover&q=80"], ["fit", "cover"]],
  ];
  assert.equal(assertParameters(context, cases), cases.length);
});

test("an & ends a URL that has no query, or that only settings follow", (context) => {
  const warningCount = assertParameters(context, [
    ["src=a.png&efect=water", ["src", "a.png"], ["efect", "water"]],
    ["src=/img?id=1%26v=3&Headline-Color=red&", ["src", "/img?id=1&v=3"], ["Headline-Color", "red"]],
    [""],
  ]);
  assert.equal(warningCount, 0);
});

test("every encoded query is read exactly", async () => {
  const value = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.string({ unit: fc.constantFrom(..."#&?=%+ a") }),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.constantFrom("v", "other", ...NAMES), value)), (parameters) =>
      assert.deepEqual(parseQuery(String(new URLSearchParams(parameters)), NAMES), parameters),
    ),
    { seed: 7, numRuns: 500 },
  );
});
