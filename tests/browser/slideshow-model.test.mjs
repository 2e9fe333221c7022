// Slideshow invariants under list edits and network faults: never blank, stalled or on the wrong slide.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import {
  collectGarbage,
  dragMouse,
  swipeTouch,
  takeSettledScreenshot,
  useChromium,
  waitInPage,
} from "./support/chromium.mjs";
import { createSolidImage } from "./support/images.mjs";
import { assertColor } from "./support/pixels.mjs";
import { createMarkup } from "./support/site.mjs";
import { getChangeIndices } from "./support/slideshow.mjs";

const fixture = useChromium();
const createLazySlides = (...urls) =>
  urls.map((url) => `<img src="${url}" alt="" loading="lazy" hidden>`).join("");
const THREE_SLIDES = createLazySlides("/red.png", "/green.png", "/blue.png");
const waitForSlide = (page, index) =>
  waitInPage(page, `e.index === ${index} && probe.getVisibleIndex(e) === ${index}`);
const neverRespond = () => new Promise(() => {});

test("a left swipe navigates forward and a right swipe back, with any effect and in fallback", async () => {
  const blockWasm = (page) => page.route(/wasm/, (route) => route.abort());
  const crossOriginSlides = createLazySlides(
    ...["red", "green", "blue"].map((name) => `${fixture.otherSite.url}/${name}.png`),
  );
  for (const [effect, children, setUpPage] of [
    ["slice", THREE_SLIDES],
    ["water", THREE_SLIDES],
    ["none", THREE_SLIDES],
    ["ripple", THREE_SLIDES],
    ["slice", THREE_SLIDES, blockWasm],
    ["slice", crossOriginSlides],
  ]) {
    const page = await fixture.openPage(createMarkup(`effect="${effect}" duration="0.2"`, children), {
      waitForReady: false,
      hasTouch: true,
      setUpPage,
    });
    await page.evaluate(() => e.ready.catch(() => {}));
    await swipeTouch(page, [[60, 150, 340, 160]]);
    await waitForSlide(page, 2);
    await dragMouse(page, [340, 150], [60, 160]);
    await waitForSlide(page, 0);
    assert.deepEqual(await getChangeIndices(page), [2, 0], effect);
    await page.context().close();
  }
});

test("the last command takes precedence, index updates synchronously, and each change emits one event", async () => {
  const page = await fixture.openPage(
    createMarkup('duration="0.2"', THREE_SLIDES + createLazySlides("/checks.png")),
  );
  const readBack = await page.evaluate(() =>
    [e.next(), e.next(), e.next(), e.index, Object.assign(e, { index: 1 }).index].slice(3),
  );
  assert.deepEqual(readBack, [3, 1]);
  await waitForSlide(page, 1);
  assert.deepEqual(await getChangeIndices(page), [1, 2, 3, 1]);
});

test("autoplay skips a slide whose request stalls, and preloads the next slide while the image is moving", async () => {
  fixture.site.routes.set("/stalled.png", neverRespond);
  const page = await fixture.openPage(
    createMarkup(
      'effect="stir" autoplay interval="0.5" duration="0.2"',
      createLazySlides("/red.png", "/stalled.png", "/blue.png", "/disc.png"),
    ),
  );
  await waitInPage(page, "probe.getVisibleIndex(e) === 2 && (e.interval = 100)");
  await waitInPage(page, 'e.lastChild.naturalWidth && e.state === "moving"');
});

const getSlideColor = (id) => [(id * 67) % 256, (id * 139) % 256, (id * 29 + 90) % 256];
const commandArbitrary = fc.oneof(
  {
    weight: 3,
    arbitrary: fc.record({ type: fc.constantFrom("next", "previous", "index", "goTo"), operand: fc.nat(20) }),
  },
  fc.record({
    type: fc.constant("insert"),
    operand: fc.nat(20),
    network: fc.constantFrom("ok", "slow", "failsOnce", "stalled"),
  }),
  fc.record({ type: fc.constantFrom("remove", "move", "wait"), operand: fc.nat(20) }),
);

