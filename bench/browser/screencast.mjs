// Measures screen updates from the compositor's frames. This includes a worker's frames, and needs no page script.
import { setTimeout as sleep } from "node:timers/promises";

const WARM_UP_MS = 100;
/** The screen counts as idle after this long without a change. */
const IDLE_MS = 150;
const TIMEOUT_MS = 2000;

/** Runs `callback(changeTimes)`, and appends the time in ms of each frame that differs from the previous one. */
async function recordChanges(session, callback) {
  const changeTimes = [];
  let previousFrame;
  const onFrame = ({ data, metadata, sessionId }) => {
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
    if (previousFrame && data !== previousFrame) changeTimes.push(metadata.timestamp * 1000);
    previousFrame = data;
  };
  session.on("Page.screencastFrame", onFrame);
  await session.send("Page.startScreencast", { format: "jpeg", quality: 60, maxWidth: 480, maxHeight: 480 });
  try {
    return await callback(changeTimes);
  } finally {
    session.off("Page.screencastFrame", onFrame);
    await session.send("Page.stopScreencast");
  }
}

/** Returns the number of changed frames per second while `action` runs, excluding the screencast's warm-up. */
export const measureFrameRate = (session, action) =>
  recordChanges(session, async (changeTimes) => {
    const startTime = Date.now() + WARM_UP_MS;
    await action();
    const endTime = Date.now();
    const changeCount = changeTimes.filter((time) => time > startTime && time <= endTime).length;
    return (changeCount * 1000) / (endTime - startTime);
  });

async function waitUntil(condition) {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!condition() && Date.now() < deadline) await sleep(5);
}

/** Runs each action on an idle screen, and returns the ms until the screen changed, or NaN on a timeout. */
export const measureLatencies = (session, actions) =>
  recordChanges(session, async (changeTimes) => {
    const latencies = [];
    for (const action of actions) {
      const waitStartTime = Date.now();
      await waitUntil(() => Date.now() - Math.max(waitStartTime, changeTimes.at(-1) ?? 0) > IDLE_MS);
      // Real input arrives at any phase of a frame, so the phase varies between actions.
      await sleep((latencies.length * 7) % 17);
      const actionTime = Date.now();
      const actionPromise = action();
      await waitUntil(() => changeTimes.at(-1) > actionTime);
      await actionPromise;
      latencies.push(changeTimes.find((time) => time > actionTime) - actionTime);
    }
    return latencies;
  });
