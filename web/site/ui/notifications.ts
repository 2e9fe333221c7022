// Notifications over the image. An error stays until it is dismissed; a status message expires.
import { getErrorMessage, raceWithAbort, type Task } from "../model/task.ts";
import { createButton, createElement, createIcon, getElement } from "./dom.ts";

const STATUS_DURATION_MS = 5000;

export const clearErrors = (): void => getElement("errors").replaceChildren();

export function showError(error: unknown): void {
  const container = getElement("errors");
  if (!container.firstChild) {
    const dismissButton = createElement(
      "button",
      { type: "button", class: "tool", "aria-label": "Dismiss" },
      createIcon("close"),
    );
    dismissButton.onclick = clearErrors;
    const list = createElement("ul", { tabindex: 0, "aria-label": "Errors" });
    container.append(createElement("div", { class: "notice error" }, list, dismissButton));
  }
  const list = container.querySelector("ul") as HTMLElement;
  const message = getErrorMessage(error);
  if (![...list.children].some((item) => item.textContent === message))
    list.append(createElement("li", {}, message));
}

/** Shows `message` in place of the previous status message. */
export function showStatus(message: string): void {
  const notice = createElement("div", { class: "notice" }, createElement("p", {}, message));
  getElement("status-messages").replaceChildren(notice);
  setTimeout(() => notice.remove(), STATUS_DURATION_MS);
}

interface TaskOptions {
  /** The parent of the progress bar. */
  container?: HTMLElement;
  /** Buttons to show before Cancel. */
  actions?: HTMLElement[];
  /** Cancels the task, as the Cancel button does. */
  signal?: AbortSignal;
}

/** Shows a progress bar and a Cancel button while `operation` runs. Resolves to undefined if it was cancelled. */
export async function runTask<Result>(
  label: string,
  operation: (task: Task) => Promise<Result>,
  { container = getElement("tasks"), actions = [], signal: parentSignal }: TaskOptions = {},
): Promise<Result | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = (): void => controller.abort();
  parentSignal?.addEventListener("abort", abort);
  const progress = createElement("progress", { "aria-label": label });
  const cancelButton = createButton({ class: "tool" }, abort, "Cancel");
  const bar = createElement("div", { class: "notice task" }, label, progress, ...actions, cancelButton);
  container.append(bar);
  try {
    return await raceWithAbort(
      operation({ signal, reportProgress: (value) => Object.assign(progress, { value }) }),
      signal,
    );
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    parentSignal?.removeEventListener("abort", abort);
    bar.remove();
  }
}
