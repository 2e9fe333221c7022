// The headline's controls. The image updates on every keystroke.
import { MAX_HEADLINE_LENGTH } from "../../model/work.ts";
import type { App } from "../app.ts";
import { getElement } from "../dom.ts";

export function connectTextPanel({ store }: App): void {
  const [textInput, colorInput] = [
    getElement<HTMLTextAreaElement>("headline"),
    getElement<HTMLInputElement>("headline-color"),
  ];
  textInput.maxLength = MAX_HEADLINE_LENGTH;
  textInput.oninput = () => store.applyDraft("Headline", { headline: textInput.value });
  colorInput.oninput = () => store.applyDraft("Headline color", { headlineColor: colorInput.value });
  textInput.onchange = colorInput.onchange = () => store.commitDraft();
  store.subscribe(({ headline, headlineColor }) => {
    if (textInput.value !== headline) textInput.value = headline;
    colorInput.value = headlineColor;
  });
}
