// The CSS in an SVG loses its comments and unknown properties, and every URL in it is replaced.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cleanCss } from "../../web/site/export/metadata/svg/css.ts";

const context = {
  isPropertyAllowed: (name) => !name.startsWith("-inkscape"),
  cleanUrl: async (url) => `<${url}>`,
  onPrelude() {},
};

const CASES = {
  "comments are removed": ["/* a */.b{/* c */fill:red/* d", ".b{fill:red"],
  "a comment still separates two words": ["margin:1px/* a */2px", "margin:1px/**/2px"],
  "a string is not searched for comments": ['content:"/* a */;}"', 'content:"/* a */;}"'],
  "an unknown property is removed": ["-inkscape-font:'a;b';fill:red;-inkscape-x:1", "fill:red;"],
  "text that is not a declaration is removed": ["a{private note;fill:red}@note x;", "a{fill:red}"],
  "an unquoted URL may contain comment and statement delimiters": [
    "fill:URL( data:a;b,/*c*/\\) )",
    'fill:url("<data:a;b,/*c*/)>")',
  ],
  "a quoted URL is unescaped and escaped": [`mask:url( 'a"\\62 ' )`, 'mask:url( "<a\\"b>" )'],
  "strings are URLs in @import and image-set": [
    '@import "a";b{c:image-set("d" type("e"),"f" 2x)}',
    '@import "<a>";b{c:image-set("<d>" type("e"),"<f>" 2x)}',
  ],
  "a namespace is not a resource": ["@namespace a url(b);", "@namespace a url(b);"],
  "nested rules and descriptors stay": [
    "@media (a:b){c:hover{d:e;f{g:h}}}@font-face{src:url(i) format('j')}",
    `@media (a:b){c:hover{d:e;f{g:h}}}@font-face{src:url("<i>") format('j')}`,
  ],
};

for (const [title, [css, expected]] of Object.entries(CASES))
  test(title, async () => assert.equal(await cleanCss(css, context), expected));

test("a data URL of 20 MB is one token", async () => {
  const url = `data:,${"a".repeat(2e7)}`;
  for (const value of [url, `"${url}"`])
    assert.ok((await cleanCss(`mask:url(${value})`, context)) === `mask:url("<${url}>")`);
});
