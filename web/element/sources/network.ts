import { addListeners } from "../base/dom.ts";
import { sleep } from "../base/tasks.ts";

/** The browser reports a violation in a later task. */
const VIOLATION_DELAY_MS = 20;

/**
 * Runs `request`, and detects whether the page's Content Security Policy blocks it, which looks like a network error.
 * It then rejects with an error whose `cause` is the name of the directive.
 */
export async function detectCspViolation<Result>(request: () => Promise<Result>): Promise<Result> {
  const listeners = new AbortController();
  let cause: string | undefined;
  const recordViolation = (event: SecurityPolicyViolationEvent): void => {
    if (event.disposition === "enforce" && /connect|img|media/.test(event.effectiveDirective))
      cause = event.effectiveDirective;
  };
  addListeners(document, "securitypolicyviolation", recordViolation, listeners.signal);
  try {
    return await request();
  } catch (error) {
    await sleep(VIOLATION_DELAY_MS);
    throw new Error(`${error}`, { cause });
  } finally {
    listeners.abort();
  }
}

export function loadImage(src: string, crossOrigin: string | null): Promise<HTMLImageElement> {
  return new Promise((resolve, onerror) => {
    const image = new Image();
    Object.assign(image, { crossOrigin, onload: () => resolve(image), onerror, src });
  });
}

/**
 * Resolves to the headers of the response for `url`, or to undefined if the server is unreachable. The status is 0 if
 * CORS hides it.
 */
export async function probeUrl(url: string): Promise<Response | undefined> {
  const response = await fetch(url)
    .catch(() => fetch(url, { mode: "no-cors", method: "HEAD", cache: "no-store" }))
    .catch(() => undefined);
  response?.body?.cancel();
  return response;
}
