// Tests how batch.ts spreads updates over tasks, with a simulated clock and task queue.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as flushMicrotasks } from "node:timers/promises";
import * as fc from "fast-check";
import { scheduleUpdate } from "../../web/element/layout/batch.ts";

let timeMs = 0;
let taskIndex = 0;
const pendingTasks = [];
performance.now = () => timeMs;
let frameCallback;
globalThis.requestAnimationFrame = (callback) => {
  frameCallback = callback;
};
globalThis.MessageChannel = class {
  port1 = {};
  port2 = { postMessage: () => pendingTasks.push(() => this.port1.onmessage()) };
};

/** Returns an `Updatable` whose `updateRuntime` takes `costMs`. It records the index of the task of each call. */
function createItem(costMs) {
  const calls = { sync: [], measure: [], updateDisplay: [], updateRuntime: [] };
  const item = { calls };
  for (const [name, taskIndices] of Object.entries(calls)) {
    item[name] = () => {
      taskIndices.push(taskIndex);
      if (name === "updateRuntime") timeMs += costMs;
    };
  }
  return item;
}

/** Runs tasks until none is pending, and returns their durations. */
async function runTasks() {
  const durationsMs = [];
  taskIndex = 0;
  do {
    const startMs = timeMs;
    if (durationsMs.length) pendingTasks.shift()();
    await flushMicrotasks();
    durationsMs.push(timeMs - startMs);
    taskIndex++;
  } while (pendingTasks.length);
  return durationsMs;
}

test("every item is updated once, no task is long, and no task ends between an item's sync and its display", async () => {
  const costsMs = fc.array(fc.constantFrom(0, 0.1, 2, 15), { minLength: 1, maxLength: 200, size: "max" });
  await fc.assert(
    fc.asyncProperty(costsMs, async (costs) => {
      const items = costs.map(createItem);
      for (const item of items) scheduleUpdate(item);
      const maxDurationMs = Math.max(...(await runTasks()));
      assert.ok(maxDurationMs < 50, `a task took ${maxDurationMs} ms`);
      for (const { calls } of items) {
        assert.equal(calls.updateRuntime.length, 1);
        assert.deepEqual(calls.updateDisplay, calls.sync);
        assert.deepEqual(calls.measure, calls.sync);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("slow runtimes do not delay the display of the first 60 items", async () => {
  const items = Array.from({ length: 60 }, () => createItem(30));
  for (const item of items) scheduleUpdate(item);
  await runTasks();
  for (const { calls } of items) assert.equal(calls.updateDisplay[0], 0);
});

test("the follow-up of a single slow update runs in the same task", async () => {
  const [item, followUp] = [createItem(30), createItem(0)];
  scheduleUpdate({ ...item, sync: () => scheduleUpdate(followUp) });
  await runTasks();
  assert.deepEqual(followUp.calls.updateRuntime, [0]);
});

test("more than 60 items start after the page's task, and before its next frame", async () => {
  const items = Array.from({ length: 61 }, () => createItem(0));
  for (const item of items) scheduleUpdate(item);
  await flushMicrotasks();
  assert.equal(items[0].calls.sync.length, 0);
  frameCallback();
  await flushMicrotasks();
  assert.equal(items[0].calls.updateDisplay.length, 1);
  await runTasks();
});
