import assert from "node:assert/strict";
import { test } from "node:test";
import { toPropertyName } from "../../web/element/base/dom.ts";
import {
  describeAttributeMistake,
  describePropertyMistake,
  describeValueMistakes,
} from "../../web/element/options/mistakes.ts";
import * as parser from "../../web/element/options/parse.ts";

// Node has no CSS parser.
globalThis.CSS = { supports: (_, value) => value === "top" };

test("an attribute for GLSL or uniforms names the property", () => {
  assert.match(describeAttributeMistake("custom-effect", "vec4", parser), /Set the property customEffect/);
  assert.match(describeAttributeMistake("uniforms", "{}", parser), /Set the property uniforms/);
});

test("a misspelled attribute gives the correct name", () => {
  for (const [name, text, expected] of [
    ["ringspeed", "fast", "ring-speed"],
    ["ring_speed", "0.5", "ring-speed"],
    ["auto-play", "", "autoplay"],
    ["effects", "water", "effect"],
    ["efect", "water", "effect"],
    ["strenght", "2", "strength"],
    ["widht", "400", "width"],
    ["persistance", "0.9", "persistence"],
    ["postion", "top", "position"],
    ["pause", "", "paused"],
  ])
    assert.equal(
      describeAttributeMistake(name, text, parser),
      `"${name}" is not an attribute. Write ${expected}.`,
    );
});

test("every attribute is accepted, and its lowercased property name is corrected", () => {
  for (const { name } of parser.definitions) {
    assert.equal(describeAttributeMistake(name, "1", parser), undefined);
    if (name.includes("-"))
      assert.ok(
        describeAttributeMistake(toPropertyName(name).toLowerCase(), "1", parser).endsWith(` ${name}.`),
      );
  }
});

test("global, framework and unrelated attributes are not reported", () => {
  const names =
    `accesskey autocapitalize autocorrect autofocus class contenteditable dir draggable enterkeyhint
    exportparts hidden id inert inputmode is itemprop lang nonce part popover role slot spellcheck style tabindex title
    translate onclick onload data-effect data-src aria-label v-cloak x-effect x-transition :effect @click [effect]
    _ngcontent-c1 _effect ng-reflect-effect transition:name hx-trigger wire:loading index name size state status weight
    right color task block type value key ref decoding fetchpriority`.split(/\s+/);
  for (const name of names)
    for (const text of ["", "1", "water"])
      assert.equal(describeAttributeMistake(name, text, parser), undefined, `${name}="${text}"`);
  for (const [name, text] of Object.entries({
    internal: "yes",
    leading: "tight",
    present: "",
    sharing: "on",
  }))
    assert.equal(describeAttributeMistake(name, text, parser), undefined, name);
});

test("a misspelled property gives the correct name, unless its value is an object", () => {
  assert.match(describePropertyMistake("ring-speed", 0.5, parser), /Write ringSpeed\.$/);
  assert.match(describePropertyMistake("autoPlay", true, parser), /Write autoplay\.$/);
  assert.equal(describePropertyMistake("effects", Object.create(null), parser), undefined);
});

test("typographic quotes that split a value or enclose a URL are reported", () => {
  assert.match(describeAttributeMistake("slice”", "", parser), /slice”.*typographic quotes/);
  const messages = describeValueMistakes((name) => ({ src: "“a.png”", alt: "“Harbor”" })[name], parser);
  assert.equal(messages.length, 1);
  assert.match(messages[0], /^src is.*typographic quotes/);
});

test("an interval that is valid in both seconds and milliseconds is reported unless it has a unit", () => {
  const describeInterval = (interval) => describeValueMistakes((name) => ({ interval })[name], parser);
  assert.match(describeInterval("3000")[0], /3000 seconds.*"3000ms"/);
  for (const text of [null, "", "90", "499", "3000ms", "3000s", "5000"])
    assert.deepEqual(describeInterval(text), []);
});
