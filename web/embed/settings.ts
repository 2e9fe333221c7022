// The settings that the query and the parent's messages can change. Values are never interpreted as markup or GLSL.
import { toPropertyName } from "../element/base/dom.ts";
import { createError, createValueError } from "../element/base/errors.ts";
import { CancellableTask, onAbort } from "../element/base/tasks.ts";
import { type TextureName, textureNames } from "../generated/table.ts";
import type { Frame } from "./frame.ts";
import { parseSourceUrl } from "./sources.ts";

/** The iframe determines the size, and every image is loaded through `src`. */
const UNSUPPORTED_ATTRIBUTES = ["srcset", "sizes", "crossorigin", "width", "height", "pointer-target"];
const MAX_HEADLINE_LENGTH = 2000;

export type SettingValue = string | number | boolean | null | undefined;

export interface Setting {
  get(): unknown;
  /** Only `src` and `alt` accept more than one value. May throw a `SwishError`, and then changes nothing. */
  set(values: SettingValue[]): void;
}

/** The keys are property names. */
export type Settings = Record<string, Setting>;

export const toText = (value: SettingValue): string => (typeof value === "boolean" ? "" : `${value ?? ""}`);

/** Calls `onChange` with the fraction of the frame that has entered the viewport, the only scrolling it can see. */
function observeViewportEntry(onChange: (fraction: number) => void, signal: AbortSignal): void {
  const observer = new IntersectionObserver(
    (entries) => {
      const { isIntersecting, intersectionRect } = entries.at(-1) as IntersectionObserverEntry;
      if (isIntersecting)
        onChange(Math.min(Math.round((200 * intersectionRect.bottom) / innerHeight) / 200, 1));
    },
    { threshold: Array.from({ length: 201 }, (_, step) => step / 200) },
  );
  observer.observe(document.documentElement);
  onAbort(signal, () => observer.disconnect());
}

export function createSettings(frame: Frame): Settings {
  const { exposedViewer } = frame;
  const scrollObservation = new CancellableTask();
  let hasExplicitProgress = false;

  const setProperty = (name: string, value: SettingValue): unknown =>
    frame.applyToViewers(({ element }) => Reflect.set(element, name, value));

  /** `afterSet` runs once the element has the value. */
  const createPropertySetting = (name: string, afterSet?: () => void): Setting => ({
    get: () => Reflect.get(exposedViewer.element, name),
    set([value]) {
      setProperty(name, value);
      afterSet?.();
    },
  });

  const createTextureSetting = (name: TextureName): Setting => ({
    get: () => exposedViewer.textureUrls[name]?.href ?? "",
    set([value]) {
      const url = toText(value).trim() ? parseSourceUrl(value, name) : undefined;
      frame.applyToViewers((viewer) => viewer.setTexture(name, url));
    },
  });

  function updateScrollObservation(): void {
    const signal = scrollObservation.start();
    if (hasExplicitProgress) return;
    setProperty("progress", null);
    if (exposedViewer.element.trigger !== "scroll") return;
    setProperty("progress", 0);
    observeViewportEntry(
      (fraction) => setProperty("progress", fraction * Math.max(exposedViewer.urls.length - 1, 1)),
      signal,
    );
  }

  const frameSettings: Settings = {
    src: {
      get: () => exposedViewer.urls.map(({ href }) => href),
      set: (values) => frame.setSlides(values.map((value) => parseSourceUrl(value))),
    },
    alt: {
      get: () => (exposedViewer.alts.length > 1 ? exposedViewer.alts : (exposedViewer.alts[0] ?? "")),
      set: (values) => frame.applyToViewers((viewer) => viewer.setAlts(values.map(toText))),
    },
    ...Object.fromEntries(textureNames.map((name) => [toPropertyName(name), createTextureSetting(name)])),
    headline: {
      get: () => exposedViewer.headline.textContent,
      set([value]) {
        if (toText(value).length > MAX_HEADLINE_LENGTH)
          throw createError("limit", `headline must have at most ${MAX_HEADLINE_LENGTH} characters.`);
        frame.setHeadline(toText(value));
      },
    },
    headlineColor: {
      get: () => exposedViewer.headline.style.color,
      set([value]) {
        const color = toText(value)
          .trim()
          .replace(/^(?=[\da-f]+$)/i, "#");
        if (color && !CSS.supports("color", color))
          throw createValueError("headline-color", value, "a CSS color");
        frame.applyToViewers(({ headline }) => Object.assign(headline.style, { color }));
      },
    },
    // A frame cannot draw outside its box, so `bleed` becomes padding inside it.
    bleed: createPropertySetting("bleed", () =>
      Object.assign(frame.container.style, { padding: `${exposedViewer.element.bleed}px` }),
    ),
    trigger: createPropertySetting("trigger", updateScrollObservation),
    progress: createPropertySetting("progress", () => {
      hasExplicitProgress = exposedViewer.element.hasAttribute("progress");
      updateScrollObservation();
    }),
    scrollForce: {
      get: () => 0,
      set([value]) {
        if (Number(value) !== 0)
          throw createValueError(
            "scroll-force",
            value,
            "0 in a frame, which cannot observe its parent's scrolling",
          );
      },
    },
  };
  const { observedAttributes } = customElements.get("swish-image") as unknown as {
    observedAttributes: string[];
  };
  const names = observedAttributes
    .filter((name) => !UNSUPPORTED_ATTRIBUTES.includes(name))
    .map(toPropertyName);
  return {
    ...Object.fromEntries(names.map((name) => [name, createPropertySetting(name)])),
    ...frameSettings,
  };
}
