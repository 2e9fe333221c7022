// Checks that shared code names no module, and that no module tests for another. Comments are exempt.
import { globSync, readFileSync } from "node:fs";
import { modules, toCamelCase } from "../generate/manifests.mjs";

const SHARED_FILES =
  "{src/{core,render,hosts/web},shaders,web/{protocol,engine,element}}/**/*.{cpp,hpp,js,ts,glsl,vert,frag}";
const MODULE_FILES = "src/{effects,filters,transitions}/**/*.{cpp,hpp}";

const COMMENT = /(?<!:)\/\/.*|\/\*[\s\S]*?\*\//g;
const PLATFORM_NAME = /\.slice\(|customElements|customSections|CustomEvent/g;
/** The enumerations of modules, and the settings that select them. */
const SELECTION_ACCESS =
  /\b(Effect|Transition)Name\b|\bkEffectTraits\b|settings_?(\(\))?\.(effect|filter|transition)\b/g;

const core = JSON.parse(readFileSync("src/core/manifest.json", "utf8"));
const listNames = (manifest, keys) => keys.flatMap((key) => manifest[key]).map(({ name }) => name);
const coreNames = listNames(core, ["parameters", "methods", "events"]);
const moduleWords = modules
  .flatMap((module) => [module.name, ...listNames(module, ["methods", "events", "textures"])])
  .filter((name) => !coreNames.includes(name));
const moduleParameters = modules
  .flatMap((module) => listNames(module, ["parameters"]))
  .flatMap((name) => [toCamelCase(name), name.replaceAll("-", "_")])
  .join("|");

/** Matches lowercase words that hyphens separate. */
const MODULE_WORD = new RegExp(`(?<![a-z])(${moduleWords.join("|")})(?![a-z])`, "g");
const MODULE_ACCESS = new RegExp(
  [
    String.raw`\b(Effect|Transition)Name::k\w+`,
    String.raw`(settings_?(\(\))?|options)\.(${moduleParameters})\b`,
    String.raw`\b(${moduleParameters})\b(?=[\w, ]*} = [\w.#]*options;)`,
  ].join("|"),
  "g",
);

const splitIdentifiers = (code) => code.replace(/([a-z\d])([A-Z])|_/g, "$1-$2").toLowerCase();

/** Returns `[lineNumber, text]` for each match of `findMatches` outside comments. */
function searchLines(source, findMatches) {
  const code = source.replace(COMMENT, (comment) => comment.replace(/./g, ""));
  return code.split("\n").flatMap((line, index) => findMatches(line).map((text) => [index + 1, text]));
}

export const findModuleNames = (source) =>
  searchLines(source, (line) => [
    ...(splitIdentifiers(line.replace(PLATFORM_NAME, "")).match(MODULE_WORD) ?? []),
    ...(line.match(MODULE_ACCESS) ?? []),
  ]);

export const findModuleTests = (source) => searchLines(source, (line) => line.match(SELECTION_ACCESS) ?? []);

function reportViolations(pattern, findViolations, advice) {
  for (const path of globSync(pattern)) {
    for (const [lineNumber, text] of findViolations(readFileSync(path, "utf8"))) {
      console.error(`${path}:${lineNumber}: "${text}" ${advice}`);
      process.exitCode = 1;
    }
  }
}

if (import.meta.main) {
  reportViolations(
    SHARED_FILES,
    findModuleNames,
    "belongs to a module. Declare it in that module's manifest.",
  );
  reportViolations(
    MODULE_FILES,
    findModuleTests,
    "tests for another module. Use an interface of Host or Effect.",
  );
}
