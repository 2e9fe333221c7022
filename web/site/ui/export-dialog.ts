// The dialog that exports the work as code, as files or as a share link.
import { getExportName } from "../export/files.ts";
import { type HostInfo, probeHost } from "../export/host.ts";
import { createHtmlFile, createZip } from "../export/pages.ts";
import { snippets } from "../export/snippets.ts";
import { toExportableWork } from "../export/tags.ts";
import { hasUrl, resolveSiteUrl } from "../model/images.ts";
import { DEBUG_SETTING_NAMES, omitSettings, resolveSettings } from "../model/settings.ts";
import { serializeShareLink } from "../model/share-link.ts";
import { getErrorMessage, type Task } from "../model/task.ts";
import { getUsableImages, type Work } from "../model/work.ts";
import type { App } from "./app.ts";
import { connectCopyButton, renderCode } from "./code.ts";
import { createElement, getElement, saveBlob, setDisabled } from "./dom.ts";
import { runTask, showStatus } from "./notifications.ts";

function getGeneralNotes(work: Work): string[] {
  const notes = [];
  const { progress } = resolveSettings(work.settings);
  if (work.images.some(({ source }) => source.stream))
    notes.push("The camera is live, so the code and the files omit it.");
  if (getUsableImages(work).length < work.images.length)
    notes.push("Images that failed to load are omitted.");
  if (progress !== null)
    notes.push(
      `The image is fixed at progress ${progress}, for your script to change. To let it play, choose Release.`,
    );
  if (toExportableWork(work).images.some(({ alt }) => !alt))
    notes.push("An image has no description. Add one beside its thumbnail, for visitors who cannot see it.");
  return notes;
}

function getLinkNote({ images }: Work): string {
  const localImages = images.filter((image) => !hasUrl(image));
  if (!localImages.length) return "Opens this page with the same images and settings.";
  const subject =
    localImages.length > 1 ? `${localImages.length} images are` : `“${localImages[0]?.source.name}” is`;
  return `${subject} only on your computer, so a link cannot include ${localImages.length > 1 ? "them" : "it"}. Everything else is included.`;
}

function renderDialog(work: Work, host: HostInfo): void {
  const kind = (document.querySelector("[name=snippet]:checked") as HTMLInputElement).value;
  const { code, notes } = snippets[kind as keyof typeof snippets](toExportableWork(work), host);
  if (getElement("code").textContent !== code) renderCode(getElement("code"), code);
  getElement("code-notes").replaceChildren(
    ...[...notes, ...getGeneralNotes(work)].map((note) => createElement("li", {}, note)),
  );
  getElement("package").hidden = kind !== "react";
  getElement("link").textContent = resolveSiteUrl(
    `#${serializeShareLink({ ...work, settings: omitSettings(work.settings, DEBUG_SETTING_NAMES) })}`,
  );
  getElement("link-note").textContent = getLinkNote(work);
}

function connectDownload(
  { store }: App,
  extension: string,
  createFile: (work: Work, task: Task) => Promise<Blob>,
): void {
  const [button, status] = [getElement(`download-${extension}`), getElement("download-status")];
  button.onclick = async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    const work = toExportableWork(store.work);
    setDisabled(button, true);
    status.replaceChildren();
    try {
      const file = await runTask("Creating the file", (task) => createFile(work, task), {
        container: status,
      });
      status.append(
        createElement("p", {}, file ? saveBlob(file, `${getExportName(work)}.${extension}`) : "Cancelled."),
      );
    } catch (error) {
      status.append(createElement("strong", {}, getErrorMessage(error)));
    }
    setDisabled(button, false);
  };
}

export function connectExportDialog(app: App): void {
  const { store } = app;
  const dialog = getElement<HTMLDialogElement>("export-dialog");
  let host: HostInfo = { allowsCors: false };
  const refresh = (): unknown => dialog.open && renderDialog(store.work, host);
  getElement("open-export").onclick = async () => {
    if (!getUsableImages(store.work).length) return showStatus("Add an image first.");
    dialog.showModal();
    refresh();
    if (host.allowsCors) return;
    host = await probeHost();
    refresh();
  };
  // The code block is focusable, so that the keyboard can scroll it.
  (getElement("code").parentElement as HTMLElement).tabIndex = 0;
  store.subscribe(refresh);
  dialog.onchange = refresh;
  connectDownload(app, "html", createHtmlFile);
  connectDownload(app, "zip", createZip);
  connectCopyButton(getElement("copy-code"), getElement("code"));
  connectCopyButton(getElement("copy-link"), getElement("link"));
}
