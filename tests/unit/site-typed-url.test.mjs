// Parsing of the URLs that users type or paste into the hosted page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTypedUrl, parseTypedUrls } from "../../web/site/model/typed-url.ts";

test("padding, quotes, brackets and a missing scheme are accepted", () => {
  for (const text of [
    " example.com/a b.jpg\n",
    "//example.com/a b.jpg",
    "<https://example.com/a%20b.jpg>",
    "url('HTTPS://Example.com/a b.jpg')",
  ])
    assert.equal(parseTypedUrl(text).href, "https://example.com/a%20b.jpg");
  assert.equal(parseTypedUrl("localhost:8080/a.jpg").href, "http://localhost:8080/a.jpg");
});

test("invalid input is rejected with its cause", () => {
  assert.throws(() => parseTypedUrl("photo.jpg"), /is not a web URL/);
  assert.throws(() => parseTypedUrl("~/photo.jpg"), /is a path on your computer/);
  assert.throws(() => parseTypedUrl("https://me:secret@example.com/a.jpg"), /contains a password/);
});

test("a list yields its URLs in order, and only its first error", () => {
  const { urls, firstError } = parseTypedUrls(
    "# comment\r\nhttps://example.com/a.jpg https://example.com/b.jpg\nfirst\n\nsecond",
  );
  assert.deepEqual(urls.map(String), ["https://example.com/a.jpg", "https://example.com/b.jpg"]);
  assert.match(firstError.message, /^"first"/);
});
