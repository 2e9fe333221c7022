// CSS in an SVG. It is filtered as tokens, since the CSSOM's serialization rounds numbers and drops other
// browsers' prefixed properties.

export interface CssContext {
  isPropertyAllowed(name: string): boolean;
  /** Returns the URL that replaces `url`. */
  cleanUrl(url: string): Promise<string>;
  /** Receives each selector, and the prelude of each at-rule. */
  onPrelude(prelude: string): void;
}

const STRING = String.raw`"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?`;
const UNQUOTED_URL = String.raw`url\((?!\s*["'])[^)\\]*(?:\\[^][^)\\]*)*\)?`;
const COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const TOKEN = new RegExp(String.raw`${COMMENT}|${STRING}|${UNQUOTED_URL}|\\[^]|@?[\w-]+\(?|\s+|[^]`, "gi");
/** The functions and the at-rule in which a string is a URL. */
const URL_CONTEXT = /^(url\(|src\(|(-webkit-)?image-set\(|@import)$/i;
/** The at-rules whose blocks hold descriptors instead of properties. */
const DESCRIPTOR_RULE =
  /^\s*@(font-face|font-feature-values|font-palette-values|counter-style|property|function)/i;

export const unescapeCss = (text: string): string =>
  text.replace(/\\(?:([\da-f]{1,6})\s?|\n|(.))/gis, (_, hex?: string, character = "") =>
    hex ? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff)) : character,
  );

const quoteUrl = (url: string): string => `"${url.replace(/["\\]/g, "\\$&")}"`;

/** Splits `css` into tokens without comments. An empty comment stays where it separates two words. */
function tokenize(css: string): string[] {
  const tokens = css.match(TOKEN) ?? [];
  const isComment = (token: string): boolean => token.startsWith("/*");
  const output: string[] = [];
  for (const [i, token] of tokens.entries()) {
    if (!isComment(token)) output.push(token);
    else if (/^[\w-]{2}$/.test(`${output.at(-1)?.at(-1)}${tokens[i + 1]?.[0]}`)) output.push("/**/");
  }
  return output;
}

/** Joins `tokens`, with every URL in them replaced. */
async function cleanUrls(tokens: string[], { cleanUrl }: CssContext): Promise<string> {
  // The enclosing functions, outermost first, preceded by the statement's at-keyword.
  const contexts = [tokens.find((token) => token.trim()) ?? ""];
  let output = "";
  for (const token of tokens) {
    if (/^url\(./is.test(token)) {
      output += `url(${quoteUrl(await cleanUrl(unescapeCss(token.slice(4).replace(/\)$/, "").trim())))})`;
    } else if (/^["']/.test(token)) {
      const text = unescapeCss(token.slice(1, token.endsWith(token.charAt(0)) ? -1 : undefined));
      // A custom property can hold a data URL as a bare string.
      const isUrl = URL_CONTEXT.test(contexts.at(-1) ?? "") || /^data:[\w/+-]+[;,]/i.test(text);
      output += isUrl ? quoteUrl(await cleanUrl(text)) : token;
    } else {
      if (token === ")") contexts.pop();
      else if (token.endsWith("(")) contexts.push(token);
      output += token;
    }
  }
  return output;
}

/** Cleans one value, such as that of a presentation attribute. */
export const cleanCssValue = (value: string, context: CssContext): Promise<string> =>
  cleanUrls(tokenize(value), context);

/** Splits `css` at each `;`, `{` and `}` outside parentheses. The last statement's terminator is empty. */
function* splitStatements(css: string): Generator<{ tokens: string[]; terminator: string }> {
  let tokens: string[] = [];
  let depth = 0;
  for (const token of tokenize(css)) {
    if (token === ")") depth = Math.max(0, depth - 1);
    else if (/^[\w-]*\($/.test(token)) depth++;
    if (depth === 0 && [";", "{", "}"].includes(token)) {
      yield { tokens, terminator: token };
      tokens = [];
    } else tokens.push(token);
  }
  yield { tokens, terminator: "" };
}

/** Cleans a style sheet or a style attribute. */
export async function cleanCss(css: string, context: CssContext): Promise<string> {
  const enclosingPreludes: string[] = [];
  let output = "";
  for (const { tokens, terminator } of splitStatements(css)) {
    const text = tokens.join("");
    if (terminator === "{") {
      enclosingPreludes.push(text);
      context.onPrelude(text);
      output += `${text}{`;
      continue;
    }
    const property = /^\s*([^\s:@]+)\s*:/.exec(text)?.[1];
    const isDescriptor = enclosingPreludes.some((prelude) => DESCRIPTOR_RULE.test(prelude));
    if (/^\s*@(namespace|layer)\b/i.test(text)) output += text + terminator;
    else if (
      property ? isDescriptor || context.isPropertyAllowed(unescapeCss(property)) : /^\s*@import/i.test(text)
    )
      output += (await cleanUrls(tokens, context)) + terminator;
    else if (terminator === "}") output += terminator;
    if (terminator === "}") enclosingPreludes.pop();
  }
  return output;
}
