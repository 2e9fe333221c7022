// The mask editor, for pointer and keyboard, and the horizon guide line.
import { getDefinition, resolveSettings } from "../../model/settings.ts";
import { getImageSize, getUsableImages } from "../../model/work.ts";
import type { App } from "../app.ts";
import { getElement, setDisabled, setPressed } from "../dom.ts";
import { createField } from "../fields.ts";
import { showError } from "../notifications.ts";
import { getEffectsUsing } from "./effects.ts";
import { computeObjectRect, MaskCanvas, type Point, type Size } from "./mask-canvas.ts";
import { createGroup, createSettingField } from "./setting-field.ts";

const TOOL_COLORS = { paint: "#fff", erase: "#000" };
const KEY_DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP_FRACTION = 0.03;
const BRUSH_DEFINITION = {
  name: "brush size",
  min: 1,
  max: 50,
  default: 14,
  help: "The brush's width, as a percentage of the image's width.",
};

type Tool = keyof typeof TOOL_COLORS;

async function loadImage(src: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  await image.decode().catch(() => {
    throw new Error("That mask is not an image that this page can read. Use a PNG, JPEG, WebP or SVG.");
  });
  return image;
}

export class MaskEditor {
  readonly #surface = getElement("mask-surface");
  readonly #mask = new MaskCanvas(getElement<HTMLCanvasElement>("mask-canvas"));
  #tool?: Tool;
  #brushSize = BRUSH_DEFINITION.default / 100;
  #brushPosition: Point = [0.5, 0.5];
  /**
   * Identifies the mask URL and image size that the canvas contains, so that the mask is not decoded after each
   * stroke.
   */
  #canvasKey = "";
  private readonly app: App;

