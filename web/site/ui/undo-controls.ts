// The undo and redo buttons and shortcuts, and the suppression of accidental double clicks.
import type { App } from "./app.ts";
import { getElement, isTextInput, setDisabled } from "./dom.ts";

export function connectUndoControls({ store, preview }: App): void {
  const applyHistoryStep = (direction: "undo" | "redo"): void => {
    preview.stop();
    store[direction]();
  };
  for (const [direction, title] of [
    ["undo", "Undo"],
    ["redo", "Redo"],
  ] as const) {
    const button = getElement(direction);
    button.onclick = () => applyHistoryStep(direction);
    store.subscribe(() => {
      const label = store[`${direction}Label`];
      setDisabled(button, !label);
      button.title = label ? `${title}: ${label}` : title;
    });
  }
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // An input whose text is not yet part of the work keeps the browser's native undo.
    if (isTextInput(event.target) && !(event.target as Element).matches("#description, #headline")) return;
    event.preventDefault();
    applyHistoryStep(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  // The second click of a double click is ignored, except on buttons with `data-repeats`.
  addEventListener(
    "click",
    (event) => {
      if (event.detail > 1 && (event.target as Element).closest("button:not([data-repeats])"))
        event.stopPropagation();
    },
    { capture: true },
  );
}
