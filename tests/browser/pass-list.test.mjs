// Effects that do not run, because another replaces them or because their file is missing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { dragMouse, getErrorMessages, useChromium, waitInPage } from "./support/chromium.mjs";
import { GREEN } from "./support/images.mjs";
import { waitForColor } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();

test("a replaced effect is reported once, and its file is not downloaded", async () => {
  const page = await fixture.openPage(createMarkup('src="/checks.png" effect="cloth glass"'));
  await page.evaluate(() => Object.assign(e, { strength: 2 }).strike(0.5, 0.5));
  assert.deepEqual(await getErrorMessages(page), [
    "glass is disabled, because it cannot run together with cloth. Remove one of them.",
  ]);
  assert.ok(!fixture.site.requests.includes("/swish/swish-glass.wasm"));

  await page.evaluate(() => Object.assign(e, { effect: "ripple cloth" }).snapshot());
  assert.match((await getErrorMessages(page))[1], /^ripple is disabled/);
});

for (const effect of ["glass", "cloth", "reveal"]) {
  test(`a swipe changes the slide although the file of ${effect} is missing`, async () => {
    const page = await fixture.openPage(
      createMarkup(`effect="${effect}" duration="0.2"`, createSlides("red", "green")),
      {
        setUpPage: (newPage) =>
          newPage.context().route(`**/swish-${effect}.wasm*`, (route) => route.fulfill({ status: 404 })),
      },
    );
    await waitInPage(page, 'probe.getEvents("error").length');
    await dragMouse(page, [350, 150], [50, 150]);
    await waitForColor(page, GREEN);
    assert.equal(await page.evaluate(() => e.index), 1);
    assert.deepEqual(
      (await getErrorMessages(page)).map((message) => message.includes(`swish-${effect}.wasm`)),
      [true],
    );
  });
}
