import { type AttributeDefinition, attributes } from "../../generated/table.ts";

/** Returns the attribute text for a property's `value`, or null to remove the attribute. */
export function serializeValue(definition: AttributeDefinition, value: unknown): string | null {
  // An absent attribute is off only if its default is, and presets set no falsy attribute of the element.
  const isOffWhenAbsent = !definition.default && attributes.includes(definition);
  // An empty string clears a number, as an empty <input> does. In markup it is a missing value.
  if (value == null || (value === false && isOffWhenAbsent) || (value === "" && definition.max)) return null;
  return value === true && definition.default === false ? "" : String(value);
}
