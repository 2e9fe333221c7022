import assert from "node:assert/strict";
import { test } from "node:test";
import { findModuleNames, findModuleTests } from "../../tools/lint/module-isolation.mjs";

test("shared code may not name a module, or its methods, events and parameters", () => {
  for (const line of [
    'if (name === "glass") return;',
    "enum class Kind { kStrike };",
    "float get_water_height();",
    "const isClothEnabled = true;",
    '#include "effects/stir/stir_field.hpp"',
    "return EffectName::kReveal;",
    "if (options.ringSpeed) wake();",
    "const { autoplay, rain } = this.options;",
    "host.get_settings().ring_speed",
  ])
    assert.deepEqual([...new Set(findModuleNames(`\n${line}`).map(([lineNumber]) => lineNumber))], [2], line);
});

test("comments, platform names and the core's own names are allowed", () => {
  const source = `/* glass\nand cloth */ list.slice(1); // water
    customElements.define(); const { heal, gravity } = options; watermark(execute); emit("swish-reveal");`;
  assert.deepEqual(findModuleNames(source), []);
});

test("a module may not read which modules are selected", () => {
  for (const line of [
    "settings.effect.contains(name)",
    "host_.get_settings().transition == x",
    "EffectName::kSlice",
  ])
    assert.equal(findModuleTests(line).length, 1, line);
  assert.deepEqual(findModuleTests("host_.requires_transition() && settings.filter_amount > 0"), []);
});
