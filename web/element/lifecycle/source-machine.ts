// The state machine behind `ready`: whether effects can run on the element's current source.
import type { SwishError } from "../base/api.ts";
import { CancellableTask } from "../base/tasks.ts";

export type SourcePhase = "loading" | "ready" | "fallback";

export class SourceMachine {
  #phase: SourcePhase = "loading";
  #ready!: Promise<void>;
  #resolve?: (value?: PromiseLike<void>) => void;
  #reject!: (error: SwishError) => void;
  readonly #source = new CancellableTask();
  #signal = this.#source.start();

  constructor() {
    this.#renewPromise();
  }

  get phase(): SourcePhase {
    return this.#phase;
  }

  /** Pending in `loading`, resolved in `ready` and rejected in `fallback`. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /** Aborts when the source is replaced. */
  get signal(): AbortSignal {
    return this.#signal;
  }

  /** Enters `loading` for a new source. A pending `ready` adopts the outcome of that source. */
  replace(): void {
    this.#signal = this.#source.start();
    this.#phase = "loading";
    this.#renewPromise();
  }

  /** Leaves `fallback` for `loading`, when its cause has ended. */
  recover(): void {
    if (this.#phase !== "fallback") return;
    this.#phase = "loading";
    this.#renewPromise();
  }

  /** Enters `ready` from `loading`. Returns whether it did. */
  succeed(): boolean {
    if (this.#phase !== "loading") return false;
    this.#phase = "ready";
    this.#resolve?.();
    return true;
  }

  /** Enters `fallback`. Returns whether the phase changed. */
  fail(error: SwishError): boolean {
    if (this.#phase === "fallback") return false;
    if (this.#phase === "ready") this.#renewPromise();
    this.#phase = "fallback";
    this.#reject(error);
    return true;
  }

  #renewPromise(): void {
    const resolvePrevious = this.#resolve;
    this.#ready = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // Most pages listen for `swish-error` instead of awaiting `ready`.
    this.#ready.catch(() => {});
    resolvePrevious?.(this.#ready);
  }
}
