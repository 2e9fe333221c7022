import { quoteValue } from "../../element/base/errors.ts";

const LOCAL_PATH_PATTERN = /^(file:|[a-z]:[\\/]|~[\\/]|\\\\|\/(Users|home)\/)/i;
const SCHEMELESS_URL_PATTERN = /^(\/\/)?(localhost|[^\s/:@.]+(\.[^\s/:@.]+)+)(:\d+)?\//i;
const LOOPBACK_HOST_PATTERN = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const isLoopback = (url: { hostname: string }): boolean => LOOPBACK_HOST_PATTERN.test(url.hostname);

function tryParseUrl(text: string): URL | undefined {
  try {
    if (!SCHEMELESS_URL_PATTERN.test(text)) return new URL(text);
    const url = new URL(`https://${text.replace(/^\/\//, "")}`);
    if (isLoopback(url)) url.protocol = "http:";
    return url;
  } catch {
    return undefined;
  }
}

/**
 * Parses a pasted URL, which may have padding, quotes, brackets or no scheme. Throws if `input` is not a web
 * URL.
 */
export function parseTypedUrl(input: string): URL {
  const text = input.trim().replace(/^(?:url\()?["'<“‘]\s*(.*?)\s*["'>”’]\)?$/s, "$1");
  if (LOCAL_PATH_PATTERN.test(text))
    throw new Error(
      `${quoteValue(text)} is a path on your computer. Drop the file here, or choose “Add images”.`,
    );
  const url = tryParseUrl(text);
  if (!url || !/^(https?:|data:image\/)/i.test(url.href))
    throw new Error(`${quoteValue(text)} is not a web URL. Use one like https://example.com/photo.jpg`);
  if (url.username || url.password)
    throw new Error(
      `The URL on ${url.host} contains a password, which a share link would expose. Use a public URL.`,
    );
  return url;
}

/** Parses a list of URLs. However many lines are invalid, only the first error is returned. */
export function parseTypedUrls(input: string): { urls: URL[]; firstError?: unknown } {
  const lines = input
    .split(/[\r\n]+|\s+(?=https?:\/\/)/)
    .filter((line) => line.trim() && !line.startsWith("#"));
  const urls: URL[] = [];
  let firstError: unknown;
  for (const line of lines) {
    try {
      urls.push(parseTypedUrl(line));
    } catch (error) {
      firstError ??= error;
    }
  }
  return { urls, firstError };
}
