"use client";
// swish-image/react: the element as a React component. Server-side rendering produces the same markup.
import { createElement, forwardRef, type RefObject, useEffect, useImperativeHandle, useRef } from "react";
import "../element/swish-image.ts";
import type { SwishImageElement, SwishUniforms } from "../element/base/api.ts";
import { toPropertyName } from "../element/base/dom.ts";
import { EVENT_NAMES } from "../element/base/event-names.ts";
import { definitions } from "../element/options/parse.ts";
import { serializeValue } from "../element/options/serialize.ts";
import type { SwishHandlers, SwishImageProps } from "./props.ts";
import { serializeProp } from "./serialize-prop.ts";

type ElementRef = RefObject<SwishImageElement | null>;

const EVENT_TYPES_BY_PROP = Object.fromEntries(
  EVENT_NAMES.map((name) => [toPropertyName(`on-${name}`), `swish-${name}`]),
) as Record<keyof SwishHandlers, string>;
const DEFINITIONS_BY_PROP = new Map(
  definitions.map((definition) => [toPropertyName(definition.name), definition]),
);

/** Converts option props to attribute strings, which server-side rendering can serialize. */
function toAttributes(props: object): Record<string, unknown> {
  const attributes: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(props)) {
    const definition = DEFINITIONS_BY_PROP.get(name);
    if (name in EVENT_TYPES_BY_PROP || value == null) continue;
    if (definition) attributes[definition.name] = serializeValue(definition, value) ?? undefined;
    // React 18 does not map `className` to `class` on a custom element.
    else attributes[name === "className" ? "class" : name] = value;
  }
  return attributes;
}

function useEventHandlers(ref: ElementRef, handlers: SwishHandlers): void {
  const latestHandlers = useRef(handlers);
  const hasCheckedInitialState = useRef(false);
  useEffect(() => {
    latestHandlers.current = handlers;
  });
  useEffect(() => {
    const element = ref.current as SwishImageElement;
    const abortController = new AbortController();
    for (const [prop, type] of Object.entries(EVENT_TYPES_BY_PROP)) {
      const listener = (event: Event): void =>
        latestHandlers.current[prop as keyof SwishHandlers]?.(event as never);
      element.addEventListener(type, listener, { signal: abortController.signal });
    }
    // A server-rendered element may have become ready, or failed, before hydration. That event is replayed once.
    if (!hasCheckedInitialState.current && element.state !== "loading") {
      element.ready.then(
        () => latestHandlers.current.onReady?.(new CustomEvent(EVENT_TYPES_BY_PROP.onReady)),
        ({ code, message }) =>
          latestHandlers.current.onError?.(
            new CustomEvent(EVENT_TYPES_BY_PROP.onError, { detail: { code, message } }),
          ),
      );
    }
    hasCheckedInitialState.current = true;
    return () => abortController.abort();
  }, [ref]);
}

/** Sets the property `name` when the content of `value` changes. */
function useElementProperty(ref: ElementRef, name: string, value: unknown): void {
  const appliedJson = useRef<string>(undefined);
  useEffect(() => {
    const json = serializeProp(value);
    if (json === appliedJson.current) return;
    appliedJson.current = json;
    // Without `index` the slideshow is uncontrolled, and stays on its current slide.
    if (name !== "index" || value !== undefined) Reflect.set(ref.current as SwishImageElement, name, value);
  }, [ref, name, value]);
}

/** Writes only the uniforms that have changed, so that a render does not undo a tween. A removed one is reset. */
function useUniforms(ref: ElementRef, uniforms: SwishUniforms | undefined): void {
  const appliedJson = useRef(new Map<string, string | undefined>());
  useEffect(() => {
    const element = ref.current as SwishImageElement;
    for (const name of [...appliedJson.current.keys(), ...Object.keys(uniforms ?? {})]) {
      const json = serializeProp(uniforms?.[name]);
      if (json !== appliedJson.current.get(name)) element.uniforms[name] = uniforms?.[name];
      appliedJson.current.set(name, json);
    }
  }, [ref, uniforms]);
}

export const SwishImage = forwardRef<SwishImageElement, SwishImageProps>(function SwishImage(
  { index, customEffect, customTransition, customVertex, uniforms, ...props },
  forwardedRef,
) {
  const ref = useRef<SwishImageElement>(null);
  useImperativeHandle(forwardedRef, () => ref.current as SwishImageElement, []);
  useEventHandlers(ref, props);
  useElementProperty(ref, "index", index);
  useElementProperty(ref, "customEffect", customEffect);
  useElementProperty(ref, "customTransition", customTransition);
  useElementProperty(ref, "customVertex", customVertex);
  useUniforms(ref, uniforms);
  return createElement("swish-image", { ...toAttributes(props), ref });
});
