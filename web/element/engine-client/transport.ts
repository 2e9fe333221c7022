// Carries commands to an engine, and its events back: in a worker, or on the main thread.
import type { Command } from "../../protocol/commands.ts";
import type { CreateEngine, Event } from "../../protocol/events.ts";
import { createElement } from "../base/dom.ts";
import { onAbort } from "../base/tasks.ts";
import { Watchdog } from "../lifecycle/watchdog.ts";
import type { FileSource } from "./file-source.ts";

export interface Transport {
  readonly isWorker: boolean;
  send(command: Command, transfer?: Transferable[]): void;
  onEvent?: (event: Event) => void;
  /** The engine has crashed, or no longer responds. */
  onFailure?: (reason: string) => void;
}

export function createMainThreadTransport(createEngine: CreateEngine): Transport {
  // As with a worker, an event never interrupts the sender of a command.
  const send = createEngine(
    (event) => queueMicrotask(() => transport.onEvent?.(event)),
    () => createElement("canvas"),
  );
  const transport: Transport = { isWorker: false, send };
  return transport;
}

/** Created once, because a CSP may forbid a second policy of the same name. */
let scriptUrlPolicy: { createScriptURL(url: string): string } | undefined;

function createWorkerFromUrl({ href, origin }: URL): Worker {
  // A worker's own script must be of the page's origin.
  const script = new Blob([`import${JSON.stringify(href)}`], { type: "text/javascript" });
  const url = origin === location.origin ? href : URL.createObjectURL(script);
  scriptUrlPolicy ??= globalThis.trustedTypes?.createPolicy("swish", { createScriptURL: (value) => value });
  return new Worker(scriptUrlPolicy?.createScriptURL(url) ?? url, { type: "module" });
}

/** The worker runs until `signal` aborts. */
export function createWorkerTransport(files: FileSource, signal: AbortSignal): Transport {
  const worker = files.createWorker(createWorkerFromUrl);
  let workerBlobUrl = "";
  const watchdog = new Watchdog({
    sendPing: () => worker.postMessage({ type: "ping" } satisfies Command),
    checkExists: () =>
      fetch(workerBlobUrl).then(
        () => true,
        () => false,
      ),
    onTimeout: (seconds) => transport.onFailure?.(`no response within ${seconds} seconds`),
  });
  const transport: Transport = {
    isWorker: true,
    send(command, transfer) {
      if (signal.aborted) return;
      worker.postMessage(command, { transfer });
      // The loader's timeout covers the start.
      if (command.type !== "start") watchdog.recordWork();
    },
  };
  worker.onmessage = ({ data }: MessageEvent<Event>) => {
    if (signal.aborted) return;
    watchdog.recordHeartbeat();
    if (data.type === "worker-created") workerBlobUrl = data.blobUrl;
    else if (data.type !== "heartbeat") transport.onEvent?.(data);
    else if (data.isBusy) watchdog.recordWork();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    transport.onFailure?.(event.message);
  };
  onAbort(signal, () => {
    watchdog.stop();
    worker.terminate();
  });
  return transport;
}
