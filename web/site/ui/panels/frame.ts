// The controls for the box and its input handling: every attribute that no other panel shows.
import {
  attributes,
  DEBUG_SETTING_NAMES,
  getDefinition,
  type SettingDefinition,
} from "../../model/settings.ts";
import { SHAPES } from "../../model/work.ts";
import type { App } from "../app.ts";
import { getElement } from "../dom.ts";
import { createField } from "../fields.ts";
import { getEffectsUsing } from "./effects.ts";
import { createGroup, createSettingField } from "./setting-field.ts";

const OTHER_PANEL_SETTING_NAMES = [
  "preset",
  "trigger",
  "progress",
  "autoplay",
  "interval",
  ...DEBUG_SETTING_NAMES,
];

const SHAPE_DEFINITION: SettingDefinition = {
  name: "shape",
  choices: SHAPES,
  default: "auto",
  help: "The aspect ratio of the box. Auto uses that of the first image.",
};

export function connectFramePanel({ store, preview }: App): void {
  const shapeField = createField(SHAPE_DEFINITION, "set-shape", (value) =>
    store.applyEdit("Shape", { shape: String(value) }),
  );
  store.subscribe((work) => shapeField.setValue(work.shape));
  const fields = attributes
    .filter(({ name }) => !OTHER_PANEL_SETTING_NAMES.includes(name))
    .map((definition) => createSettingField(store, definition));
  const debugFields = DEBUG_SETTING_NAMES.map(getDefinition).map((definition) =>
    createSettingField(store, definition, {
      isApplicable: ({ settings }) => !definition.effects || getEffectsUsing(definition, settings).length > 0,
      preview: (settings) => preview.playEffects(getEffectsUsing(definition, settings)),
    }),
  );
  getElement("frame-panel").append(
    createGroup(store, "Box", [shapeField.node, ...fields]),
    createGroup(store, "Inspect (not exported)", debugFields),
  );
}