  constructor(app: App) {
    this.app = app;
    const { store, preview } = app;
    for (const tool of ["paint", "erase"] as const)
      getElement(`mask-${tool}`).onclick = () => this.setTool(this.#tool === tool ? undefined : tool);
    getElement("mask-done").onclick = () => {
      this.setTool(undefined);
      preview.playDefault();
    };
    getElement("mask-invert").onclick = () => store.work.mask && this.#invertMask().catch(showError);
    getElement("mask-clear").onclick = () => store.applyEdit("Clear mask", { mask: "" });
    this.#connectPicker();
    this.#connectBrush();
    this.#connectFields();
    store.subscribe(() => this.#render());
    new ResizeObserver(() => this.#render()).observe(this.#surface);
  }

  /** Selects `tool`. Undefined ends painting and enables the effects again. */
  setTool(tool: Tool | undefined): void {
    if (tool === this.#tool) return;
    this.app.preview.stop();
    if (tool) this.app.store.workSignal.addEventListener("abort", this.#stopPainting);
    this.#tool = tool;
    this.app.stage.mode = { name: tool ? "painting" : "live" };
    this.#render();
  }

  /** Runs when another work is displayed. The canvas may contain an uncommitted stroke, so it is invalidated. */
  readonly #stopPainting = (): void => {
    this.setTool(undefined);
    this.#canvasKey = "";
  };

  get #imageSize(): Size {
    const images = getUsableImages(this.app.store.work);
    return getImageSize(images.find(({ source }) => source === this.app.stage.selectedSource) ?? images[0]);
  }

  #connectFields(): void {
    const { store, preview } = this.app;
    const brush = createField(BRUSH_DEFINITION, "mask-brush", (value) => {
      const size = Math.min(
        Math.max(Number(value) || BRUSH_DEFINITION.default, BRUSH_DEFINITION.min),
        BRUSH_DEFINITION.max,
      );
      this.#brushSize = size / 100;
      brush.setValue(size);
      this.#render();
    });
    brush.setValue(BRUSH_DEFINITION.default);
    getElement("mask-tools").after(brush.node);
    const horizon = getDefinition("horizon");
    const field = createSettingField(store, horizon, {
      prefix: "mask",
      isApplicable: ({ settings }) => getEffectsUsing(horizon, settings).length > 0,
      preview: (settings) => preview.playEffects(getEffectsUsing(horizon, settings)),
    });
    getElement("mask-panel").append(createGroup(store, "Perspective", [field]));
  }

  #connectPicker(): void {
    const picker = getElement<HTMLInputElement>("mask-picker");
    const applyMaskFile = async (file: File): Promise<void> => {
      const { workSignal } = this.app.store;
      const url = URL.createObjectURL(file);
      const image = await loadImage(url).finally(() => URL.revokeObjectURL(url));
      if (workSignal.aborted) return;
      this.#mask.reset(this.#imageSize, image);
      this.#commitMask("Mask from a file");
    };
    getElement("mask-file").onclick = () => picker.click();
    picker.onchange = () => {
      for (const file of picker.files ?? []) applyMaskFile(file).catch(showError);
      picker.value = "";
    };
  }

  #connectBrush(): void {
    const surface = this.#surface;
    const getMaskPoint = ({ clientX, clientY }: PointerEvent): Point => {
      const { x, y, width, height } = this.#mask.canvas.getBoundingClientRect();
      return [(clientX - x) / width, (clientY - y) / height];
    };
    surface.tabIndex = 0;
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      surface.addEventListener("lostpointercapture", () => this.#commitMask("Paint mask"), {
        once: true,
        signal: this.app.store.workSignal,
      });
      this.#brushPosition = getMaskPoint(event);
      this.#startStroke();
      this.#moveBrush(this.#brushPosition, true);
    };
    surface.onpointermove = (event) =>
      this.#moveBrush(getMaskPoint(event), surface.hasPointerCapture(event.pointerId));
    surface.onkeydown = (event) => {
      if (event.key === "Escape") return getElement("mask-done").click();
      const direction = event.key === " " ? [0, 0] : KEY_DIRECTIONS[event.key];
      if (!direction) return;
      event.preventDefault();
      const getMovedCoordinate = (axis: 0 | 1): number =>
        Math.min(Math.max(this.#brushPosition[axis] + KEY_STEP_FRACTION * (direction[axis] ?? 0), 0), 1);
      const isPainting = event.shiftKey || event.key === " ";
      if (isPainting) this.#startStroke();
      this.#moveBrush([getMovedCoordinate(0), getMovedCoordinate(1)], isPainting);
      if (isPainting) this.#commitMask("Paint mask", "applyDraft");
    };
    surface.onkeyup = ({ shiftKey }) => shiftKey || this.app.store.commitDraft();
  }

  /**
   * Without a mask, effects apply everywhere. The first paint stroke starts on black, and the first erase stroke
   * on white.
   */
  #startStroke(): void {
    if (!this.app.store.work.mask)
      this.#mask.fill(this.#tool === "erase" ? TOOL_COLORS.paint : TOOL_COLORS.erase);
  }

  #moveBrush(to: Point, isPainting: boolean): void {
    if (isPainting && this.#tool)
      this.#mask.drawStroke(this.#brushPosition, to, this.#brushSize, TOOL_COLORS[this.#tool]);
    this.#brushPosition = to;
    this.#surface.style.setProperty("--x", String(to[0]));
    this.#surface.style.setProperty("--y", String(to[1]));
  }

  async #invertMask(): Promise<void> {
    const { workSignal } = this.app.store;
    await this.#loadMask();
    if (workSignal.aborted) return;
    this.#mask.fill("#fff", "difference");
    this.#commitMask("Invert mask");
  }

  #commitMask(label: string, method: "applyEdit" | "applyDraft" = "applyEdit"): void {
    const mask = this.#mask.toDataUrl();
    this.#canvasKey = `${this.#imageSize} ${mask}`;
    this.app.store[method](label, { mask });
  }

  async #loadMask(): Promise<void> {
    const { mask } = this.app.store.work;
    const requiredKey = `${this.#imageSize} ${mask}`;
    if (requiredKey === this.#canvasKey) return;
    this.#canvasKey = requiredKey;
    this.#mask.reset(this.#imageSize);
    if (!mask) return this.#mask.fill(TOOL_COLORS.paint);
    const image = await loadImage(mask);
    if (this.#canvasKey === requiredKey) this.#mask.reset(this.#imageSize, image);
  }

  #render(): void {
    const { mask, settings } = this.app.store.work;
    const { horizon, fit, position } = resolveSettings(settings);
    const surface = this.#surface;
    for (const tool of Object.keys(TOOL_COLORS)) setPressed(getElement(`mask-${tool}`), tool === this.#tool);
    for (const id of ["mask-invert", "mask-clear"]) setDisabled(getElement(id), !mask);
    getElement("horizon").hidden = horizon === null;
    getElement("horizon").style.top = `${100 * Number(horizon)}%`;
    surface.hidden = getElement("mask-done").hidden = !this.#tool;
    if (!this.#tool) return;
    this.#loadMask().catch(showError);
    surface.style.objectPosition = String(position);
    const boxSize = [surface.clientWidth, surface.clientHeight] as const;
    const { x, y, width, height } = computeObjectRect(
      boxSize,
      this.#imageSize,
      String(fit),
      getComputedStyle(surface).objectPosition,
    );
    for (const [name, value] of Object.entries({
      left: x,
      top: y,
      width,
      height,
      brush: this.#brushSize * width,
    }))
      surface.style.setProperty(`--${name}`, `${value}px`);
  }
}
