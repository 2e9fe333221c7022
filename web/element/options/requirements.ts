// Resolves a set of options to the passes that run, and to the traits, textures and optional files that they require.
import type { SwishOptions } from "../../generated/options.ts";
import {
  coreTextureNames,
  type ModuleTraits,
  type PassTraits,
  passes,
  type TextureName,
  type Trait,
  transitions,
} from "../../generated/table.ts";
import { toPropertyName } from "../base/dom.ts";

/** The names, as the page has written them, of a pass that does not run and of the one that displaces it. */
export type Replacement = [dropped: string, replacer: string];

export interface Requirements {
  /** Whether the page has asked for an effect or a filter, even if its file is missing. */
  hasEffects: boolean;
  /** The passes that run, in draw order. src/hosts/resolve_passes.hpp has the same rule. */
  passNames: string[];
  replacements: Replacement[];
  traits: Trait[];
  textureNames: TextureName[];
  /** The optional wasm files of the passes, and that of the transition. */
  effectFiles: string[];
  transitionFiles: string[];
}

const getPass = (name: string): PassTraits => passes[name] as PassTraits;

/**
 * `shaderNames` lists the GLSL properties that are set. A pass whose file is in `failedFiles` does not run, so it
 * neither replaces another nor takes a gesture from the element.
 */
export function getRequirements(
  options: SwishOptions,
  shaderNames: string[] = [],
  failedFiles: string[] = [],
): Requirements {
  const isSet = (name: string): boolean =>
    shaderNames.includes(name) || !!Reflect.get(options, toPropertyName(name));
  const keywords = `${options.effect} ${Reflect.get(options, "filter")}`
    .split(" ")
    .filter((name) => passes[name]);
  /** Maps each enabled pass to the keyword, parameter or property that enables it. */
  const causes = new Map(keywords.map((name) => [name, name]));
  for (const [name, { enabledBy }] of Object.entries(passes)) {
    const cause = enabledBy?.find(isSet);
    if (cause) causes.set(name, cause);
  }
  const isRequested = (name: string): boolean =>
    [...keywords, ...shaderNames].includes(causes.get(name) as string);

  const passNames: string[] = [];
  const replacements: Replacement[] = [];
  const effectFiles: string[] = [];
  for (const name of [...causes.keys()].sort((a, b) => getPass(a).order - getPass(b).order).reverse()) {
    const { file } = getPass(name);
    const replacer = passNames.find((other) => getPass(other).replaces?.includes(name));
    if (replacer) {
      if (isRequested(name)) replacements.push([causes.get(name), causes.get(replacer)] as Replacement);
      continue;
    }
    if (file) effectFiles.push(file);
    if (!failedFiles.includes(file as string)) passNames.unshift(name);
  }

  const activePasses = passNames.map(getPass);
  const transition = transitions[options.transition] as ModuleTraits;
  return {
    hasEffects: [...causes.keys()].some(isRequested),
    passNames,
    replacements,
    traits: activePasses.flatMap(({ traits = [], animatedBy }) =>
      animatedBy?.some(isSet) ? [...traits, "alwaysLive"] : traits,
    ),
    textureNames: [
      ...coreTextureNames,
      ...[...activePasses, transition].flatMap(({ textures }) => textures ?? []),
    ],
    effectFiles,
    transitionFiles: transition.file ? [transition.file] : [],
  };
}
