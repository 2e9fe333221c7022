// The engine renders each preset's thumbnail when it becomes visible, so thumbnails are never out of date.
import { createCues } from "../../model/gestures.ts";
import { createUrlSource, resolveSiteUrl, type SlideImage } from "../../model/images.ts";
import { getActiveEffects, isTransitionPreset, type Settings } from "../../model/settings.ts";
import { createDefaultWork } from "../../model/work.ts";
import { createElement, observeFirstVisibility } from "../dom.ts";
import { withManualElement } from "../work-element.ts";

const WIDTH_PIXELS = 240;
const HEIGHT_PIXELS = 160;
/** The simulated time between the start of the gestures and the captured frame. */
const CAPTURE_TIME_SECONDS = 0.42;

/** Thumbnails render one at a time, so that the stage keeps its frame rate. */
let renderQueue = Promise.resolve();

/** The swatches are high-contrast stripes, because effects are not visible on a photo of this size. */
const createSwatch = (name: string): SlideImage => ({
  source: createUrlSource(new URL(resolveSiteUrl(`site/swatch-${name}.svg`))),
  alt: "",
});

function renderThumbnail(
  settings: Settings,
  showsTransition: boolean,
  canvas: HTMLCanvasElement,
): Promise<void> {
  const cues = showsTransition ? [] : createCues(getActiveEffects(settings));
  const work = {
    ...createDefaultWork(),
    shape: "3:2",
    images: [createSwatch("front"), createSwatch("back")],
    settings: { ...settings, progress: cues.length ? null : 0.45 },
  };
  return withManualElement(work, WIDTH_PIXELS, async (element) => {
    for (const cue of cues) cue.play(element);
    canvas
      .getContext("2d")
      ?.drawImage(
        await element.advance(CAPTURE_TIME_SECONDS, { width: WIDTH_PIXELS }),
        0,
        0,
        WIDTH_PIXELS,
        HEIGHT_PIXELS,
      );
    canvas.classList.add("rendered");
  });
}

function createThumbnail(settings: Settings, showsTransition: boolean): HTMLElement {
  const canvas = createElement("canvas", {
    width: WIDTH_PIXELS,
    height: HEIGHT_PIXELS,
    "aria-hidden": "true",
  });
  observeFirstVisibility(canvas, () => {
    // If effects cannot run, the stage reports the error, and the style sheet's placeholder remains.
    renderQueue = renderQueue.then(() => renderThumbnail(settings, showsTransition, canvas)).catch(() => {});
  });
  return canvas;
}

export const createPresetThumbnail = (preset: string): HTMLElement =>
  createThumbnail({ preset }, isTransitionPreset(preset));
export const createTransitionThumbnail = (transition: string): HTMLElement =>
  createThumbnail({ effect: "none", transition }, true);
