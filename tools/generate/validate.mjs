// Rejects manifests that would generate wrong code.
import {
  attributes,
  events,
  getValueNames,
  methods,
  modules,
  parameters,
  passes,
  presets,
  STAGES,
} from "./manifests.mjs";

const UNITS = ["s", "px", "deg", "%"];
/** `kMaxValueCount` in src/core/message.hpp. */
const MAX_VALUE_COUNT = 6;

const getName = ({ name }) => name;

function assertUnique(kind, declarations) {
  const names = declarations.map(getName);
  const duplicate = names.find((name, index) => names.indexOf(name) !== index);
  if (duplicate) throw new Error(`Two manifests declare the ${kind} "${duplicate}".`);
}

function validateAttributes() {
  const definitions = [...attributes, ...parameters];
  const declaredNames = [...definitions.map(getName), ...modules.flatMap(({ shader }) => shader ?? [])];
  const undeclaredName = [
    ...modules.flatMap(({ uses, enabledBy = [], animatedBy = [] }) => [...uses, ...enabledBy, ...animatedBy]),
    ...Object.values(presets).flatMap((preset) => Object.keys(preset.values)),
  ].find((name) => !declaredNames.includes(name));
  const invalidUnit = definitions.find(({ unit }) => unit && !UNITS.includes(unit))?.unit;
  if (undeclaredName)
    throw new Error(`A manifest refers to "${undeclaredName}", which no manifest declares.`);
  if (invalidUnit)
    throw new Error(`A manifest has the unit "${invalidUnit}". Use one of ${UNITS.join(", ")}.`);
  assertUnique("member", [...definitions, ...methods.filter(({ internal }) => !internal)]);
}

function validatePass({ directory, stage, order, replaces = [] }) {
  if (!STAGES.includes(stage))
    throw new Error(`${directory} has the stage "${stage}". Use one of ${STAGES.join(", ")}.`);
  const invalidName = replaces.find((name) => !(passes.find((other) => other.name === name)?.order < order));
  if (invalidName) throw new Error(`${directory} replaces "${invalidName}", which is not an earlier pass.`);
}

export function validateManifests() {
  validateAttributes();
  assertUnique("effect or filter", passes);
  assertUnique("method", methods);
  assertUnique("event", events);
  for (const pass of passes) validatePass(pass);
  for (const { name, fields } of [...methods, ...events]) {
    if (getValueNames(fields).length > MAX_VALUE_COUNT)
      throw new Error(`The fields of "${name}" exceed the limit of ${MAX_VALUE_COUNT} numbers.`);
  }
  const isCoordinate = ({ components }) => !!components;
  const misordered = methods.find(
    ({ fields }) => fields.findLastIndex(isCoordinate) >= fields.filter(isCoordinate).length,
  );
  if (misordered) throw new Error(`The points of the method "${misordered.name}" must precede its numbers.`);
  const unbounded = methods.find(({ fields }) =>
    fields.some((field) => !field.components && !("max" in field)),
  );
  if (unbounded) throw new Error(`Each number of the method "${unbounded.name}" requires a min and a max.`);
}
