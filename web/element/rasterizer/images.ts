// Images inside `data-swish` children. Only readable images are drawn, so the canvas is never tainted.
import type { SwishError } from "../base/api.ts";
import { readAsDataUrl } from "../base/data-url.ts";
import { createError, quoteValue } from "../base/errors.ts";
import { getNaturalSize } from "../base/media.ts";
import { computePlacement, readPlacementStyle } from "../sources/placement.ts";
import { findReadableMedia } from "../sources/readable-media.ts";
import { createOutlinePath, getInnerBox, snapRectangle } from "./layout.ts";
import type { Paint } from "./paint.ts";

type ImageElement = HTMLImageElement | HTMLCanvasElement;

const createCorsError = (url: string): SwishError =>
  createError(
    "cors",
    `${quoteValue(url)} in a data-swish child is cross-origin without CORS permission. ` +
      `Serve it from the page's origin, or configure its server to send "Access-Control-Allow-Origin: *".`,
  );

/** Some servers send CORS headers only for a CORS request, so a cached response may lack them. */
async function fetchWithCors(url: string, signal: AbortSignal): Promise<Response> {
  return fetch(url, { signal, cache: "force-cache" })
    .catch(() => fetch(url, { signal, cache: "reload" }))
    .catch(() => {
      signal.throwIfAborted();
      throw createCorsError(url);
    });
}

/** An error response gives an undecodable data URL, which renders nothing, as in the page. */
export async function fetchAsDataUrl(url: string, signal: AbortSignal): Promise<string> {
  if (url.startsWith("data:")) return url;
  return readAsDataUrl(await (await fetchWithCors(url, signal)).blob());
}

/** Replaces each `url()` in `style` with a data URL, because an SVG image cannot load external resources. */
export async function inlineUrls(style: string, signal: AbortSignal): Promise<string> {
  const parts = style.split(/(?<=url\(")((?:https?|blob|file):[^"]*)/);
  return (await Promise.all(parts.map((part, i) => (i % 2 ? fetchAsDataUrl(part, signal) : part)))).join("");
}

export async function paintImage(image: ImageElement, style: CSSStyleDeclaration): Promise<Paint> {
  if (getNaturalSize(image).includes(0)) return () => {};
  const borderBox = snapRectangle(image.getBoundingClientRect());
  const content = getInnerBox(borderBox, style, "content-box");
  const outline = createOutlinePath(borderBox, style, "content-box");
  const [x, y, width, height] = computePlacement(
    image,
    readPlacementStyle({ box: image, media: image }),
    [content.width, content.height],
    document.documentElement,
  );
  const imageSmoothingEnabled = !/pixelated|crisp/.test(style.imageRendering);
  const source = await findReadableMedia(image);
  return (context) => {
    Object.assign(context, { imageSmoothingEnabled, imageSmoothingQuality: "high" });
    context.clip(outline);
    context.drawImage(source, content.x + x, content.y + y, width, height);
  };
}
