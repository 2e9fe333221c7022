// Saves the displayed work at the selected size: as a PNG, a scripted clip or a recording of the user's gestures.
import { getExportName } from "../export/files.ts";
import { startRecording } from "../export/recording.ts";
import { isScrollTriggered } from "../export/tags.ts";
import { DEBUG_SETTING_NAMES, omitSettings, resolveSettings } from "../model/settings.ts";
import type { Task } from "../model/task.ts";
import { getAspectRatio, getImageSize, getUsableImages } from "../model/work.ts";
import type { App } from "./app.ts";
import { createButton, createElement, getElement, saveBlob, setDisabled } from "./dom.ts";
import { runTask, showError, showStatus } from "./notifications.ts";
import { withManualElement } from "./work-element.ts";

type Size = readonly [width: number, height: number];

const STANDARD_WIDTHS = [640, 1280, 1920, 3840];
/** The largest canvas that every browser supports. */
const MAX_PIXEL_COUNT = 4096 * 4096;
const MAX_RECORDING_SECONDS = 60;

const sizeSelect = getElement<HTMLSelectElement>("size");
const getBackgroundColor = (): string => getComputedStyle(getElement("stage")).backgroundColor;

/** Returns the output width at which the selected image covers the box without scaling. */
function getNativeWidth({ store, stage }: App): number {
  const ratio = getAspectRatio(store.work);
  const [width, height] = getImageSize(
    store.work.images.find(({ source }) => source === stage.selectedSource),
  );
  return Math.round(Math.min(width, height * ratio, Math.sqrt(MAX_PIXEL_COUNT * ratio)));
}

function renderSizeOptions(app: App): void {
  const nativeWidth = getNativeWidth(app);
  const formatSize = (width: number): string =>
    `${width} × ${Math.round(width / getAspectRatio(app.store.work))}`;
  const choices = [
    ["shown", "As shown"],
    ...STANDARD_WIDTHS.filter((width) => width < nativeWidth).map((width) => [
      String(width),
      formatSize(width),
    ]),
    ["native", `${formatSize(nativeWidth)} (full)`],
  ] as [value: string, text: string][];
  if (sizeSelect.textContent === choices.map(([, text]) => text).join("")) return;
  const selectedValue = sizeSelect.value;
  sizeSelect.replaceChildren(
    ...choices.map(([value, text]) =>
      createElement("option", { value, selected: value === selectedValue }, text),
    ),
  );
}

function getSelectedSize(app: App): Size {
  const displayedWidth = Math.round(app.stage.element.getBoundingClientRect().width * devicePixelRatio);
  const width =
    Number(sizeSelect.value) || (sizeSelect.value === "native" ? getNativeWidth(app) : displayedWidth);
  return [width, Math.round(width / getAspectRatio(app.store.work))];
}

async function createScriptedClip(app: App, task: Task): Promise<Blob> {
  app.preview.stop();
  const { work } = app.store;
  const images = getUsableImages(work);
  const firstIndex =
    isScrollTriggered(work) || resolveSettings(work.settings).progress !== null ? 0 : app.stage.element.index;
  // The images are rotated, so that the clip starts at the displayed slide.
  const clipWork = {
    ...work,
    settings: omitSettings(work.settings, DEBUG_SETTING_NAMES),
    shape: `${getAspectRatio(work)}:1`,
    images: [...images.slice(firstIndex), ...images.slice(0, firstIndex)],
  };
  const [size, { clientWidth }] = [getSelectedSize(app), app.stage.element];
  const { createClip } = await import("../export/clip.ts");
  const stageElement = app.stage.element;
  const wasPaused = stageElement.paused;
  // Rain or a video on the stage would take half of the machine's capacity from the clip's rendering.
  stageElement.paused = true;
  try {
    return await withManualElement(clipWork, clientWidth, (element) =>
      createClip(element, clipWork, size, getBackgroundColor(), task),
    );
  } finally {
    stageElement.paused = wasPaused;
  }
}

async function recordGestures(app: App, saveNowButton: HTMLElement, task: Task): Promise<Blob> {
  const { element } = app.stage;
  app.preview.stop();
  element.paused = false;
  await element.ready;
  task.signal.throwIfAborted();
  const { clip, stop } = startRecording(element, getSelectedSize(app), getBackgroundColor());
  const startTime = performance.now();
  const progressTimer = setInterval(() => {
    const fraction = (performance.now() - startTime) / 1000 / MAX_RECORDING_SECONDS;
    task.reportProgress(fraction);
    if (fraction >= 1) stop();
  }, 100);
  saveNowButton.onclick = stop;
  task.signal.addEventListener("abort", stop);
  return clip.finally(() => clearInterval(progressTimer));
}

/**
 * Connects the button `id` to `createFile`. The file's name is the export name plus the time of day, so it is
 * unique.
 */
function connectSaveButton(app: App, id: string, createFile: () => Promise<Blob | undefined>): void {
  const button = getElement(id);
  let pendingSave: Promise<unknown> | undefined;
  const render = (): void => setDisabled(button, !!pendingSave || !getUsableImages(app.store.work).length);
  const createAndSaveFile = async (): Promise<void> => {
    const file = await createFile();
    const time = new Date().toTimeString().slice(0, 8).replaceAll(":", "");
    if (file)
      showStatus(saveBlob(file, `${getExportName(app.store.work)}-${time}.${file.type.split("/")[1]}`));
  };
  button.onclick = async () => {
    if (button.getAttribute("aria-disabled") === "true") return;
    pendingSave = createAndSaveFile().catch(showError);
    render();
    await pendingSave;
    pendingSave = undefined;
    render();
  };
  app.store.subscribe(render);
}

export function connectCapture(app: App): void {
  const saveNowButton = createButton({ class: "tool" }, () => {}, "Save now");
  app.store.subscribe(() => renderSizeOptions(app));
  connectSaveButton(app, "png", () =>
    runTask("Creating the PNG", () => app.stage.element.snapshot({ width: getSelectedSize(app)[0] })),
  );
  connectSaveButton(app, "clip", () => runTask("Creating the clip", (task) => createScriptedClip(app, task)));
  connectSaveButton(app, "record", () =>
    runTask("Recording", (task) => recordGestures(app, saveNowButton, task), { actions: [saveNowButton] }),
  );
}
