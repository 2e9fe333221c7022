// Exceeding one of the hosted page's limits produces an error that names it, and leaves the work unchanged.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GREEN_FILE, getButton, openSite, transferData, waitForThumbnails } from "./fixtures/hosted-page.mjs";
import { useChromium } from "./support/chromium.mjs";

const fixture = useChromium();
const createLink = (count) => `#v=1${"&src=/red.png".repeat(count)}`;
const countThumbnails = (page) => page.locator("#strip button").count();

test("a slideshow is limited to 1000 images, from a link or a drop", async () => {
  const page = await openSite(fixture, createLink(1001));
  await page.getByText("Only the link's first 1000 images are used").waitFor();
  assert.equal(await countThumbnails(page), 1000);
  await transferData(page, "drop", { files: [GREEN_FILE, GREEN_FILE] });
  await page.getByText("is limited to 1000 images, so the last 2 were skipped").waitFor();
  assert.equal(await countThumbnails(page), 1000);
});

test("an iframe snippet uses the HTML file when its URL would exceed 8000 characters", async () => {
  for (const [count, expectedSource] of [
    [100, /src="[^"]*embed\.html\?[^"]{3000,7900}"/],
    [300, /src="red-\w+\.html"/],
  ]) {
    const page = await openSite(fixture, createLink(count));
    await page.click("#open-export");
    await page.check('[name="snippet"][value="iframe"]');
    assert.match(await page.textContent("#code"), expectedSource);
    assert.equal(/too large for one URL/.test(await page.textContent("#code-notes")), count === 300);
  }
});

test("an HTML file of over 300 MB is rejected before any encoding", async () => {
  const page = await openSite(fixture, createLink(1));
  await page.evaluate(
    (bytes) => {
      const padding = new Blob([new Uint8Array(16e6)]);
      const dataTransfer = new DataTransfer();
      for (const name of ["first.png", "second.png"])
        dataTransfer.items.add(new File([new Uint8Array(bytes), ...Array(10).fill(padding)], name));
      document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
      window.encodeCount = 0;
      const { readAsDataURL } = FileReader.prototype;
      FileReader.prototype.readAsDataURL = function (blob) {
        window.encodeCount++;
        readAsDataURL.call(this, blob);
      };
    },
    [...GREEN_FILE.buffer],
  );
  await waitForThumbnails(page, ["red.png", "first.png", "second.png"]);
  await getButton(page, "Put it on your site").click();
  await getButton(page, "Download HTML file").click();
  await page.getByText('With "second.png" the file would exceed 300 MB').waitFor();
  assert.deepEqual([await page.evaluate(() => window.encodeCount), await countThumbnails(page)], [0, 3]);
});
