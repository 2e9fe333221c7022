// Cards that a keyboard user finishes, what a screen reader gets from them, and the agreement of `revealed` with its event.
import assert from "node:assert/strict";
import { test } from "node:test";
import { takeScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { GREEN } from "./support/images.mjs";
import { advanceTime, getColorFraction, openWithManualClock } from "./support/manual-clock.mjs";
import { waitUntil } from "./support/polling.mjs";
import { createMarkup } from "./support/site.mjs";

const fixture = useChromium();
const SLIDES = '<img src="/red.png" alt="Scratch here"><img src="/green.png" alt="You won" hidden>';
const RECORD_EVENTS = `<script>
  const damageEvents = [];
  for (const name of ["reveal", "restore"])
    addEventListener("swish-" + name, ({ detail }) => damageEvents.push(detail?.revealed ?? name));
</script>`;

/** Returns the focused node's name, the text of the live regions, and every name in the accessibility tree. */
async function readAccessibilityTree(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  await session.detach();
  const hasProperty = (node, name) => node.properties?.some((item) => item.name === name && item.value.value);
  const liveIds = nodes.filter((node) => hasProperty(node, "live")).flatMap(({ childIds }) => childIds);
  const getName = (node) => node.name?.value ?? "";
  return {
    focusedName: getName(nodes.findLast((node) => hasProperty(node, "focused"))),
    liveText: nodes
      .filter(({ nodeId }) => liveIds.includes(nodeId))
      .map(getName)
      .join(""),
    hasLiveRegion: nodes.some((node) => hasProperty(node, "live")),
    allNames: nodes.map(getName).join("|"),
  };
}

async function assertPrizeIsHidden(page) {
  const { focusedName, hasLiveRegion, allNames } = await readAccessibilityTree(page);
  assert.deepEqual([focusedName, hasLiveRegion], ["Scratch here", true]);
  assert.doesNotMatch(allNames, /You won/);
}

const waitForPrizeAnnouncement = (page) =>
  waitUntil(async () => {
    const { focusedName, liveText } = await readAccessibilityTree(page);
    assert.deepEqual([focusedName, liveText], ["You won", "You won"]);
  });

/** Presses Enter until the page's `target` has a `revealed` of 1. Each press must reveal more. */
async function pressUntilRevealed(page, target, seconds, beforePress = async () => {}) {
  let revealed = 0;
  for (let pressCount = 0; pressCount < 5 && revealed < 1; pressCount++) {
    await beforePress(revealed);
    await page.keyboard.press("Enter");
    await advanceTime(page, seconds);
    const previous = revealed;
    revealed = await page.evaluate(`${target}.revealed`);
    assert.ok(revealed > previous, `revealed stays at ${revealed}`);
  }
  assert.equal(revealed, 1);
}

for (const [attributes, seconds] of [
  ['preset="scratch"', 1],
  ['effect="reveal" radius="0.05" reveal-threshold="0.6"', 1.5],
  ['effect="cloth" heal="0" reveal-threshold="0.9"', 2.5],
  ['effect="glass" shards="20" floor reveal-threshold="0.95"', 2],
]) {
  test(`Enter finishes a card with ${attributes}, and only then is the prize announced`, async () => {
    const page = await openWithManualClock(fixture, RECORD_EVENTS + createMarkup(attributes, SLIDES));
    await page.keyboard.press("Tab");
    await pressUntilRevealed(page, "e", seconds, async (revealed) => {
      if (revealed >= 0.75) return;
      await page.keyboard.press("ArrowRight");
      await assertPrizeIsHidden(page);
    });
    await waitForPrizeAnnouncement(page);
    assert.ok(getColorFraction(await takeScreenshot(page), GREEN, [10, 10, 380, 280]) > 0.999);
    assert.deepEqual(await page.evaluate(() => [e.index, damageEvents.splice(0).at(-1)]), [0, 1]);

    await page.keyboard.press("Escape");
    await waitInPage(page, 'damageEvents.includes("restore")');
    assert.deepEqual(await page.evaluate(() => [e.revealed, damageEvents]), [0, [0, "restore"]]);
    await waitUntil(() => assertPrizeIsHidden(page));
  });
}

for (const effect of ["glass", "cloth"]) {
  test(`the slide that ${effect} changes to is announced`, async () => {
    const page = await openWithManualClock(fixture, createMarkup(`effect="${effect}" shards="20"`, SLIDES));
    await page.keyboard.press("Tab");
    await assertPrizeIsHidden(page);
    await page.keyboard.press("Enter");
    await advanceTime(page, 2);
    await waitForPrizeAnnouncement(page);
  });
}

test("Enter finishes a masked card of swish()", async () => {
  const page = await fixture.openPage('<img id="t" src="/red.png" alt="Scratch here" tabindex="0">', {
    manualClock: true,
  });
  await page.evaluate(async () => {
    const { swish } = await import("/swish/swish-image.js");
    [window.handle] = swish("#t", { preset: "scratch", mask: "/disc.png" });
    await handle.snapshot();
  });
  await page.keyboard.press("Tab");
  await pressUntilRevealed(page, "handle", 1);
});

test("the arrow keys reach the prize where effects cannot run", async () => {
  const page = await fixture.openPage(createMarkup('preset="scratch"', SLIDES), {
    waitForReady: false,
    setUpPage: (blankPage) => blankPage.route("**/swish.wasm*", (route) => route.fulfill({ status: 404 })),
  });
  await waitInPage(page, 'e.state === "fallback" && e.shadowRoot.querySelector("[tabindex]")');
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.evaluate(() => e.index), 1);
});

test("an eviction that discards a hole emits swish-reveal with 0, and swish-restore once", async () => {
  const otherElements =
    '<swish-image src="/blue.png" style="display:inline-block;width:40px;height:30px"></swish-image>'.repeat(
      40,
    );
  const page = await fixture.openPage(
    `${RECORD_EVENTS}${createMarkup('effect="reveal" heal="0.01"', SLIDES)}<div style="height:2000px"></div>${otherElements}`,
  );
  await page.evaluate(async () => {
    e.stroke([
      [0.1, 0.5],
      [0.9, 0.5],
    ]);
    await probe.waitUntil(() => e.revealed > 0.1);
    scrollTo(0, 9999);
  });
  await waitInPage(page, "e.revealed === 0");
  const events = await page.evaluate(() => damageEvents);
  assert.deepEqual(events.slice(events.indexOf(0)), [0, "restore"]);
});
