import type {
  SwishEffectEventMap,
  SwishEffectMethods,
  SwishOptionInputs,
  SwishOptions,
  SwishShaders,
} from "../../generated/options.ts";

export type SwishState = "loading" | "resting" | "moving" | "fallback";

export type SwishErrorCode =
  | "not-found"
  | "not-a-picture"
  | "cors"
  | "no-webgl2"
  | "no-simd"
  | "wasm-download"
  | "wasm-blocked"
  | "bad-value"
  | "limit"
  | "internal";

/** `message` names the cause and the fix. */
export interface SwishError extends Error {
  code: SwishErrorCode;
}

/** Coordinates from 0 to 1, with the origin at the image's top left corner. */
export type SwishPoint = readonly [x: number, y: number] | { x: number; y: number };

export interface SwishEventMap extends SwishEffectEventMap {
  "swish-ready": CustomEvent<null>;
  "swish-change": CustomEvent<{ index: number }>;
  "swish-rest": CustomEvent<null>;
  "swish-error": CustomEvent<{ code: SwishErrorCode; message: string }>;
}

/** An entry of the `gl-transitions` package. */
export interface SwishTransition {
  glsl: string;
  defaultParams?: Record<string, unknown>;
  paramsTypes?: Record<string, string>;
}

/** A string is the URL of an image. */
export type SwishTextureSource =
  string | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | ImageBitmap | ImageData;

/** The value of a `sampler2D` uniform, with its options. */
export interface SwishTexture {
  source: SwishTextureSource;
  /** The default is `clamp`. */
  wrap?: "clamp" | "repeat" | "mirror";
  /** The default is `mipmap`, which is trilinear. */
  filter?: "nearest" | "linear" | "mipmap";
  /** The default, `none`, keeps the source's values. `srgb` converts its colors as those of the image are. */
  colorSpace?: "none" | "srgb";
}

/** Each value is a number, a boolean, an array, a CSS color, a `SwishTextureSource` or a `SwishTexture`. */
// biome-ignore lint/suspicious/noExplicitAny: The page's GLSL determines the types.
export type SwishUniforms = Record<string, any>;

/** The writable properties: one for each attribute, and those that only a script can set. */
export interface SwishProperties extends SwishOptions, SwishShaders<SwishTransition> {
  /** The index of the current slide. Setting it changes the slide without a transition. */
  index: number;
  /** The uniforms of the page's GLSL. Nested writes take effect, and assigning an object merges it. */
  uniforms: SwishUniforms;
}

/** The properties, of which a number may also be a string with a unit, such as `"800ms"`. */
export type SwishFunctionOptions = SwishOptionInputs & Partial<Omit<SwishProperties, keyof SwishOptions>>;

/** The members of both the element and a handle from `swish()`. */
export interface SwishMembers extends SwishProperties, SwishEffectMethods {
  /** Resolves once effects can run on the current source; rejects with a `SwishError`. */
  readonly ready: Promise<void>;
  readonly state: SwishState;
  /** The fraction of the image that effects have removed, exposing what is behind it, from 0 to 1. */
  readonly revealed: number;
  /** Moves a simulated pointer along `points`. */
  stroke(points: readonly SwishPoint[]): void;
  next(): void;
  previous(): void;
  /** Navigates to the slide at `index` with the transition. */
  goTo(index: number): void;
  /** Ends every effect immediately, and resets the camera. */
  reset(): void;
  /** Returns the current frame as a PNG. `width` is in pixels, and defaults to the screen's resolution. */
  snapshot(options?: { width?: number }): Promise<Blob>;
  /** With `clock="manual"`, advances the simulation by `seconds` and returns the frame. */
  advance(seconds: number, options?: { width?: number }): Promise<ImageBitmap>;
  /** Draws the current frame over all of a 2D `canvas`, for example to record it. `ready` must have resolved. */
  drawOn(canvas: HTMLCanvasElement): void;
}

export interface SwishImageElement extends HTMLElement, SwishMembers {}

export interface SwishHandle extends EventTarget, SwishMembers {
  /** The element that the effects are attached to. */
  readonly element: HTMLElement;
  /** Removes the effects from `element`. */
  destroy(): void;
  addEventListener<Type extends keyof SwishEventMap>(
    type: Type,
    listener: (event: SwishEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
}

/** Attaches effects to existing images, videos and CSS backgrounds, and returns a handle for each target. */
export declare function swish(
  targets: string | Element | ArrayLike<Element> | Iterable<Element>,
  options?: SwishFunctionOptions,
): SwishHandle[];

declare global {
  interface HTMLElementTagNameMap {
    "swish-image": SwishImageElement;
  }
  interface GlobalEventHandlersEventMap extends SwishEventMap {}
}
