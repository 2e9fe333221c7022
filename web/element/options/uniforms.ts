import { createValueError } from "../base/errors.ts";
import type { UniformDeclaration } from "./uniform-declarations.ts";

type Values = Record<PropertyKey, unknown>;

const getLength = (value: unknown): unknown => (value as unknown[] | null)?.length;

/** Returns a deep copy of an array or a texture's options that calls `onWrite`. Any other value is returned as is. */
function observeValue(value: unknown, onWrite: () => void): unknown {
  const copy =
    typeof value === "object" && getLength(value) !== undefined
      ? Array.from(value as unknown[], (item) => observeValue(item, onWrite))
      : (value as Values | null)?.source !== undefined && { ...(value as Values) };
  if (!copy) return value;
  return new Proxy(copy, {
    set(target, key, item) {
      onWrite();
      return Reflect.set(target, key, observeValue(item, onWrite));
    },
  });
}

/** Owns the values of one element's uniforms. It stores whatever the page writes; swish-shaders.js validates that. */
export class Uniforms {
  /** Called on each write by the page. */
  onWrite?: () => void;
  #declarations: UniformDeclaration[] = [];
  readonly #values: Values = {};
  /** The values that the page has written. They outlast their declarations, and have priority over defaults. */
  readonly #writtenValues = new Map<PropertyKey, unknown>();
  /** The page's `uniforms` object. */
  readonly values = new Proxy(this.#values, {
    set: (_, name, value) => this.#write(name, value),
    deleteProperty: (_, name) => this.#write(name),
  });

  /** Merges the page's `values`. */
  assign(values: unknown): void {
    if (typeof (values ?? {}) !== "object") throw createValueError("uniforms", values, "an object");
    Object.assign(this.values, values);
  }

  setDeclarations(declarations: UniformDeclaration[]): void {
    const values = this.#values;
    const writtenValues = this.#writtenValues;
    const previousValues = { ...values };
    for (const { name, type } of this.#declarations) {
      const next = declarations.find((declaration) => declaration.name === name);
      const hasOtherShape =
        next && next.type !== type && getLength(next.defaultValue) !== getLength(values[name]);
      if (hasOtherShape) writtenValues.delete(name);
      delete values[name];
    }
    this.#declarations = declarations;
    for (const { name, defaultValue } of declarations) {
      const previous = previousValues[name];
      // A tween may hold an array that it has yet to write.
      const isUnchanged = Array.isArray(previous) && `${previous}` === `${defaultValue}`;
      values[name] = writtenValues.get(name) ?? (isUnchanged ? previous : this.#observe(name, defaultValue));
    }
  }

  /** A `value` of null or undefined restores the default. */
  #write(name: PropertyKey, value?: unknown): true {
    const values = this.#values;
    if (value == null) {
      delete values[name];
      this.#writtenValues.delete(name);
      this.setDeclarations(this.#declarations);
    } else {
      if (value !== values[name]) values[name] = this.#observe(name, value);
      this.#writtenValues.set(name, values[name]);
    }
    this.onWrite?.();
    return true;
  }

  #observe(name: PropertyKey, value: unknown): unknown {
    return observeValue(value, () => this.#write(name, this.#values[name]));
  }
}
