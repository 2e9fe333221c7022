import { shaderInputNames } from "../../generated/glsl.ts";
import type { SwishOptions } from "../../generated/options.ts";
import { parameters } from "../../generated/table.ts";
import type { SwishTransition } from "../base/api.ts";
import { createValueError } from "../base/errors.ts";
import { definitions, type OptionParser, parseOptions } from "./parse.ts";
import { parseUniformDeclarations, removeComments, type UniformDeclaration } from "./uniform-declarations.ts";
import { Uniforms } from "./uniforms.ts";

const DEFAULTS = parseOptions(() => null);

export type ShaderName = keyof typeof shaderInputNames;
export type ShaderValue = string | SwishTransition;

interface Shader {
  /** The page's own value. */
  value: ShaderValue;
  /** The GLSL, without comments. */
  code: string;
  /** The shader's own uniforms, without the built-in ones that it repeats. */
  declarations: UniformDeclaration[];
}

function parseShader(name: ShaderName, value: ShaderValue): Shader {
  const isEntry = typeof value === "object";
  const { glsl, defaultParams }: SwishTransition = isEntry ? value : { glsl: value };
  if (typeof glsl !== "string")
    throw createValueError(isEntry ? `${name}.glsl` : name, glsl, "a string of GLSL source");
  const code = removeComments(glsl);
  const declarations = parseUniformDeclarations(code, defaultParams).filter(
    (declaration) => !shaderInputNames[name].includes(declaration.name),
  );
  return { value, code, declarations };
}

/** Owns one element's parsed attributes, GLSL and uniforms. */
export class Settings {
  readonly parser: OptionParser = { definitions, parseOptions };
  /** The definitions of the engine's parameters, which swish-engine.js would otherwise download again. */
  readonly parameters = parameters;
  readonly uniforms = new Uniforms();
  #parsed = DEFAULTS;
  #shaders: Partial<Record<ShaderName, Shader>> = {};

  get options(): SwishOptions {
    return this.#parsed.options;
  }

  /** The GLSL properties that are set. Each change creates a new object. */
  get shaders(): Partial<Record<ShaderName, Shader>> {
    return this.#shaders;
  }

  /** Parses the attributes again, and returns the problems that are new. */
  parse(getAttribute: (name: string) => string | null): string[] {
    const knownProblems = this.#parsed.problems;
    this.#parsed = parseOptions(getAttribute);
    return this.#parsed.problems.filter((problem) => !knownProblems.includes(problem));
  }

  setShader(name: ShaderName, value?: ShaderValue | null): void {
    const { [name]: _previous, ...others } = this.#shaders;
    this.#shaders =
      (value ?? "") === "" ? others : { ...others, [name]: parseShader(name, value as ShaderValue) };
    this.uniforms.setDeclarations(Object.values(this.#shaders).flatMap(({ declarations }) => declarations));
  }
}
