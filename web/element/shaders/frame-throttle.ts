/**
 * Returns a function that schedules `run`, at most once a frame. The first request after a frame without any runs in a
 * microtask, so that a tween's writes are not delayed by a frame.
 */
export function throttleToFrames(run: () => void): () => void {
  let isRequested = false;
  let isThrottled = false;
  const runIfRequested = (): void => {
    isThrottled = isRequested;
    if (!isRequested) return;
    isRequested = false;
    requestAnimationFrame(runIfRequested);
    run();
  };
  return () => {
    if (!isThrottled) queueMicrotask(runIfRequested);
    isRequested = isThrottled = true;
  };
}
