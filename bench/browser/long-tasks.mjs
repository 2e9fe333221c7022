// Measures the longest task on the page's main thread.
import { setTimeout as sleep } from "node:timers/promises";
import { createSwishSubjects } from "./fixture.mjs";

export const LONGEST_TASK_LABEL = "longest task, ms";

/** Runs `measure`, and adds the CPU time of the page's longest task to its result. */
export async function traceLongestTask({ browser, page }, measure) {
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "blink.user_timing"],
  });
  await page.evaluate(() => performance.mark("main-thread").name);
  const result = await measure().catch((error) => browser.stopTracing().then(() => Promise.reject(error)));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid, ts } = traceEvents.find(({ name }) => name === "main-thread");
  const maxMicroseconds = traceEvents
    .filter((event) => event.name === "RunTask" && event.pid === pid && event.tid === tid && event.ts > ts)
    .reduce((max, { tdur = 0 }) => Math.max(max, tdur), 0);
  return { ...result, [LONGEST_TASK_LABEL]: maxMicroseconds / 1000 };
}

/** Traces the action of a workload in page/workloads.js, and the work that it defers, but not its preparation. */
async function measureWorkload(context) {
  await context.startSubject();
  await sleep(300);
  return traceLongestTask(context, async () => {
    const startTime = performance.now();
    await context.page.evaluate("runWorkload()");
    const durationMs = performance.now() - startTime;
    await sleep(500);
    return { "duration, ms": durationMs };
  });
}

const createScenario = (name, workload, setup) => ({
  name: `tasks, ${name}`,
  measure: measureWorkload,
  subjects: createSwishSubjects({ workload, ...setup }),
});

/** Also runs the workload with the element undefined. */
const createComparedScenario = (name, workload) => ({
  ...createScenario(name, workload),
  reference: { name: "unmodified images", setup: { workload, omitsSwish: true } },
});

export const LONG_TASK_SCENARIOS = [
  createComparedScenario("appending 1,000 elements", "appendElements"),
  createScenario("1,000 elements in parsed HTML", "upgradeElements"),
  createScenario("1,000 React components", "renderComponents"),
  createScenario("swish() on 1,000 images", "attachHandles"),
  createScenario("removing 1,000 elements", "removeElements"),
  createScenario("destroying 1,000 handles", "destroyHandles"),
  createComparedScenario("resizing 1,000 elements", "resizeElements"),
  createScenario("an option of 1,000 elements", "setOptions"),
  createScenario("a snapshot of 16 megapixels", "takeSnapshot"),
  createScenario("a snapshot of 16 megapixels from a small image", "takeSnapshot", {
    imageUrl: "/assets/harbour-small.webp",
  }),
  createScenario("a snapshot of 16 megapixels without a worker", "takeSnapshot", { blocksWorker: true }),
  createScenario("a 50-megapixel photo", "loadLargePhoto"),
  createScenario("a 50-megapixel photo without a worker", "loadLargePhoto", { blocksWorker: true }),
  createScenario("a paragraph of text", "drawText", { pixelRatio: 2 }),
  createScenario("the hosted page, importing a 50-megapixel photo", "importPhoto"),
  createScenario("the hosted page, exporting 20 MB as HTML", "exportWork", { extension: "html" }),
  createScenario("the hosted page, exporting 20 MB as a zip", "exportWork", { extension: "zip" }),
];
