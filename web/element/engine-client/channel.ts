import type { TakeSnapshot, ViewCommand } from "../../protocol/commands.ts";
import type { ViewEvent } from "../../protocol/events.ts";
import type { Transport } from "./transport.ts";

/** Sends the commands of one view. After `close` it ignores commands, and resolves requests immediately. */
export class Channel {
  #isOpen = true;
  #lastRequestId = 0;
  readonly #requestResolvers = new Map<number, (image?: ImageBitmap | Blob) => void>();
  readonly #lastSentJson = new Map<ViewCommand["type"], string>();
  readonly viewId: number;
  readonly #transport: Transport;
  readonly #onClose: () => void;

  constructor(viewId: number, transport: Transport, onClose: () => void) {
    this.viewId = viewId;
    this.#transport = transport;
    this.#onClose = onClose;
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  send(command: ViewCommand, transfer?: Transferable[]): void {
    if (this.#isOpen) this.#transport.send({ ...command, viewId: this.viewId }, transfer);
  }

  /** Sends `command` only if it differs from the last one of its type. */
  sendIfChanged(command: ViewCommand): void {
    const json = JSON.stringify(command);
    if (json !== this.#lastSentJson.get(command.type)) this.send(command);
    this.#lastSentJson.set(command.type, json);
  }

  /** Makes the next `sendIfChanged` of `type` send, because the engine's state has changed since the last one. */
  invalidateCommand(type: ViewCommand["type"]): void {
    this.#lastSentJson.delete(type);
  }

  /** Resolves once the engine has processed all earlier commands; with `snapshot`, to the current frame. */
  request(snapshot?: Pick<TakeSnapshot, "pixelSize" | "isPng">): Promise<ImageBitmap | Blob | undefined> {
    const requestId = ++this.#lastRequestId;
    return new Promise((resolve) => {
      if (!this.#isOpen) return resolve(undefined);
      this.#requestResolvers.set(requestId, resolve);
      this.send(snapshot ? { type: "take-snapshot", requestId, ...snapshot } : { type: "sync", requestId });
    });
  }

  resolveRequest({ requestId, image }: ViewEvent & { type: "reply" }): void {
    this.#requestResolvers.get(requestId)?.(image);
    this.#requestResolvers.delete(requestId);
  }

  close(): void {
    this.send({ type: "close-view" });
    this.#isOpen = false;
    this.#onClose();
    for (const resolve of this.#requestResolvers.values()) resolve();
  }
}
