// Tests the declaration parser, the `uniforms` object, and the validation of its values.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as fc from "fast-check";
import { parseUniformDeclarations, removeComments } from "../../web/element/options/uniform-declarations.ts";
import { Uniforms } from "../../web/element/options/uniforms.ts";
import { describeExpectedValue, toComponents } from "../../web/element/shaders/encode.ts";
import { parseTextureOptions } from "../../web/element/shaders/texture-options.ts";
import { serializeProp } from "../../web/react/serialize-prop.ts";

const parse = (glsl, defaults) => parseUniformDeclarations(removeComments(glsl), defaults);
const toPlain = (value) => JSON.parse(JSON.stringify(value));

function createUniforms(glsl, defaults) {
  const uniforms = new Uniforms();
  uniforms.setDeclarations(parse(glsl, defaults));
  return uniforms;
}

test("each declaration gives a key with a zero value", () => {
  const { values } = createUniforms(`
    #define COUNT 2
    const highp int SIZE = 3;
    // uniform float commented;
    /* uniform float hidden;
    */ uniform highp float a, b /* c, */ , weights[ SIZE ];
    uniform/**/bool flag ; uniform bvec2 flags;
    uniform
      vec2 points[COUNT],
      offset;
    uniform int[2] counts;
    uniform mat2x3 matrix;
    uniform lowp sampler2D map;
    uniform float unsized[COUNT * 2];
    float nonuniform = 1.0;`);
  assert.deepEqual(toPlain(values), {
    a: 0,
    b: 0,
    weights: [0, 0, 0],
    flag: false,
    flags: [false, false],
    points: [
      [0, 0],
      [0, 0],
    ],
    offset: [0, 0],
    counts: [0, 0],
    matrix: [0, 0, 0, 0, 0, 0],
    map: null,
    unsized: [],
  });
  values.points[0][0] = 1;
  assert.deepEqual(toPlain(values.points), [
    [1, 0],
    [0, 0],
  ]);
});

test("every entry of gl-transitions declares the parameters that its package lists", () => {
  for (const { name, glsl, paramsTypes } of createRequire(import.meta.url)("gl-transitions")) {
    const parameters = parse(glsl).filter(({ type }) => type !== "sampler2D");
    assert.deepEqual(Object.fromEntries(parameters.map((item) => [item.name, item.type])), paramsTypes, name);
  }
});

test("nested writes are reported, and change neither the assigned array nor the defaults", () => {
  const defaults = { center: [0.5, 0.5] };
  const uniforms = createUniforms("uniform vec2 center, points[2]; uniform sampler2D map;", defaults);
  const { values } = uniforms;
  const points = [new Float32Array([1, 2])];
  uniforms.assign({ points, map: { source: "a.png" } });
  let writeCount = 0;
  uniforms.onWrite = () => writeCount++;
  values.center[0] = 1;
  values.points[0][1] = 3;
  values.map.wrap = "repeat";
  assert.equal(writeCount, 3);
  assert.deepEqual(toPlain(values), {
    center: [1, 0.5],
    points: [[1, 3]],
    map: { source: "a.png", wrap: "repeat" },
  });
  assert.deepEqual(
    [defaults.center, [...points[0]]],
    [
      [0.5, 0.5],
      [1, 2],
    ],
  );
});

test("written values survive shader edits, and the others follow the defaults", () => {
  const glsl = "uniform float written, unwritten; uniform vec2 nested, held;";
  const uniforms = createUniforms(glsl, { written: 1, unwritten: 1 });
  const { values } = uniforms;
  const { held } = values;
  values.written = 1;
  values.nested[1] = 5;
  uniforms.setDeclarations(parse("uniform vec2 held;"));
  assert.deepEqual(Object.keys(values), ["held"]);
  uniforms.setDeclarations(parse(glsl, { written: 2, unwritten: 2 }));
  held[0] = 7;
  assert.deepEqual(toPlain(values), { written: 1, unwritten: 2, nested: [0, 5], held: [7, 0] });
  values.written = undefined;
  delete values.nested;
  assert.deepEqual(toPlain(values), { written: 2, unwritten: 2, nested: [0, 0], held: [7, 0] });
  uniforms.setDeclarations(parse("uniform float held;"));
  assert.deepEqual(toPlain(values), { held: 0 });
});

