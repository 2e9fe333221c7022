import { readFileSync } from "node:fs";
import { decodePng } from "../support/pixels.mjs";
import { createPageMarkup } from "./markup.mjs";
import { FaultyNetwork } from "./network.mjs";
import { COLOR_NAMES } from "./resources.mjs";

const TIMERS_SCRIPT = readFileSync(new URL("timers.js", import.meta.url), "utf8");

/** Chromium logs this for `probe.restoreContext()` if Swish has replaced the lost context. */
const REFUSED_RESTORATION = /restoreContext/;

/** One fuzzed page, and the model of what the operations have done to it. */
export class Session {
  /** The URL of each slide, in order. */
  slideUrls = [];
  /** `{ revealed, changeCount }` as of the last scratch or pile, until an operation may have erased it. */
  persistentState;
  hasLostContext = false;
  hasTerminatedWorker = false;
  /** Uncaught exceptions and GL errors. */
  pageErrors = [];
  #createdSlideCount = 0;

  async open({ browser, site }, setup) {
    this.setup = setup;
    this.context = await browser.newContext({ viewport: { width: 400, height: 300 }, hasTouch: true });
    this.page = await this.context.newPage();
    this.page.on("pageerror", (error) => this.pageErrors.push(error.stack || error.message));
    this.page.on("console", (message) => {
      const text = message.text();
      if (/GL_INVALID|WebGL: INVALID/.test(text) && !REFUSED_RESTORATION.test(text))
        this.pageErrors.push(text);
    });
    this.devtools = await this.context.newCDPSession(this.page);
    this.network = new FaultyNetwork(site, this.page, setup.isCacheable);
    for (const fault of setup.faults) this.network.addFault(...fault);
    while (this.slideUrls.length < setup.slideCount) this.slideUrls.push(this.createSlideUrl());
    await this.page.addInitScript(TIMERS_SCRIPT + (setup.hasWorker ? "" : "window.Worker = undefined;"));
    await this.page.goto(site.addPage(createPageMarkup(setup, this.slideUrls)), {
      waitUntil: "domcontentloaded",
    });
  }

  get hasInjectedFault() {
    return this.network.hasInjectedFault || this.hasTerminatedWorker;
  }

  /** Returns a URL that is not cached, of a color that no slide has. */
  createSlideUrl() {
    for (;;) {
      const path = `/slides/${COLOR_NAMES[this.#createdSlideCount++ % COLOR_NAMES.length]}.png`;
      if (!this.slideUrls.some((url) => url.startsWith(path))) return `${path}?id=${this.#createdSlideCount}`;
    }
  }

  /** Advances the page's long timers by 1 s. A running worker answers first, so that it never appears dead. */
  skipSecond() {
    return this.page.evaluate(async () => {
      await Promise.race([probe.getEngineStats(), probe.sleep(2000)]);
      skipTime(1000);
      await probe.sleep(20);
    });
  }

  /** Captures the viewport. Playwright's `screenshot` waits for the page to load, which a stalled image prevents. */
  async takeScreenshot() {
    const { data } = await this.devtools.send("Page.captureScreenshot", { optimizeForSpeed: true });
    return decodePng(Buffer.from(data, "base64"));
  }
}
