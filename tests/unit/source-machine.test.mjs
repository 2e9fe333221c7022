import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as flushPromises } from "node:timers/promises";
import * as fc from "fast-check";
import { SourceMachine } from "../../web/element/lifecycle/source-machine.ts";

const NEXT_PHASES = {
  loading: { replace: "loading", recover: "loading", succeed: "ready", fail: "fallback" },
  ready: { replace: "loading", recover: "ready", succeed: "ready", fail: "fallback" },
  fallback: { replace: "loading", recover: "loading", succeed: "fallback", fail: "fallback" },
};

/** Returns an object whose `phase` is the one that the state of `promise` corresponds to. */
function observePromise(promise) {
  const observation = { phase: "loading" };
  promise.then(
    () => Object.assign(observation, { phase: "ready" }),
    () => Object.assign(observation, { phase: "fallback" }),
  );
  return observation;
}

test("`ready` matches the phase, and a pending one settles with the next outcome", async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom("replace", "recover", "succeed", "fail")), async (events) => {
      const machine = new SourceMachine();
      let pendingObservations = [observePromise(machine.ready)];
      for (const event of events) {
        const { phase, signal } = machine;
        machine[event](new Error("failure"));
        assert.equal(machine.phase, NEXT_PHASES[phase][event]);
        assert.equal(signal.aborted, event === "replace");
        pendingObservations.push(observePromise(machine.ready));
        await flushPromises();
        for (const observation of pendingObservations) assert.equal(observation.phase, machine.phase);
        if (machine.phase !== "loading") pendingObservations = [];
      }
    }),
    { seed: 21 },
  );
});
