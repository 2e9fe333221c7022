// Runs seeded random operations and faults on an element, then checks it through public members and screenshots.
// SWISH_FUZZ_SEEDS selects other seeds: "17", "1-500" or "3,20-40".
import { test } from "node:test";
import { runScenario } from "./fuzz/run.mjs";
import { formatScenario, generateScenario } from "./fuzz/scenario.mjs";
import { useChromium } from "./support/chromium.mjs";

const fixture = useChromium();

function parseSeeds(ranges) {
  return ranges.split(",").flatMap((range) => {
    if (!/^\d+(-\d+)?$/.test(range))
      throw new Error(`SWISH_FUZZ_SEEDS contains "${range}", expected a seed or a range such as 1-500.`);
    const [first, last = first] = range.split("-").map(Number);
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}

for (const seed of parseSeeds(process.env.SWISH_FUZZ_SEEDS ?? "1-6")) {
  test(`the element recovers from the operations and faults of seed ${seed}`, async () => {
    const scenario = await generateScenario(seed);
    await runScenario(fixture, scenario).catch((cause) => {
      throw new Error(`${cause.message}\nReplay with SWISH_FUZZ_SEEDS=${seed}\n${formatScenario(scenario)}`, {
        cause,
      });
    });
  });
}
