// Reads the manifests of the core, the effects, the filters and the transitions into one model.
import { readFileSync } from "node:fs";

/** In draw order. src/core/effect.hpp describes them. */
export const STAGES = ["source", "field", "filter", "pieces", "surface"];
const LIST_KEYS = ["parameters", "uses", "textures", "methods", "events"];

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const readManifest = (directory) => ({
  ...Object.fromEntries(LIST_KEYS.map((key) => [key, []])),
  ...readJson(`${directory}/manifest.json`),
  directory,
});
const getName = ({ name }) => name;
const moduleNames = readJson("src/modules.json");
const core = readManifest("src/core");

/** A module is selectable unless only a script's GLSL or another parameter can enable it. */
function readModule(kind, name) {
  const manifest = readManifest(`src/${kind}s/${name}`);
  const isSelectable = !manifest.shader && !manifest.enabledBy;
  const enabledBy = manifest.shader && kind === "effect" ? [manifest.shader] : manifest.enabledBy;
  return { name, kind, ...manifest, isSelectable, enabledBy };
}
const readModules = (kind) => moduleNames[`${kind}s`].map((name) => readModule(kind, name));

export const effects = readModules("effect");
export const filters = readModules("filter").map((filter) => ({
  ...filter,
  stage: "filter",
  traits: ["alwaysLive", ...(filter.traits ?? [])],
}));
export const transitions = readModules("transition");
/** The modules that are instances of `Effect`. */
export const passes = [...effects, ...filters];
export const modules = [...passes, ...transitions];
const manifests = [core, ...modules];

// Passes are sorted by `order`. All filters have the same one, so that they keep the order in which they are written.
const slots = STAGES.flatMap((stage) => [stage, ...effects.filter((effect) => effect.stage === stage)]);
const surfaces = effects.filter(({ stage }) => stage === "surface");
for (const pass of passes) pass.order = slots.indexOf(pass.kind === "filter" ? "filter" : pass);
for (const [index, surface] of surfaces.entries())
  surface.replaces = [...surfaces.slice(0, index).map(getName), ...(surface.replaces ?? [])];

/** Several manifests may each add their own values to one preset. */
export const presets = {};
for (const manifest of manifests) {
  for (const [name, preset] of Object.entries(manifest.presets ?? {})) {
    presets[name] = { ...presets[name], ...preset, values: { ...presets[name]?.values, ...preset.values } };
  }
}

const keywordsByName = {
  preset: { choices: Object.keys(presets) },
  effect: { flags: effects.filter(({ isSelectable }) => isSelectable).map(getName) },
  filter: { flags: filters.map(getName) },
  transition: { choices: transitions.map(getName) },
};
const addKeywords = (definition) => ({ ...definition, ...keywordsByName[definition.name] });
const findDependentModules = (definition, candidates) =>
  candidates
    .filter((module) => module.uses.includes(definition.name) || module.parameters.includes(definition))
    .map(getName);
const collectDeclarations = (key) => manifests.flatMap((manifest) => manifest[key]);
const collectMessages = (key) => collectDeclarations(key).map((message) => ({ fields: [], ...message }));

/** The input textures. Each is an attribute that holds a URL. */
export const textures = collectDeclarations("textures");
export const coreTextures = core.textures;
/** The actions that a scene receives, and the events that it emits. The page cannot see an `internal` one. */
export const methods = collectMessages("methods");
export const events = collectMessages("events");
export const isPublic = ({ internal }) => !internal;
/** Returns the names of the numbers that encode `fields`. */
export const getValueNames = (fields) => fields.flatMap(({ name, components }) => components ?? name);

/** Definitions of the attributes that only the element reads. */
export const attributes = [
  ...readJson("web/element/options/attributes.json").map(addKeywords),
  ...textures.map(({ name, help }) => ({ name, default: "", help })),
];

/** Definitions of the engine's parameters, each with the passes and transitions that it applies to. */
export const parameters = collectDeclarations("parameters").map((definition) => ({
  ...addKeywords(definition),
  effects: findDependentModules(definition, passes),
  transitions: findDependentModules(definition, transitions),
}));
/** A list that has no keyword is not an attribute. */
export const publicParameters = parameters.filter(({ flags }) => flags?.length !== 0);

/** Names of the optional wasm files, such as "glass" for swish-glass.wasm. */
export const optionalFileNames = [...new Set(modules.flatMap((module) => module.file ?? []))];

export const toCamelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
