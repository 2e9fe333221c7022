import type { CreateEngine } from "../../protocol/events.ts";
import { onAbort } from "../base/tasks.ts";
import { createFileError, verifyScript } from "../lifecycle/load-errors.ts";
import type { Attempt, CreateResource, Resource, ResourceLoader } from "../lifecycle/resource.ts";
import { Connection } from "./connection.ts";
import { createWorkerError, toLoadError } from "./errors.ts";
import type { FileSource, ScriptName } from "./file-source.ts";
import { createMainThreadTransport, createWorkerTransport } from "./transport.ts";
import { assertWasmSupport, downloadWasm } from "./wasm-files.ts";

/** Owns the page's one engine and Swish's optional files. It restarts an engine that has failed. */
export class EngineClient {
  readonly engine: Resource<Connection>;
  /** The optional wasm files that have failed to load. Each change assigns a new array. */
  failedFiles: string[] = [];
  /** The bytes of swish.wasm that last started an engine, so that a restart needs no network. */
  #wasm?: ArrayBuffer;
  /** Whether a worker has received the wasm, and has yet to respond. After a timeout, the main thread replaces it. */
  #isAwaitingWorker = false;
  readonly #optionalFiles = new Map<string, Resource<void>>();
  readonly #scripts = new Map<ScriptName, Resource<unknown>>();
  readonly #listeners = new Set<() => void>();
  readonly #files: FileSource;
  readonly #createResource: CreateResource;
  readonly #createEngine: CreateEngine;

  constructor(
    files: FileSource,
    createResource: CreateResource,
    createEngine: CreateEngine,
    wasmResponse: Promise<Response>,
  ) {
    this.#files = files;
    this.#createResource = createResource;
    this.#createEngine = createEngine;
    this.engine = this.#addResource({
      load: (attempt) => this.#startEngine(attempt, attempt.retryCount ? undefined : wasmResponse),
      createTimeoutError: (reason) =>
        createFileError(this.#isAwaitingWorker ? "the worker of swish-engine.js" : "swish.wasm", reason),
    });
    this.engine.load();
  }

  /** Calls `listener` whenever the engine or a file has loaded or failed. */
  subscribe(listener: () => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    onAbort(signal, () => this.#listeners.delete(listener));
  }

  /** Retries a failed engine immediately, unless the browser cannot run it. */
  retryEngine(): void {
    if (this.engine.error?.kind) this.engine.load();
  }

  /** Returns the resource of an optional script, whose exports are `Module`, and starts loading it. */
  requireScript<Module>(name: ScriptName): Resource<Module> {
    const fileName = `swish-${name}.js`;
    const resource =
      this.#scripts.get(name) ??
      this.#addResource<unknown>({
        load: ({ retryCount }) => verifyScript(fileName, this.#files.importScript(name, retryCount)),
        createTimeoutError: (reason) => createFileError(fileName, reason),
      });
    this.#scripts.set(name, resource);
    if (resource.isPending) resource.load();
    return resource as Resource<Module>;
  }

  /** Returns the resource of an optional file, and starts linking it into `connection`, the running engine. */
  requireFile(file: string, connection: Connection): Resource<void> {
    const existing = this.#optionalFiles.get(file);
    if (existing) return existing;
    const name = `swish-${file}.wasm`;
    const resource = this.#addResource({
      load: async (attempt) => {
        const failure = await connection.linkFile(file, await downloadWasm(this.#files, name, attempt));
        if (failure) throw toLoadError(name, failure);
      },
      createTimeoutError: (reason) => createFileError(name, reason),
    });
    this.#optionalFiles.set(file, resource);
    resource.load();
    return resource;
  }

  #addResource<Value>(loader: ResourceLoader<Value>): Resource<Value> {
    const resource = this.#createResource(loader);
    resource.subscribe(() => {
      this.failedFiles = [...this.#optionalFiles].flatMap(([file, { error }]) => (error ? file : []));
      for (const listener of this.#listeners) listener();
    });
    return resource;
  }

  async #startEngine(attempt: Attempt, wasmResponse?: Promise<Response>): Promise<Connection> {
    for (const resource of this.#optionalFiles.values()) resource.dispose();
    this.#optionalFiles.clear();
    await assertWasmSupport();
    const wasm = Promise.resolve(
      this.#wasm ?? downloadWasm(this.#files, "swish.wasm", attempt, wasmResponse),
    );
    const workerConnection = this.#isAwaitingWorker ? undefined : await this.#startWorker(attempt, wasm);
    const bytes = await wasm;
    attempt.signal.throwIfAborted();
    const connection =
      workerConnection ?? (await Connection.open(createMainThreadTransport(this.#createEngine), wasm));
    this.#wasm = bytes;
    return connection;
  }

  /** Resolves to undefined if the worker is blocked, or cannot run the engine. */
  async #startWorker({ signal, fail }: Attempt, wasm: Promise<ArrayBuffer>): Promise<Connection | undefined> {
    const lifetime = new AbortController();
    onAbort(signal, () => lifetime.abort());
    wasm.then(
      () => {
        this.#isAwaitingWorker = !lifetime.signal.aborted;
      },
      () => {},
    );
    try {
      const transport = createWorkerTransport(this.#files, lifetime.signal);
      const connection = await Connection.open(transport, wasm);
      transport.onFailure = (reason) => fail(createWorkerError(reason));
      return connection;
    } catch {
      lifetime.abort();
    } finally {
      this.#isAwaitingWorker = false;
    }
  }
}
