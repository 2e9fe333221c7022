// Seeded property tests that parse the hosted page's generated HTML with the browser's own parser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import * as fc from "fast-check";
import { snippets } from "../../web/site/export/snippets.ts";
import {
  assertProperty,
  createWork,
  extractImages,
  textArbitrary,
  workInputArbitrary,
} from "../unit/support/site-arbitraries.mjs";
import { useChromium } from "./support/chromium.mjs";

const fixture = useChromium();
const [{ text: siteBundle }] = buildSync({
  stdin: {
    contents: 'export * from "./model/work.ts"; export * from "./export/pages.ts";',
    resolveDir: "web/site",
  },
  bundle: true,
  external: ["node:*"],
  globalName: "site",
  write: false,
}).outputFiles;

const openBlankPage = () => fixture.openPage("", { loadScript: false, waitForReady: false });

/** Returns the elements of `html` as a flat list of objects, each with its tag, text and attributes. */
const parseHtml = (page, html) =>
  page.evaluate((innerHTML) => {
    const { content } = Object.assign(document.createElement("template"), { innerHTML });
    return [...content.querySelectorAll("*")].map((element) => ({
      tag: element.localName,
      text: element.textContent,
      ...Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    }));
  }, html);

test("user text is escaped in the element and iframe snippets", async () => {
  const page = await openBlankPage();
  await assertProperty(80, workInputArbitrary, async (input) => {
    const parseSnippet = (kind) =>
      parseHtml(page, snippets[kind](createWork(input), { allowsCors: true }).code);
    const [element, iframe] = await Promise.all(["element", "iframe"].map(parseSnippet));
    const expectedTags =
      input.images.length > 1
        ? /^script style swish-image( img| video)+( h2)?$/
        : /^script swish-image( video)?( h2)?$/;
    assert.match(element.map(({ tag }) => tag).join(" "), expectedTags);
    assert.deepEqual(extractImages(element.slice(1)), input.images);
    assert.equal(element.find(({ tag }) => tag === "h2")?.text ?? "", input.headline);
    assert.equal(iframe.length, 1);
    const query = new URL(iframe[0].src).searchParams;
    assert.deepEqual([query.get("headline") ?? "", query.get("mask") ?? ""], [input.headline, input.mask]);
    assert.deepEqual(
      query.getAll("src").map((url, i) => ({ url, alt: query.getAll("alt")[i] ?? "" })),
      input.images,
    );
  });
});

test("user text is escaped in the HTML file", async () => {
  fixture.site.routes.set("/swish-standalone.js", { body: 'window.scriptValue = "</script><!--<script>";' });
  fixture.site.routes.set("/swish-licenses.txt", { body: "</template><b>License</b>" });
  fixture.site.routes.set("/site/file-worker.js", { body: 'import "/swish/site/file-worker.js";' });
  const page = await openBlankPage();
  await page.addScriptTag({ content: siteBundle });
  await assertProperty(
    30,
    fc.tuple(textArbitrary, textArbitrary, textArbitrary),
    async ([name, type, alt]) => {
      const actual = await page.evaluate(
        async ([name, type, alt]) => {
          const svg = new File(['<svg xmlns="http://www.w3.org/2000/svg"/>'], name, { type });
          const work = {
            ...site.createDefaultWork(),
            headline: `${alt}!`,
            images: [{ source: { kind: "image", name, file: svg }, alt }],
          };
          const file = await site.createHtmlFile(work, {
            signal: new AbortController().signal,
            reportProgress() {},
          });
          const { body } = new DOMParser().parseFromString(await file.text(), "text/html");
          return {
            tags: [...body.querySelectorAll("*")].map(({ localName }) => localName).join(" "),
            alt: body.querySelector("swish-image").getAttribute("alt"),
            headline: body.querySelector("h2").textContent,
            scriptValue: new Function(`return ${body.querySelector("script").text}`)(),
          };
        },
        [name, type, alt],
      );
      assert.deepEqual(actual, {
        tags: "main h1 swish-image h2 script template",
        alt,
        headline: `${alt}!`,
        scriptValue: "</script><!--<script>",
      });
    },
  );
});
