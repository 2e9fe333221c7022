const objectIds = new WeakMap<object, number>();
let lastObjectId = 0;

function replaceOpaqueObject(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || !value || Array.isArray(value) || ArrayBuffer.isView(value)) return value;
  if (Object.getPrototypeOf(value) === Object.prototype) return value;
  if (!objectIds.has(value)) objectIds.set(value, ++lastObjectId);
  return { objectId: objectIds.get(value) };
}

/**
 * Returns a string that is equal for props with equal content, so that a literal that each render creates again is not
 * a change. An instance of a class, such as a DOM node, is compared by identity.
 */
export const serializeProp = (value: unknown): string | undefined =>
  JSON.stringify(value, replaceOpaqueObject);
