// The effect toggles, presets and parameter controls, all generated from the manifests.
import {
  applyPreset,
  DEBUG_SETTING_NAMES,
  effects,
  getActiveEffects,
  isTransitionPreset,
  type Module,
  parameters,
  presets,
  resolveSettings,
  type SettingDefinition,
  type Settings,
  toggleEffect,
} from "../../model/settings.ts";
import type { App } from "../app.ts";
import { createButton, createElement, createPathIcon, getElement, setPressed, toTitleCase } from "../dom.ts";
import { getHelpText } from "../fields.ts";
import { createPresetThumbnail } from "./preset-thumbnail.ts";
import { createGroup, createSettingField } from "./setting-field.ts";

const SHARED_GROUP = "Shared";

export const getEffectsUsing = (definition: SettingDefinition, settings: Settings): Module[] =>
  getActiveEffects(settings).filter(({ name }) => definition.effects?.includes(name));

function addEffectToggle({ store, preview }: App, effect: Module): void {
  const toggle = (): void => {
    const isEnabled = !getActiveEffects(store.work.settings).includes(effect);
    store.applyEdit(effect.title, { settings: toggleEffect(store.work.settings, effect, isEnabled) });
    preview.playEffects(isEnabled ? [effect] : []);
  };
  const button = createButton(
    { "data-help": getHelpText(effect) },
    toggle,
    createPathIcon(effect.icon ?? ""),
    effect.title,
  );
  store.subscribe(({ settings }) => setPressed(button, getActiveEffects(settings).includes(effect)));
  getElement("effects").append(button);
}

function addPreset({ store, preview }: App, name: string, help: string): void {
  const selectPreset = (): void => {
    store.applyEdit(toTitleCase(name), { settings: applyPreset(store.work.settings, name) });
    if (isTransitionPreset(name)) preview.playTransition();
    else preview.playDefault();
  };
  const button = createButton(
    { "data-help": help },
    selectPreset,
    createPresetThumbnail(name),
    createElement("span", {}, toTitleCase(name)),
  );
  store.subscribe(({ settings }) => {
    const isSelected = resolveSettings(settings).preset === name;
    setPressed(button, isSelected);
    if (isSelected) getElement("preset-help").textContent = help;
  });
  getElement("presets").append(button);
}

function addGroups({ store, preview }: App): void {
  const effectParameters = parameters.filter(
    ({ name, effects }) => effects.length && !DEBUG_SETTING_NAMES.includes(name),
  );
  const getGroupTitle = (definition: SettingDefinition): string | undefined =>
    definition.effects?.length === 1
      ? effects.find(({ name }) => name === definition.effects?.[0])?.title
      : SHARED_GROUP;
  for (const title of [SHARED_GROUP, ...effects.map(({ title }) => title)]) {
    const fields = effectParameters
      .filter((definition) => getGroupTitle(definition) === title)
      .map((definition) =>
        createSettingField(store, definition, {
          isApplicable: ({ settings }) => getEffectsUsing(definition, settings).length > 0,
          preview: (settings) => preview.playEffects(getEffectsUsing(definition, settings)),
        }),
      );
    getElement("tuning").append(createGroup(store, title === SHARED_GROUP ? "Tuning" : title, fields));
  }
}

export function connectEffectsPanel(app: App): void {
  for (const effect of effects) addEffectToggle(app, effect);
  for (const [name, preset] of Object.entries(presets)) addPreset(app, name, getHelpText(preset));
  addGroups(app);
  getElement("reset").onclick = () => {
    app.store.applyEdit("Reset", { settings: {}, shape: "auto" });
    app.preview.playEffects([]);
  };
}
