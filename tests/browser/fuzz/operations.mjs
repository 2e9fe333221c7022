// The operations of a scenario. Each has a relative `weight`, the arbitraries of its `parameters`, and a function
// `run(session, ...args)`. `erases` lists the kinds of persistent state that it may erase.
import * as fc from "fast-check";
import { collectGarbage, dragMouse, swipeTouch } from "../support/chromium.mjs";
import { createSlideMarkup, NEIGHBOR_MARKUP } from "./markup.mjs";
import { FAULT_MODES } from "./network.mjs";
import { OPTION_ARBITRARIES } from "./options.mjs";
import { RESOURCE_PATTERNS } from "./resources.mjs";

const MAX_SLIDES = 5;
const GALLERY_SIZE = 40;
const ALL_STATE = ["scratch", "pile"];

const coordinate = fc.constantFrom(0.1, 0.3, 0.5, 0.7, 0.9);
const line = fc.constantFrom([0.9, 0.4, 0.1, 0.6], [0.1, 0.7, 0.9, 0.5], [0.4, 0.1, 0.6, 0.9]);
const slideIndex = fc.nat(MAX_SLIDES - 1);

/** The arguments of `FaultyNetwork.addFault`. */
export const FAULT_PARAMETERS = [
  fc.constantFrom("slides", ...Object.keys(RESOURCE_PATTERNS)),
  fc.constantFrom(...FAULT_MODES),
  fc.constantFrom(1, 2, 1000),
];

/** Returns a `run` function that calls `action` in the page. */
const runInPage =
  (action) =>
  ({ page }, ...args) =>
    page.evaluate(`(${action})(...${JSON.stringify(args)})`);

/** Converts a line in the target's box to viewport coordinates, as if the page were scrolled to the target. */
async function toViewportLine(page, uvLine) {
  const size = await page.evaluate(() => [reference.offsetWidth, reference.offsetHeight]);
  return uvLine.map((value, index) => value * size[index % 2]);
}

const CALLS = {
  drop: { weight: 3, parameters: [coordinate, coordinate], run: runInPage((x, y) => e.drop(x, y)) },
  slice: { weight: 2, parameters: [line], erases: ["pile"], run: runInPage((points) => e.slice(...points)) },
  strike: {
    weight: 2,
    parameters: [coordinate, coordinate],
    erases: ["pile"],
    run: runInPage((x, y) => e.strike(x, y)),
  },
  stroke: {
    weight: 2,
    parameters: [line],
    run: runInPage((points) => e.stroke([points.slice(0, 2), points.slice(2)])),
  },
  reset: { weight: 2, erases: ALL_STATE, run: runInPage(() => e.reset()) },
  next: { weight: 4, erases: ["pile"], run: runInPage(() => e.next()) },
  previous: { weight: 2, erases: ["pile"], run: runInPage(() => e.previous()) },
  goTo: {
    weight: 2,
    parameters: [slideIndex],
    run: ({ page, slideUrls }, index) => page.evaluate((value) => e.goTo(value), index % slideUrls.length),
  },
  setIndex: {
    weight: 1,
    parameters: [slideIndex],
    run: ({ page, slideUrls }, index) => page.evaluate(`e.index = ${index % slideUrls.length}`),
  },
  snapshot: { weight: 2, run: runInPage(() => void trackPromise("snapshot()", e.snapshot())) },
  readReady: { weight: 1, run: runInPage(() => void trackPromise("ready", e.ready)) },
  setOption: {
    weight: 9,
    parameters: [
      fc.oneof(
        ...Object.entries(OPTION_ARBITRARIES).map(([name, value]) => fc.tuple(fc.constant(name), value)),
      ),
      fc.constantFrom("property", "attribute"),
    ],
    async run(session, [name, value], method) {
      if (["effect", "progress", "trigger", "autoplay"].includes(name)) session.persistentState = undefined;
      await runInPage((optionName, optionValue, isAttribute) => {
        if (!isAttribute || e !== target) e[optionName] = optionValue;
        else if (optionValue === null || optionValue === false) e.removeAttribute(optionName);
        else e.setAttribute(optionName, optionValue === true ? "" : optionValue);
      })(session, name, value, method === "attribute");
    },
  },
};

