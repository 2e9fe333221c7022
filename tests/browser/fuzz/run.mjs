// Runs the steps of a scenario, ends its faults, and checks the invariants.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { waitUntil } from "../support/polling.mjs";
import {
  assertEffectDisplayed,
  assertErrorsNameCauses,
  assertImageDisplayedDuringFaults,
  assertPersistentStateDisplayed,
  assertPlainImageDisplayed,
  assertRecovered,
} from "./invariants.mjs";
import { readMembers } from "./observation.mjs";
import { OPERATIONS } from "./operations.mjs";
import { Session } from "./session.mjs";

/** Longer than two consecutive download timeouts, and shorter than the 128 s after which retries end. */
const MAX_SECONDS_SKIPPED_DURING_FAULTS = 40;

/** Retries `assertion(session)`. After a fault, each retry skips 1 s, up to `maxSkippedSeconds` in total. */
async function waitForInvariant(session, phase, assertion, maxSkippedSeconds = Number.POSITIVE_INFINITY) {
  let attemptCount = 0;
  await waitUntil(async () => {
    if (attemptCount++)
      await (session.hasInjectedFault && attemptCount <= maxSkippedSeconds
        ? session.skipSecond()
        : sleep(30));
    await assertion(session);
  }).catch(async (cause) => {
    const { promises, ...members } = await readMembers(session);
    throw new Error(`${phase}: ${cause.message}\nMembers: ${JSON.stringify(members)}`, { cause });
  });
}

/** Ends all input, and makes the target connected, visible and able to come to rest. */
async function restorePage(session) {
  const { page } = session;
  await page.mouse.up();
  await page.mouse.move(290, 290);
  await OPERATIONS.show.run(session);
  await page.evaluate(() => {
    if (!target.isConnected) firstParent.append(target);
    if (e.paused) e.paused = false;
    if (e.autoplay) e.autoplay = false;
    document.activeElement.blur();
    getSelection().removeAllRanges();
    stage.scrollIntoView();
  });
}

/** A call can be the first to detect a terminated worker, and then rejects. The call after it must resolve. */
async function waitForCall(session, phase, call) {
  for (let mayReject = session.hasTerminatedWorker; ; mayReject = false) {
    await session.page.evaluate(`void trackPromise("${call}", e.${call})`);
    await waitForInvariant(session, phase, assertRecovered);
    const { status, message } = (await readMembers(session)).promises.at(-1);
    if (status === "fulfilled") return;
    assert.ok(mayReject, `${phase}: ${call} was rejected: ${message}`);
  }
}

async function checkRecoveryWithoutCalls(session) {
  if (session.network.hasActiveFault)
    await waitForInvariant(
      session,
      "During the faults",
      assertImageDisplayedDuringFaults,
      MAX_SECONDS_SKIPPED_DURING_FAULTS,
    );
  await assertErrorsNameCauses(session);
  await session.network.endFaults();
  if (session.hasLostContext) await OPERATIONS.restoreContext.run(session);
  await waitForInvariant(session, "After the faults", async () => {
    await assertRecovered(session);
    await (session.setup.persistence ? assertPersistentStateDisplayed : assertPlainImageDisplayed)(session);
  });
}

async function checkReset(session, phase) {
  await session.page.evaluate(() => e.reset());
  await waitForInvariant(session, phase, async () => {
    await assertRecovered(session);
    await assertPlainImageDisplayed(session);
  });
}

async function checkGestures(session) {
  if ((await readMembers(session)).effect === "none") return;
  await session.page.evaluate(() => {
    // The page's own values end an effect before it is clearly visible.
    Object.assign(e, { clock: "manual", duration: 1, persistence: 0.97, viscosity: 1, heal: 0, strength: 2 });
    e.stroke([
      [0.1, 0.3],
      [0.5, 0.7],
      [0.9, 0.3],
    ]);
    e.drop(0.3, 0.5, { size: 3 });
    e.slice(0, 0.3, 1, 0.7);
    e.strike(0.3, 0.5);
    trackPromise("advance()", e.advance(0.25));
  });
  await waitForInvariant(session, "After gestures", assertEffectDisplayed);
  await session.page.evaluate('e.clock = "auto"');
  await checkReset(session, "After gestures and reset()");
}

/** `fixture` is the result of `useChromium`. Rejects if an invariant does not hold. */
export async function runScenario(fixture, { setup, steps }) {
  const session = new Session();
  try {
    await session.open(fixture, setup);
    for (const [name, ...args] of steps) {
      if (OPERATIONS[name].erases?.includes(setup.persistence)) session.persistentState = undefined;
      await OPERATIONS[name].run(session, ...args);
      await assertErrorsNameCauses(session);
    }
    await restorePage(session);
    await checkRecoveryWithoutCalls(session);
    await waitForCall(session, "After snapshot()", "snapshot()");
    await session.page.evaluate(() => Object.assign(e, { trigger: "swipe", progress: null }) && undefined);
    await checkReset(session, "After reset()");
    await checkGestures(session);
    await assertErrorsNameCauses(session);
  } finally {
    await session.context?.close();
  }
}
