/** Resolves once the browser has rendered a frame with the DOM's present state. */
export const waitForPaint = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
