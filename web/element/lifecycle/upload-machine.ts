// The state machine of one layer's uploads, and the readiness of a view that follows from its layers.

export interface UploadState {
  /** The pixels that the engine holds. `outdated` ones are of an earlier content or video frame. */
  readonly pixels: "none" | "outdated" | "current";
  /** At most one upload runs at a time. `superseded` is running, with another one due after it. */
  readonly upload: "idle" | "queued" | "running" | "superseded";
  /** The error of the last upload. */
  readonly error?: unknown;
}

export type UploadEvent =
  /** The content has changed, and any running upload has been aborted. */
  | { type: "replace" }
  /** The size or the placement has changed. The engine stretches the existing pixels meanwhile. */
  | { type: "resize" }
  /** A dynamic source has advanced while no frames were uploaded. */
  | { type: "expire" }
  | { type: "start" }
  | { type: "complete" }
  | { type: "fail"; error: unknown }
  /** The engine has dropped the pixels. */
  | { type: "discard" };

export const INITIAL_UPLOAD_STATE: UploadState = { pixels: "none", upload: "idle" };

export function reduceUpload(state: UploadState, event: UploadEvent): UploadState {
  const { pixels, upload } = state;
  const isRunning = upload === "running" || upload === "superseded";
  const expiredPixels = pixels === "none" ? pixels : "outdated";
  const requestedUpload = isRunning ? "superseded" : "queued";
  const nextUpload = upload === "superseded" || upload === "queued" ? "queued" : "idle";
  switch (event.type) {
    case "replace":
      return { pixels: expiredPixels, upload: "queued" };
    case "resize":
      return { ...state, upload: requestedUpload };
    case "expire":
      return { ...state, pixels: expiredPixels, upload: requestedUpload };
    case "start":
      return upload === "queued" ? { ...state, upload: "running" } : state;
    case "complete":
      return isRunning ? { pixels: "current", upload: nextUpload } : state;
    case "fail":
      return { pixels, upload: nextUpload, error: event.error };
    case "discard":
      return INITIAL_UPLOAD_STATE;
  }
}

export const isUsable = (state?: UploadState): boolean => !!state && state.pixels !== "none" && !state.error;
export const isMissing = (state?: UploadState): boolean => state?.pixels === "none" && !state.error;
const isOutdated = (state?: UploadState): boolean => !!state && state.pixels !== "current" && !state.error;

/** Each level includes the lower ones. */
export const Readiness = {
  none: 0,
  /** The engine can draw the displayed slide. */
  drawable: 1,
  /** It has the current content of everything that it displays or transitions to. */
  current: 2,
  /** It also has the adjacent slides, which a cut exposes. */
  complete: 3,
  /** Every layer also has its final resolution. */
  settled: 4,
} as const;
export type Readiness = (typeof Readiness)[keyof typeof Readiness];

export interface LayerStates {
  displayed: UploadState;
  /** The mask and the text. */
  decorations: (UploadState | undefined)[];
  /** The endpoints of a transition. */
  targets: (UploadState | undefined)[];
  /** The adjacent slides, and the earlier ones that the scene still draws. */
  neighbors: (UploadState | undefined)[];
}

/** A failed layer blocks nothing, unless it is the displayed one. */
export function getReadiness({ displayed, decorations, targets, neighbors }: LayerStates): Readiness {
  const visibleLayers = [displayed, ...decorations, ...targets];
  if (!isUsable(displayed) || decorations.some(isMissing)) return Readiness.none;
  if (visibleLayers.some(isOutdated)) return Readiness.drawable;
  if (neighbors.some(isMissing)) return Readiness.current;
  const isUploading = [...visibleLayers, ...neighbors].some((state) => state && state.upload !== "idle");
  return isUploading ? Readiness.complete : Readiness.settled;
}
