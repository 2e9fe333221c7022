import { afterEach, beforeEach, mock } from "node:test";
import { setImmediate as flushPromises } from "node:timers/promises";

/** Gives each test mock timers, and the browser's `online` event. */
export function useLoaderEnvironment() {
  let events;
  let nowMs = 0;
  beforeEach(() => {
    events = new EventTarget();
    navigator.onLine = true;
    globalThis.addEventListener = (...parameters) => events.addEventListener(...parameters);
    mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"], now: nowMs });
  });
  afterEach(() => {
    nowMs = Date.now();
    mock.timers.reset();
  });
  return {
    /** Advances the time in steps of `stepMs`, and runs all promise callbacks before and after each step. */
    async advanceTime(durationMs, stepMs = durationMs) {
      await flushPromises();
      for (let remainingMs = durationMs; remainingMs > 0; remainingMs -= stepMs) {
        mock.timers.tick(Math.min(stepMs, remainingMs));
        await flushPromises();
      }
    },
    goOnline: () => events.dispatchEvent(new Event("online")),
  };
}
