import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as flushPromises } from "node:timers/promises";
import { Watchdog } from "../../web/element/lifecycle/watchdog.ts";

/** Returns a watchdog that has just recorded work for a worker whose `status` is responsive, busy or terminated. */
function createFixture(context, status) {
  context.mock.timers.enable({ apis: ["setInterval"] });
  const worker = { pingCount: 0, timeoutsSeconds: [] };
  const watchdog = new Watchdog({
    sendPing() {
      worker.pingCount++;
      if (status === "responsive") watchdog.recordHeartbeat();
    },
    checkExists: async () => status !== "terminated",
    onTimeout: (seconds) => worker.timeoutsSeconds.push(seconds),
  });
  watchdog.recordWork();
  const advanceSeconds = async (seconds) => {
    for (let second = 0; second < seconds; second++) await flushPromises(context.mock.timers.tick(1000));
  };
  return { watchdog, worker, advanceSeconds };
}

for (const [status, timeoutsSeconds] of [
  ["responsive", []],
  ["terminated", [6]],
  ["busy", [30]],
]) {
  test(`a ${status} worker is pinged once after its last command, and times out after [${timeoutsSeconds}] s`, async (context) => {
    const { worker, advanceSeconds } = createFixture(context, status);
    await advanceSeconds(100);
    assert.deepEqual(worker, { pingCount: 1, timeoutsSeconds });
  });
}

test("each message from a busy worker restarts its timeout", async (context) => {
  const { watchdog, worker, advanceSeconds } = createFixture(context, "busy");
  for (let round = 0; round < 4; round++) {
    await advanceSeconds(25);
    watchdog.recordHeartbeat();
    watchdog.recordWork();
  }
  assert.deepEqual(worker, { pingCount: 4, timeoutsSeconds: [] });
});
