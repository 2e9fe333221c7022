import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as flushPromises } from "node:timers/promises";
import * as fc from "fast-check";
import { createLoadError } from "../../web/element/lifecycle/load-errors.ts";
import { createResource } from "../../web/element/lifecycle/resource.ts";
import { parseIndex, Slideshow } from "../../web/element/slides/slideshow.ts";
import { useLoaderEnvironment } from "./support/loader-environment.mjs";

const environment = useLoaderEnvironment();

/** Returns a mock slide. Its `outcome` is "ok" or the kind of its failure, or a promise of that. */
function createSlide(url, outcome = "ok") {
  const slide = {
    sourceKey: url,
    node: {},
    outcome,
    requestCount: 0,
    resource: createResource({
      async load() {
        slide.requestCount++;
        const kind = await slide.outcome;
        if (kind !== "ok") throw createLoadError("not-found", url, kind);
      },
      isAwaitingResponse: () => false,
    }),
    get isLoaded() {
      return slide.resource.status === "loaded";
    },
    loadEagerly: () => slide.resource.isPending && slide.resource.load(),
    setPaused() {},
  };
  return slide;
}

const createSlides = (outcomes) => outcomes.map((outcome, index) => createSlide(`/${index}.png`, outcome));
const createValidSlides = (count) => createSlides(Array(count).fill("ok"));

/** Returns a started slideshow of `slides`, and logs of what it reports. */
async function createFixture(slides, options = { progress: null }) {
  const log = { changedIndices: [], errorUrls: new Set(), failureCount: 0 };
  const slideshow = new Slideshow(
    { options },
    {
      onIndexChange: (index) => log.changedIndices.push(index),
      onSlideError: ({ message }) => log.errorUrls.add(message),
      onFailure: () => log.failureCount++,
      onTargetChange() {},
      onChange() {},
      prepareToDisplay() {},
    },
  );
  slideshow.setSlides(slides);
  slideshow.start(0);
  await flushPromises();
  return { slideshow, log };
}

test("the index changes synchronously, and only the last of several navigations loads its slide", async () => {
  const slides = createValidSlides(4);
  const { slideshow, log } = await createFixture(slides);
  for (const index of [1, 2, 3]) slideshow.goTo(index, 1);
  assert.deepEqual([slideshow.index, log.changedIndices], [3, [1, 2, 3]]);
  await flushPromises();
  assert.equal(slideshow.displayed, slides[3]);
  assert.deepEqual(
    slides.map(({ requestCount }) => requestCount),
    [1, 0, 0, 1],
  );
});

test("the displayed slide stays while the next one loads, and a superseded load is not displayed", async () => {
  const slowLoad = Promise.withResolvers();
  const slides = createSlides(["ok", slowLoad.promise, "ok"]);
  const { slideshow } = await createFixture(slides);
  slideshow.goTo(1, 1);
  await flushPromises();
  assert.equal(slideshow.displayed, slides[0]);
  slideshow.goTo(2, 1);
  await flushPromises();
  slowLoad.resolve("ok");
  await flushPromises();
  assert.equal(slideshow.displayed, slides[2]);
});

test("a failed slide is reported and skipped in the direction of the navigation", async () => {
  for (const kind of ["permanent", "transient", "unknown"]) {
    for (const [direction, expectedIndex] of [
      [1, 2],
      [0, 2],
      [-1, 0],
    ]) {
      const slides = createSlides(["ok", kind, "ok"]);
      const { slideshow, log } = await createFixture(slides);
      slideshow.goTo(1, direction);
      await flushPromises();
      assert.deepEqual([slideshow.index, [...log.errorUrls]], [expectedIndex, ["/1.png"]]);
      assert.equal(slideshow.displayed, slides[expectedIndex]);
    }
  }
});

test("when every slide fails, each is requested once", async () => {
  const slides = createSlides(["permanent", "permanent", "permanent"]);
  const { slideshow, log } = await createFixture(slides);
  assert.deepEqual([slideshow.index, log.errorUrls.size, log.failureCount], [0, 3, 1]);
  assert.ok(slides.every(({ requestCount }) => requestCount === 1));
  assert.equal(slideshow.getNeighbor(1), undefined);
});

