// Adapts the page's GLSL to the shader that it is compiled into. Line numbers are preserved.
import { INTERNAL_GLSL_NAME, USER_NAME_PREFIX } from "../../generated/glsl.ts";
import { UNIFORM_STATEMENT } from "../options/uniform-declarations.ts";

/** Renames identifiers that Swish's own GLSL declares, because both are compiled as one shader. */
export const renameConflictingNames = (code: string): string =>
  code.replace(INTERNAL_GLSL_NAME, `${USER_NAME_PREFIX}$1`);

/**
 * Raises default precisions to `highp`. A lower default would also apply to Swish's GLSL that follows, and is
 * insufficient for the uv coordinates of a large image.
 */
const forceHighPrecision = (code: string): string =>
  code.replace(/\b(precision\s+)(?:low|medium)p\b/g, "$1highp");

/** A uniform block would compile, but every draw call would fail for lack of its buffer. */
const rejectUniformBlocks = (code: string): string =>
  code.replace(
    /^.*\buniform\s+\w+\s*\{/m,
    "#error Uniform blocks are not supported. Declare each uniform by itself.\n",
  );

/** Removes the declarations of `inputNames`, which Swish's own GLSL has. */
function removeInputDeclarations(code: string, inputNames: readonly string[]): string {
  return code.replace(UNIFORM_STATEMENT, (statement, _type, _size, list: string) => {
    const declarators = list.split(",");
    const remaining = declarators.filter((declarator) => !inputNames.includes(declarator.trim()));
    if (remaining.length === declarators.length) return statement;
    const head = statement.slice(0, -list.length - 1);
    const replacement = remaining.length ? `${head} ${remaining.join(",")};`.replaceAll("\n", " ") : "";
    return replacement + statement.replace(/[^\n]/g, "");
  });
}

/** `code` has no comments. `inputNames` are the built-in uniforms of its kind of shader. */
export const prepareSource = (code: string, inputNames: readonly string[]): string =>
  renameConflictingNames(forceHighPrecision(removeInputDeclarations(rejectUniformBlocks(code), inputNames)));

/** Whether `source`, from `prepareSource`, reads the global `name`, and not only a field or a local of that name. */
export function readsGlobal(source: string, name: string): boolean {
  // A loop variable counts as a read, because its scope need not be a block.
  const declaration = String.raw`(?<!for\s*\(\s*)\b(?:float|u?int|[iu]?vec\d)\s+`;
  const tokens = source.matchAll(new RegExp(String.raw`[{};]|(\.\s*|${declaration})?\b${name}\b`, "g"));
  let depth = 0;
  /** The depth of the outermost block in which a local hides the global. */
  let hidingDepth = Infinity;
  let isDeclaring = false;
  for (const [token, prefix] of tokens) {
    if (prefix) {
      isDeclaring ||= !prefix.startsWith(".");
    } else if (token === name) {
      if (depth < hidingDepth) return true;
    } else {
      if (token === "{") depth++;
      // The scope starts after the initializer, or with the function's body. A prototype has none.
      if (isDeclaring && depth) hidingDepth = Math.min(hidingDepth, depth);
      if (token === "}" && --depth < hidingDepth) hidingDepth = Infinity;
      isDeclaring = false;
    }
  }
  return false;
}
