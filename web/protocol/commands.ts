// Commands that the element sends to the engine. They run in the order in which they were sent.
import type { ActionName, TextureName } from "../generated/table.ts";

export type Size = readonly [width: number, height: number];
export type Rectangle = readonly [x: number, y: number, width: number, height: number];
/** The radii of a rounded rectangle, clockwise from its top left corner. */
export type CornerRadii = { x: number; y: number }[];

/** Identifies the pixels of a slide, an input texture or text. The element assigns IDs from 1; 0 means no layer. */
export type LayerId = number;

/** The first command. The engine responds with `started` or `start-failed`. */
export interface Start {
  type: "start";
  /** The element's build ID. The engine rejects a different ID, and also a wasm file from another build. */
  build: string;
  wasm: ArrayBuffer;
}

/**
 * Links one optional file, whose effects and transitions are disabled until then. The engine responds with
 * `file-loaded`.
 */
export interface LoadFile {
  type: "load-file";
  file: string;
  wasm: ArrayBuffer;
}

/** The engine responds with `heartbeat`. */
export interface Ping {
  type: "ping";
}

/** The first command for a view. It is sent again whenever any of its fields changes. */
export interface Configure {
  type: "configure";
  /** The values of the effect parameters, from `encodeParameters`. */
  parameters: readonly number[];
  /** The names of the enabled effects and filters, in draw order. */
  passes: readonly string[];
  /** `size` is the size of the box in CSS pixels, and `pixelSize` in device pixels. */
  size: Size;
  pixelSize: Size;
  /** The margin of the canvas on each side of the box, in device pixels. */
  bleed: number;
  /**
   * The rectangle of the unmodified image, in CSS pixels from the box's top left corner. It equals the box, unless
   * an effect with the `uncroppedImage` trait is enabled; then it covers the uncropped image.
   */
  frame: Rectangle;
  /**
   * `running`: the clock advances. `paused`: the clock is stopped, but changes are drawn. `hidden`: nothing is
   * drawn.
   */
  playback: "running" | "paused" | "hidden";
  /** If true, only `advance-clock` advances the simulation time. */
  manualClock: boolean;
  autoplay: boolean;
  reducedMotion: boolean;
  /** Whether a gesture such as a cut may change the slide. */
  canNavigate: boolean;
  /** Whether the engine may lower the resolution on a slow device while the image is moving. */
  adaptiveResolution: boolean;
  reportStats: boolean;
}

/**
 * Attaches a new canvas to the view, and discards the previous canvas and all layers. The engine sets its size.
 * In a worker, `canvas` is the result of `transferControlToOffscreen`; on the main thread it is the element itself.
 */
export interface AttachCanvas {
  type: "attach-canvas";
  canvas: OffscreenCanvas | HTMLCanvasElement;
  colorSpace: PredefinedColorSpace;
  /**
   * Requests the GL context of the gallery canvas, which `set-gallery` requires. A canvas creates that context, and
   * `true` reuses it. It is closed with its last view.
   */
  galleryCanvas?: OffscreenCanvas | HTMLCanvasElement | true;
}

export interface GalleryRegion {
  viewId: number;
  /** In pixels from the top left corner of the gallery canvas. */
  rectangle: Rectangle;
  /**
   * A region is drawn from the view's first live frame on, until a command in which this is false finds the view
   * unmodified. It is transparent otherwise.
   */
  isRetained: boolean;
}

/**
 * Sets the views that are drawn on the gallery canvas. It needs no view of its own. The engine responds with
 * `gallery-presented`.
 */
export interface SetGallery {
  type: "set-gallery";
  revision: number;
  pixelSize: Size;
  regions: readonly GalleryRegion[];
  /**
   * Triangles that round the corners. Each vertex is x and y in pixels, and its position relative to a unit circle,
   * outside of which the canvas is erased.
   */
  cornerVertices: readonly number[];
  /** If false, the views' own canvases are drawn too. */
  isExclusive: boolean;
  /** Whether the engine emits `gallery-overloaded`. */
  adaptiveResolution: boolean;
}

/** Frees the view's canvas and layers, and keeps its scene. */
export interface DetachCanvas {
  type: "detach-canvas";
}

/** Creates or replaces a layer. The engine closes `source`. Requires a preceding `attach-canvas`. */
export interface UploadLayer {
  type: "upload-layer";
  layer: LayerId;
  /** If it is absent, the engine resamples the mip level that it has retained for `layer`. */
  source?: ImageBitmap | VideoFrame;
  /** Makes the engine retain a static `source`, halved this many times, until the layer's next `source`. */
  retainedLevel?: number;
  /**
   * The rectangle of `source`, in CSS pixels from the frame's top left corner. It may be larger or smaller than the
   * frame.
   */
  placement: Rectangle;
  /** The size of the frame for which `source` was prepared, in CSS pixels and in texture pixels. */
  frameSize: Size;
  pixelSize: Size;
  /**
   * A dynamic source, such as a video frame, is uploaded unscaled. A static one, of any size, is resampled first.
   */
  isDynamic: boolean;
  /** If set, the layer is transparent outside the frame's rounded corners. The radii are in CSS pixels. */
  radii?: CornerRadii;
  /**
   * If set, `source` is not premultiplied, and is uploaded at its own size. `none` also keeps its values, and `srgb`
   * converts them to the color space of the canvas.
   */
  samplerColorSpace?: "none" | "srgb";
  /** With `samplerColorSpace`, it may replace `source`. */
  imageData?: ImageData;
  /** A `mask` is also sampled on the CPU. */
  role: "image" | "text" | "texture" | "mask";
}

