// Lists the names of Swish's GLSL that is compiled together with a page's custom GLSL.
import { globSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { modules } from "./manifests.mjs";

/** The functions that docs/shaders.md and gl-transitions specify. */
const PUBLIC_FUNCTION_NAMES =
  "effect displaceVertex getPicture getNext getField transition getFromColor getToColor".split(" ");
/** Matches an unindented declaration of a function, variable or struct, and captures its name. */
const GLOBAL_DECLARATION = /^(?!precision )(?:layout\(.*?\) )?(?:\w+ )+(\w+) ?[(;={[]/gm;
/** The name of an internal uniform starts with `u` and a capital. */
const PUBLIC_UNIFORM = /^uniform \w+ (?!u[A-Z])(\w+);/gm;

const readText = (path) => readFileSync(path, "utf8");
const findNames = (files, pattern) =>
  files.flatMap(({ source }) => [...source.matchAll(pattern)].map(([, name]) => name));

/** Returns the `files` that the C++ in `directory` refers to. */
function findModuleFiles(files, directory) {
  const code = globSync(`${directory}/*.cpp`).map(readText).join("");
  return files.filter(({ path }) => code.includes(`shaders::${basename(path).replace(".", "_")}`));
}

export function generateInternalGlslNames() {
  const files = globSync("{shaders,src}/**/*.{glsl,vert,frag}")
    .sort()
    .map((path) => ({ path, source: readText(path) }));
  const filesByProperty = modules
    .filter(({ shader }) => shader)
    .map(({ shader, directory }) => [shader, findModuleFiles(files, directory)]);
  const inputNames = Object.fromEntries(
    filesByProperty.map(([shader, moduleFiles]) => [shader, findNames(moduleFiles, PUBLIC_UNIFORM)]),
  );
  const composedFiles = [
    ...filesByProperty.flatMap(([, moduleFiles]) => moduleFiles),
    ...files.filter(({ path, source }) => path.startsWith("shaders") || source.includes("inout Fragment")),
  ];
  const publicNames = new Set([...PUBLIC_FUNCTION_NAMES, ...Object.values(inputNames).flat()]);
  const internalNames = [
    ...new Set(findNames(composedFiles, GLOBAL_DECLARATION)).difference(publicNames),
  ].sort();
  return `export const INTERNAL_GLSL_NAME = /\\b(${internalNames.join("|")})\\b/g;
/** Distinguishes a name in the page's GLSL from an internal one. */
export const USER_NAME_PREFIX = "swishUser_";
/** The built-in uniforms of each GLSL property, in the order of \`ShaderName\` in C++. */
export const shaderInputNames = ${JSON.stringify(inputNames)};
`;
}
