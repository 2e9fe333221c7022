import { BUILD } from "../../generated/build.ts";
import type { Event, LoadFailure, ViewEvent } from "../../protocol/events.ts";
import { Channel } from "./channel.ts";
import { toLoadError } from "./errors.ts";
import type { Transport } from "./transport.ts";

/** One running engine. It routes events to the channels of its views. */
export class Connection {
  readonly renderer: string;
  readonly maxTextureSize: number;
  readonly #transport: Transport;
  readonly #viewListeners = new Map<number, (event: ViewEvent) => void>();
  readonly #fileResolvers = new Map<string, (failure?: LoadFailure) => void>();
  #lastViewId = 0;

  /** Starts the engine behind `transport`, as soon as `wasm` has downloaded. */
  static open(transport: Transport, wasm: Promise<ArrayBuffer>): Promise<Connection> {
    return new Promise((resolve, reject) => {
      transport.onFailure = reject;
      transport.onEvent = (event) => {
        if (event.type === "started") resolve(new Connection(transport, event));
        else if (event.type === "start-failed") reject(toLoadError("swish.wasm", event.failure));
      };
      wasm.then((bytes) => transport.send({ type: "start", build: BUILD, wasm: bytes })).catch(reject);
    });
  }

  private constructor(transport: Transport, { renderer, maxTextureSize }: Event & { type: "started" }) {
    this.#transport = transport;
    this.renderer = renderer;
    this.maxTextureSize = maxTextureSize;
    transport.onEvent = (event) => {
      if ("viewId" in event) this.#viewListeners.get(event.viewId)?.(event);
      else if (event.type === "file-loaded") this.#fileResolvers.get(event.file)?.(event.failure);
    };
  }

  get isWorker(): boolean {
    return this.#transport.isWorker;
  }

  openChannel(listener: (event: ViewEvent) => void): Channel {
    const viewId = ++this.#lastViewId;
    const channel = new Channel(viewId, this.#transport, () => this.#viewListeners.delete(viewId));
    this.#viewListeners.set(viewId, (event) =>
      event.type === "reply" ? channel.resolveRequest(event) : listener(event),
    );
    return channel;
  }

  /** Links an optional file, and transfers `wasm`. Resolves to the reason if the engine rejects it. */
  linkFile(file: string, wasm: ArrayBuffer): Promise<LoadFailure | undefined> {
    return new Promise((resolve) => {
      this.#fileResolvers.set(file, resolve);
      this.#transport.send({ type: "load-file", file, wasm }, [wasm]);
    });
  }
}
