// Fields that edit the work's settings, and groups that are hidden when none of their fields applies.
import {
  normalizeSettings,
  resolveSettings,
  type SettingDefinition,
  type Settings,
} from "../../model/settings.ts";
import type { Store } from "../../model/store.ts";
import type { Work } from "../../model/work.ts";
import { createElement, toTitleCase } from "../dom.ts";
import { createField } from "../fields.ts";
import { clearErrors, showError } from "../notifications.ts";

export interface FieldOptions {
  /** The prefix of the control's id, which keeps it unique when a setting appears in two panels. */
  prefix?: string;
  isApplicable?(work: Work): boolean;
  /** Called when a new value is committed. */
  preview?(settings: Settings): void;
}

export function createSettingField(
  store: Store,
  definition: SettingDefinition,
  { prefix = "set", isApplicable, preview }: FieldOptions = {},
): HTMLElement {
  const { name } = definition;
  const field = createField(definition, `${prefix}-${name}`, (value, isFinal) => {
    const { settings, errors } = normalizeSettings({ ...store.work.settings, [name]: value });
    clearErrors();
    errors.forEach(showError);
    // Invalid input leaves the setting unchanged, and the field shows its value again.
    if (errors.length) return store.notifySubscribers();
    store[isFinal ? "applyEdit" : "applyDraft"](toTitleCase(name), { settings });
    if (isFinal) preview?.(settings);
  });
  store.subscribe((work) => {
    field.node.hidden = !(isApplicable?.(work) ?? true);
    field.node.classList.toggle("modified", name in work.settings);
    field.setValue(resolveSettings(work.settings)[name] ?? null);
  });
  return field.node;
}

export function createGroup(store: Store, title: string, fields: HTMLElement[]): HTMLElement {
  const section = createElement("section", { class: "group" }, createElement("h2", {}, title), ...fields);
  store.subscribe(() => {
    section.hidden = fields.every((field) => field.hidden);
  });
  return section;
}
