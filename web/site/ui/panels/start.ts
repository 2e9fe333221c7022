import { getSampleThumbnailUrl } from "../../model/images.ts";
import { normalizeSettings } from "../../model/settings.ts";
import { applyStartingPoint, type StartingPoint, startingPoints } from "../../model/starting-points.ts";
import { getUsableImages } from "../../model/work.ts";
import type { App } from "../app.ts";
import { createButton, createElement, getElement, setPressed } from "../dom.ts";
import { clearErrors, showStatus } from "../notifications.ts";

/** Creates the layers that styles/cards.css arranges into an illustration of the starting point. */
function createIllustration({ name, sampleNames, headline }: StartingPoint): HTMLElement {
  const [front, back = front] = sampleNames;
  const layers = [back, front, front].map((sample) =>
    createElement("img", { src: getSampleThumbnailUrl(sample as string), alt: "", draggable: "false" }),
  );
  return createElement(
    "span",
    { class: `illustration illustration-${name}`, "aria-hidden": "true", "data-headline": headline },
    ...layers,
  );
}

async function selectStartingPoint({ store, stage, preview }: App, point: StartingPoint): Promise<void> {
  preview.stop();
  clearErrors();
  store.applyEdit(point.title, applyStartingPoint(point, store.work));
  const images = getUsableImages(store.work);
  getElement("start-help").textContent = point.help;
  if (point.sampleNames.length > 1 && images.length === 1)
    showStatus("Add a second image to see the full effect.");
  if (images[0]) await stage.selectSource(images[0].source);
  if (point.settings.transition) preview.playTransition();
  else preview.playDefault();
}

export function connectStartPanel(app: App): void {
  for (const point of startingPoints) {
    const button = createButton(
      { "data-help": point.help },
      () => selectStartingPoint(app, point),
      createIllustration(point),
      point.title,
    );
    const serializedSettings = JSON.stringify(normalizeSettings(point.settings).settings);
    app.store.subscribe(({ settings }) =>
      setPressed(button, JSON.stringify(settings) === serializedSettings),
    );
    getElement("starting-points").append(button);
  }
}
