// Parses the frame's URL as people type it, with or without escaped `#` and `&`. "Query parameters" in docs/iframe.md
// has the rules.
import { quoteValue } from "../element/base/errors.ts";
import { findName, URL_NAMES } from "./names.ts";

/** A name without `=` has the value `true`. */
export type QueryParameter = [name: string, value: string | true];

/** Whether `text` starts with a parameter whose value is a URL. */
const isUrlParameter = (text: string): boolean => !!findName(URL_NAMES, /^(.*?)=/.exec(text)?.[1] ?? "");

function decodeParameter(text: string): QueryParameter {
  // A `#` belongs to a URL, and to the start of any value. It also belongs to text, unless a `=` follows, as in the
  // `#amp=1` that some hosts append. Any other starts the fragment of the frame's own URL.
  const fragment = /^(alt|headline)=/i.test(text) ? /#.*=.*/ : /#(?<!=#).*/;
  const [[name, value] = ["", ""]] = new URLSearchParams(
    isUrlParameter(text) ? text : text.replace(fragment, ""),
  );
  return [name, !text.includes("=") || value];
}

/** Splits `query` at each `&`, and starts a new group at each parameter whose value is a URL. */
function groupParameters(query: string): string[][] {
  const groups: string[][] = [[]];
  for (const text of query.split("&").filter(Boolean)) {
    if (isUrlParameter(text)) groups.push([]);
    groups.at(-1)?.push(text);
  }
  return groups;
}

/** `query` is everything after the `?` of the frame's URL, including any `#`. */
export function parseQuery(query: string, settingNames: string[]): QueryParameter[] {
  const isSetting = ([name]: QueryParameter): unknown => findName(settingNames, name);
  return groupParameters(query).flatMap((texts) => {
    const [firstText = ""] = texts;
    const parameters = texts.map(decodeParameter);
    const lastUnknownIndex = parameters.findLastIndex((parameter) => !isSetting(parameter));
    if (lastUnknownIndex < 0 || !isUrlParameter(firstText) || !firstText.includes("?")) return parameters;

    // A URL with an unescaped `?` extends to the last name that is not a setting. Its own escapes stay as they are.
    const url = texts
      .slice(0, lastUnknownIndex + 1)
      .join("&")
      .replace(/.*?=/, "");
    console.warn(`<swish-image> Read ${quoteValue(url)} as one URL. Write its & as %26.`);
    (parameters[0] as QueryParameter)[1] = url;
    return parameters.filter(isSetting);
  });
}
