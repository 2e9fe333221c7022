// Generates docs/attributes.md from the manifests.
import {
  attributes,
  effects,
  events,
  filters,
  getValueNames,
  isPublic,
  methods,
  publicParameters as parameters,
  presets,
  transitions,
} from "./manifests.mjs";

const UNIT_LABELS = { s: " `s`", px: " `px`", deg: " `deg`", "%": ", or `%`" };

const formatCode = (values) => values.map((value) => `\`${value}\``).join(" ");
const formatTableRow = (cells) => `| ${cells.join(" | ")} |\n`;
const formatTable = (headings, rows) =>
  [headings, headings.map(() => "---"), ...rows].map(formatTableRow).join("");

function describeValues(definition) {
  if (definition.flags) return `any of ${formatCode(definition.flags)}, or \`none\``;
  if (definition.choices) return formatCode(definition.choices);
  if ("min" in definition)
    return `${definition.min} to ${definition.max}${UNIT_LABELS[definition.unit] ?? ""}`;
  return typeof definition.default === "boolean" ? "present or absent" : "text";
}

function getCommonCells(definition) {
  const showsDefault = definition.default || (definition.default === 0 && "effects" in definition);
  return [
    formatCode([definition.name]),
    describeValues(definition),
    showsDefault ? formatCode([definition.default]) : "",
  ];
}

function listApplicableModules(definition) {
  const appliesToAllTransitions = definition.transitions.length === transitions.length;
  const transitionLabels = appliesToAllTransitions
    ? ["transitions"]
    : definition.transitions.map((name) => `${name} transition`);
  return [...definition.effects, ...transitionLabels].join(", ");
}

const getModuleCells = ({ name, help, file }) => [
  formatCode([name]),
  help,
  file ? formatCode([`swish-${file}.wasm`]) : "",
];

function getMethodCells({ name, help, fields }) {
  const options = fields.filter(({ components }) => !components);
  const parameterNames = [
    ...fields.flatMap(({ components }) => components ?? []),
    ...(options.length ? [`{ ${getValueNames(options).join(", ")} }`] : []),
  ];
  const ranges = options.map(
    (option) => ` \`${option.name}\` is ${option.min} to ${option.max}, by default ${option.default}.`,
  );
  return [formatCode([`${name}(${parameterNames.join(", ")})`]), help + ranges.join("")];
}

const getEventCells = ({ name, help, fields }) => [
  formatCode([`swish-${name}`]),
  help,
  formatCode(getValueNames(fields)),
];

function getPresetCells([name, { help, values }]) {
  return [
    formatCode([name]),
    help,
    formatCode(Object.entries(values).map(([key, value]) => `${key}="${value}"`)),
  ];
}

export const generateAttributeReference = () => `<!-- Generated from the manifests by ./dev build. -->

# Attributes

Each attribute of \`<swish-image>\` is also a property (\`ring-speed\` is \`ringSpeed\`), an option of \`swish()\` and a query
parameter of \`embed.html\`. Changes apply immediately.

## Writing values

Letter case, extra whitespace and typographic quotes around a keyword or number are ignored.

| Value | Meaning |
| --- | --- |
| \`0.8s\`, \`800ms\`, \`40px\`, \`5deg\`, \`5°\` | A number may have the unit that its row below lists. Without one, a time is in seconds |
| \`50%\` | 0.5, where the row lists \`%\` |
| \`1,5\` | 1.5. A comma that can separate thousands, as in \`interval="1,000"\`, is rejected unless the unit is \`ms\` |
| \`water, slice\` | Spaces, commas, \`;\`, \`+\` or \`\\|\` separate effects |
| \`false\`, \`no\`, \`off\`, \`none\` | Turns the attribute off, also over a preset: false, the keyword \`none\`, no number where the number is optional, and otherwise 0 |
| An empty keyword | The preset's value or the default |
| \`null\` or \`undefined\` in a property | Removes the attribute |

An unknown keyword, or a number that is missing or unreadable, falls back to the preset's value or the default. A number out
of range is clamped. Both dispatch a \`swish-error\` that lists the allowed values.

Three likely mistakes change nothing, and dispatch a \`swish-error\` that names the fix:

- A misspelled name, such as \`ringSpeed=\` or \`effects=\`. Names that resemble no attribute are the page's own, and are ignored.
- Typographic quotes around a URL, or around a value with spaces.
- An \`interval\` of 500 or more without a unit. It is in seconds; write \`3000ms\` or \`3000s\`.

## The element

${formatTable(
  ["Attribute", "Values", "Default", "Description"],
  attributes.map((definition) => [...getCommonCells(definition), definition.help]),
)}
## Effects

Serve an optional file from the same directory as \`swish.wasm\`. Only a page that uses it downloads it.

${formatTable(["Effect", "Description", "Optional file"], effects.filter(({ isSelectable }) => isSelectable).map(getModuleCells))}${filters.length ? `\n## Filters\n\n${formatTable(["Filter", "Description", "Optional file"], filters.map(getModuleCells))}` : ""}
## Transitions

${formatTable(["Transition", "Description", "Optional file"], transitions.map(getModuleCells))}
## Effect parameters

"The image's size" is the side length of a square with the same area as the box.

${formatTable(
  ["Attribute", "Values", "Default", "Applies to", "Description"],
  parameters.map((definition) => [
    ...getCommonCells(definition),
    listApplicableModules(definition),
    definition.help,
  ]),
)}
## Effect methods

Coordinates run from 0 to 1 across the image. [Embedding](embedding.md) has the other members and events.

${formatTable(["Method", "Description"], methods.filter(isPublic).map(getMethodCells))}
## Effect events

\`x\` and \`y\` are in the same coordinates, and may lie outside 0 to 1. \`force\` runs from 0 to 1.

${formatTable(["Event", "When", "`detail`"], events.filter(isPublic).map(getEventCells))}
## Presets

${formatTable(["Preset", "Description", "Sets"], Object.entries(presets).map(getPresetCells))}`;
