// Formats C++ names and literals. The generated headers are committed, so that a native build does not need Node.
import { toCamelCase } from "./manifests.mjs";

export const PREAMBLE = "// Generated from the manifests by ./dev build.\n#pragma once\n";

export const toSnakeCase = (name) => name.replaceAll("-", "_");
export const toPascalCase = (name) => toCamelCase(`-${name}`);
export const toConstantName = (name) => `k${toPascalCase(name)}`;
export const formatEffectName = (name) => `EffectName::${toConstantName(name)}`;
export const formatEffectList = (names) => `EffectList{${names.map(formatEffectName).join(", ")}}`;
export const formatFloat = (value) => `${Number.isInteger(value) ? value.toFixed(1) : value}F`;
export const formatRange = (min, max) => `{${formatFloat(min)}, ${formatFloat(max)}}`;
export const formatEnum = (type, keywords) =>
  `enum class ${type} : std::uint8_t { ${keywords.map(toConstantName).join(", ")} };`;
