// Imports images from the file picker, a drop, a paste, a URL or the camera.

import {
  createSampleImages,
  isSample,
  MAX_IMAGE_COUNT,
  type SlideImage,
  type Source,
} from "../model/images.ts";
import { openCamera, openFile, openUrl } from "../model/source-loaders.ts";
import { removeSamples } from "../model/starting-points.ts";
import type { Task } from "../model/task.ts";
import { parseTypedUrls } from "../model/typed-url.ts";
import type { App } from "./app.ts";
import { getElement, isTextInput, setPressed } from "./dom.ts";
import { clearErrors, runTask, showError } from "./notifications.ts";

type SourceLoader = (signal: AbortSignal) => Promise<Source>;
/** Resolves to whether every image was added. */
type ImportImages = (loaders: SourceLoader[]) => Promise<boolean>;

const createFileLoaders = (files: Iterable<File>): SourceLoader[] =>
  [...files].map((file) => (signal) => openFile(file, file.name, signal));

function createUrlLoaders(text: string): SourceLoader[] {
  const { urls, firstError } = parseTypedUrls(text);
  const loaders = urls.map(
    (url): SourceLoader =>
      (signal) =>
        openUrl(url, signal),
  );
  return firstError ? [...loaders, () => Promise.reject(firstError)] : loaders;
}

const createTransferLoaders = (data: DataTransfer): SourceLoader[] =>
  data.files.length
    ? createFileLoaders(data.files)
    : createUrlLoaders(data.getData("text/uri-list") || data.getData("text/plain"));

/** The first image is added as soon as it loads and the others together at the end, all as one undo step. */
async function importAll(
  { store, stage, preview }: App,
  loaders: SourceLoader[],
  task: Task,
): Promise<boolean> {
  const label = loaders.length > 1 ? "Add images" : "Add image";
  const remainingImages: SlideImage[] = [];
  let addedCount = 0;
  const commitImages = (): void => {
    if (addedCount) store.applyEdit(label, { images: [...store.work.images, ...remainingImages] });
  };
  // Cancellation commits synchronously, so that the loaded images go to the work that the import started in.
  task.signal.addEventListener("abort", commitImages);
  for (const [i, loadSource] of loaders.entries()) {
    if (store.work.images.length + remainingImages.length >= MAX_IMAGE_COUNT) {
      showError(
        `A slideshow is limited to ${MAX_IMAGE_COUNT} images, so the last ${loaders.length - i} were skipped.`,
      );
      break;
    }
    if (i) task.reportProgress(i / loaders.length);
    const source = await loadSource(task.signal).catch(
      (error) => void (task.signal.aborted || showError(error)),
    );
    if (task.signal.aborted) return false;
    if (!source) continue;
    if (addedCount++) {
      remainingImages.push({ source, alt: "" });
      continue;
    }
    // The samples are placeholders, which the user's first image replaces.
    const work = store.work.images.every(isSample) ? removeSamples(store.work) : store.work;
    preview.stop();
    store.applyDraft(label, { ...work, images: [...work.images, { source, alt: "" }] });
    stage.selectSource(source);
  }
  task.signal.removeEventListener("abort", commitImages);
  commitImages();
  return addedCount === loaders.length;
}

function connectDrop(importImages: ImportImages): void {
  const hasImportableData = ({ dataTransfer, target }: DragEvent): boolean =>
    !!dataTransfer?.types.some(
      (type) => type === "Files" || (type === "text/uri-list" && !isTextInput(target)),
    );
  const setDropHighlight = (isActive: boolean): boolean =>
    document.body.classList.toggle("dropping", isActive);
  addEventListener(
    "dragover",
    (event) => setDropHighlight(hasImportableData(event)) && event.preventDefault(),
  );
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setDropHighlight(false));
  addEventListener("drop", (event) => {
    setDropHighlight(false);
    if (!hasImportableData(event)) return;
    event.preventDefault();
    importImages(createTransferLoaders(event.dataTransfer as DataTransfer));
  });
}

function connectUrlForm(importImages: ImportImages): void {
  const [toggle, form, field] = [
    getElement("url-toggle"),
    getElement("url-form"),
    getElement<HTMLInputElement>("url-input"),
  ];
  const setOpen = (isOpen: boolean): void => {
    form.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", String(isOpen));
    (isOpen ? field : toggle).focus();
  };
  toggle.onclick = () => setOpen(!!form.hidden);
  form.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!(await importImages(createUrlLoaders(field.value)))) return;
    field.value = "";
    setOpen(false);
  };
}

function connectCamera({ store }: App, importImages: ImportImages): void {
  const button = getElement("camera");
  let activeStream: MediaStream | undefined;
  let isStarting = false;
  const stopCamera = (): void =>
    store.applyEdit("Camera", { images: store.work.images.filter(({ source }) => !source.stream) });
  const onended = (): void => {
    showError("The camera has stopped, so its image was removed. Choose Camera to start it again.");
    stopCamera();
  };
  store.subscribe(({ images }) => {
    const stream = images.find(({ source }) => source.stream)?.source.stream;
    if (stream === activeStream) return;
    for (const track of activeStream?.getTracks() ?? []) track.stop();
    for (const track of stream?.getTracks() ?? []) track.onended = onended;
    activeStream = stream;
    setPressed(button, !!activeStream);
  });
  button.onclick = async () => {
    if (activeStream) return stopCamera();
    if (isStarting) return;
    isStarting = true;
    await importImages([openCamera]);
    isStarting = false;
  };
}

export function connectImageImport(app: App): void {
  const importImages: ImportImages = async (loaders) => {
    if (!loaders.length) return false;
    clearErrors();
    return !!(await runTask("Opening", (task) => importAll(app, loaders, task), {
      signal: app.store.workSignal,
    }));
  };
  const picker = getElement<HTMLInputElement>("picker");
  for (const id of ["add-images", "add-first-image"]) getElement(id).onclick = () => picker.click();
  getElement("use-samples").onclick = () =>
    app.store.applyEdit("Use the samples", { images: createSampleImages() });
  picker.onchange = () => {
    importImages(createFileLoaders(picker.files ?? []));
    picker.value = "";
  };
  addEventListener("paste", ({ clipboardData, target }) => {
    if (clipboardData && (clipboardData.files.length || !isTextInput(target)))
      importImages(createTransferLoaders(clipboardData));
  });
  connectDrop(importImages);
  connectUrlForm(importImages);
  connectCamera(app, importImages);
}