const INPUT = {
  moveMouse: {
    weight: 2,
    parameters: [line],
    async run({ page }, uvLine) {
      const [x0, y0, x1, y1] = await toViewportLine(page, uvLine);
      await page.mouse.move(x0, y0);
      await page.mouse.move(x1, y1, { steps: 3 });
    },
  },
  dragMouse: {
    weight: 3,
    parameters: [line, fc.constantFrom("release", "release", "hold")],
    erases: ["pile"],
    async run({ page }, uvLine, ending) {
      const points = await toViewportLine(page, uvLine);
      await page.mouse.up();
      await dragMouse(page, points.slice(0, 2), points.slice(2), { release: ending === "release" });
    },
  },
  swipeTouch: {
    weight: 1,
    parameters: [fc.constantFrom("touchEnd", "touchCancel")],
    erases: ["pile"],
    run: async ({ page }, end) =>
      swipeTouch(page, [await toViewportLine(page, [0.9, 0.5, 0.1, 0.5])], { end }),
  },
  dispatchPointer: {
    weight: 2,
    parameters: [line, fc.constantFrom("up", "cancel")],
    erases: ["pile"],
    run: runInPage((points, ending) => {
      const { x, y, width, height } = target.getBoundingClientRect();
      for (const type of ["down", "move", ending, "leave"]) {
        const [u, v] = type === "down" ? points : points.slice(2);
        const position = { clientX: x + u * width, clientY: y + v * height };
        const buttons = Number(type === "down" || type === "move");
        target.dispatchEvent(
          new PointerEvent(`pointer${type}`, {
            ...position,
            buttons,
            pointerId: 9,
            bubbles: type !== "leave",
          }),
        );
      }
    }),
  },
  pressKey: {
    weight: 1,
    parameters: [fc.constantFrom("Enter", "ArrowLeft", "ArrowRight", "Escape")],
    erases: ALL_STATE,
    async run({ page }, key) {
      await page.keyboard.press("Tab");
      await page.keyboard.press(key);
    },
  },
};

const LAYOUT = {
  resize: {
    weight: 4,
    parameters: [fc.constantFrom([24, 24], [32, 16], [12, 28], [40, 40])],
    run: runInPage(([width, height]) => {
      stage.style.setProperty("--width", `${width}vw`);
      stage.style.setProperty("--height", `${height}vh`);
    }),
  },
  rotate: {
    weight: 2,
    run({ page }) {
      const { width, height } = page.viewportSize();
      return page.setViewportSize({ width: height, height: width });
    },
  },
  hide: {
    weight: 2,
    parameters: [
      fc.constantFrom("display:none", "visibility:hidden", "--height:0px", "content-visibility:hidden"),
    ],
    run: runInPage((style) => {
      for (const parent of [firstParent, secondParent]) parent.style.cssText = style;
    }),
  },
  show: {
    weight: 2,
    run: runInPage(() => {
      for (const parent of [firstParent, secondParent]) parent.style.cssText = "";
    }),
  },
  detach: { weight: 1, erases: ALL_STATE, run: runInPage(() => target.remove()) },
  reparent: {
    weight: 2,
    erases: ALL_STATE,
    run: runInPage(() => (target.parentNode === firstParent ? secondParent : firstParent).append(target)),
  },
  scrollAway: { weight: 3, run: runInPage(() => gallery.scrollIntoView()) },
  scrollBack: { weight: 3, run: runInPage(() => stage.scrollIntoView()) },
  evict: {
    weight: 1,
    run: (session) =>
      runInPage(async (markup) => {
        gallery.innerHTML = markup;
        gallery.scrollIntoView();
        const elements = [...gallery.children];
        await Promise.race([Promise.allSettled(elements.map(({ ready }) => ready)), probe.sleep(3000)]);
        for (const element of elements) element.drop(0.5, 0.5);
        await probe.sleep(100);
        gallery.replaceChildren();
      })(session, NEIGHBOR_MARKUP.repeat(GALLERY_SIZE)),
  },
};

