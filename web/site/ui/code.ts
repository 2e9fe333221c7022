// Renders source code with syntax highlighting, and copies it to the clipboard.
import { createElement } from "./dom.ts";

const TOKEN_PATTERN = /("[^"\n]*"|<\/?[a-z][\w-]*)/;
const CONFIRMATION_MS = 2000;

/** A longer value, such as a painted mask's data URL, is truncated to one line on screen. */
const MAX_WRAPPED_VALUE_LENGTH = 500;

const getTokenClass = (token: string): string =>
  token.startsWith("<") ? "tag" : token.length > MAX_WRAPPED_VALUE_LENGTH ? "value long" : "value";

export function renderCode(target: HTMLElement, code: string): void {
  const parts = code
    .split(TOKEN_PATTERN)
    .map((part, i) => (i % 2 ? createElement("span", { class: getTokenClass(part) }, part) : part));
  target.replaceChildren(...parts);
}

/**
 * If the Clipboard API is unavailable, as on http, the button selects the text of `source` and tries
 * `execCommand`.
 */
export function connectCopyButton(button: HTMLElement, source: HTMLElement): void {
  const label = button.textContent;
  let timer: number | undefined;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(source);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    }
    clearTimeout(timer);
    timer = setTimeout(() => button.replaceChildren(label), CONFIRMATION_MS);
  });
}
