// Runs in a page. Replaces the clocks of the page and of the engine's worker, so that gestures can be replayed and
// captured frame by frame. Calls reach the worker in order; `manualClock.waitForPresentation()` awaits their output.
(() => {
  /** Runs in the page and in the worker. Returns a function that sets the time and optionally runs a frame. */
  function replaceClock() {
    let timeMs = 1000;
    let lastRequestId = 0;
    let callbacks = new Map();
    globalThis.requestAnimationFrame = (callback) => {
      callbacks.set(++lastRequestId, callback);
      return lastRequestId;
    };
    globalThis.cancelAnimationFrame = (requestId) => callbacks.delete(requestId);
    performance.now = () => timeMs;
    return (newTimeMs, runsFrame) => {
      timeMs = newTimeMs;
      if (!runsFrame) return;
      const dueCallbacks = callbacks;
      callbacks = new Map();
      for (const callback of dueCallbacks.values()) callback(timeMs);
    };
  }

  const prelude = `() => {
    const requestNativeFrame = requestAnimationFrame.bind(self);
    let setTime;
    addEventListener("message", (event) => {
      if (!event.data?.manualClock) return;
      event.stopImmediatePropagation();
      const { timeMs, runsFrame, port, awaitsPresentation } = event.data;
      setTime ??= (${replaceClock})();
      setTime(timeMs, runsFrame);
      if (awaitsPresentation) requestNativeFrame(() => requestNativeFrame(() => port.postMessage(0)));
      else if (port) postMessage({ manualClock: true, port }, [port]);
    });
  }`;

  // The engine realigns its clock only after a long gap, so real input must never be just ahead of the manual time.
  const REAL_INPUT_OFFSET_MS = 1e6;
  const getNativeTimeStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() {
      return getNativeTimeStamp.call(this) + REAL_INPUT_OFFSET_MS;
    },
  });

  const requestNativeFrame = window.requestAnimationFrame.bind(window);
  const setNativeTimeout = window.setTimeout.bind(window);
  const getNativeTime = performance.now.bind(performance);
  const setTime = replaceClock();
  let timeMs = performance.now();
  let worker;
  /** Resolvers of the pending round trips. A worker without WebGL2 is terminated, and never replies to them. */
  const pendingResolvers = new Set();
  const sendToWorker = (message, transfer) =>
    worker?.postMessage({ manualClock: true, timeMs, ...message }, transfer);
  window.wrapWorkers(prelude, (engineWorker) => {
    const { onmessage } = engineWorker;
    const terminate = engineWorker.terminate.bind(engineWorker);
    // The reply uses the same channel as the engine's events, so it arrives after them.
    engineWorker.onmessage = (event) =>
      event.data.manualClock ? event.data.port.postMessage(0) : onmessage(event);
    engineWorker.terminate = () => {
      worker = undefined;
      for (const resolve of pendingResolvers) resolve();
      terminate();
    };
    worker = engineWorker;
    sendToWorker({});
  });

  const waitForRoundTrip = (awaitsPresentation) =>
    new Promise((resolve) => {
      if (!worker) return setNativeTimeout(resolve);
      const { port1, port2 } = new MessageChannel();
      pendingResolvers.add(resolve);
      port1.onmessage = () => {
        pendingResolvers.delete(resolve);
        port1.close();
        resolve();
      };
      sendToWorker({ port: port2, awaitsPresentation }, [port2]);
    });

  window.manualClock = {
    requestNativeFrame,
    getNativeTime,

    /** Advances the time without running a frame. */
    skipTime(durationMs) {
      timeMs += durationMs;
      setTime(timeMs);
      sendToWorker({});
    },

    /** Advances the time, then runs one frame. */
    runFrame(durationMs) {
      timeMs += durationMs;
      setTime(timeMs, true);
      sendToWorker({ runsFrame: true });
    },

    /** Resolves when the engine has processed every message sent so far, and the page has received its events. */
    async waitForEngine() {
      await waitForRoundTrip(false);
      await waitForRoundTrip(false);
    },

    /** Resolves when the browser has presented every frame drawn so far. */
    async waitForPresentation() {
      await window.manualClock.waitForEngine();
      await waitForRoundTrip(true);
      await new Promise((resolve) => requestNativeFrame(() => requestNativeFrame(resolve)));
    },

    /** Advances the time by `tickCount` ticks of 1/60 s, in frames of up to 10 ticks. */
    runTicks(tickCount) {
      for (let remaining = tickCount; remaining > 0; remaining -= 10)
        window.manualClock.runFrame((Math.min(remaining, 10) * 1000) / 60);
    },

    /** Dispatches a `pointer${type}` event at `[x, y]`, in fractions of the element's box. */
    dispatchPointer(element, type, [x, y], pointerId = 1) {
      const box = element.getBoundingClientRect();
      const position = { clientX: box.x + x * box.width, clientY: box.y + y * box.height };
      const event = new PointerEvent(`pointer${type}`, { ...position, pointerId, bubbles: true });
      element.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: timeMs }));
    },

    /** Moves the pointer for `tickCount` ticks along `path`, which maps a parameter from 0 to 1 to `[x, y]`. */
    movePointer(element, path, tickCount) {
      for (let tick = 0; tick <= tickCount; tick++) {
        window.manualClock.dispatchPointer(element, "move", path(tick / tickCount));
        window.manualClock.runTicks(1);
      }
    },
  };
})();
