// Text decorations. Their geometry differs between browsers, so the browser paints them on blank text.

import { parsePixels, serializeDeclarations } from "./computed-style.ts";
import { type Glyphs, getCanvasFont } from "./glyphs.ts";
import { snapLength } from "./layout.ts";
import { createDivMarkup, paintHtml } from "./markup.ts";
import { combinePaints, type Paint, paintInLayer, type RasterJob, runPaint } from "./paint.ts";
import { getLineRectangles } from "./text-runs.ts";

/** Paints on `node` the decoration of `decorationStyle`, the style of its parent or of an ancestor. */
export async function paintDecoration(
  node: Text,
  glyphs: Glyphs,
  decorationStyle: CSSStyleDeclaration,
  job: RasterJob,
): Promise<Paint> {
  const fontSize = Math.ceil(parsePixels(decorationStyle.fontSize));
  const style =
    serializeDeclarations(decorationStyle, /^text-(decoration-|underline-)/) +
    `font:${getCanvasFont(decorationStyle)};line-height:0;white-space:pre;width:max-content`;
  const skipsInk =
    decorationStyle.textDecorationLine === "underline" && decorationStyle.textDecorationSkipInk !== "none";
  const areas = getLineRectangles(node).map(
    ({ x, y, width }) =>
      new DOMRect(snapLength(x), snapLength(y + glyphs.ascent) - 2 * fontSize, width, 4 * fontSize),
  );
  const paintLines = await combinePaints(
    areas.map(async (area) => {
      // With `line-height: 0`, the baseline is at the bottom edge of the inline block.
      const strut = await createDivMarkup(`display:inline-block;height:${2 * fontSize}px`, job);
      const blankText = "\u00a0".repeat(Math.ceil((10 * area.width) / fontSize));
      return paintHtml(await createDivMarkup(style, job, strut + blankText), area, job);
    }),
  );
  if (!skipsInk) return paintLines;
  const paintWithGaps: Paint = async (layer) => {
    await paintLines(layer);
    layer.globalCompositeOperation = "destination-out";
    // The offsets are horizontal only, so that glyphs on the baseline do not erase the underline's top edge.
    for (const offset of [-1, -0.5, 0, 0.5, 1]) {
      await runPaint(layer, () => {
        layer.translate((offset * fontSize) / 12, 0);
        return glyphs.fill(layer);
      });
    }
  };
  return (context) => paintInLayer(context, paintWithGaps, areas);
}
