import assert from "node:assert/strict";
import { test } from "node:test";
import { removeComments } from "../../web/element/options/uniform-declarations.ts";
import { prepareSource, readsGlobal } from "../../web/element/shaders/prepare.ts";

const prepare = (glsl) => prepareSource(removeComments(glsl), ["time", "resolution"]);

test("the declaration of a built-in input is removed, and line numbers are preserved", () => {
  const lines = prepare(
    "uniform float time;\nuniform highp vec2\n  resolution,\n  offset; /* a\nb */\nfloat last;",
  ).split("\n");
  assert.deepEqual(
    lines.map((line) => line.replace(/\s+/g, " ").trim()),
    ["", "uniform highp vec2 offset;", "", "", "", "float last;"],
  );
});

test("a uniform block becomes a compile error on its line", () => {
  assert.match(
    prepare("\nlayout(std140) uniform Look { float a; };").split("\n")[1],
    /^#error Uniform blocks/,
  );
});

test("a shader uses time only if it reads that input", () => {
  const usesTime = (glsl) => readsGlobal(prepare(glsl), "time");
  for (const glsl of [
    "float f() { return sin(time); }",
    "uniform float time; float f() { return time; }",
    "#define T time\nfloat f() { return T; }",
    "float f() { float time = time * 2.0; return time; }",
    "float g(float time); float f() { return g(time); }",
    "float g(float time) { return time; } float f() { return g(time); }",
    "float f() { { float time = 0.0; } return time; }",
    "float f() { for (float time = 0.0; false;) {} return time; }",
    "struct S { float time; }; float f() { return time; }",
  ])
    assert.ok(usesTime(glsl), glsl);
  for (const glsl of [
    "// time\nfloat f() { return 1.0; /* time */ }",
    "uniform float lifetime, timeScale; float f() { return lifetime * timeScale; }",
    "uniform float time; float f() { return 1.0; }",
    "struct S { float time; }; float f(S s) { return s.time; }",
    "float g(float time) { if (true) { return time; } return time; }",
    "float f() { float time = 1.0; return time; }",
  ])
    assert.ok(!usesTime(glsl), glsl);
});
