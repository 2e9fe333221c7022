// Connects the scripts to the compiled engine: the bindings of its functions and constants, and the build ID.
import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { optionalFileNames } from "./manifests.mjs";

const readText = (path) => readFileSync(path, "utf8");
const toCamelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const toTypeScriptType = (type) => ({ void: "void", bool: "boolean" })[type] ?? "number";

function formatSignature([, comment, returnType, name, parameterList]) {
  const parameters = [...parameterList.matchAll(/([\w:*]+) (\w+)(?:,|$)/g)].map(
    ([, type, parameter]) => `${toCamelCase(parameter)}: ${toTypeScriptType(type)}`,
  );
  const docComment = comment ? `  /** ${comment.replace(/^\/\/\/ /gm, "").trim()} */\n` : "";
  return `${docComment}  _${name}(${parameters.join(", ")}): ${returnType === "void" ? "void" : "number"};\n`;
}

function formatEnumeration(type, headerPath) {
  const [, body] = readText(headerPath).match(new RegExp(`enum class ${type}\\b[^{]*{([^}]*)}`));
  const names = [...body.replace(/\/\/.*/g, "").matchAll(/\bk(\w)(\w*)/g)];
  const members = names.map(([, first, rest], index) => `${first.toLowerCase()}${rest}: ${index}`);
  return `export const ${type} = { ${members.join(", ")} } as const;\n`;
}

export function generateWasmBindings() {
  const exportMatches = readText("src/hosts/web/api.cpp").matchAll(
    /((?:^\/\/\/.*\n)*)^EXPORT (.+?) (\w+)\(([^)]*)\)/gm,
  );
  const [, ticksPerSecond] = readText("src/core/settings.hpp").match(/kTicksPerSecond = ([\d.]+);/);
  return `/** The functions of src/hosts/web/api.cpp. */
export interface WasmFunctions {\n${[...exportMatches].map(formatSignature).join("")}}
export const TICKS_PER_SECOND = ${ticksPerSecond};
${formatEnumeration("PointerPhase", "src/core/input.hpp")}`;
}

/** Returns a hash of the sources of all files that must come from the same build. */
export function computeBuildId() {
  const hash = createHash("sha256");
  const paths = globSync("{src,shaders,web/protocol,web/engine,web/element}/**/*.*");
  for (const path of paths.sort()) hash.update(readFileSync(path));
  return hash.digest("hex").slice(0, 8);
}

/** Returns a map from each wasm file's name to its bytes, with an empty custom section named by the build ID. */
export function readWasmFiles() {
  const buildId = Buffer.from(computeBuildId());
  const section = Buffer.from([0, buildId.length + 1, buildId.length, ...buildId]);
  const names = ["swish.wasm", ...optionalFileNames.map((file) => `swish-${file}.wasm`)];
  return new Map(names.map((file) => [file, Buffer.concat([readFileSync(`build/web/${file}`), section])]));
}
