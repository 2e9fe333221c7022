// A scene outlives its WebGL context, and must look the same once its layers are uploaded again.
import { test } from "node:test";
import { takeSettledScreenshot, useChromium, waitInPage } from "./support/chromium.mjs";
import { assertDifferent, assertSimilar } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { createSlides } from "./support/slideshow.mjs";

const fixture = useChromium();
const SLIDES = createSlides("checks", "red", "green", "quadrants", "blue");
const TRANSITIONS = ["glass", "cut", "tear", "fade", "stir", "water", "fluid"];

const openSlideshow = (attributes) => fixture.openPage(createMarkup(`clock="manual" ${attributes}`, SLIDES));

/** Runs `script` in the page, and then advances the manual clock by `seconds`. */
const runAndAdvance = (page, script, seconds) =>
  page.evaluate(`(async () => { ${script}; await e.advance(0); await e.advance(${seconds}); })()`);

async function assertRestoresFrame(page) {
  const before = await takeSettledScreenshot(page);
  await page.evaluate(() => probe.loseContext());
  await waitInPage(page, 'e.state === "fallback"');
  assertDifferent(before, await takeSettledScreenshot(page));
  await page.evaluate(() => probe.restoreContext());
  await waitInPage(page, 'e.state !== "fallback"');
  await runAndAdvance(page, "", 0);
  assertSimilar(before, await takeSettledScreenshot(page), 0.05);
}

test("a timed transition continues after a context loss", async () => {
  const page = await openSlideshow('effect="none" duration="1"');
  for (const [index, transition] of TRANSITIONS.entries()) {
    // The outgoing slide is a neighbor only in every other iteration.
    await runAndAdvance(page, `e.transition = "${transition}"`, 1);
    await runAndAdvance(page, `e.goTo((e.index + ${1 + (index % 2)}) % 5)`, 0.3);
    await assertRestoresFrame(page);
  }
});

test("an interrupted transition continues after a context loss", async () => {
  const page = await openSlideshow('effect="none" transition="glass" duration="2"');
  await runAndAdvance(page, "e.goTo(1)", 0.4);
  await runAndAdvance(page, "e.goTo(3)", 0.2);
  await assertRestoresFrame(page);
});

test("a scrubbed transition is displayed again after a context loss", async () => {
  const page = await openSlideshow('effect="none" transition="glass"');
  await runAndAdvance(page, "e.progress = 0.3", 0);
  await assertRestoresFrame(page);
});