/** Runs in the page. Applies `commands`, and returns each mismatch of `e.index` with the modeled slide. */
async function runCommands(commands) {
  const mismatches = [];
  for (const { type, operand, url } of commands) {
    const children = [...e.children];
    const before = e.index;
    const slideCount = children.length;
    let expected = children[before];
    if (type === "next" || type === "previous") {
      expected = children[(before + (type === "next" ? 1 : slideCount - 1)) % slideCount];
      e[type]();
    } else if (type === "index" || type === "goTo") {
      expected = children[operand % slideCount];
      if (type === "index") e.index = operand % slideCount;
      else e.goTo(operand % slideCount);
    } else if (type === "insert") {
      children[operand % slideCount].before(
        Object.assign(new Image(), { loading: "lazy", alt: "", src: url }),
      );
    } else if (
      type === "remove" &&
      slideCount > 2 &&
      !children[operand % slideCount].matches("[src='/slide-0.png']")
    ) {
      if (operand % slideCount === before) expected = children[before + 1] ?? children[before - 1];
      children[operand % slideCount].remove();
    } else if (type === "move") {
      document.body.append(e);
    } else {
      await probe.sleep(operand * 3);
      continue;
    }
    if (e.children[e.index] !== expected)
      mismatches.push(`${type} ${operand} from ${before} gave ${e.index}`);
    if (operand % 2) await probe.sleep(0);
  }
  return mismatches;
}

test("random commands, list edits and network faults agree with a model", async () => {
  let lastId = 0;
  const serveSlide = async (network, id = ++lastId) => {
    const okResponse = { body: await createSolidImage(getSlideColor(id), 40, 30).png().toBuffer() };
    let requestCount = 0;
    const handlers = {
      ok: () => okResponse,
      slow: () => new Promise((resolve) => setTimeout(resolve, 120, okResponse)),
      failsOnce: () => (requestCount++ ? okResponse : { status: 503 }),
    };
    const url = `/${network === "stalled" ? "stalled" : "slide"}-${id}.png`;
    if (network !== "stalled") fixture.site.routes.set(url, handlers[network]);
    return url;
  };
  const initialUrls = await Promise.all([serveSlide("ok", 0), serveSlide("slow"), serveSlide("failsOnce")]);
  const page = await fixture.openPage(
    createMarkup('effect="stir" duration="0.2"', createLazySlides(...initialUrls)),
  );
  // These requests stall in the browser, because stalled server responses would exhaust its connection limit.
  await page.route(/stalled-/, neverRespond);
  for (const commands of await fc.sample(fc.array(commandArbitrary, { minLength: 4, maxLength: 12 }), {
    seed: 11,
    numRuns: 20,
  })) {
    for (const command of commands) if (command.network) command.url = await serveSlide(command.network);
    await collectGarbage(page);
    const commandsJson = JSON.stringify(commands);
    assert.deepEqual(await page.evaluate(runCommands, commands), [], commandsJson);
    // Only a slide whose request stalls may stay pending, and one more next() must skip it.
    await waitInPage(
      page,
      `e.children[e.index].src.includes("stalled") ? e.next() : probe.getVisibleIndex(e) === e.index && e.children[e.index].naturalWidth`,
    );
    await waitInPage(page, 'e.state === "resting" && !probe.isLive(e)');
    const id = await page.evaluate(() => Number(/(\d+)\.png/.exec(e.children[e.index].src)[1]));
    assertColor((await takeSettledScreenshot(page)).at(200, 150), getSlideColor(id), 1);
  }
  // Every slide that failed once must load on a retry.
  const loadableIndices = await page.evaluate(() =>
    [...e.children].flatMap(({ src }, i) => (src.includes("stalled") ? [] : i)),
  );
  for (const index of loadableIndices)
    await waitInPage(
      page,
      `(e.index = ${index}, probe.getVisibleIndex(e) === ${index} && e.children[${index}].naturalWidth)`,
    );
});
