// Generates src/generated/messages.hpp: one struct for each method and each event.
import {
  formatEnum,
  formatFloat,
  formatRange,
  PREAMBLE,
  toConstantName,
  toPascalCase,
  toSnakeCase,
} from "./cpp-syntax.mjs";
import { events, methods } from "./manifests.mjs";

function formatStruct(nameType, { name, help, fields }) {
  const members = fields.map(
    (field) =>
      `  ${field.components ? "glm::vec2" : "float"} ${toSnakeCase(field.name)}{${formatFloat(field.default ?? 0)}};\n`,
  );
  return `/// ${help}
struct ${toPascalCase(name)} {
  static constexpr auto kName = ${nameType}::${toConstantName(name)};
${members.join("")}};
`;
}

const formatMessages = (kind, messages) => `${formatEnum(
  `${kind}Name`,
  messages.map(({ name }) => name),
)}
using ${kind} = Message<${kind}Name>;

namespace ${kind.toLowerCase()}s {

${messages.map((message) => formatStruct(`${kind}Name`, message)).join("\n")}
}  // namespace ${kind.toLowerCase()}s
`;

const formatRanges = ({ fields }) =>
  fields.flatMap(
    ({ components, min, max }) => components?.map(() => "kUvRange") ?? `Range${formatRange(min, max)}`,
  );

export const generateMessagesHeader = () => `${PREAMBLE}
#include "core/message.hpp"

namespace swish {

${formatMessages("Action", methods)}
/// The valid range of each value of each action.
inline constexpr std::array<std::array<Range, kMaxValueCount>, ${methods.length}> kActionRanges{{
${methods.map((method) => `    {${formatRanges(method).join(", ")}},`).join("\n")}
}};

${formatMessages("Event", events)}
}  // namespace swish
`;
