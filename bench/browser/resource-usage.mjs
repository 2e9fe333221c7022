// Measures the CPU time at rest, and resident memory.
import { setTimeout as sleep } from "node:timers/promises";
import { createPeerSubject, scaleDuration } from "./fixture.mjs";
import { measureCpu, readResidentMegabytes } from "./processes.mjs";
import { createEffectSubjects, createGallerySubjects, createTransitionSubjects } from "./subjects.mjs";

async function waitUntilIdle({ page }) {
  const deadline = performance.now() + 8000;
  while (performance.now() < deadline && (await page.evaluate("window.swish?.get('state')")) === "moving")
    await sleep(100);
  await sleep(300);
}

async function measureIdleCpu(context) {
  await context.startSubject();
  await context.mouse.playGesture("move", 0.3);
  await waitUntilIdle(context);
  const { main, worker, all } = await measureCpu(context.processes, () => sleep(scaleDuration(800)));
  return { "main thread, µs per frame": main * 1000, worker: worker * 1000, "all processes": all * 1000 };
}

const createMemoryMeasurement = (gesture) => async (context) => {
  const readMegabytes = () => readResidentMegabytes(context.processes);
  // The GPU process frees the staging buffers of the previous page only once it has been idle.
  await sleep(2500);
  const initialMegabytes = readMegabytes();
  await context.startSubject();
  await context.mouse.playGesture(gesture, scaleDuration(1));
  const movingMegabytes = readMegabytes() - initialMegabytes;
  await waitUntilIdle(context);
  return { "added while moving, MB": movingMegabytes, "at rest, MB": readMegabytes() - initialMegabytes };
};

/** Returns the resident memory that `action` adds, at its peak and one second after its end. */
async function measureAddedMemory({ processes }, action) {
  const initialMegabytes = readResidentMegabytes(processes);
  const readAddedMegabytes = () => readResidentMegabytes(processes) - initialMegabytes;
  let peakMegabytes = 0;
  const sampler = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, readAddedMegabytes());
  }, 5);
  await action()
    .then(() => sleep(1000))
    .finally(() => clearInterval(sampler));
  return { "added at the peak, MB": peakMegabytes, "at the end, MB": readAddedMegabytes() };
}

/** Widens the box ten times by 20 pixels. A snapshot waits for the upload at each size. */
async function measureResizeMemory(context) {
  const { page, startSubject } = context;
  const takeSnapshot = () => page.evaluate("swish.call('snapshot').then(() => {})");
  await page.setViewportSize({ width: 800, height: 600 });
  await startSubject();
  await takeSnapshot();
  await sleep(3000);
  return measureAddedMemory(context, async () => {
    for (let step = 0; step < 10; step++) {
      await page
        .locator("main")
        .evaluate((box) => box.style.setProperty("width", `${box.offsetWidth + 20}px`));
      await sleep(100);
      await takeSnapshot();
    }
  });
}

const measureStartupMemory = (context) =>
  measureAddedMemory(context, async () => {
    await context.startSubject();
    await context.page.evaluate(async () => {
      await Promise.all([...document.querySelectorAll("swish-image")].map((element) => element.snapshot()));
    });
  });

/** The query string makes each URL a separate image for the browser. */
const getLargePhotoUrls = (count) =>
  Array.from({ length: count }, (_, i) => `/prepared/50-megapixels.jpg?${i}`);

export const RESOURCE_SCENARIOS = [
  {
    name: "at rest",
    measure: measureIdleCpu,
    subjects: [
      createPeerSubject("unmodified image"),
      createPeerSubject("OGL Flowmap"),
      ...createEffectSubjects("stir"),
    ],
  },
  {
    name: "memory, one image",
    measure: createMemoryMeasurement("move"),
    reference: createPeerSubject("OGL Flowmap"),
    subjects: [createPeerSubject("unmodified image"), ...createEffectSubjects("stir")],
    maxRatios: { "added while moving, MB": 1.25, "at rest, MB": 1.25 },
    roundCount: 3,
  },
  {
    name: "memory, resizing a 50-megapixel photo",
    measure: measureResizeMemory,
    subjects: createEffectSubjects("stir", { size: [300, 200], imageUrls: getLargePhotoUrls(1) }),
  },
  {
    name: "memory, six 50-megapixel photos",
    measure: measureStartupMemory,
    subjects: createEffectSubjects("stir", {
      size: [900, 400],
      integration: "gallery",
      cardCount: 6,
      imageUrls: getLargePhotoUrls(6),
    }),
  },
  {
    name: "memory, 120 cards",
    measure: createMemoryMeasurement("move"),
    subjects: createGallerySubjects(120),
  },
  {
    name: "memory, a fluid transition",
    measure: createMemoryMeasurement("enter and leave"),
    subjects: createTransitionSubjects("fluid", { trigger: "hover" }),
  },
];
