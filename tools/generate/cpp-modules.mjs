// Generates src/generated/modules.hpp: the traits and the factories of the modules.
import { globSync } from "node:fs";
import {
  formatEffectList,
  formatEffectName,
  PREAMBLE,
  toConstantName,
  toPascalCase,
  toSnakeCase,
} from "./cpp-syntax.mjs";
import { filters, modules, optionalFileNames, passes, transitions } from "./manifests.mjs";

const getFactoryName = ({ name, kind }) => `make_${toSnakeCase(name)}_${kind}`;

const shaderFilters = filters.filter(({ directory }) => !globSync(`${directory}/*.cpp`).length);
const includes = [
  "core/registry.hpp",
  ...shaderFilters.flatMap(({ name }) => ["core/shader_filter.hpp", `shaders/filters/${name}.hpp`]),
];

/** Each parameter and texture of `filter` becomes a uniform: `dot-size` is `uDotSize`. */
function formatShaderFilterFactory(filter) {
  const formatUniform = (name, value) => `    material.set_uniform("u${toPascalCase(name)}", ${value});\n`;
  const uniforms = [
    ...[...filter.parameters.map(({ name }) => name), ...filter.uses].map((name) =>
      formatUniform(name, `static_cast<float>(scene.get_settings().${toSnakeCase(name)})`),
    ),
    ...filter.textures.map(({ name }) =>
      formatUniform(name, `context.get_texture(scene.get_layers().textures.${toSnakeCase(name)})`),
    ),
  ];
  return `inline std::unique_ptr<Effect> ${getFactoryName(filter)}(Host& host) {
  return std::make_unique<ShaderFilter>(host, shaders::${toSnakeCase(filter.name)}_glsl,
      []([[maybe_unused]] Material& material, [[maybe_unused]] const Host& scene, [[maybe_unused]] RenderContext& context) {
${uniforms.join("")}  });
}`;
}

const formatDeclaration = (module) =>
  module.kind === "transition"
    ? `std::unique_ptr<Transition> ${getFactoryName(module)}(Host& host, const TransitionStart& start);`
    : `std::unique_ptr<Effect> ${getFactoryName(module)}(Host& host);`;

const formatRegistration = (module) =>
  `  registry.add_factory(${module.kind === "transition" ? "Transition" : "Effect"}Name::${toConstantName(module.name)}, ${getFactoryName(module)});\n`;

const formatRegisterFunction = (file) =>
  `inline void register_${file ?? "core"}(Registry& registry) {\n${modules
    .filter((module) => module.file === file)
    .map(formatRegistration)
    .join("")}}`;

const formatTraits = ({ name, stage }) =>
  `    EffectTraits{${formatEffectName(name)}, "${name}", Stage::${toConstantName(stage)}},`;

function formatRule({ order, isSelectable, shader, enabledBy = [], replaces = [] }) {
  const conditions = shader ? [] : enabledBy.map((name) => `settings.${toSnakeCase(name)} > 0.F`);
  const predicate = conditions.length
    ? `[](const Settings& settings) { return ${conditions.join(" || ")}; }`
    : "nullptr";
  return `    PassRule{${order}, ${isSelectable}, ${formatEffectList(replaces)}, ${predicate}},`;
}

const findTransition = (flag) =>
  `TransitionName::k${toPascalCase(transitions.find((module) => module[flag]).name)}`;

export const generateModulesHeader = () => `${PREAMBLE}
${[...new Set(includes)].map((path) => `#include "${path}"`).join("\n")}

namespace swish {

/// Both are indexed by \`EffectName\`.
inline constexpr std::array kEffectTraits{
${passes.map(formatTraits).join("\n")}
};
inline constexpr std::array kPassRules{
${passes.map(formatRule).join("\n")}
};

/// Replaces the configured transition under reduced motion, or until its wasm file has loaded.
inline constexpr TransitionName kFallbackTransition = ${findTransition("fallback")};
/// An effect that a gesture has driven may change the slide with its own motion instead of this transition.
inline constexpr TransitionName kYieldingTransition = ${findTransition("yieldsToEffects")};
inline constexpr std::array kTransitionKeywords{${transitions.map(({ name }) => `"${name}"`).join(", ")}};

${modules.map((module) => (shaderFilters.includes(module) ? formatShaderFilterFactory : formatDeclaration)(module)).join("\n")}

${[undefined, ...optionalFileNames].map(formatRegisterFunction).join("\n\n")}

inline void register_all(Registry& registry) {
${["core", ...optionalFileNames].map((file) => `  register_${file}(registry);`).join("\n")}
}

}  // namespace swish
`;
