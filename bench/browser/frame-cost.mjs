// Measures the CPU cost of a frame: against the peers, and for every feature through every integration.
import { createEffectSetup, createSlideshowSetup, FEATURES, getIntegrations, SIZES } from "./features.mjs";
import { createPeerSubject, createSwishSubjects, scaleDuration } from "./fixture.mjs";
import { measureCpu } from "./processes.mjs";
import { createTablePrinter, formatNumber, formatRatio, median } from "./report.mjs";
import { measureFrameRate } from "./screencast.mjs";

const ROUND_COUNT = Number(process.env.BENCH_ROUNDS ?? 3);

/**
 * The targets are ratios of Swish to `reference`: `maxMainRatio` for the time added to the main thread, and
 * `maxAllRatio` for the CPU time of all processes.
 */
const COMPARISONS = {
  stir: {
    setup: createEffectSetup("stir"),
    reference: createPeerSubject("OGL Flowmap"),
    maxMainRatio: 0.4,
    maxAllRatio: 1.05,
  },
  water: {
    setup: createEffectSetup("water"),
    reference: createPeerSubject("jquery.ripples"),
    maxMainRatio: 0.4,
    maxAllRatio: 1.05,
  },
  fluid: {
    setup: createEffectSetup("fluid"),
    reference: createPeerSubject("webgl-fluid"),
    maxMainRatio: 0.4,
    maxAllRatio: 1.05,
  },
  hover: {
    setup: createSlideshowSetup("stir", { trigger: "hover" }),
    reference: createPeerSubject("hover-effect"),
    gesture: "enter and leave",
    maxMainRatio: 0.4,
    maxAllRatio: 1.05,
  },
  "gallery of 12": {
    setup: { ...createEffectSetup("stir"), integration: "gallery", cardCount: 12 },
    reference: { ...createSwishSubjects(createEffectSetup("stir"))[0], name: "one full-size image" },
    maxMainRatio: 1.5,
    maxAllRatio: 1.2,
  },
  ...Object.fromEntries(
    [1080, 2160].map((videoHeight) => [
      `video ${videoHeight}p`,
      {
        setup: { ...createEffectSetup("stir"), videoHeight },
        reference: createPeerSubject("video on one triangle", { videoHeight }),
        maxAllRatio: 1.25,
      },
    ]),
  ),
};

function measureFrameCost(fixture, setup, gesture, seconds) {
  return fixture.measureInPage(setup, async ({ startSubject, mouse, session, processes }) => {
    await startSubject();
    await mouse.playGesture(gesture, scaleDuration(seconds / 2));
    const cost = await measureCpu(processes, () => mouse.playGesture(gesture, scaleDuration(seconds)));
    // The frame rate verifies that the subject draws. It is measured separately, because the screencast uses CPU.
    const frameRate = await measureFrameRate(session, () => mouse.playGesture(gesture, 0.35));
    const isBlank = !frameRate && setup.peer !== "unmodified image";
    return { ...cost, frameRate, ...(isBlank && { error: "no frame was drawn" }) };
  });
}

const METRIC_NAMES = ["main", "worker", "gpu", "all", "frameRate"];
const METRIC_COLUMNS = ["Main thread", "Worker", "GPU process", "All processes", "Frames per second"];
const formatMetrics = ({ main, worker, gpu, all, frameRate }) => [
  ...[main, worker, gpu, all].map((value) => formatNumber(value, 2)),
  formatNumber(frameRate),
];

/** Returns each subject's results by round. The order reverses every round, so that drift affects all equally. */
async function measureInterleaved(fixture, subjects, gesture) {
  const results = subjects.map(() => []);
  const order = [...subjects.keys()];
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const i of order) results[i].push(await measureFrameCost(fixture, subjects[i].setup, gesture, 1.5));
    order.reverse();
  }
  return results;
}

/** Returns the median of each metric, and the first error. */
const summarizeRounds = (rounds) => ({
  ...Object.fromEntries(METRIC_NAMES.map((name) => [name, median(rounds.map((round) => round[name]))])),
  error: rounds.find(({ error }) => error)?.error,
});

export async function benchmarkPeers(fixture, isSelected) {
  const comparisons = Object.entries(COMPARISONS).filter(([workload]) => isSelected(`peers: ${workload}`));
  if (!comparisons.length) return;
  const printRow = createTablePrinter("CPU milliseconds per frame, compared with the peers", [
    ...["Workload", "Subject", ...METRIC_COLUMNS],
    ...["Added to the main thread, ratio", "All processes, ratio"],
  ]);
  const printSummary = (workload, name, rounds, ratios = ["", ""]) =>
    printRow(
      [workload, name, ...formatMetrics(summarizeRounds(rounds)), ...ratios],
      summarizeRounds(rounds).error,
    );
  for (const [workload, { setup, reference, gesture = "move", maxMainRatio, maxAllRatio }] of comparisons) {
    const swishSubjects = createSwishSubjects(setup);
    const subjects = [createPeerSubject("unmodified image"), reference, ...swishSubjects];
    const [baselineRounds, referenceRounds, ...swishResults] = await measureInterleaved(
      fixture,
      subjects,
      gesture,
    );
    printSummary(workload, "unmodified image", baselineRounds);
    printSummary(workload, reference.name, referenceRounds);
    for (const [i, rounds] of swishResults.entries()) {
      // The machine's speed drifts by more than the subjects differ, so ratios are computed within each round.
      const mainRatios = rounds.map(
        ({ main }, n) => (main - baselineRounds[n].main) / (referenceRounds[n].main - baselineRounds[n].main),
      );
      const allRatios = rounds.map(({ all }, n) => all / referenceRounds[n].all);
      printSummary(workload, swishSubjects[i].name, rounds, [
        formatRatio(median(mainRatios), maxMainRatio),
        formatRatio(median(allRatios), maxAllRatio),
      ]);
    }
  }
}

export async function benchmarkFeatures(fixture, isSelected) {
  const printRow = createTablePrinter("CPU milliseconds per frame, by feature", [
    "Feature",
    "Integration",
    "Size",
    "Subject",
    ...METRIC_COLUMNS,
  ]);
  for (const [feature, { gesture = "move", ...setup }] of Object.entries(FEATURES)) {
    for (const integration of getIntegrations(setup)) {
      for (const [sizeName, size] of Object.entries(SIZES)) {
        // The full matrix takes minutes, so most combinations run only when PATTERN selects them.
        const runsByDefault =
          (integration === "element" && !size) ||
          (feature === "water" && (integration === "element" || !size));
        if (!isSelected(`features: ${feature}, ${integration}, ${sizeName}`, runsByDefault)) continue;
        for (const subject of createSwishSubjects({ ...setup, integration, size })) {
          const result = await measureFrameCost(fixture, subject.setup, gesture, 1);
          printRow([feature, integration, sizeName, subject.name, ...formatMetrics(result)], result.error);
        }
      }
    }
  }
}
