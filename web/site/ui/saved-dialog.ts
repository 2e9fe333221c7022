// The dialog that lists, opens and clears the works saved in this browser.
import { listWorks, type SavedWork } from "../model/saved-works.ts";
import { getErrorMessage } from "../model/task.ts";
import { createButton, createElement, getElement } from "./dom.ts";
import { showStatus } from "./notifications.ts";
import type { Session } from "./session.ts";

const MAX_LISTED_COUNT = 50;

function describeWork({ pictures: images, headline, time }: SavedWork): [title: string, detail: string] {
  const [firstImage] = images;
  const name = firstImage && ("url" in firstImage ? firstImage.url.split("/").at(-1) : firstImage.name);
  const dateText = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [
    headline || name || "No images",
    `${images.length} ${images.length === 1 ? "image" : "images"} · ${dateText}`,
  ];
}

export function connectSavedDialog(session: Session): void {
  const [dialog, status] = [getElement<HTMLDialogElement>("saved"), getElement("saved-status")];
  const showStorageError = (error: unknown): void =>
    status.replaceChildren(`The browser's storage cannot be used (${getErrorMessage(error)}).`);
  const navigateToWork = (id?: string): Promise<void> => {
    dialog.close();
    return session.navigateToWork(id);
  };
  const createListItem = (work: SavedWork): HTMLElement => {
    const [title, detail] = describeWork(work);
    const parts = [createElement("b", {}, title), createElement("span", { class: "secondary-text" }, detail)];
    return createElement(
      "li",
      {},
      createButton({}, () => navigateToWork(work.id), ...parts),
    );
  };
  const renderList = async (): Promise<void> => {
    const works = await listWorks();
    getElement("saved-list").replaceChildren(...works.slice(0, MAX_LISTED_COUNT).map(createListItem));
    status.textContent = works.length ? "" : "Nothing is saved yet.";
  };
  const clearAll = async (): Promise<void> => {
    await session.clearSavedWorks();
    dialog.close();
    showStatus("All saved work was deleted from this browser.");
  };
  getElement("show-saved").onclick = () => {
    dialog.showModal();
    renderList().catch(showStorageError);
  };
  getElement("new-work").onclick = () => navigateToWork();
  getElement("clear-saved").onclick = () => {
    if (confirm("Delete all work and images that this page has saved in this browser?"))
      clearAll().catch(showStorageError);
  };
}