/** Frees the layer as soon as the scene no longer displays it. */
export interface ReleaseLayer {
  type: "release-layer";
  layer: LayerId;
}

/** Sets the layers that accompany the current image. Each is the ID of an uploaded layer, or 0. */
export interface SetLayers {
  type: "set-layers";
  next: LayerId;
  previous: LayerId;
  text: LayerId;
  textures: Partial<Record<TextureName, LayerId>>;
}

/**
 * Makes `layer` the current image, and ends any `scrub-transition`. A `direction` of 1 or -1 plays the transition
 * forward or backward, and reverses a transition that is leaving `layer`. If `layer` is already current nothing
 * changes, except that a scrubbed transition to it plays to its end.
 * The first frame is drawn synchronously, so after a `sync` the page can swap its own image without a visible
 * change.
 */
export interface ShowLayer {
  type: "show-layer";
  layer: LayerId;
  direction: 1 | -1 | 0;
  /** The velocity with which a pointer has released the transition, in signed `progress` per second. */
  velocity?: number;
}

/**
 * Pauses the transition between two layers at `progress`. A `from` of 0 is transparent. If the view is not yet
 * live, the frame is drawn synchronously.
 */
export interface ScrubTransition {
  type: "scrub-transition";
  from: LayerId;
  to: LayerId;
  /** The progress of the transition, from 0 to 1; for a backward one, from -0 to -1. */
  progress: number;
  /** The point that a pointer has grabbed, and its present position. Both range from 0 to 1 across the image. */
  drag?: readonly [grabX: number, grabY: number, x: number, y: number];
}

export type PointerPhase = "move" | "down" | "up" | "cancel" | "leave";

export interface HandlePointer {
  type: "handle-pointer";
  pointerId: number;
  phase: PointerPhase;
  /**
   * Consecutive triples of x, y and time, oldest first. x and y are CSS pixels from the box's top left corner, and
   * the time is `event.timeStamp`.
   */
  samples: readonly number[];
  /**
   * The page's `performance.now()` at sending, from which the engine estimates the offset between the two clocks.
   */
  sendTimeMs: number;
}

/** A gesture from a script, a key, the wheel or a timer. `values` encodes the `fields` that a manifest declares. */
export interface PerformAction {
  type: "perform-action";
  name: ActionName;
  values: readonly number[];
}

export interface PlayStroke {
  type: "play-stroke";
  /** Consecutive x and y coordinates of at most 10,000 points, from 0 to 1 across the image. */
  points: readonly number[];
}

/** Ends every effect immediately. */
export interface ResetScene {
  type: "reset-scene";
}

/** The GLSL of the property `name`. An empty `source` means none. */
export interface UserShader {
  name: string;
  source: string;
  usesTime: boolean;
  usesPointerVelocity: boolean;
}

/** Sets the page's GLSL. Each shader runs once the file of its module is loaded. */
export interface SetShaders {
  type: "set-shaders";
  /** Both are indexed by `ShaderName`. `uniforms` holds the 32-bit words of each shader's `UniformRecord`s. */
  shaders: readonly UserShader[];
  uniforms: readonly number[][];
}

/** Replaces the `uniforms` of the last `set-shaders`, without compiling anything. */
export interface SetUniforms extends Pick<SetShaders, "uniforms"> {
  type: "set-uniforms";
}

export interface TrackMotion {
  type: "track-motion";
  /** The latest changes of the scroll offsets, and of the box's position in the viewport, in CSS pixels. */
  displacements: readonly [scrollX: number, scrollY: number, boxX: number, boxY: number];
}

/** The engine responds with `reply` after all events that earlier commands caused, without waiting for a frame. */
export interface Sync {
  type: "sync";
  requestId: number;
}

/**
 * The engine responds with a `reply` whose `image` is the current frame at `pixelSize`, or absent if it cannot be
 * drawn.
 */
export interface TakeSnapshot {
  type: "take-snapshot";
  requestId: number;
  pixelSize: Size;
  /** Whether `image` is a PNG file instead of a bitmap. Replies to later requests may then precede it. */
  isPng: boolean;
}

/** With `manualClock`, advances the simulation by `seconds` and draws the result. */
export interface AdvanceClock {
  type: "advance-clock";
  seconds: number;
}

/** Frees the view. A later `configure` with the same `viewId` creates a new one. */
export interface CloseView {
  type: "close-view";
}

export type ViewCommand =
  | Configure
  | AttachCanvas
  | SetGallery
  | DetachCanvas
  | UploadLayer
  | ReleaseLayer
  | SetLayers
  | ShowLayer
  | ScrubTransition
  | HandlePointer
  | PerformAction
  | PlayStroke
  | ResetScene
  | SetShaders
  | SetUniforms
  | TrackMotion
  | Sync
  | TakeSnapshot
  | AdvanceClock
  | CloseView;

/** A view is the engine's state for one element. The element assigns its `viewId`. */
export type Command = Start | LoadFile | Ping | (ViewCommand & { viewId: number });
