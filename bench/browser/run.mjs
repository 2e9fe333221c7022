// node bench/browser/run.mjs [PATTERN]
//
// PATTERN is a regular expression over benchmark names such as "gpu: glass", "peers: stir", "features: glass, React, small",
// "moments: slow phone" and "download".
//
// SWISH_DIST        directory of the build to measure; dist by default
// SWISH_OTHER_DIST  comma-separated directories of more builds, whose runs are interleaved with it
// BENCH_ROUNDS      number of runs of each subject in a comparison with a peer; 3 by default
// BENCH_TIME        multiplier for the duration of each measurement
// BENCH_PROFILE     if set, the GPU benchmarks also print the time of each draw call
// BENCH_SCALE       multiplier for the width and height of the box
import { cpus } from "node:os";
import { benchmarkDownload } from "./download.mjs";
import { startFixture } from "./fixture.mjs";
import { benchmarkFeatures, benchmarkPeers } from "./frame-cost.mjs";
import { benchmarkFrameRate } from "./frame-rate.mjs";
import { benchmarkGpu } from "./gpu-time.mjs";
import { benchmarkScenarios } from "./scenarios.mjs";

const [pattern] = process.argv.slice(2);
const isSelected = (name, runsByDefault = true) =>
  pattern ? new RegExp(pattern, "i").test(name) : runsByDefault;

const fixture = await startFixture();
console.log(`${fixture.description}, ${cpus().length} cores of ${cpus()[0].model}`);
try {
  for (const runBenchmark of [
    benchmarkGpu,
    benchmarkFrameRate,
    benchmarkPeers,
    benchmarkScenarios,
    benchmarkFeatures,
    benchmarkDownload,
  ])
    await runBenchmark(fixture, isSelected);
} finally {
  await fixture.close();
}
console.log(`\nTook ${process.uptime().toFixed(0)} s`);
