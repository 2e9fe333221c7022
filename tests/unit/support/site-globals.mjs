// Defines the two browser globals that the hosted page's model reads.

export const SITE_URL = "https://example.org/swish/";

globalThis.location = new URL(SITE_URL);
// Node has no CSS parser. This accepts the keyword and percentage forms of `object-position`.
globalThis.CSS = { supports: (_, value) => /^((left|right|top|bottom|center|\d+%)( |$)){1,2}$/.test(value) };
