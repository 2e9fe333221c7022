import { createError, createValueError } from "../base/errors.ts";
import { isUsable } from "../lifecycle/upload-machine.ts";
import type { UniformDeclaration } from "../options/uniform-declarations.ts";
import type { Geometry } from "../view/geometry.ts";
import type { Layer } from "../view/layer.ts";
import type { ShaderContext } from "../view/view.ts";
import { createColorParser } from "./colors.ts";
import {
  createZeroComponents,
  describeExpectedValue,
  describeValue,
  encodeSampler,
  encodeValue,
  isLibraryKey,
  isSampler,
  isValueType,
  type ParseColor,
  toComponents,
} from "./encode.ts";
import { renameConflictingNames } from "./prepare.ts";
import { SamplerTextures } from "./sampler-textures.ts";
import { parseTextureOptions, TEXTURE_CHOICES } from "./texture-options.ts";

/** Validates the page's `uniforms`, reports their mistakes, and converts them to records and layers. */
export class UniformEncoder {
  #parseColor?: ParseColor;
  /** The present errors, without their quoted values. Each is reported once, because a tween writes many values. */
  #errorKeys: string[] = [];
  readonly #context: ShaderContext;
  readonly #textures: SamplerTextures;

  constructor(context: ShaderContext) {
    this.#context = context;
    this.#textures = new SamplerTextures(context);
  }

  /** `declarationLists` has an item for each kind of shader, which is undefined unless that shader is set. */
  encode(
    declarationLists: (UniformDeclaration[] | undefined)[],
    geometry: Geometry,
  ): { uniforms: number[][]; layers: Layer[] } {
    const errors: unknown[] = [];
    const uniforms = declarationLists.map((declarations = []) =>
      declarations.flatMap((declaration) => {
        const { name } = declaration;
        const value = this.#context.settings.uniforms.values[name];
        try {
          return this.#encodeUniform(declaration, value, geometry);
        } catch (error) {
          errors.push(error);
          return this.#encodeDefault(declaration, geometry);
        }
      }),
    );
    if (declarationLists.some(Boolean))
      this.#checkNames(
        declarationLists.flatMap((list) => list ?? []),
        errors,
      );
    const getKey = (error: unknown): string => `${error}`.replace(/".*"/s, "");
    for (const error of errors) if (!this.#errorKeys.includes(getKey(error))) this.#context.onError(error);
    this.#errorKeys = errors.map(getKey);
    return { uniforms, layers: this.#textures.releaseUnused() };
  }

  stopLoading(): void {
    this.#textures.stopLoading();
  }

  #encodeUniform(declaration: UniformDeclaration, value: unknown, geometry: Geometry): number[] {
    const { name, type, length } = declaration;
    const label = `uniforms.${name}`;
    const glslName = renameConflictingNames(name);
    if (isSampler(declaration)) {
      const options = parseTextureOptions(label, value);
      const { id, state } = this.#textures.requireLayer(name, options, geometry);
      const { wrap, filter } = TEXTURE_CHOICES;
      const layer = isUsable(state) ? id : 0;
      return encodeSampler(glslName, layer, wrap.indexOf(options.wrap), filter.indexOf(options.filter));
    }
    if (!isValueType(declaration))
      throw createValueError(
        `The type of ${label}`,
        length === undefined ? type : `${type}[]`,
        "a scalar, a vector, a matrix, an array of those, or one sampler2D",
      );
    this.#parseColor ??= createColorParser(this.#context.host.element, geometry.colorSpace);
    const components = toComponents(declaration, value, this.#parseColor);
    if (!components) throw createValueError(label, describeValue(value), describeExpectedValue(declaration));
    return encodeValue(glslName, type, components);
  }

  /** Programs outlive values, so an invalid value must be overwritten. */
  #encodeDefault(declaration: UniformDeclaration, geometry: Geometry): number[] {
    const glslName = renameConflictingNames(declaration.name);
    try {
      return this.#encodeUniform(declaration, declaration.defaultValue, geometry);
    } catch {
      if (isSampler(declaration)) return encodeSampler(glslName, 0, 0, 0);
      return isValueType(declaration)
        ? encodeValue(glslName, declaration.type, createZeroComponents(declaration))
        : [];
    }
  }

  #checkNames(declarations: UniformDeclaration[], errors: unknown[]): void {
    const declaredNames = new Set(declarations.map(({ name }) => name));
    for (const name of Object.keys(this.#context.settings.uniforms.values)) {
      if (declaredNames.has(name) || isLibraryKey(name)) continue;
      const list = [...declaredNames].join(", ") || "none";
      const message = `uniforms.${name} is not a uniform that a shader declares as its own. Declared: ${list}.`;
      errors.push(createError("bad-value", message));
    }
  }
}
