// Generates a scenario from a seed: the `setup` of a page, and `steps` of the form `[operation name, ...args]`.
import * as fc from "fast-check";
import { FAULT_PARAMETERS, OPERATIONS } from "./operations.mjs";
import { OPTION_ARBITRARIES, PERSISTENT_OPTIONS } from "./options.mjs";

const { effect, transition, trigger, progress, mask } = OPTION_ARBITRARIES;

/** Returns an arbitrary that is true in `percentage` percent of its values. */
const createFlag = (percentage) => fc.nat(99).map((value) => value < percentage);

/** Operations that erase `persistence` are rare, so that the state usually has to survive the whole scenario. */
function createSteps(persistence) {
  const steps = Object.entries(OPERATIONS).map(([name, { weight, parameters = [], erases }]) => ({
    weight: erases?.includes(persistence) ? weight : weight * 5,
    arbitrary: fc.tuple(fc.constant(name), ...parameters),
  }));
  return fc.array(fc.oneof(...steps), { minLength: 4, maxLength: 16, size: "max" });
}

function createOptions(persistence) {
  if (persistence)
    return fc
      .record({ transition, mask })
      .map((options) => ({ ...options, ...PERSISTENT_OPTIONS[persistence] }));
  return fc.record({
    effect,
    transition,
    trigger,
    mask,
    progress: fc.oneof(fc.constant(null), progress),
    heal: fc.constant(10),
  });
}

function createScenario([kind, persistence]) {
  const setup = fc.record({
    kind: fc.constant(kind),
    persistence: fc.constant(persistence),
    slideCount: kind.endsWith("slides") ? fc.integer({ min: 2, max: 4 }) : fc.constant(1),
    options: createOptions(persistence),
    hasText: createFlag(kind === "swish()" ? 0 : 25),
    neighborCount: fc.constantFrom(0, 0, 1, 4),
    startsOffscreen: createFlag(persistence ? 0 : 15),
    hasWorker: createFlag(85),
    isCacheable: fc.boolean(),
    faults: fc.oneof(
      fc.constant([]),
      fc.array(fc.tuple(...FAULT_PARAMETERS), { minLength: 1, maxLength: 2 }),
    ),
  });
  const prologue = persistence
    ? fc.constant([["waitForReady"], ["createPersistentState"]])
    : createFlag(75).map((waits) => (waits ? [["waitForReady"]] : []));
  return fc.record({
    setup,
    steps: fc.tuple(prologue, createSteps(persistence)).map((parts) => parts.flat()),
  });
}

const scenarios = fc
  .tuple(
    fc.constantFrom("src", "child", "slides", "lazy slides", "swish()"),
    fc.constantFrom(null, null, null, null, null, "scratch", "scratch", "pile"),
  )
  // In a slideshow, a strike navigates instead of leaving a pile.
  .filter(([kind, persistence]) => persistence !== "pile" || !kind.endsWith("slides"))
  .chain(createScenario);

export const generateScenario = async (seed) =>
  (await fc.sample(scenarios, { seed, numRuns: 1, unbiased: true }))[0];

export const formatScenario = ({ setup, steps }) =>
  [
    JSON.stringify(setup),
    ...steps.map(([name, ...args]) => `  ${name}(${JSON.stringify(args).slice(1, -1)})`),
  ].join("\n");
