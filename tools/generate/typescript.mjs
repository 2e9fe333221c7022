// Generates the TypeScript modules in web/generated/ from the manifests.
import {
  attributes,
  coreTextures,
  effects,
  events,
  filters,
  getValueNames,
  isPublic,
  methods,
  modules,
  publicParameters as parameters,
  passes,
  presets,
  textures,
  toCamelCase,
  transitions,
} from "./manifests.mjs";

const definitions = [...attributes, ...parameters];
const toJson = JSON.stringify;
const getName = ({ name }) => name;

function getTypeName(definition) {
  if (definition.choices) return definition.choices.map((choice) => toJson(choice)).join(" | ");
  return definition.default === null ? "number | null" : typeof definition.default;
}

const UNIT_SUFFIX_TYPES = { s: '"s" | "ms"', px: '"px"', deg: '"deg"', "%": '"%"' };

/** Returns the type that an attribute or option accepts, which also has numeric strings and units. */
function getInputTypeName(definition) {
  const suffixType = ['""', ...(definition.unit ? [UNIT_SUFFIX_TYPES[definition.unit]] : [])].join(" | ");
  return getTypeName(definition) + ("max" in definition ? ` | \`\${number}\${${suffixType}}\`` : "");
}

const omitIfEmpty = (list) => (list?.length ? list : undefined);
const serializeByName = (list, getValue) =>
  toJson(Object.fromEntries(list.map((entry) => [entry.name, getValue(entry)])));

/** Returns table.ts: the data that the element requires at run time, without help texts. */
export function generateRuntimeTable() {
  const serializeDefinition = ({ help, effects: _, transitions: __, ...definition }) => {
    if ("max" in definition) {
      const { name, max, min, unit } = definition;
      const optionalArguments = unit ? [min, unit] : min ? [min] : [];
      return `defineRange(${[name, definition.default, max, ...optionalArguments].map((value) => toJson(value))})`;
    }
    if (definition.name === "preset")
      return '{ name: "preset", default: "default", choices: /* @__PURE__ */ Object.keys(presets) }';
    return toJson(definition);
  };
  const serializeDefinitions = (list) => `[${list.map(serializeDefinition)}]`;
  const presetValues = Object.entries(presets).map(([name, preset]) => [name, preset.values]);
  const getPassTraits = ({
    order,
    traits,
    file,
    enabledBy,
    animatedBy,
    replaces,
    textures: ownTextures,
  }) => ({
    order,
    traits,
    file,
    enabledBy,
    animatedBy,
    replaces: omitIfEmpty(replaces),
    textures: omitIfEmpty(ownTextures.map(getName)),
  });
  const getTransitionTraits = ({ file, textures: ownTextures }) => ({
    file,
    textures: omitIfEmpty(ownTextures.map(getName)),
  });
  const getSignature = ({ fields }) => ({
    coordinateCount: getValueNames(fields.filter(({ components }) => components)).length,
    options: fields.filter(({ components }) => !components),
  });
  return `export type Value = string | number | boolean | null;

/** A \`default\` of null marks a number that may be absent. */
export interface AttributeDefinition {
  name: string;
  default: Value;
  min?: number;
  max?: number;
  /** The unit that may follow the number. "s" also allows "ms", and "%" means that 100% is 1. */
  unit?: "s" | "px" | "deg" | "%";
  choices?: string[];
  flags?: string[];
  /** Whether the order of \`flags\` in a value matters. */
  isOrdered?: boolean;
}

/** See "Adding an effect" in docs/architecture.md. */
export type Trait = "drag" | "handlesSwipe" | "interval" | "camera" | "uncroppedImage" | "alwaysLive" | "reveals" | "revealsOnly";

export interface ModuleTraits {
  /** The optional wasm file that contains the module. */
  file?: string;
  textures?: TextureName[];
}

export interface PassTraits extends ModuleTraits {
  /** The draw order. Passes of equal order keep the order in which they are written. */
  order: number;
  traits?: Trait[];
  /** Parameters that enable the pass when they are above 0, or the property that supplies its GLSL. */
  enabledBy?: string[];
  /** Parameters that move the image without input when they are above 0. */
  animatedBy?: string[];
  replaces?: string[];
}

/** A method takes its coordinates, and then one object with any of its options. */
export interface MethodSignature {
  coordinateCount: number;
  options: { name: string; min: number; max: number; default?: number }[];
}

/* @__NO_SIDE_EFFECTS__ */
const defineRange = (name: string, value: Value, max: number, min = 0, unit?: AttributeDefinition["unit"]): AttributeDefinition => ({ name, default: value, min, max, unit });

export const presets: Record<string, Record<string, Value>> = ${toJson(Object.fromEntries(presetValues))};
export const attributes: AttributeDefinition[] = ${serializeDefinitions(attributes)};
export const parameters: AttributeDefinition[] = ${serializeDefinitions(parameters)};
/** The effects and the filters, in the order of \`EffectName\` in C++. */
export const passes: Record<string, PassTraits> = ${serializeByName(passes, getPassTraits)};
export const transitions: Record<string, ModuleTraits> = ${serializeByName(transitions, getTransitionTraits)};

/** The attributes that hold the URL of an input texture, in the order of \`Textures\` in C++. */
export const textureNames = ${toJson(textures.map(getName))} as const;
export type TextureName = (typeof textureNames)[number];
/** The input textures that belong to no module. */
export const coreTextureNames: TextureName[] = ${toJson(coreTextures.map(getName))};

/** In the order of \`ActionName\` in C++. */
export const actionNames = ${toJson(methods.map(getName))} as const;
export type ActionName = (typeof actionNames)[number];
/** The actions that are public methods. */
export const methodNames = ${toJson(methods.filter(isPublic).map(getName))} as const;
export type MethodName = (typeof methodNames)[number];
export const methodSignatures: Record<MethodName, MethodSignature> = ${serializeByName(methods.filter(isPublic), getSignature)};

/** The keys of each event's \`detail\`, in the order of \`EventName\` in C++. */
export const eventFields = ${serializeByName(events, ({ fields }) => getValueNames(fields).map(toCamelCase))} as const;
export type EventName = keyof typeof eventFields;
/** The events that the element dispatches, with the prefix "swish-". */
export const publicEventNames = ${toJson(events.filter(isPublic).map(getName))} as const;
export const autoplayRestartingEvents: EventName[] = ${toJson(events.filter(({ restartsAutoplay }) => restartsAutoplay).map(getName))};

/**
 * Returns the parameter values of a \`configure\` command. \`definitions\` is \`parameters\`, and \`getValue\` receives an
 * attribute name.
 */
export function encodeParameters(definitions: AttributeDefinition[], getValue: (name: string) => Value): number[] {
  return definitions.flatMap(({ name, flags, choices }) => {
    const value = getValue(name);
    if (flags) return [];
    return choices ? choices.indexOf(value as string) : Number(value ?? -1);
  });
}
`;
}

