// Measures the position of each word of a text node.

/** Text that occupies one rectangle and has one direction. */
export interface TextRun {
  text: string;
  rectangle: DOMRect;
  direction: CanvasDirection;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const ARABIC_LETTER = /[\u0620-\u064a\u066e-\u06d3]/;
const ZERO_WIDTH_JOINER = "\u200d";
const graphemeSegmenter = new Intl.Segmenter();

function getRangeRectangles(node: Text, start: number, end: number): DOMRect[] {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter(({ width }) => width > 0);
}

const containsCenter = (outer: DOMRect, { x, y, width, height }: DOMRect): boolean =>
  x + width / 2 > outer.left &&
  x + width / 2 < outer.right &&
  y + height / 2 > outer.top &&
  y + height / 2 < outer.bottom;

/** Returns `[start, end, rectangle]` for each fragment of `word`. A line break or a change of direction splits it. */
function splitWord(
  node: Text,
  word: string,
  start: number,
  isPerGrapheme: boolean,
): [number, number, DOMRect][] {
  const rectangles = getRangeRectangles(node, start, start + word.length);
  if (rectangles.length < 2 && !isPerGrapheme)
    return rectangles.map((candidate) => [start, start + word.length, candidate]);
  const fragments: [number, number, DOMRect][] = [];
  for (const { index, segment } of graphemeSegmenter.segment(word)) {
    const [from, to] = [start + index, start + index + segment.length];
    const graphemeRectangle = getRangeRectangles(node, from, to).at(-1);
    const lastFragment = fragments.at(-1);
    const isOnSameLine = (candidate: DOMRect): boolean =>
      Math.abs(candidate.top - (graphemeRectangle as DOMRect).top) < 1;
    const rectangle =
      graphemeRectangle &&
      (isPerGrapheme
        ? graphemeRectangle
        : rectangles.find(
            (candidate) => isOnSameLine(candidate) && containsCenter(candidate, graphemeRectangle),
          ));
    if (rectangle && rectangle !== lastFragment?.[2]) fragments.push([from, to, rectangle]);
    else if (lastFragment) lastFragment[1] = to;
  }
  return fragments;
}

/** Returns the adjacent character in the inline content: before `node` if `step` is -1, after it if `step` is 1. */
function getAdjacentCharacter(node: Node, step: 1 | -1): string {
  const sibling = step < 0 ? node.previousSibling : node.nextSibling;
  if (sibling) return sibling.textContent?.at(step < 0 ? -1 : 0) ?? "";
  const parent = node.parentElement;
  return parent && getComputedStyle(parent).display === "inline" ? getAdjacentCharacter(parent, step) : "";
}

function applyTextTransform(
  text: string,
  before: string,
  { textTransform }: CSSStyleDeclaration,
  node: Text,
): string {
  const language = node.parentElement?.closest("[lang]")?.getAttribute("lang") ?? "";
  const locale = language.match(/^[a-z]{2,3}\b/i)?.[0];
  if (textTransform === "uppercase") return text.toLocaleUpperCase(locale);
  if (textTransform === "lowercase") return text.toLocaleLowerCase(locale);
  if (textTransform !== "capitalize") return text;
  const capitalized = (before + text).replace(/(?<![\p{L}\p{N}\p{M}'’_])\p{L}/gu, (letter, index) =>
    index < before.length ? letter : letter.toLocaleUpperCase(locale),
  );
  return capitalized.slice(before.length);
}

/** Arabic letters join across elements, so a zero-width joiner stands for each adjacent letter. */
function addJoiners(text: string, before: string, after: string): string {
  const joinsPrevious =
    ARABIC_LETTER.test(before) && !/[\u0621-\u0625\u0627\u0629\u062f-\u0632\u0648\u0698]/.test(before);
  return (
    (joinsPrevious ? ZERO_WIDTH_JOINER : "") + text + (ARABIC_LETTER.test(after) ? ZERO_WIDTH_JOINER : "")
  );
}

/** With `isPerGrapheme`, each grapheme of a non-joining script is a separate run. */
export function getTextRuns(node: Text, style: CSSStyleDeclaration, isPerGrapheme: boolean): TextRun[] {
  const { data } = node;
  return [...data.matchAll(/[^ \t\n\r]+/g)].flatMap(({ 0: word, index }) => {
    const fragments = splitWord(node, word, index, isPerGrapheme && !ARABIC_LETTER.test(word));
    return fragments.map(([start, end, rectangle], i) => {
      const before = data[start - 1] ?? getAdjacentCharacter(node, -1);
      const after = data[end] ?? getAdjacentCharacter(node, 1);
      let text = addJoiners(applyTextTransform(data.slice(start, end), before, style, node), before, after);
      const endsLine = (fragments[i + 1]?.[2].top ?? 0) > rectangle.top + 1 && i + 1 < fragments.length;
      if (endsLine && (text.endsWith("\u00ad") || (style.hyphens === "auto" && /\p{Ll}$/u.test(text))))
        text += "-";
      const strongDirection = RIGHT_TO_LEFT.test(text) ? "rtl" : /[\p{L}\p{N}]/u.test(text) && "ltr";
      const direction = (strongDirection || style.direction) as CanvasDirection;
      return { text: text.replaceAll("\u00ad", ""), rectangle, direction };
    });
  });
}

/** Returns the rectangle of `node` on each line, including spaces. */
export const getLineRectangles = (node: Text): DOMRect[] => getRangeRectangles(node, 0, node.length);
