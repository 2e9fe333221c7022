import type { SetGallery } from "../../protocol/commands.ts";
import type { Channel } from "../engine-client/channel.ts";
import type { Connection } from "../engine-client/connection.ts";

export type GalleryState = Omit<SetGallery, "type" | "revision">;

export const EMPTY_STATE: GalleryState = {
  pixelSize: [1, 1],
  regions: [],
  cornerVertices: [],
  isExclusive: false,
  adaptiveResolution: false,
};

/** Sends `set-gallery`, and tracks which one the engine has presented. */
export class GalleryChannel {
  #revision = 0;
  #pendingResolvers: [revision: number, resolve: () => void][] = [];
  readonly #channel: Channel;

  constructor(connection: Connection, onOverload: () => void) {
    this.#channel = connection.openChannel((event) => {
      if (event.type === "gallery-overloaded") onOverload();
      if (event.type !== "gallery-presented") return;
      while ((this.#pendingResolvers[0]?.[0] ?? Infinity) <= event.revision)
        this.#pendingResolvers.shift()?.[1]();
    });
  }

  /** Resolves once the engine has presented `state`. It never does if the engine could not load its script. */
  send(state: GalleryState): Promise<void> {
    const revision = ++this.#revision;
    this.#channel.send({ type: "set-gallery", revision, ...state });
    return new Promise((resolve) => this.#pendingResolvers.push([revision, resolve]));
  }
}
