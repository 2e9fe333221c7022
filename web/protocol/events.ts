// Events that the engine sends to the element.
import type { EventName, eventFields } from "../generated/table.ts";
import type { Command, LayerId, Size } from "./commands.ts";

/** The reason why the engine, or one of its optional files, failed to load. */
export interface LoadFailure {
  /**
   * `invalid-module`: not a wasm file. `blocked`: a CSP blocks wasm. `mismatch`: the files are from different
   * builds.
   */
  cause: "no-webgl2" | "invalid-module" | "blocked" | "mismatch";
  detail: string;
}

export type EngineEvent =
  /** A worker's first event. The browser revokes `blobUrl` when that worker terminates, and not while it is busy. */
  | { type: "worker-created"; blobUrl: string }
  /** `maxTextureSize` is the maximum width and height of a canvas or a dynamic layer, in pixels. */
  | { type: "started"; renderer: string; maxTextureSize: number }
  | { type: "start-failed"; failure: LoadFailure }
  | { type: "file-loaded"; file: string; failure?: LoadFailure }
  /** The response to `ping`. It is also sent during long work. `isBusy`: more frames or commands are due. */
  | { type: "heartbeat"; isBusy: boolean };

/**
 * An event that a manifest declares. After `navigate`, the engine already displays that neighbor if `set-layers`
 * supplied it. The element decides, and always responds with a `show-layer` for the slide that is then current.
 */
export type SceneEvent = {
  [Name in EventName]: {
    type: "scene-event";
    name: Name;
    detail: Record<(typeof eventFields)[Name][number], number>;
  };
}[EventName];

export type ViewEvent =
  | SceneEvent
  /**
   * Sent when any field changes. `isMoving`: the scene requires more frames, even if its playback is stopped.
   * `isDamaged`: a `restore` event is still to come.
   * `isModified`: the scene differs from the unmodified image. `isLive`: so does the canvas, which must be displayed
   * instead of the image. Otherwise the canvas contains the unmodified image.
   */
  | { type: "status"; isMoving: boolean; isModified: boolean; isDamaged: boolean; isLive: boolean }
  /**
   * The unreleased layers that the scene refers to, such as a transition's source or the image of fallen pieces. Sent
   * when the list changes. The element keeps them, so that it can upload them again after a context loss.
   */
  | { type: "used-layers"; layers: LayerId[] }
  /** Effects continue after this error. */
  | { type: "error"; code: "limit" | "bad-value"; message: string }
  /** An exception has closed the view. */
  | { type: "exception"; detail: string }
  /**
   * The canvas and all layers are lost, but the scene is kept. To resume, send `attach-canvas` and upload the
   * layers again.
   */
  | { type: "context-lost" }
  /** A WebGL context is available again. */
  | { type: "context-restored" }
  /**
   * Follows the upload of an image to the gallery's context. `canOverlap`: it is static and has no partial alpha, so it
   * looks the same over the page's own copy.
   */
  | { type: "gallery-upload"; canOverlap: boolean }
  /** The frames that the `set-gallery` with this `revision` caused have been presented. */
  | { type: "gallery-presented"; revision: number }
  /** Frames are slow. The gallery canvas keeps its resolution, because its regions must stay on whole pixels. */
  | { type: "gallery-overloaded" }
  | { type: "stats"; framesPerSecond: number; frameMilliseconds: number; pixelSize: Size }
  | { type: "reply"; requestId: number; image?: ImageBitmap | Blob };

export type Event = EngineEvent | (ViewEvent & { viewId: number });

/** The engine's interface on the main thread. In a worker, the same commands and events are sent as messages. */
export type CreateEngine = (
  emit: (event: Event, transfer?: Transferable[]) => void,
  createCanvas: () => OffscreenCanvas | HTMLCanvasElement,
) => (command: Command) => void;
