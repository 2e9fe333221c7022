// Rasterizes markup that contains no glyphs, by loading it as an SVG image.
import { createError } from "../base/errors.ts";
import { inlineUrls } from "./images.ts";
import type { Paint, RasterJob } from "./paint.ts";

/** Markup is built as a string, so a CSP's restriction of inline styles does not apply to it. */
export const escapeXml = (text: string): string =>
  text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

export async function createDivMarkup(style: string, job: RasterJob, content = ""): Promise<string> {
  const inlinedStyle = await inlineUrls(style, job.signal);
  return `<div xmlns="http://www.w3.org/1999/xhtml" style="${escapeXml(inlinedStyle)}">${content}</div>`;
}

/** Paints the SVG `content` into `area`. The content's origin is the top left corner of `area`. */
export async function paintSvg(content: string, area: DOMRect, { scale }: RasterJob): Promise<Paint> {
  const [width, height] = [Math.ceil(area.width * scale), Math.ceil(area.height * scale)];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${content}</svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode().catch(() => {
    throw createError(
      "bad-value",
      "The backgrounds, text decorations or SVG of a data-swish child cannot be rasterized. If the page has a CSP, add data: to its img-src.",
    );
  });
  return (context) => context.drawImage(image, area.x, area.y, width / scale, height / scale);
}

/** Prefers `zoom`, because WebKit mispositions shadows and positioned HTML under any other scaling. */
export async function paintHtml(html: string, area: DOMRect, job: RasterJob): Promise<Paint> {
  const scaleDeclarations = CSS.supports("zoom:2")
    ? `zoom:${job.scale}`
    : `scale:${job.scale};transform-origin:0 0`;
  const scaledMarkup = await createDivMarkup(`position:absolute;${scaleDeclarations}`, job, html);
  return paintSvg(`<foreignObject width="100%" height="100%">${scaledMarkup}</foreignObject>`, area, job);
}

export const inflateRectangle = ({ x, y, width, height }: DOMRect, margin: number): DOMRect =>
  new DOMRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
