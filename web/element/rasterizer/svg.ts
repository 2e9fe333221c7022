// Serializes an inline SVG as a standalone image, with the styles and resources that it uses from the page.

import { parsePixels, serializeDeclarations } from "./computed-style.ts";
import { getCanvasFont } from "./glyphs.ts";
import { fetchAsDataUrl } from "./images.ts";
import { getInnerBox } from "./layout.ts";
import { escapeXml, inflateRectangle, paintSvg } from "./markup.ts";
import { combinePaints, createUnsupportedError, type Paint, type RasterJob } from "./paint.ts";

const INHERITED_PROPERTIES =
  /^(fill|stroke|color$|font-(family|size|style|weight|stretch)$|letter-spacing|text-anchor|paint-order|clip-rule|marker-|visibility|shape-rendering)/;
const NON_INHERITED_PROPERTIES =
  /^(opacity|stop-|flood-|clip-path|mask-image|filter|display|mix-blend-mode|dominant-baseline|vector-effect|transform-(origin|box))/;

function usesWebFont({ fontFamily }: CSSStyleDeclaration): boolean {
  const normalizeFamily = (name: string): string => name.replace(/["']/g, "").trim().toLowerCase();
  const families = fontFamily.split(",").map(normalizeFamily);
  return [...document.fonts].some(
    ({ family, status }) => status === "loaded" && families.includes(normalizeFamily(family)),
  );
}

/** An SVG image cannot use web fonts, so such text is drawn over it, one character at a time. */
function paintText(element: SVGTextContentElement, style: CSSStyleDeclaration): Paint {
  if (element.children.length || style.fill.startsWith("url"))
    throw createUnsupportedError(
      "SVG text in a web font with child elements or a gradient",
      "Convert the text to outlines.",
    );
  const matrix = element.getScreenCTM() as DOMMatrix;
  const text = element.textContent.trim().replace(/\s+/g, " ").slice(0, element.getNumberOfChars());
  const characters = text.split("").map((character, i) => ({
    character,
    start: element.getStartPositionOfChar(i),
    angle: (element.getRotationOfChar(i) * Math.PI) / 180,
  }));
  const toCanvasColor = (color: string): string => (color === "none" ? "#0000" : color);
  const contextState = {
    font: getCanvasFont(style),
    fillStyle: toCanvasColor(style.fill),
    strokeStyle: toCanvasColor(style.stroke),
    lineWidth: parsePixels(style.strokeWidth),
    globalAlpha: Number(style.opacity),
  };
  return (context) => {
    Object.assign(context, contextState);
    context.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
    for (const { character, start, angle } of characters) {
      context.save();
      context.translate(start.x, start.y);
      context.rotate(angle);
      context.fillText(character, 0, 0);
      context.strokeText(character, 0, 0);
      context.restore();
    }
  };
}

/** Builds markup as a string, because a CSP may block a `style` attribute even on a cloned element. */
class SvgSerializer {
  readonly textPaints: Paint[] = [];
  /** Elements outside `root` that are referenced by ID, as in a sprite sheet. */
  readonly #referencedElements = new Set<Element>();
  private readonly root: SVGElement;
  private readonly signal: AbortSignal;

  constructor(root: SVGElement, signal: AbortSignal) {
    this.root = root;
    this.signal = signal;
  }

  serialize(boxAttributes: string): Promise<string> {
    const parts = [this.#serializeElement(this.root, boxAttributes), "<defs>"];
    for (const element of this.#referencedElements) parts.push(this.#serializeElement(element));
    return Promise.all([...parts, "</defs>"]).then((fragments) => fragments.join(""));
  }

  #addReference(id: string): void {
    const target = (this.root.getRootNode() as Document).getElementById(id);
    if (target && !this.root.contains(target)) this.#referencedElements.add(target);
  }

  /** Omits inherited values that equal the parent's, so that referenced content inherits from its `<use>`. */
  #serializeStyle(element: Element, style: CSSStyleDeclaration): string {
    if (element === this.root) return serializeDeclarations(style, INHERITED_PROPERTIES);
    const inherited = serializeDeclarations(
      getComputedStyle(element.parentElement as Element),
      INHERITED_PROPERTIES,
    ).split(";");
    const changed = serializeDeclarations(style, INHERITED_PROPERTIES)
      .split(";")
      .filter(
        (declaration) =>
          !inherited.includes(declaration) &&
          !element.getAttribute(declaration.split(":")[0] ?? "")?.match(/currentcolor/i),
      );
    const transform = style.transform === "none" ? "" : `transform:${style.transform};`;
    return `${changed.join(";")};${serializeDeclarations(style, NON_INHERITED_PROPERTIES)}${transform}`;
  }

  async #resolveHref(url: string): Promise<string> {
    if (!url.startsWith("#")) return fetchAsDataUrl(new URL(url, document.baseURI).href, this.signal);
    this.#addReference(url.slice(1));
    return url;
  }

  async #serializeElement(element: Element, boxAttributes = ""): Promise<string> {
    const { localName: name } = element;
    if (name === "style" || name === "script") return "";
    const style = getComputedStyle(element);
    if (element instanceof SVGTextElement && usesWebFont(style)) {
      this.textPaints.push(paintText(element, style));
      return "";
    }
    const link = element.matches("a")
      ? null
      : (element.getAttribute("href") ?? element.getAttribute("xlink:href"));
    if (name === "foreignObject" || (name === "use" && !link?.startsWith("#")))
      throw createUnsupportedError(
        `an SVG <${name}> with external content`,
        "Inline its shapes in the page's SVG.",
      );
    const css = this.#serializeStyle(element, style).replace(/url\("[^"#]*#([^"]+)"\)/g, (_, id: string) => {
      this.#addReference(id);
      return `url(#${id})`;
    });
    const omittedAttributes = boxAttributes
      ? /^(x|y|width|height|opacity|filter|transform|style|href|xmlns)$/
      : /^(style|href|xmlns)$/;
    const attributes = [...element.attributes]
      .filter((attribute) => /^[a-z][\w-]*$/i.test(attribute.name) && !omittedAttributes.test(attribute.name))
      .map((attribute) => `${attribute.name}="${escapeXml(attribute.value)}"`);
    const children = [...element.childNodes].map((child) =>
      child instanceof Element
        ? this.#serializeElement(child)
        : child instanceof Text
          ? escapeXml(child.data)
          : "",
    );
    const [href, ...content] = await Promise.all([link && this.#resolveHref(link), ...children]);
    if (href) attributes.push(`href="${escapeXml(href)}"`);
    return `<${name} ${attributes.join(" ")} ${boxAttributes} style="${escapeXml(css)}">${content.join("")}</${name}>`;
  }
}

export function paintInlineSvg(svg: SVGElement, style: CSSStyleDeclaration, job: RasterJob): Promise<Paint> {
  const content = getInnerBox(svg.getBoundingClientRect(), style, "content-box");
  const hasVisibleOverflow = style.overflow === "visible";
  const overflowMargin = hasVisibleOverflow ? Math.ceil(Math.max(content.width, content.height) / 2) : 0;
  const boxAttributes = `x="${overflowMargin}" y="${overflowMargin}" width="${content.width}" height="${content.height}"`;
  const serializer = new SvgSerializer(svg, job.signal);
  const paintShapes = serializer
    .serialize(boxAttributes)
    .then(
      (markup) =>
        `<g transform="scale(${job.scale})">${hasVisibleOverflow ? "<style>g>svg{overflow:visible}</style>" : ""}${markup}</g>`,
    )
    .then((markup) => paintSvg(markup, inflateRectangle(content, overflowMargin), job));
  return combinePaints([paintShapes, ...serializer.textPaints]);
}
