// Runs in the page. Defines `skipTime(durationMs)`, which shortens every pending timeout and retry delay.
(() => {
  const MIN_SKIPPED_DELAY_MS = 500;
  const {
    setTimeout: setNativeTimeout,
    setInterval: setNativeInterval,
    clearTimeout: clearNativeTimer,
  } = window;
  /** Maps the ID that the caller received to `{ nativeId, dueTimeMs, fire }`. */
  const timers = new Map();

  function schedule(timer, dueTimeMs) {
    clearNativeTimer(timer.nativeId);
    timer.dueTimeMs = dueTimeMs;
    timer.nativeId = setNativeTimeout(timer.fire, dueTimeMs - performance.now());
  }

  const wrapTimerFunction =
    (setNativeTimer, repeats) =>
    (callback, delayMs, ...args) => {
      if (!(delayMs >= MIN_SKIPPED_DELAY_MS)) return setNativeTimer(callback, delayMs, ...args);
      const id = setNativeTimeout(() => {});
      const timer = {
        fire() {
          if (repeats) schedule(timer, performance.now() + delayMs);
          else timers.delete(id);
          callback(...args);
        },
      };
      timers.set(id, timer);
      schedule(timer, performance.now() + delayMs);
      return id;
    };

  window.setTimeout = wrapTimerFunction(setNativeTimeout, false);
  window.setInterval = wrapTimerFunction(setNativeInterval, true);
  window.clearTimeout = window.clearInterval = (id) => {
    clearNativeTimer(timers.get(id)?.nativeId ?? id);
    timers.delete(id);
  };
  window.skipTime = (durationMs) => {
    for (const timer of timers.values()) schedule(timer, timer.dueTimeMs - durationMs);
  };
})();
