import { setTimeout as sleep } from "node:timers/promises";
import { FILES, RESOURCE_PATTERNS } from "./resources.mjs";

export const FAULT_MODES = ["503", "reset", "delay", "stall"];

/** Chromium opens 6 connections to a server, and a stalled request occupies one of them. */
const MAX_STALLED_REQUESTS = 3;
const DELAY_MS = 300;

/** Serves `FILES` from `site` to `page`, and injects faults into the responses. */
export class FaultyNetwork {
  /** The paths whose most recent request failed or stalled. */
  failedPaths = new Set();
  hasInjectedFault = false;
  #faults = [];
  #isOffline = false;
  #stalledRequestCount = 0;
  #context;

  constructor(site, page, isCacheable) {
    this.#context = page.context();
    const headers = { "cache-control": isCacheable ? "max-age=600" : "no-store" };
    for (const [path, body] of FILES)
      site.routes.set(path, (request) => this.#respond(path, request, { body, headers }));
    page.on("requestfailed", (request) => {
      if (request.failure().errorText.includes("DISCONNECTED"))
        this.failedPaths.add(new URL(request.url()).pathname);
    });
    // A response from the cache does not reach the server.
    page.on(
      "response",
      (response) => response.ok() && this.failedPaths.delete(new URL(response.url()).pathname),
    );
  }

  get hasActiveFault() {
    return this.#isOffline || this.#faults.length > 0;
  }

  /** Applies `mode` to the next `requestCount` requests for `resource`, a key of `RESOURCE_PATTERNS`. */
  addFault(resource, mode, requestCount) {
    this.hasInjectedFault = true;
    this.#faults.push({ pattern: RESOURCE_PATTERNS[resource], mode, requestCount });
  }

  async setOffline(isOffline) {
    if (isOffline === this.#isOffline) return;
    this.hasInjectedFault = true;
    this.#isOffline = isOffline;
    await this.#context.setOffline(isOffline);
  }

  /** A request that has stalled never gets a response, even after this call. */
  async endFaults() {
    this.#faults = [];
    await this.setOffline(false);
  }

  async #respond(path, request, response) {
    const fault = this.#faults.find(({ pattern, requestCount }) => requestCount > 0 && pattern.test(path));
    if (fault) fault.requestCount--;
    if (!fault || fault.mode === "delay") {
      if (fault) await sleep(DELAY_MS);
      this.failedPaths.delete(path);
      return response;
    }
    this.failedPaths.add(path);
    if (fault.mode === "503")
      return { status: 503, body: "Unavailable", headers: { "content-type": "text/plain" } };
    if (fault.mode === "reset" || ++this.#stalledRequestCount > MAX_STALLED_REQUESTS)
      request.socket.resetAndDestroy();
    return new Promise(() => {});
  }
}
