// Creates the form control for one attribute or parameter of a manifest.
import type { SettingDefinition, Value } from "../model/settings.ts";
import { createButton, createElement, createIcon, setDisabled, toTitleCase } from "./dom.ts";
import { createSlider } from "./slider.ts";

export interface Field {
  node: HTMLElement;
  setValue(value: Value): void;
}

/** `isFinal` is false while a slider is still moving. */
export type EditCallback = (value: Value, isFinal: boolean) => void;

/** A setting with a larger maximum gets only a text input, because a slider cannot select 5 in a range of 3600. */
const MAX_SLIDER_VALUE = 1000;

type Attributes = Record<string, unknown>;

export const getHelpText = ({ help }: { help: string }): string => help.replace(/`/g, "");

function createSelect(
  { choices = [] }: SettingDefinition,
  attributes: Attributes,
  onEdit: EditCallback,
): Field {
  const node = createElement(
    "select",
    attributes,
    ...choices.map((value) => createElement("option", { value }, toTitleCase(value))),
  );
  node.onchange = () => onEdit(node.value, true);
  return { node, setValue: (value) => Object.assign(node, { value }) };
}

function createCheckbox(attributes: Attributes, onEdit: EditCallback): Field {
  const node = createElement("input", { ...attributes, type: "checkbox", role: "switch" });
  node.onchange = () => onEdit(node.checked, true);
  // The second click of a double click is ignored.
  node.onclick = ({ detail }) => detail < 2;
  return { node, setValue: (checked) => Object.assign(node, { checked }) };
}

/** Numbers also use a text input, so that the element's parser accepts "0,5" and reports invalid values. */
function createTextInput(definition: SettingDefinition, attributes: Attributes, onEdit: EditCallback): Field {
  const node = createElement("input", {
    ...attributes,
    type: "text",
    inputmode: definition.max !== undefined && "decimal",
    placeholder: definition.default === null && "None",
    autocomplete: "off",
    spellcheck: "false",
  });
  let displayedValue: Value | undefined;
  node.onchange = () => {
    displayedValue = undefined;
    onEdit(node.value, true);
  };
  const setValue = (value: Value): void => {
    // Preserves uncommitted input across unrelated updates, such as an autoplay slide change.
    if (value !== displayedValue)
      node.value = String(typeof value === "number" ? Number(value.toFixed(3)) : (value ?? ""));
    displayedValue = value;
  };
  return { node, setValue };
}

function createSliderField(
  { min = 0, max = 1 }: SettingDefinition,
  attributes: Attributes,
  onEdit: EditCallback,
): Field {
  const step = Number(`1e${Math.floor(Math.log10((max - min) / 50))}`);
  const { node, setValue } = createSlider({ ...attributes, min, max, step }, onEdit);
  return { node, setValue: (value) => setValue(Number(value ?? min)) };
}

function createUnsetButton({ name }: SettingDefinition, onEdit: EditCallback): Field {
  const node = createButton(
    { class: "tool unset", "aria-label": `Unset ${toTitleCase(name)}` },
    () => onEdit(null, true),
    createIcon("close"),
  );
  return { node, setValue: (value) => setDisabled(node, value === null) };
}

function createControls(
  definition: SettingDefinition,
  attributes: Attributes,
  onEdit: EditCallback,
): Field[] {
  if (definition.choices) return [createSelect(definition, attributes, onEdit)];
  if (typeof definition.default === "boolean") return [createCheckbox(attributes, onEdit)];
  if (!definition.max || definition.max > MAX_SLIDER_VALUE)
    return [createTextInput(definition, attributes, onEdit)];
  const valueInputAttributes = { "aria-label": `${toTitleCase(definition.name)} value` };
  const unset = definition.default === null ? [createUnsetButton(definition, onEdit)] : [];
  return [
    createSliderField(definition, attributes, onEdit),
    ...unset,
    createTextInput(definition, valueInputAttributes, onEdit),
  ];
}

/** `id` becomes the id of the main control. */
export function createField(definition: SettingDefinition, id: string, onEdit: EditCallback): Field {
  const controls = createControls(definition, { id, "aria-describedby": `${id}-help` }, onEdit);
  const node = createElement(
    "div",
    { class: "field", "data-help": getHelpText(definition) },
    createElement("label", { for: id }, toTitleCase(definition.name)),
    ...controls.map((control) => control.node),
    createElement("p", { id: `${id}-help`, class: "field-help" }, getHelpText(definition)),
  );
  const setValue = (value: Value): void => {
    for (const control of controls) control.setValue(value);
  };
  return { node, setValue };
}
