// Measures the delay from an input to the screen, and the frame rate while the page is busy.
import { setTimeout as sleep } from "node:timers/promises";
import { createPeerSubject, createSwishSubjects } from "./fixture.mjs";
import { traceLongestTask } from "./long-tasks.mjs";
import { median } from "./report.mjs";
import { measureFrameRate, measureLatencies } from "./screencast.mjs";
import { createEffectSubjects, createTransitionSubjects } from "./subjects.mjs";

const PHONE = { size: [390, 844], pixelRatio: 3 };
/** The network conditions of Lighthouse's mobile preset. */
const SLOW_NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 90_000 };

/** Returns a measurement of the latency of `action` as the first action on an idle image. */
const createFirstFrameMeasurement = (action) => async (context) => {
  await context.startSubject();
  await sleep(300);
  return traceLongestTask(context, async () => {
    const [latency] = await measureLatencies(context.session, [() => action(context)]);
    return { "latency, ms": latency };
  });
};
const measureFirstGesture = createFirstFrameMeasurement(({ mouse }) => mouse.playGesture("move", 0.2));
const createFirstCallMeasurement = (script) =>
  createFirstFrameMeasurement(({ page }) => page.evaluate(script));

/** The pressed pointer alternates between two positions. Each jump changes the classic slice, or the triangle, once. */
async function measurePointerLatency({ startSubject, session, mouse }) {
  await startSubject();
  const createJump = (i) => () => mouse.moveTo({ x: 0.5 + 0.3 * (i % 2), y: 0.8, isPressed: true });
  for (const isPressed of [false, true]) mouse.moveTo({ x: 0.1, y: 0.1, isPressed });
  const latencies = await measureLatencies(
    session,
    Array.from({ length: 9 }, (_, i) => createJump(i)),
  );
  return { "median, ms": median(latencies.slice(2)) };
}

async function measureDuringLongTask({ startSubject, page, session, mouse }) {
  await startSubject();
  await mouse.playGesture("move", 0.6);
  const blockMainThread = () =>
    page.evaluate("for (const end = performance.now() + 1000; performance.now() < end; );");
  return { "frames per second": await measureFrameRate(session, blockMainThread) };
}

async function measureThrottledStartup({ startSubject, session, mouse }) {
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", SLOW_NETWORK);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const startTime = performance.now();
  await startSubject();
  const readyMs = performance.now() - startTime;
  const [latency] = await measureLatencies(session, [() => mouse.playGesture("move", 0.3)]);
  return { "until ready, ms": readyMs, "first gesture, ms": latency };
}

export const LATENCY_SCENARIOS = [
  {
    name: "pointer to pixel",
    measure: measurePointerLatency,
    reference: createPeerSubject("one triangle"),
    subjects: createSwishSubjects({ options: { preset: "classic", effect: "slice" } }),
  },
  {
    name: "first frame of stir",
    measure: measureFirstGesture,
    reference: createPeerSubject("OGL Flowmap"),
    subjects: createEffectSubjects("stir"),
    maxRatios: { "latency, ms": 1 },
    roundCount: 7,
  },
  { name: "first frame of fluid", measure: measureFirstGesture, subjects: createEffectSubjects("fluid") },
  {
    name: "first crack of glass",
    measure: createFirstCallMeasurement("swish.call('strike', 0.5, 0.5)"),
    subjects: createEffectSubjects("glass"),
  },
  ...["cut", "fluid"].map((name) => ({
    name: `starting a ${name} transition`,
    measure: createFirstCallMeasurement("swish.call('next')"),
    subjects: createTransitionSubjects(name),
  })),
  ...["fluid", "glass"].map((name) => ({
    name: `jumping progress in ${name}`,
    measure: createFirstCallMeasurement("swish.set('progress', 0.7)"),
    subjects: createTransitionSubjects(name, { progress: 0 }),
  })),
  {
    name: "long task, ripple",
    measure: measureDuringLongTask,
    reference: createPeerSubject("CSS animation"),
    subjects: createEffectSubjects("ripple"),
  },
  {
    name: "long task, water",
    measure: measureDuringLongTask,
    reference: createPeerSubject("jquery.ripples"),
    subjects: createEffectSubjects("water"),
  },
  { name: "long task, fluid", measure: measureDuringLongTask, subjects: createEffectSubjects("fluid") },
  {
    name: "slow phone",
    measure: measureThrottledStartup,
    reference: createPeerSubject("unmodified image", PHONE),
    subjects: createEffectSubjects("stir", PHONE),
  },
];
