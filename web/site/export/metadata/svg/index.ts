// SVG. It runs on the main thread, because workers have no DOMParser.
import { readAsDataUrl } from "../../../../element/base/data-url.ts";
import { hasText, readText } from "../bytes.ts";
import {
  isAttributeAllowed,
  isElementAllowed,
  isStyleElement,
  isTextAllowed,
  NAMESPACE,
} from "./allowlist.ts";
import { type CssContext, cleanCss, cleanCssValue } from "./css.ts";
import { References } from "./references.ts";

export interface SvgOptions {
  signal: AbortSignal;
  /** Cleans an embedded raster image. */
  cleanImage(image: Blob): Promise<Blob>;
  /** The fragment of the URL that refers to this SVG, if any. */
  fragment?: string;
}

const SVG_TYPE = "image/svg+xml";
/** Replaces an external URL. An SVG image cannot load external files, and their paths are private. */
const INVALID_URL = "about:invalid";
/** Replaces a data URL that does not decode. WebKit draws a broken-image icon for it, but not for INVALID_URL. */
const EMPTY_DATA_URL = "data:,";
const URL_ATTRIBUTES = ["href", "src", "poster", "background"];
const ANIMATION_VALUE_ATTRIBUTES = ["values", "from", "to"];
const FONT_SIGNATURES = ["wOFF", "wOF2", "OTTO", "true", "ttcf", "\0\x01\0\0"];
const MAX_BLOCKING_MS = 30;

/** Valid UTF-8 is decoded as such whatever encoding the file declares, since editors often declare a wrong one. */
async function decodeXml(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const utf16 = (hasText(bytes, "\xff\xfe") && "utf-16le") || (hasText(bytes, "\xfe\xff") && "utf-16be");
    const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(readText(bytes, 0, 200))?.[1];
    return new TextDecoder(utf16 || declared).decode(bytes);
  }
}

const canDecode = (url: string): Promise<boolean> =>
  new Promise((resolve) => {
    Object.assign(new Image(), { src: url, onload: () => resolve(true), onerror: () => resolve(false) });
  });

/** Cleans one document in place. */
class SvgCleaner implements CssContext {
  readonly #options: SvgOptions;
  readonly #references = new References();
  /** The custom properties that var() reads, or undefined if an imported style sheet could read any. */
  readonly #usedVariables: Set<string> | undefined;
  #lastYieldMs = performance.now();

  constructor(source: string, options: SvgOptions) {
    this.#options = options;
    if (options.fragment) this.#references.addFragment(options.fragment);
    if (!/@import|stylesheet/i.test(source))
      this.#usedVariables = new Set(source.match(/(?<=\(\s*)--[^\s,:)]+/g));
  }

  isPropertyAllowed(name: string): boolean {
    if (name.startsWith("--")) return this.#usedVariables?.has(name) ?? true;
    return /^-(webkit|moz)-/i.test(name) || CSS.supports(name, "inherit");
  }

  onPrelude(prelude: string): void {
    this.#references.addSelector(prelude);
  }

