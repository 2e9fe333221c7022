// Measures the GPU time of a frame on a retina screen, beside a peer. page/gpu-timer.js has the method.
import { createEffectSetup, createSlideshowSetup, FEATURES, getIntegrations, SIZES } from "./features.mjs";
import { createPeerSubject, createSwishSubjects } from "./fixture.mjs";
import { GESTURES } from "./mouse.mjs";
import { createTablePrinter, formatNumber, formatRatio, median } from "./report.mjs";

const FRAMES_PER_ROUND = 24;
const ROUND_COUNT = 5;
const PEER_NAMES = { stir: "OGL Flowmap", water: "jquery.ripples", fluid: "webgl-fluid" };
const TRANSITION_TARGETS = { cut: 0, fade: 0, stir: 1.5, water: 1.5, fluid: 1.5, glass: 3, tear: 3 };

/** `call` is a method and its arguments, which start the workload. `maxRatio` is the target, relative to `peer`. */
const WORKLOADS = {
  ...Object.fromEntries(
    Object.entries(PEER_NAMES).flatMap(([effect, peer]) => [
      [`${effect}, wide stroke`, { ...FEATURES[effect], gesture: "wide stroke", peer, maxRatio: 1 }],
      [`${effect}, short stroke`, { ...FEATURES[effect], gesture: "short stroke", peer, maxRatio: 0.5 }],
    ]),
  ),
  reveal: { ...FEATURES.reveal, gesture: "wide stroke", maxRatio: 1.5 },
  "glass, struck": {
    ...createEffectSetup("glass", { floor: true, heal: 0 }),
    call: ["strike", 0.5, 0.4],
    maxRatio: 3,
  },
  "glass, dragged": { ...FEATURES.glass, maxRatio: 3 },
  "cloth, wide stroke": { ...FEATURES.cloth, gesture: "wide stroke", maxRatio: 3 },
  "cloth, dragged": { ...FEATURES.cloth, maxRatio: 3 },
  ...Object.fromEntries(
    Object.entries(TRANSITION_TARGETS).map(([name, maxRatio]) => [
      `${name} transition`,
      // The rounds span the whole transition.
      { ...createSlideshowSetup(name, { duration: 2.5 }), call: ["next"], maxRatio },
    ]),
  ),
  slice: FEATURES.slice,
  ...Object.fromEntries(
    ["ripple", "text", "mask and rain"].map((name) => [name, { ...FEATURES[name], gesture: "move" }]),
  ),
  ...Object.fromEntries(
    Object.entries({
      classic: { preset: "classic" },
      "liquid metal": { effect: "stir", shading: "metal" },
      "three fields": { effect: "stir water fluid" },
    }).map(([name, options]) => [name, { options, gesture: "move" }]),
  ),
};

/** Returns the median and the maximum of the rounds' ms per frame. An untimed round precedes them. */
function measureGpuTime(fixture, { gesture, call, ...setup }) {
  const pageSetup = { ...setup, pixelRatio: 2, initScript: "bench/browser/page/gpu-timer.js" };
  return fixture.measureInPage(pageSetup, async ({ page, startSubject }) => {
    await startSubject();
    const callTimer = (method, value) =>
      page
        .frames()
        .at(-1)
        .evaluate(([name, argument]) => gpuTimer[name](argument), [method, value]);
    let frameIndex = 0;
    const getNextPointer = () => GESTURES[gesture]?.(frameIndex++ / 60);
    await page.waitForTimeout(150);
    await callTimer("start");
    if (call) await page.evaluate((values) => swish.call(...values), call);
    await page.waitForTimeout(100);
    const times = [];
    let profile = [];
    for (let round = 0; round <= ROUND_COUNT; round++) {
      times.push(await callTimer("timeFrames", Array.from({ length: FRAMES_PER_ROUND }, getNextPointer)));
      if (round === 2 && process.env.BENCH_PROFILE)
        profile = await callTimer("profileFrame", getNextPointer());
    }
    const drawnTimes = times.slice(1).filter(Number.isFinite);
    const error = drawnTimes.length ? undefined : "no frame was drawn";
    return { medianMs: median(drawnTimes), maxMs: Math.max(...drawnTimes), profile, error };
  });
}

export async function benchmarkGpu(fixture, isSelected) {
  const printRow = createTablePrinter("GPU milliseconds per frame, at a pixel ratio of 2", [
    ...["Workload", "Integration", "Size", "Subject", "Median", "Slowest round", "Peer", "Ratio"],
  ]);
  const peerResults = new Map();
  for (const [workload, { peer = PEER_NAMES.stir, maxRatio, ...setup }] of Object.entries(WORKLOADS)) {
    for (const integration of getIntegrations(setup)) {
      for (const [sizeName, size] of Object.entries(SIZES)) {
        if (!isSelected(`gpu: ${workload}, ${integration}, ${sizeName}`, integration === "element" && !size))
          continue;
        // A peer draws the same pixels for any stroke.
        const peerKey = `${peer}, ${sizeName}`;
        const { setup: peerSetup } = createPeerSubject(peer, { gesture: "wide stroke", size });
        if (!peerResults.has(peerKey)) peerResults.set(peerKey, await measureGpuTime(fixture, peerSetup));
        const peerResult = peerResults.get(peerKey);
        for (const subject of createSwishSubjects({ ...setup, integration, size })) {
          const { medianMs, maxMs, profile = [], error } = await measureGpuTime(fixture, subject.setup);
          printRow(
            [
              ...[
                workload,
                integration,
                sizeName,
                subject.name,
                formatNumber(medianMs, 2),
                formatNumber(maxMs, 2),
              ],
              `${peer}, ${formatNumber(peerResult.medianMs, 2)}`,
              formatRatio(medianMs / peerResult.medianMs, size ? undefined : maxRatio),
            ],
            error ?? peerResult.error,
          );
          for (const { name, ms } of profile) printRow(["", "", "", name, formatNumber(ms, 2), "", "", ""]);
        }
      }
    }
  }
}
