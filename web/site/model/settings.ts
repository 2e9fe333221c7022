// A work's settings are the element attributes whose values differ from those of its preset.

import { toPropertyName } from "../../element/base/dom.ts";
import { isAmbiguousInterval } from "../../element/options/mistakes.ts";
import { parseOptions } from "../../element/options/parse.ts";
import { getRequirements, type Requirements } from "../../element/options/requirements.ts";
import * as catalog from "../../generated/catalog.ts";
import { type TextureName, textureNames, type Value } from "../../generated/table.ts";

export type { Value };
export type Settings = Readonly<Record<string, Value>>;
export type Module = catalog.Module;
/** An attribute, or a parameter with the effects and transitions that it applies to. */
export type SettingDefinition = catalog.DocumentedAttribute & Partial<catalog.Parameter>;

/** These attributes describe the source, its box or transient state, so they do not transfer to another page. */
const EXCLUDED_ATTRIBUTE_PATTERN =
  /^(src|alt|srcset|sizes|crossorigin|loading|width|height|paused|pointer-target|clock)$/;

/** Debugging settings, which are omitted from every export. */
export const DEBUG_SETTING_NAMES = ["view", "stats"];

export const { presets, parameters } = catalog;
export const effects = catalog.effects.filter(({ isSelectable }) => isSelectable);
export const transitions = catalog.transitions.filter(({ isSelectable }) => isSelectable);
export const attributes: SettingDefinition[] = catalog.attributes.filter(
  ({ name }) => !EXCLUDED_ATTRIBUTE_PATTERN.test(name) && !textureNames.includes(name as TextureName),
);
export const settingDefinitions: SettingDefinition[] = [...attributes, ...parameters];

export const getDefinition = (name: string): SettingDefinition =>
  settingDefinitions.find((candidate) => candidate.name === name) as SettingDefinition;

function parseSettings(rawValues: Settings): { values: Settings; errors: string[] } {
  const { options, problems: errors } = parseOptions((name) => rawValues[name]?.toString());
  const values: Record<string, Value> = {};
  for (const { name } of settingDefinitions) values[name] = Reflect.get(options, toPropertyName(name));
  const effectNames = String(values.effect).split(" ");
  values.effect = effects.flatMap(({ name }) => (effectNames.includes(name) ? name : [])).join(" ") || "none";
  if (!transitions.some(({ name }) => name === values.transition)) {
    errors.push(`transition "${values.transition}" needs GLSL, which only a page's own script can provide.`);
    values.transition = getDefinition("transition").default;
  }
  return { values, errors };
}

const resolvedCache = new WeakMap<Settings, Settings>();

/** Returns the value of every setting, including preset values and defaults. */
export function resolveSettings(settings: Settings): Settings {
  if (!resolvedCache.has(settings)) resolvedCache.set(settings, parseSettings(settings).values);
  return resolvedCache.get(settings) as Settings;
}

/** Validates `rawValues` with the element's parser, and drops values that equal the preset's. */
export function normalizeSettings(rawValues: Settings): { settings: Settings; errors: string[] } {
  const { values, errors } = parseSettings(rawValues);
  const defaults: Settings = {
    ...resolveSettings({ preset: values.preset as string }),
    preset: getDefinition("preset").default,
  };
  const settings = Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value !== defaults[name]),
  );
  return { settings, errors };
}

export const mergeSettings = (settings: Settings, values: Settings): Settings =>
  normalizeSettings({ ...settings, ...values }).settings;

/** Returns `settings` as they are written to an element or a URL. An interval that could be milliseconds gets its unit. */
export function toAttributeValues(settings: Settings): Settings {
  const isAmbiguous = isAmbiguousInterval(Number(settings.interval), getDefinition("interval"));
  return isAmbiguous ? { ...settings, interval: `${settings.interval}s` } : settings;
}

export const omitSettings = (settings: Settings, names: string[]): Settings =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));

const getSettingsRequirements = (settings: Settings): Requirements =>
  getRequirements(parseOptions((name) => settings[name]?.toString()).options);

/** Returns the enabled effects, except any that another enabled effect replaces. */
export function getActiveEffects(settings: Settings): Module[] {
  const { passNames } = getSettingsRequirements(settings);
  return effects.filter(({ name }) => passNames.includes(name));
}

export const getTransition = (settings: Settings): Module =>
  transitions.find(({ name }) => name === resolveSettings(settings).transition) as Module;

/** Enables or disables `effect`. Enabling it disables the effects that it replaces or is replaced by. */
export function toggleEffect(settings: Settings, effect: Module, isEnabled: boolean): Settings {
  const conflictsWith = (other: Module): boolean =>
    isEnabled && !!(other.replaces?.includes(effect.name) || effect.replaces?.includes(other.name));
  const others = getActiveEffects(settings).filter((other) => other !== effect && !conflictsWith(other));
  const names = (isEnabled ? [...others, effect] : others).map(({ name }) => name);
  return mergeSettings(settings, { effect: names.join(" ") || "none" });
}

/**
 * Selects `preset`. Preserves the general attributes, `horizon`, `effect` and `transition`, unless the preset
 * sets them.
 */
export function applyPreset(settings: Settings, preset: string): Settings {
  const presetValues = presets[preset]?.values ?? {};
  const preservedNames = [
    ...attributes.map(({ name }) => name),
    "horizon",
    "transition",
    ...(settings.effect === "none" ? [] : ["effect"]),
  ];
  const entries = Object.entries(settings).filter(
    ([name]) => preservedNames.includes(name) && !(name in presetValues),
  );
  return mergeSettings(Object.fromEntries(entries), { preset });
}

/**
 * Whether `preset` sets a transition and only transition parameters, so that its preview should be the
 * transition.
 */
export function isTransitionPreset(preset: string): boolean {
  const { effect: _, transition, ...otherValues } = presets[preset]?.values ?? {};
  return !!transition && Object.keys(otherValues).every((name) => getDefinition(name).transitions?.length);
}

/** Returns the names of the optional engine files that `settings` requires. */
export function getOptionalFiles(settings: Settings): string[] {
  const { effectFiles, transitionFiles } = getSettingsRequirements(settings);
  return [...new Set([...effectFiles, ...transitionFiles])];
}
