// The engine: wasm, GL and the frame loop. It does not use the DOM, so it runs in a worker or on the main thread.
import { BUILD } from "../generated/build.ts";
import type { Command, LoadFile, Start } from "../protocol/commands.ts";
import type { CreateEngine, Event, LoadFailure } from "../protocol/events.ts";
import { createContext, getMaxTextureSize, getRendererName, releaseContext } from "./gpu.ts";
import { linkSideModule } from "./optional-files.ts";
import { ViewManager } from "./view-manager.ts";
import { compileModule, instantiateModule } from "./wasm.ts";

const toLoadFailure = (error: unknown): LoadFailure =>
  error instanceof Error ? { cause: "invalid-module", detail: `${error}` } : (error as LoadFailure);

export const createEngine: CreateEngine = (emit, createCanvas) => {
  let viewManager: ViewManager;

  async function startEngine({ build, wasm }: Start): Promise<void> {
    if (build !== BUILD) throw { cause: "mismatch", detail: "the scripts are from different builds" };
    const modulePromise = compileModule(wasm);
    modulePromise.catch(() => {});
    const gl = createContext(createCanvas());
    if (!gl) throw { cause: "no-webgl2", detail: "" };
    const capabilities = { renderer: getRendererName(gl), maxTextureSize: getMaxTextureSize(gl) };
    releaseContext(gl);
    viewManager = new ViewManager(await instantiateModule(await modulePromise), emit, createCanvas);
    emit({ type: "started", ...capabilities });
  }

  async function loadFile({ file, wasm }: LoadFile): Promise<void> {
    await linkSideModule(viewManager.wasm, await compileModule(wasm));
    viewManager.reconfigureViews();
    emit({ type: "file-loaded", file });
  }

  // Commands are queued while a file loads, which preserves their order.
  let commandQueue: Command[] | undefined;
  function queueCommandsDuring(loading: Promise<void>): void {
    const queuedCommands: Command[] = [];
    commandQueue = queuedCommands;
    loading.finally(() => {
      commandQueue = undefined;
      for (const command of queuedCommands) receiveCommand(command);
    });
  }

  function receiveCommand(command: Command): void {
    if (commandQueue) {
      commandQueue.push(command);
    } else if (command.type === "start") {
      queueCommandsDuring(
        startEngine(command).catch((error) => emit({ type: "start-failed", failure: toLoadFailure(error) })),
      );
    } else if (command.type === "load-file") {
      queueCommandsDuring(
        loadFile(command).catch((error) =>
          emit({ type: "file-loaded", file: command.file, failure: toLoadFailure(error) }),
        ),
      );
    } else if (command.type === "ping") {
      viewManager.emitHeartbeat();
    } else {
      viewManager.runCommand(command);
    }
  }
  return receiveCommand;
};

export function runInWorker(): void {
  const receiveCommand = createEngine(
    (event, transfer) => postMessage(event, { transfer }),
    () => new OffscreenCanvas(1, 1),
  );
  postMessage({ type: "worker-created", blobUrl: URL.createObjectURL(new Blob()) } satisfies Event);
  addEventListener("message", ({ data }) => receiveCommand(data));
  // Only an `error` event propagates to the page's `Worker` object.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    reportError(event.reason);
  });
}
