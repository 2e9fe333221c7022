// Finds the uniforms that the page's GLSL declares.

export interface UniformDeclaration {
  name: string;
  type: string;
  /** The element count of an array, or 0 if it is an expression. Undefined for any other uniform. */
  length?: number;
  defaultValue: unknown;
}

/** Captures the type, its array size if it has one, and the declarators. */
export const UNIFORM_STATEMENT = /\buniform\s+(?:(?:low|medium|high)p\s+)?(\w+)\s*(?:\[(.*?)\])?([^;{]*);/g;

/** Line numbers are preserved for the compiler's messages. */
export const removeComments = (glsl: string): string =>
  glsl.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, (comment) => comment.replace(/.+/g, " "));

/** Returns the component counts of a column and of a row: `[3, 1]` for `vec3`, and `[3, 2]` for `mat2x3`. */
export function getDimensions(type: string): [rowCount: number, columnCount: number] {
  const [, kind, first = 1, second = first] = /(vec|mat)(\d)x?(\d)?/.exec(type) ?? [];
  return [+second, kind === "mat" ? +first : 1];
}

function createZeroValue(type: string): unknown {
  const [rowCount, columnCount] = getDimensions(type);
  const zero = type[0] === "b" ? false : type.includes("sampler") ? null : 0;
  return rowCount > 1 ? Array(rowCount * columnCount).fill(zero) : zero;
}

/** `code` has no comments. */
export function parseUniformDeclarations(
  code: string,
  defaultValues?: Record<string, unknown>,
): UniformDeclaration[] {
  const constants = [...code.matchAll(/(?:define|const[\w ]+)\s+(\w+)[\s=]+(\d+)\s*(?:;|$)/gm)];
  const parseLength = (size: string): number =>
    +(constants.find(([, name]) => name === size.trim())?.[2] ?? size) || 0;
  return [...code.matchAll(UNIFORM_STATEMENT)].flatMap(([, type = "", typeSize, declarators = ""]) =>
    [...declarators.matchAll(/(\w+)\s*(?:\[(.*?)\])?/g)].map(([, name = "", size = typeSize]) => {
      const zero = createZeroValue(type);
      // A GPU has fewer uniform vectors, so the compiler rejects a longer array.
      const length = size === undefined ? size : Math.min(parseLength(size), 1e4);
      const defaultValue = length === undefined ? zero : Array.from({ length }, () => zero);
      return { name, type, length, defaultValue: defaultValues?.[name] ?? defaultValue };
    }),
  );
}
