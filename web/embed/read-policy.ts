// Decides whether a cross-origin parent may read the pixels of a file. This module does no I/O.

/** The serialization of every opaque origin, so it identifies no page. */
export const OPAQUE_ORIGIN = "null";

/** What the frame observed when it fetched a file without credentials. */
export interface Download {
  url: URL;
  /** The URL after the last redirect. Undefined if there was no redirect. */
  redirectUrl?: URL;
  /** `Access-Control-Allow-Origin`. Null if it is absent or, as is usual across origins, hidden from scripts. */
  allowOrigin: string | null;
  /** The bytes that the element displays. Undefined for a video that the element streams from `url`. */
  body?: Blob;
}

/** `probe` means that the file is readable only if a request from an opaque origin gets the same bytes. */
export type ReadAccess = "allow" | "deny" | "probe";

export function decideReadAccess(
  { url, redirectUrl, allowOrigin, body }: Download,
  parentOrigin: string,
  allowedOrigins: string[],
): ReadAccess {
  const matchesParent = (origin: string | null): boolean =>
    origin === "*" || (origin === parentOrigin && origin !== OPAQUE_ORIGIN);
  if (allowedOrigins.some(matchesParent)) return "allow";
  // Only the origin that created a blob URL can fetch it.
  if (url.protocol === "blob:") return "deny";
  if (matchesParent(url.origin) && matchesParent((redirectUrl ?? url).origin)) return "allow";
  // CORS applies to every response of a redirect chain, but `allowOrigin` describes only the last one.
  // A stream requests `url` again, and may then be redirected to a file that no probe has seen.
  if (redirectUrl) return body ? "probe" : "deny";
  // A missing header proves nothing: many servers send it only to requests that have an `Origin` header.
  return matchesParent(allowOrigin) ? "allow" : "probe";
}

/** Parses a list of origins or `*`, separated by commas, semicolons or spaces. Each invalid entry gives an error. */
export function parseAllowedOrigins(list: string): { origins: string[]; errors: string[] } {
  const origins: string[] = [];
  const errors: string[] = [];
  for (const entry of list.match(/[^\s,;'"]+/g) ?? []) {
    const origin = entry === "*" ? entry : parseOrigin(entry);
    if (origin) origins.push(origin);
    else
      errors.push(`"${entry}" is not an origin. Write http:// or https:// and a host name with no wildcard.`);
  }
  return { origins, errors };
}

function parseOrigin(text: string): string | undefined {
  try {
    return /^https?:\/\/[^*/]+(\/|$)/i.test(text) ? new URL(text).origin : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The `targetOrigin` of a message to the parent. `postMessage` cannot address an opaque origin or a local file
 * other than by `*`. Such a parent matches no listed origin, so it receives only what every origin may receive.
 */
export const getTargetOrigin = (parentOrigin: string): string =>
  parentOrigin === OPAQUE_ORIGIN || parentOrigin.startsWith("file:") ? "*" : parentOrigin;
