import type { SwishEventMap } from "./api.ts";
import { toSwishError } from "./errors.ts";

/** Dispatches one element's public events. */
export class EventEmitter {
  readonly #dispatch: (event: CustomEvent) => void;
  readonly #reportedKeys = new Set<unknown>();

  constructor(dispatch: (event: CustomEvent) => void) {
    this.#dispatch = dispatch;
  }

  emit<Type extends keyof SwishEventMap>(type: Type, detail?: SwishEventMap[Type]["detail"]): void {
    this.#dispatch(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  reportNow(error: unknown): void {
    const { code, message } = toSwishError(error);
    console.warn(`<swish-image> ${message}`);
    this.emit("swish-error", { code, message });
  }

  /** Dispatches in a microtask, so that listeners added synchronously receive it. */
  report(error: unknown): void {
    queueMicrotask(() => this.reportNow(error));
  }

  /** Reports each message once. A transient failure is reported again if it recurs after a recovery. */
  reportOnce(error: unknown): void {
    const swishError = toSwishError(error);
    const key = "kind" in swishError && swishError.kind === "transient" ? swishError : swishError.message;
    if (!this.#reportedKeys.has(key)) this.report(swishError);
    this.#reportedKeys.add(key);
  }

  clearReportedErrors(): void {
    this.#reportedKeys.clear();
  }
}