const SOURCES = {
  replaceSource: {
    weight: 3,
    parameters: [slideIndex],
    erases: ALL_STATE,
    run(session, anyIndex) {
      const index = anyIndex % session.slideUrls.length;
      session.slideUrls[index] = session.createSlideUrl();
      return runInPage((childIndex, url) => {
        (target.querySelectorAll("img")[childIndex] ?? target).src = url;
      })(session, index, session.slideUrls[index]);
    },
  },
  insertSlide: {
    weight: 2,
    parameters: [slideIndex],
    erases: ALL_STATE,
    async run(session, anyIndex) {
      const { slideUrls, setup } = session;
      if (["src", "swish()"].includes(setup.kind) || slideUrls.length === MAX_SLIDES) return;
      const index = anyIndex % (slideUrls.length + 1);
      slideUrls.splice(index, 0, session.createSlideUrl());
      await runInPage((childIndex, markup) => {
        const slide = document.createRange().createContextualFragment(markup);
        target.insertBefore(slide, target.children[childIndex] ?? null);
      })(session, index, createSlideMarkup(slideUrls[index], setup.kind === "lazy slides"));
    },
  },
  removeSlide: {
    weight: 2,
    parameters: [slideIndex],
    erases: ALL_STATE,
    async run({ page, slideUrls }, anyIndex) {
      if (slideUrls.length === 1) return;
      const index = anyIndex % slideUrls.length;
      slideUrls.splice(index, 1);
      await page.evaluate((childIndex) => target.children[childIndex].remove(), index);
    },
  },
};

const FAULTS = {
  addNetworkFault: {
    weight: 4,
    parameters: FAULT_PARAMETERS,
    run: ({ network }, ...fault) => network.addFault(...fault),
  },
  goOffline: { weight: 2, run: ({ network }) => network.setOffline(true) },
  endNetworkFaults: { weight: 1, run: ({ network }) => network.endFaults() },
  loseContext: {
    weight: 3,
    run(session) {
      session.hasLostContext = true;
      return session.page.evaluate(() => void probe.loseContext());
    },
  },
  // A context can be restored only after its loss event has been dispatched.
  restoreContext: {
    weight: 2,
    run: runInPage(async () => {
      await Promise.race([probe.getEngineStats(), probe.sleep(2000)]);
      await probe.sleep(50);
      probe.restoreContext();
    }),
  },
  terminateWorker: {
    weight: 2,
    erases: ALL_STATE,
    run(session) {
      session.hasTerminatedWorker = true;
      return session.page.evaluate(() => probe.terminateWorker());
    },
  },
  collectGarbage: { weight: 2, run: ({ page }) => collectGarbage(page) },
};

const TIME = {
  sleep: {
    weight: 8,
    parameters: [fc.constantFrom(0, 20, 50, 150)],
    run: runInPage((durationMs) => probe.sleep(durationMs)),
  },
  skipSecond: { weight: 2, run: (session) => session.skipSecond() },
};

/** Operations that only a scenario's prologue contains. */
const PROLOGUE = {
  /** A fault may prevent `ready` from settling, so the wait is limited. */
  waitForReady: {
    weight: 0,
    run: (session) =>
      runInPage((timeoutMs) => Promise.race([e.ready.catch(() => {}), probe.sleep(timeoutMs)]))(
        session,
        session.hasInjectedFault || session.setup.startsOffscreen ? 700 : 20_000,
      ),
  },
  /** Records the state as soon as it exists, so that the following operations interrupt its motion. */
  createPersistentState: {
    weight: 0,
    async run(session) {
      session.persistentState = await session.page.evaluate(async () => {
        if (e.state !== "resting") return;
        const isScratch = e.effect === "reveal";
        if (isScratch)
          e.stroke([
            [0.1, 0.5],
            [0.9, 0.5],
          ]);
        else e.strike(0.5, 0.5);
        for (let attempt = 0; attempt < 100; attempt++) {
          await probe.sleep(20);
          if (isScratch ? e.revealed > 0.1 : probe.isLive(target))
            return { revealed: e.revealed, changeCount };
        }
      });
    },
  },
};

export const OPERATIONS = { ...CALLS, ...INPUT, ...LAYOUT, ...SOURCES, ...FAULTS, ...TIME, ...PROLOGUE };
