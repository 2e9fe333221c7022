// The hint over the image that lists the available gestures, until the user performs one.
import { getHints } from "../model/gestures.ts";
import { getUsableImages } from "../model/work.ts";
import type { App } from "./app.ts";
import { getElement } from "./dom.ts";

export function connectHint({ store, stage }: App): void {
  const hint = getElement("hint");
  store.subscribe((work) => {
    const imageCount = getUsableImages(work).length;
    const hints = imageCount
      ? getHints(work.settings, imageCount > 1, matchMedia("(hover: none)").matches)
      : [];
    // Non-breaking spaces allow a line break between hints, but not inside one.
    const text = hints.map((phrase) => phrase.replaceAll(" ", "\u00a0")).join("\u00a0 · \u00a0");
    if (hint.textContent === text) return;
    hint.classList.remove("dismissed");
    hint.textContent = text;
  });
  for (const type of ["pointerup", "wheel"])
    stage.element.addEventListener(type, () => hint.classList.add("dismissed"), { passive: true });
}
