import { probeHost } from "./export/host.ts";
import { resolveSiteUrl } from "./model/images.ts";
import { connectCopyButton, renderCode } from "./ui/code.ts";
import { createElement, getElement } from "./ui/dom.ts";

/** Matches the quoted, relative URLs of this site's files. Copied code needs them to be absolute. */
const SITE_FILE_PATTERN = /"((?:\.\/)?(?:assets\/|site\/|embed\.html|swish-image\.js))/g;

/** Displays the base URL as an ellipsis, so that lines stay short. It is still copied with the code. */
function collapseHostUrl(code: HTMLElement): void {
  const baseUrl = resolveSiteUrl(".");
  for (const value of code.querySelectorAll(".value")) {
    const [before, after] = value.textContent.split(baseUrl);
    if (after)
      value.replaceChildren(before as string, createElement("span", { class: "host" }, baseUrl), after);
  }
}

for (const source of document.querySelectorAll(".source")) {
  const code = source.querySelector("code") as HTMLElement;
  renderCode(
    code,
    code.textContent.replace(SITE_FILE_PATTERN, (_, path) => `"${resolveSiteUrl(path)}`),
  );
  collapseHostUrl(code);
  connectCopyButton(source.querySelector("button") as HTMLElement, code);
}

getElement("no-cors").hidden = (await probeHost()).allowsCors;