test("an outage gives one error and keeps the index, whose slide is displayed after a retry", async () => {
  const slides = createSlides(["ok", ...Array(29).fill("transient")]);
  const { slideshow, log } = await createFixture(slides);
  slideshow.goToAdjacent(1);
  await flushPromises();
  assert.deepEqual([slideshow.index, [...log.errorUrls], slideshow.displayed], [1, ["/1.png"], slides[0]]);
  assert.equal(slides.filter(({ requestCount }) => requestCount).length, 3);
  slides[2].outcome = "ok";
  await environment.advanceTime(1000);
  assert.equal(slideshow.index, 1);
  slides[1].outcome = "ok";
  await environment.advanceTime(2000);
  assert.deepEqual([slideshow.index, slideshow.displayed, log.changedIndices], [1, slides[1], [1]]);
});

test("offline, a failed slide is not skipped for one that has already loaded", async () => {
  const { slideshow } = await createFixture(createSlides(["ok", "transient"]));
  navigator.onLine = false;
  slideshow.goTo(1, 1);
  await flushPromises();
  assert.equal(slideshow.index, 1);
});

test("progress selects the nearest slide, and disables other navigation", async () => {
  const options = { progress: 1.6 };
  const { slideshow } = await createFixture(createValidSlides(4), options);
  slideshow.followProgress();
  slideshow.goToAdjacent(1);
  assert.equal(slideshow.index, 2);
});

test("an index may be a string of digits, and anything else names the cause", () => {
  assert.deepEqual([0, "1", " 12 "].map(parseIndex), [0, 1, 12]);
  for (const value of ["", "one", "1.5", -1, null, undefined, true, [], Number.NaN])
    assert.throws(() => parseIndex(value), /index is .* non-negative integer/);
});

test("a slide that is rendered again with the same URL stays current", async () => {
  const { slideshow } = await createFixture(createValidSlides(3));
  slideshow.goTo(1, 1);
  await flushPromises();
  slideshow.setSlides([createSlide("/new.png"), ...createValidSlides(3)]);
  assert.deepEqual([slideshow.index, slideshow.current.sourceKey], [2, "/1.png"]);
});

test("after any edit of the list, the current slide is kept, or else its index", async () => {
  const listArbitrary = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7], { minLength: 1 });
  await fc.assert(
    fc.property(listArbitrary, fc.nat(), listArbitrary, async (oldIds, number, newIds) => {
      const slides = createValidSlides(8);
      const [oldList, newList] = [oldIds, newIds].map((ids) => ids.map((id) => slides[id]));
      const { slideshow } = await createFixture(oldList);
      const oldIndex = number % oldList.length;
      slideshow.goTo(oldIndex, 1);
      await flushPromises();
      slideshow.setSlides(newList);
      const hasCommonSlide = oldList.some((slide) => newList.includes(slide));
      const fallbackSlide = newList[hasCommonSlide ? Math.min(oldIndex, newList.length - 1) : 0];
      const expected = newList.includes(oldList[oldIndex]) ? oldList[oldIndex] : fallbackSlide;
      assert.equal(slideshow.current, expected);
      assert.equal(slideshow.displayed, expected);
    }),
    { seed: 11 },
  );
});

test("after any navigations and outages, the current slide is displayed once the network has recovered", async () => {
  const outcomes = fc.array(fc.constantFrom("ok", "ok", "transient", "permanent"), {
    minLength: 1,
    maxLength: 6,
  });
  const steps = fc.array(fc.record({ step: fc.constantFrom(1, -1), delayMs: fc.nat(700) }), { maxLength: 4 });
  await fc.assert(
    fc.property(outcomes, steps, async (initialOutcomes, navigations) => {
      const slides = createSlides(["ok", ...initialOutcomes]);
      const { slideshow } = await createFixture(slides);
      for (const { step, delayMs } of navigations) {
        slideshow.goToAdjacent(step);
        await environment.advanceTime(delayMs);
        assert.ok(slideshow.displayed.isLoaded);
      }
      for (const slide of slides) if (slide.outcome === "transient") slide.outcome = "ok";
      await environment.advanceTime(64_000);
      assert.equal(slideshow.displayed, slideshow.current);
      assert.equal(slideshow.target, undefined);
    }),
    { seed: 12, numRuns: 300 },
  );
});