test("the values do not depend on whether they are assigned before or after the shader", () => {
  const valuesArbitrary = fc.dictionary(fc.constantFrom("a", "b", "c"), fc.integer({ min: 0, max: 2 }));
  const declare = (defaults) =>
    parse(
      Object.keys(defaults)
        .map((name) => `uniform float ${name};`)
        .join(""),
      defaults,
    );
  fc.assert(
    fc.property(valuesArbitrary, valuesArbitrary, (defaults, assigned) => {
      const [early, late] = [new Uniforms(), new Uniforms()];
      early.assign(assigned);
      early.setDeclarations(declare(defaults));
      late.setDeclarations(declare(defaults));
      late.assign(assigned);
      for (const { values } of [early, late]) assert.deepEqual({ ...values }, { ...defaults, ...assigned });
    }),
    { seed: 1 },
  );
  assert.throws(() => new Uniforms().assign("a"), /uniforms is "a", but must be an object/);
});

test("a value must fit its declaration", () => {
  const parseColor = (text) => (text === "red" ? [1, 0, 0, 1] : undefined);
  for (const [declarator, value, expected] of [
    ["float x", 0.5, [0.5]],
    ["float x", "0.5", [0.5]],
    ["bool x", true, [1]],
    ["vec3 x", "red", [1, 0, 0]],
    ["vec4 x", "red", [1, 0, 0, 1]],
    [
      "mat2 x",
      [
        [1, 2],
        [3, 4],
      ],
      [1, 2, 3, 4],
    ],
    ["vec2 x[2]", [1, 2, 3, 4], [1, 2, 3, 4]],
    ["vec3 x[3]", ["red", [4, 5, 6]], [1, 0, 0, 4, 5, 6, 0, 0, 0]],
    ["float x[A + B]", [1, 2, 3], [1, 2, 3]],
    ...[NaN, Infinity, "", "wide", true, [1], {}].map((invalid) => ["float x", invalid]),
    ...[1, [1], [1, 2, 3], [1, null], "red"].map((invalid) => ["vec2 x", invalid]),
    ["vec3 x", "rde"],
    ...[
      1,
      [1, 2, 3],
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ].map((invalid) => ["vec2 x[2]", invalid]),
  ])
    assert.deepEqual(
      toComponents(parse(`uniform ${declarator};`)[0], value, parseColor),
      expected,
      `${declarator} = ${value}`,
    );
  assert.equal(
    describeExpectedValue({ type: "vec3" }),
    "an array of 3 finite numbers or a CSS color (vec3). Tween an array by its indices, as in { 0: 1 }",
  );
});

test("a texture's options have defaults, and each mistake is named", () => {
  assert.deepEqual(parseTextureOptions("map", { source: "a.png", wrap: "mirror", filter: undefined }), {
    source: "a.png",
    wrap: "mirror",
    filter: "mipmap",
    colorSpace: "none",
  });
  for (const [value, message] of [
    [null, /^map is a sampler2D without a texture/],
    [{ source: null }, /^map is a sampler2D without a texture/],
    [5, /^map is "5", but must be an image/],
    [{ source: "a.png", wrap: "tile" }, /^map\.wrap is "tile", but must be one of clamp, repeat, mirror/],
    [{ source: "a.png", flipY: true }, /^An option of map is "flipY"/],
  ])
    assert.throws(() => parseTextureOptions("map", value), { code: "bad-value", message });
});

test("React compares literals by content, and nodes by identity", () => {
  class Node {
    self = this;
  }
  const node = new Node();
  const serializeTexture = (source) => serializeProp({ source, offset: [1, 2] });
  assert.equal(serializeTexture(node), serializeTexture(node));
  assert.notEqual(serializeTexture(node), serializeTexture(new Node()));
  assert.notEqual(serializeProp(new Float32Array([1])), serializeProp(new Float32Array([2])));
});