  readonly cleanUrl = async (paddedUrl: string): Promise<string> => {
    const url = paddedUrl.trim();
    if (url.startsWith("#")) this.#references.addFragment(url.slice(1));
    if (!url || url.startsWith("#")) return url;
    if (!/^data:/i.test(url)) return INVALID_URL;
    const fragment = url.split("#")[1];
    const response = await fetch(url).catch(() => undefined);
    const copy = response && (await this.#cleanResource(await response.blob(), url, fragment));
    if (!copy) return EMPTY_DATA_URL;
    return (await readAsDataUrl(copy)) + (fragment && copy.type === SVG_TYPE ? `#${fragment}` : "");
  };

  async cleanDocument(svg: Document): Promise<string> {
    const removedElements = new Set<Element>();
    const elements = [svg.documentElement as Element];
    // The iteration also visits the elements that it appends.
    for (const element of elements) {
      for (const child of [...element.childNodes]) {
        if (child instanceof Element) {
          if (isElementAllowed(child, element)) elements.push(child);
          else removedElements.add(child);
        } else if (!(child instanceof Text && isTextAllowed(element))) child.remove();
      }
      if (isStyleElement(element)) {
        element.replaceChildren(...[...element.childNodes].filter((child) => child instanceof Text));
        element.textContent = await this.#cleanCss(element.textContent ?? "");
      }
      for (const attribute of [...element.attributes]) {
        if (!isAttributeAllowed(element, attribute)) continue;
        const value = await this.#cleanAttributeValue(element, attribute);
        if (value !== attribute.value) attribute.value = value;
      }
      await this.#yieldPeriodically();
    }
    const instructions = await this.#cleanStyleSheetInstructions(svg);

    // All references are known from here on.
    for (const element of elements) {
      await this.#removeUnreferencedAttributes(element);
      await this.#yieldPeriodically();
    }
    for (const element of removedElements) {
      if (this.#references.hasStructuralSelector)
        element.before(svg.createElementNS(NAMESPACE.SVG, "metadata"));
      element.remove();
    }
    // The parser has expanded the entities, so the doctype is not needed.
    return instructions + new XMLSerializer().serializeToString(svg.documentElement);
  }

  async #yieldPeriodically(): Promise<void> {
    if (performance.now() - this.#lastYieldMs < MAX_BLOCKING_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.#options.signal.throwIfAborted();
    this.#lastYieldMs = performance.now();
  }

  #cleanCss(css: string): Promise<string> {
    this.#references.addAttrFunctions(css);
    return cleanCss(css, this);
  }

  /** Returns undefined for a resource that the browser cannot use, and that therefore renders nothing. */
  async #cleanResource(resource: Blob, url: string, fragment: string | undefined): Promise<Blob | undefined> {
    if (resource.type.startsWith("text/css"))
      return new Blob([await this.#cleanCss(await resource.text())], { type: "text/css;charset=utf-8" });
    const signature = new Uint8Array(await resource.slice(0, 4).arrayBuffer());
    // A font is copied whole, since its name table holds its license.
    if (FONT_SIGNATURES.some((text) => hasText(signature, text))) return resource;
    if (!(await canDecode(url))) return;
    return resource.type.startsWith(SVG_TYPE)
      ? cleanSvg(resource, { ...this.#options, fragment })
      : this.#options.cleanImage(resource);
  }

  async #cleanAttributeValue(element: Element, { localName, value }: Attr): Promise<string> {
    if (URL_ATTRIBUTES.includes(localName)) return this.cleanUrl(value);
    if (localName === "style") return this.#cleanCss(value);
    if (localName === "srcset") return this.#cleanSourceSet(value);
    if (localName === "begin" || localName === "end") this.#references.addTiming(value);
    const animatesUrl = /(^|:)href$/.test(element.getAttribute("attributeName") ?? "");
    if (animatesUrl && ANIMATION_VALUE_ATTRIBUTES.includes(localName))
      return localName === "values" ? this.#cleanUrlList(value) : this.cleanUrl(value);
    return /url\(|\/\*/i.test(value) ? cleanCssValue(value, this) : value;
  }

  async #cleanSourceSet(sourceSet: string): Promise<string> {
    const candidates = [];
    for (const [, url = "", descriptor = ""] of sourceSet.matchAll(/([^\s,]\S*(?<!,))(\s+[\d.]+[wx])?/g))
      candidates.push((await this.cleanUrl(url)) + descriptor);
    return candidates.join(", ");
  }

  /** Semicolons separate the URLs in `list`, so data URLs in it are percent-encoded instead of ";base64". */
  async #cleanUrlList(list: string): Promise<string> {
    const encodePercent = (byte: string): string => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
    const urls = [];
    for (const url of list.split(";")) {
      const cleanedUrl = await this.cleanUrl(url);
      urls.push(
        cleanedUrl.replace(/;base64,([^#]*)/, (_, data) => `,${atob(data).replace(/\W/g, encodePercent)}`),
      );
    }
    return urls.join(";");
  }

  /** Returns the xml-stylesheet instructions that embed a style sheet, which are the only ones that render. */
  async #cleanStyleSheetInstructions(svg: Document): Promise<string> {
    let instructions = "";
    for (const node of svg.childNodes) {
      if (!(node instanceof ProcessingInstruction) || node.target !== "xml-stylesheet") continue;
      const url = /href\s*=\s*(["'])(data:.*?)\1/s.exec(node.data)?.[2];
      if (url) instructions += `<?xml-stylesheet type="text/css" href="${await this.cleanUrl(url)}"?>`;
    }
    return instructions;
  }

  /** Also removes the namespace declarations. The serializer writes those that are still needed. */
  async #removeUnreferencedAttributes(element: Element): Promise<void> {
    const references = this.#references;
    for (const attribute of [...element.attributes]) {
      const { name, value } = attribute;
      if (isAttributeAllowed(element, attribute) || (name === "id" && references.ids.has(value))) continue;
      const classNames =
        name === "class" ? value.split(/\s+/).filter((token) => references.classNames.has(token)) : [];
      if (references.isAttributeSelected(element, attribute)) {
        if (/^\s*data:/i.test(value)) attribute.value = await this.cleanUrl(value);
      } else if (classNames.length) attribute.value = classNames.join(" ");
      else element.removeAttributeNode(attribute);
    }
  }
}

export async function cleanSvg(file: Blob, options: SvgOptions): Promise<Blob> {
  const source = await decodeXml(file);
  const svg = new DOMParser().parseFromString(source, SVG_TYPE);
  if (svg.querySelector("parsererror") || svg.documentElement.namespaceURI !== NAMESPACE.SVG)
    throw new Error("it is not a well-formed SVG");
  return new Blob([await new SvgCleaner(source, options).cleanDocument(svg)], { type: SVG_TYPE });
}
