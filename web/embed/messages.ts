import type { SwishImageElement } from "../element/base/api.ts";
import { createElement } from "../element/base/dom.ts";
import { createError, createValueError, toSwishError } from "../element/base/errors.ts";
import { EVENT_NAMES } from "../element/base/event-names.ts";
import { methodNames, methodSignatures } from "../generated/table.ts";
import type { Frame } from "./frame.ts";
import { findName, requireName, URL_NAMES } from "./names.ts";
import { getTargetOrigin } from "./read-policy.ts";
import type { Settings, SettingValue } from "./settings.ts";
import type { ErrorDetail, Viewer } from "./viewer.ts";

export const PROTOCOL_VERSION = 1;

const CAPTURE_METHODS = ["snapshot", "advance"];
const GESTURE_METHODS = [...methodNames, "stroke", ...CAPTURE_METHODS];
const IMMEDIATE_METHODS = ["next", "previous", "goTo", "reset"];
/** A method's coordinates are followed by one object of options. */
const MAX_ARGUMENT_COUNT = 1 + Math.max(...methodNames.map((name) => methodSignatures[name].coordinateCount));
/** Measures the effect of the input textures. It is withheld, from replies and events, while one is unreadable. */
const GUARDED_PROPERTY = "revealed";
const READ_ONLY_PROPERTIES = ["ready", "state", GUARDED_PROPERTY];

type Message = Record<string, unknown>;

/**
 * The element rejects a value with a `swish-error` event.
 * The returned function stops listening, and throws the first such error.
 */
function watchValidationErrors(element: SwishImageElement): () => void {
  let firstError: ErrorDetail | undefined;
  const onError = ({ detail }: CustomEvent<ErrorDetail>): void => {
    if (detail.code === "bad-value" || detail.code === "limit") firstError ??= detail;
  };
  element.addEventListener("swish-error", onError);
  return () => {
    element.removeEventListener("swish-error", onError);
    if (firstError) throw createError(firstError.code, firstError.message);
  };
}

/** Runs `action` without waiting for an image, so that a stalled slide does not block it. */
async function runImmediately(element: SwishImageElement, action: () => void): Promise<void> {
  const stopAndThrow = watchValidationErrors(element);
  try {
    action();
    // Reading `index` makes the element validate its attributes. It reports errors one microtask later.
    await element.index;
  } finally {
    stopAndThrow();
  }
}

/**
 * Runs `action` once the image is ready, because only then does the element validate arguments synchronously.
 * Rejects if effects cannot run. The private viewer, whose state is not exposed, runs `action` regardless.
 */
async function runWhenReady(frame: Frame, action: (viewer: Viewer) => unknown): Promise<unknown> {
  const { element } = frame.exposedViewer;
  await frame.exposedViewer.waitUntilLoaded();
  const hasSource = element.children.length;
  if (hasSource) await element.ready.catch(() => {});
  const stopAndThrow = watchValidationErrors(element);
  const result = frame.applyToViewers(action);
  stopAndThrow();
  const value = await result;
  if (value || (hasSource && element.state !== "fallback")) return value;
  // If the source failed, this rejects with the cause.
  if (hasSource) await element.ready;
  throw createValueError("state", element.state, "resting or moving");
}

function handleCall(frame: Frame, message: Message): Promise<unknown> {
  const method = requireName("call", [...GESTURE_METHODS, ...IMMEDIATE_METHODS], message.call);
  const args = message.args ?? [];
  if (!Array.isArray(args) || args.length > MAX_ARGUMENT_COUNT)
    throw createError("bad-value", `args must be a list of at most ${MAX_ARGUMENT_COUNT} values.`);
  const callMethod = (viewer: Viewer): unknown => {
    // A snapshot has no side effects, so the private viewer skips it.
    if (method === "snapshot" && viewer !== frame.exposedViewer) return;
    const invoke = () => Reflect.get(viewer.element, method).apply(viewer.element, args);
    return CAPTURE_METHODS.includes(method) && viewer === frame.exposedViewer
      ? frame.guard.guardCapture(invoke)
      : invoke();
  };
  return GESTURE_METHODS.includes(method)
    ? runWhenReady(frame, callMethod)
    : runImmediately(frame.exposedViewer.element, () => frame.applyToViewers(callMethod));
}

async function handleGet(
  { exposedViewer, guard }: Frame,
  settings: Settings,
  message: Message,
): Promise<unknown> {
  const name = requireName("get", [...READ_ONLY_PROPERTIES, ...Object.keys(settings)], message.get);
  if (name === "ready") await exposedViewer.waitUntilLoaded();
  if (name === GUARDED_PROPERTY) guard.assertTexturesReadable();
  return settings[name] ? settings[name].get() : Reflect.get(exposedViewer.element, name);
}

async function handleSet(frame: Frame, settings: Settings, message: Message): Promise<unknown> {
  const name = requireName("set", Object.keys(settings), message.set);
  const values = name === "src" || name === "alt" ? [message.value].flat() : [message.value];
  if (values.some((value) => typeof value === "object" && value !== null)) {
    throw createError(
      "bad-value",
      "value must be a string, number, boolean or null; for src and alt, also a list.",
    );
  }
  const applyValues = () => settings[name]?.set(values as SettingValue[]);
  // The range of `index` depends on the slides, and the element ignores an invalid one.
  if (name === "index") return runImmediately(frame.exposedViewer.element, applyValues);
  // The element replaces any other invalid value, so a disconnected one validates it first. It gets no URL to load.
  const validator = createElement("swish-image");
  if (!findName(URL_NAMES, name))
    await runImmediately(validator, () => Reflect.set(validator, name, message.value));
  applyValues();
}

/** Exposes the element's members and events to the parent window, and to no other window. */
export function serveParent(frame: Frame, settings: Settings): void {
  if (parent === window) return;
  const { exposedViewer } = frame;
  const sendMessage = (message: object): void =>
    parent.postMessage({ swish: PROTOCOL_VERSION, ...message }, getTargetOrigin(frame.parentOrigin));
  const handleRequest = async (message: Message): Promise<unknown> => {
    if (message.swish !== PROTOCOL_VERSION)
      throw createError(
        "bad-value",
        `swish must be ${PROTOCOL_VERSION}, for protocol version ${PROTOCOL_VERSION}.`,
      );
    if ("call" in message) return handleCall(frame, message);
    return "get" in message ? handleGet(frame, settings, message) : handleSet(frame, settings, message);
  };

  for (const name of EVENT_NAMES)
    exposedViewer.element.addEventListener(`swish-${name}`, ({ type: event, detail }) => {
      if (detail && GUARDED_PROPERTY in detail && frame.guard.textureError) return;
      sendMessage({
        event,
        detail: name === "error" ? exposedViewer.translateError(detail as ErrorDetail) : detail,
      });
    });
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.swish === undefined) return;
    frame.parentOrigin = origin;
    const id = typeof data.id === "string" || typeof data.id === "number" ? data.id : undefined;
    handleRequest(data).then(
      (result) => sendMessage({ id, result }),
      (error) => sendMessage({ id, error: exposedViewer.translateError(toSwishError(error)) }),
    );
  });
}
