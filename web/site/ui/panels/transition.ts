// The controls for the transition, its trigger and its progress.
import { isScrollTriggered } from "../../export/tags.ts";
import {
  getDefinition,
  getTransition,
  type Module,
  mergeSettings,
  parameters,
  resolveSettings,
  transitions,
} from "../../model/settings.ts";
import { getUsableImages } from "../../model/work.ts";
import type { App } from "../app.ts";
import { createButton, createElement, getElement, setPressed } from "../dom.ts";
import { getHelpText } from "../fields.ts";
import { createTransitionThumbnail } from "./preset-thumbnail.ts";
import { createGroup, createSettingField } from "./setting-field.ts";

/** While `progress` is set, the stage already displays the edited transition, so no preview plays. */
function previewUnlessScrubbed({ store, preview }: App): void {
  if (resolveSettings(store.work.settings).progress === null) preview.playTransition();
}

function addTransitionButton(app: App, transition: Module): void {
  const { store } = app;
  const selectTransition = (): void => {
    store.applyEdit(transition.title, {
      settings: mergeSettings(store.work.settings, { transition: transition.name }),
    });
    previewUnlessScrubbed(app);
  };
  const parts = [createTransitionThumbnail(transition.name), createElement("span", {}, transition.title)];
  const button = createButton({ "data-help": getHelpText(transition) }, selectTransition, ...parts);
  store.subscribe(({ settings }) => {
    setPressed(button, getTransition(settings) === transition);
    if (getTransition(settings) === transition)
      getElement("transition-help").textContent = getHelpText(transition);
  });
  getElement("transitions").append(button);
}

/** The scrubber sets `progress`, which fixes the slideshow at that position, in exports too. */
function createScrubber({ store, preview }: App): HTMLElement {
  const help =
    "Scrub through the transitions. While this is set, the image is fixed at this position, in exports too.";
  const field = createSettingField(
    store,
    { ...getDefinition("progress"), max: 1, help },
    { isApplicable: (work) => !isScrollTriggered(work) },
  );
  const slider = field.querySelector("[type=range]") as HTMLInputElement;
  for (const type of ["pointerdown", "keydown"]) field.addEventListener(type, () => preview.stop());
  store.subscribe((work) => {
    const maxProgress = Math.max(getUsableImages(work).length - 1, 1);
    const progress = Number(resolveSettings(work.settings).progress);
    Object.assign(slider, { max: maxProgress, value: progress }).style.setProperty(
      "--fill-position",
      `${(100 * progress) / maxProgress}%`,
    );
    getElement("progress-notice").hidden = resolveSettings(work.settings).progress === null;
  });
  getElement("release-progress").onclick = () =>
    store.applyEdit("Release", { settings: mergeSettings(store.work.settings, { progress: null }) });
  return field;
}

export function connectTransitionPanel(app: App): void {
  const { store } = app;
  for (const transition of transitions) addTransitionButton(app, transition);
  const parameterFields = parameters
    .filter((definition) => definition.transitions.length)
    .map((definition) =>
      createSettingField(store, definition, {
        prefix: "transition",
        isApplicable: ({ settings }) => definition.transitions.includes(getTransition(settings).name),
        preview: () => previewUnlessScrubbed(app),
      }),
    );
  const playbackFields = [
    createScrubber(app),
    createSettingField(store, getDefinition("trigger"), { preview: () => previewUnlessScrubbed(app) }),
    createSettingField(store, getDefinition("autoplay")),
    createSettingField(store, getDefinition("interval"), {
      isApplicable: ({ settings }) => !!resolveSettings(settings).autoplay,
    }),
  ];
  getElement("slides-panel").append(
    createGroup(store, "Playback", playbackFields),
    createGroup(store, "Tuning", parameterFields),
  );
}
