// Generates src/generated/settings.hpp: the parameters, the input textures and the presets.
import {
  formatEffectList,
  formatEnum,
  formatFloat,
  formatRange,
  PREAMBLE,
  toConstantName,
  toPascalCase,
  toSnakeCase,
} from "./cpp-syntax.mjs";
import { modules, parameters, passes, presets, textures } from "./manifests.mjs";

function getCppType(parameter) {
  if (parameter.flags) return "EffectList";
  if (parameter.choices)
    return parameter.name === "transition" ? "TransitionName" : toPascalCase(parameter.name);
  if (parameter.default === null) return "std::optional<float>";
  return typeof parameter.default === "boolean" ? "bool" : "float";
}

function formatLiteral(parameter, value) {
  if (parameter.flags) return formatEffectList(value.split(" ").filter((keyword) => keyword !== "none"));
  if (parameter.choices) return `${getCppType(parameter)}::${toConstantName(value)}`;
  if (value === null) return "std::nullopt";
  return typeof value === "boolean" ? String(value) : formatFloat(value);
}

/** Returns `[min, max, assignment]` for the float that encodes `parameter`. A list of passes has none. */
function getSlots(parameter) {
  const member = `settings.${toSnakeCase(parameter.name)}`;
  if (parameter.flags) return [];
  if (parameter.choices)
    return [
      [0, parameter.choices.length - 1, `${member} = ${getCppType(parameter)}(static_cast<int>(value))`],
    ];
  if (parameter.default === null)
    return [[-1, parameter.max, `${member} = value < 0 ? std::nullopt : std::optional(value)`]];
  if (typeof parameter.default === "boolean") return [[0, 1, `${member} = value > 0.5F`]];
  return [[parameter.min, parameter.max, `${member} = value`]];
}

function formatPresetFunction([name, { values }]) {
  const lines = parameters
    .filter((parameter) => parameter.name in values)
    .map(
      (parameter) =>
        `  settings.${toSnakeCase(parameter.name)} = ${formatLiteral(parameter, values[parameter.name])};\n`,
    );
  return `constexpr Settings make_${toSnakeCase(name)}_preset() {\n  Settings settings;\n${lines.join("")}  return settings;\n}`;
}

export function generateSettingsHeader() {
  const slots = parameters.flatMap(getSlots);
  const shaderNames = modules.flatMap(({ shader }) => shader ?? []);
  const choices = parameters.filter((parameter) => parameter.choices);
  return `${PREAMBLE}
#include <array>
#include <cstdint>
#include <optional>

#include "core/enum_list.hpp"
#include "core/range.hpp"

namespace swish {

${formatEnum(
  "EffectName",
  passes.map(({ name }) => name),
)}
using EffectList = EnumList<EffectName, ${passes.length}>;
/// The properties through which a page supplies GLSL.
${formatEnum("ShaderName", shaderNames)}
inline constexpr std::size_t kShaderCount = ${shaderNames.length};
${choices.map((parameter) => formatEnum(getCppType(parameter), parameter.choices)).join("\n")}

/// Only a host reads \`effect\` and \`filter\`, to resolve the list of passes.
struct Settings {
${parameters.map((parameter) => `  ${getCppType(parameter)} ${toSnakeCase(parameter.name)} = ${formatLiteral(parameter, parameter.default)};`).join("\n")}

  bool operator==(const Settings&) const = default;
};

/// The \`LayerId\` of each input texture, or 0 if it is unset or has not loaded.
struct Textures {
${textures.map(({ name }) => `  int ${toSnakeCase(name)} = 0;`).join("\n")}

  bool operator==(const Textures&) const = default;
};
inline constexpr std::size_t kTextureCount = ${textures.length};

/// The valid range for each \`set_parameter\` index. A negative value unsets an optional parameter.
inline constexpr std::array<Range, ${slots.length}> kParameterRanges{{
${slots.map(([min, max]) => `    ${formatRange(min, max)},`).join("\n")}
}};

/// \`value\` must be within \`kParameterRanges[index]\`.
constexpr void set_parameter(Settings& settings, int index, float value) {
  switch (index) {
${slots.map(([, , assignment], index) => `    case ${index}: ${assignment}; break;`).join("\n")}
    default: break;
  }
}

${Object.entries(presets).map(formatPresetFunction).join("\n\n")}

struct Preset {
  const char* name;
  Settings settings;
};

inline constexpr std::array kPresets{
${Object.keys(presets)
  .map((name) => `    Preset{"${name}", make_${toSnakeCase(name)}_preset()},`)
  .join("\n")}
};

}  // namespace swish
`;
}
