// Runs every measurement except that of the steady-state frame: latency, long tasks, idle CPU and memory.
import { LATENCY_SCENARIOS } from "./latency.mjs";
import { LONG_TASK_SCENARIOS, LONGEST_TASK_LABEL } from "./long-tasks.mjs";
import { createTablePrinter, formatNumber, formatRatio, median } from "./report.mjs";
import { RESOURCE_SCENARIOS } from "./resource-usage.mjs";

const MAX_TASK_MS = 50;

/**
 * In each scenario, `measure` runs in a new page for each of `subjects`, `roundCount` times, and returns metrics by
 * label. `maxRatios` has the target for some of them, as a ratio to the metric of the subject `reference`.
 */
const SCENARIOS = [...LATENCY_SCENARIOS, ...LONG_TASK_SCENARIOS, ...RESOURCE_SCENARIOS];

/** Returns the median of each metric, and the first error, for each subject. The subjects alternate. */
async function measureMedians(fixture, subjects, measure, roundCount) {
  const results = subjects.map(() => []);
  for (let round = 0; round < roundCount; round++) {
    for (const [i, { setup }] of subjects.entries())
      results[i].push(await fixture.measureInPage(setup, measure));
  }
  return results.map((rounds) => ({
    ...Object.fromEntries(
      Object.keys(rounds[0]).map((label) => [label, median(rounds.map((round) => round[label]))]),
    ),
    error: rounds.find(({ error }) => error)?.error,
  }));
}

function formatMetric(label, value, referenceValue, maxRatio) {
  const text = `${label}: ${formatNumber(value)}`;
  if (maxRatio) return `${text}, ratio ${formatRatio(value / referenceValue, maxRatio)}`;
  return label === LONGEST_TASK_LABEL && value > MAX_TASK_MS ? `${text} **>** ${MAX_TASK_MS}` : text;
}

export async function benchmarkScenarios(fixture, isSelected) {
  const printRow = createTablePrinter("Latency, long tasks, idle CPU and memory", [
    "Scenario",
    "Subject",
    "Results",
  ]);
  for (const { name, measure, reference, subjects, maxRatios, roundCount = 1 } of SCENARIOS) {
    if (!isSelected(`moments: ${name}`)) continue;
    const allSubjects = reference ? [reference, ...subjects] : subjects;
    const results = await measureMedians(fixture, allSubjects, measure, roundCount);
    for (const [i, { error, ...metrics }] of results.entries()) {
      const cells = Object.entries(metrics).map(([label, value]) =>
        formatMetric(label, value, results[0][label], i > 0 && maxRatios?.[label]),
      );
      printRow([name, allSubjects[i].name, cells.join("; ")], error);
    }
  }
}