/** Returns catalog.ts: the complete manifests, for the hosted page. */
export function generateCatalog() {
  const serializeModules = (list) =>
    toJson(
      list.map(({ name, kind, title, help, icon, stage, hints, traits, replaces, isSelectable }) => ({
        name,
        kind,
        title,
        help,
        icon,
        stage,
        hints,
        traits,
        replaces,
        isSelectable,
      })),
    );
  return `import type { AttributeDefinition, PassTraits, Value } from "./table.ts";

export interface DocumentedAttribute extends AttributeDefinition {
  help: string;
}

export interface Parameter extends DocumentedAttribute {
  /** The effects and transitions that the parameter applies to. */
  effects: string[];
  transitions: string[];
}

export interface Module extends Pick<PassTraits, "traits" | "replaces"> {
  name: string;
  kind: "effect" | "filter" | "transition";
  title: string;
  help: string;
  /** An SVG path in a 24 x 24 box. */
  icon?: string;
  stage?: "source" | "field" | "filter" | "pieces" | "surface";
  hints?: { input: "move" | "press" | "drag" | "zoom"; action: string }[];
  /** False if the module requires GLSL from the page's script, or if only a parameter enables it. */
  isSelectable: boolean;
}

export const attributes: DocumentedAttribute[] = ${toJson(attributes)};
export const parameters: Parameter[] = ${toJson(parameters)};
export const effects: Module[] = ${serializeModules(effects)};
export const filters: Module[] = ${serializeModules(filters)};
export const transitions: Module[] = ${serializeModules(transitions)};
export const presets: Record<string, { help: string; values: Record<string, Value> }> = ${toJson(presets)};
`;
}

const formatNumberMembers = (names, suffix = "") =>
  names.map((name) => `${toCamelCase(name)}${suffix}: number`);

function formatMethodType({ name, help, fields }) {
  const options = formatNumberMembers(fields.filter(({ components }) => !components).map(getName), "?");
  const parameterTypes = [
    ...formatNumberMembers(fields.flatMap(({ components }) => components ?? [])),
    ...(options.length ? [`options?: { ${options.join("; ")} }`] : []),
  ];
  return `  /** ${help} */\n  ${name}(${parameterTypes.join(", ")}): void;\n`;
}

function formatEventType({ name, help, fields }) {
  const detailType = fields.length ? `{ ${formatNumberMembers(getValueNames(fields)).join("; ")} }` : "null";
  return `  /** ${help} */\n  "swish-${name}": CustomEvent<${detailType}>;\n`;
}

/** Returns options.ts: the public types that the manifests declare. */
const formatShaderType = ({ shader, help, kind }) =>
  `  /** ${help} */\n  ${shader}: ${kind === "transition" ? "Entry" : "string"} | null;\n`;

export function generateOptionTypes() {
  const formatMembers = (getMemberName, getMemberType) =>
    definitions
      .map(
        (definition) =>
          `  /** ${definition.help} */\n  ${getMemberName(definition.name)}: ${getMemberType(definition)};\n`,
      )
      .join("");
  return `export interface SwishOptions {\n${formatMembers(toCamelCase, getTypeName)}}

/** The options of \`swish()\` and the props of the React component. */
export interface SwishOptionInputs {\n${formatMembers((name) => `${toCamelCase(name)}?`, getInputTypeName)}}

export interface SwishAttributes {\n${formatMembers((name) => `"${name}"?`, getInputTypeName)}}

/** The properties that accept GLSL. That of a transition is an \`Entry\`. */
export interface SwishShaders<Entry> {\n${modules
    .filter(({ shader }) => shader)
    .map(formatShaderType)
    .join("")}}

export interface SwishEffectMethods {\n${methods.filter(isPublic).map(formatMethodType).join("")}}

export interface SwishEffectEventMap {\n${events.filter(isPublic).map(formatEventType).join("")}}
`;
}
