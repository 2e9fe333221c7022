// Serializes a tag description as HTML or JSX. This is the only place where user text is escaped.
import { toPropertyName } from "../../element/base/dom.ts";
import type { Settings, Value } from "../model/settings.ts";

export interface Tag {
  name: string;
  attributes: Settings;
  style?: Record<string, string>;
  text?: string;
  children?: Tag[];
}

interface Dialect {
  formatName(tag: Tag): string;
  formatAttribute(tag: Tag, name: string, value: Value): string;
  formatStyle(rules: [string, string][]): string;
  formatText(text: string): string;
  isSelfClosing(tag: Tag): boolean;
}

const MAX_LINE_LENGTH = 84;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const MEDIA_PROPS: Record<string, string> = {
  crossorigin: "crossOrigin",
  playsinline: "playsInline",
  autoplay: "autoPlay",
};

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"\r\n]/g, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);

const toLiteral = (value: Value): string =>
  JSON.stringify(value).replace(/[<\u2028\u2029]/g, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });

export const serializeStyle = (rules: [string, string][]): string =>
  rules.map((rule) => rule.join(": ")).join("; ");

const HTML: Dialect = {
  formatName: ({ name }) => name,
  formatAttribute: (_, name, value) => (value === true ? name : `${name}="${escapeHtml(String(value))}"`),
  formatStyle: (rules) => `style="${escapeHtml(serializeStyle(rules))}"`,
  formatText: escapeHtml,
  isSelfClosing: ({ name }) => name === "img",
};

const JSX: Dialect = {
  formatName: ({ name }) => (name === "swish-image" ? "SwishImage" : name),
  formatAttribute(tag, name, value) {
    const key = tag.name === "swish-image" ? toPropertyName(name) : (MEDIA_PROPS[name] ?? name);
    if (value === true) return key;
    const literal = toLiteral(value);
    // A quoted JSX attribute decodes entities but not backslashes.
    return typeof value === "string" && !/[&\\]/.test(literal) ? `${key}=${literal}` : `${key}={${literal}}`;
  },
  formatStyle: (rules) =>
    `style={{ ${rules.map(([name, value]) => `${toPropertyName(name)}: "${value}"`).join(", ")} }}`,
  formatText: (text) => `{${toLiteral(text)}}`,
  isSelfClosing: ({ children, text }) => !children?.length && !text,
};

function serializeTag(tag: Tag, dialect: Dialect, indent: string): string {
  const name = dialect.formatName(tag);
  const parts = Object.entries(tag.attributes).map(([key, value]) =>
    dialect.formatAttribute(tag, key, value),
  );
  if (tag.style) parts.push(dialect.formatStyle(Object.entries(tag.style)));
  const fitsOnOneLine =
    parts.reduce((width, part) => width + part.length + 1, indent.length + name.length) < MAX_LINE_LENGTH;
  const opening = [`${indent}<${name}`, ...parts].join(fitsOnOneLine ? " " : `\n${indent}  `);
  if (dialect.isSelfClosing(tag)) return `${opening} />`;
  if (tag.text) return `${opening}>${dialect.formatText(tag.text)}</${name}>`;
  const children = (tag.children ?? [])
    .map((child) => `\n${serializeTag(child, dialect, `${indent}  `)}`)
    .join("");
  return `${opening}>${children && `${children}\n${indent}`}</${name}>`;
}

export const toHtml = (tag: Tag): string => serializeTag(tag, HTML, "");
export const toJsx = (tag: Tag, indent: string): string => serializeTag(tag, JSX, indent);
