// The row of thumbnails, and the controls that describe, move and remove the selected image.

import type { SlideImage, Source } from "../model/images.ts";
import { getMediaKind, getProbeResult, probeSourceOnce } from "../model/probe.ts";
import type { App } from "./app.ts";
import {
  createElement,
  createIcon,
  getElement,
  memoize,
  observeFirstVisibility,
  setChildren,
  setDisabled,
  updateAttribute,
} from "./dom.ts";

const KEY_DIRECTIONS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class ThumbnailStrip {
  readonly #list = getElement("strip");
  readonly #descriptionInput = getElement<HTMLInputElement>("description");
  readonly #getItem = memoize((source: Source) => this.#createItem(source));
  #draggedSource?: Source;
  #centeredSource?: Source;
  private readonly app: App;

  constructor(app: App) {
    this.app = app;
    const { store } = app;
    store.subscribe(() => this.#render());
    this.#descriptionInput.oninput = () => {
      const image = this.#images[this.#selectedIndex];
      if (image)
        store.applyDraft("Description", {
          images: this.#images.with(this.#selectedIndex, { ...image, alt: this.#descriptionInput.value }),
        });
    };
    this.#descriptionInput.onchange = () => store.commitDraft();
    getElement("move-earlier").onclick = () => this.#moveImage(this.#selectedIndex, this.#selectedIndex - 1);
    getElement("move-later").onclick = () => this.#moveImage(this.#selectedIndex, this.#selectedIndex + 1);
    getElement("remove").onclick = () => this.#removeSelectedImage();
  }

  get #images(): readonly SlideImage[] {
    return this.app.store.work.images;
  }

  get #selectedIndex(): number {
    return this.#findIndex(this.app.stage.selectedSource);
  }

  #findIndex(target: Source | undefined): number {
    return this.#images.findIndex(({ source }) => source === target);
  }

  #selectImage(image: SlideImage | undefined): void {
    this.app.preview.stop();
    if (image) this.app.stage.selectSource(image.source);
  }

  #render(): void {
    const [images, index] = [this.#images, this.#selectedIndex];
    const selected = images[index];
    const hadFocus = this.#list.contains(document.activeElement);
    setChildren(
      this.#list,
      images.map(({ source }) => this.#getItem(source)),
    );
    for (const [i, { source }] of images.entries())
      this.#renderItem(source, `${i + 1} of ${images.length}`, i === index);
    if (this.#descriptionInput.value !== selected?.alt) this.#descriptionInput.value = selected?.alt ?? "";
    this.#descriptionInput.disabled = !selected;
    setDisabled(getElement("move-earlier"), index <= 0);
    setDisabled(getElement("move-later"), index === images.length - 1);
    setDisabled(getElement("remove"), !selected);
    const item = selected && this.#getItem(selected.source);
    if (hadFocus) (item?.querySelector("button") ?? getElement("add-images")).focus({ preventScroll: true });
    if (item && this.#centeredSource !== selected.source)
      this.#list.scrollTo({ left: item.offsetLeft - (this.#list.clientWidth - item.clientWidth) / 2 });
    this.#centeredSource = selected?.source;
  }

  #renderItem(source: Source, positionLabel: string, isSelected: boolean): void {
    const button = this.#getItem(source).firstChild as HTMLElement;
    const { info, error } = getProbeResult(source) ?? {};
    const kind = error ? "broken" : source.stream ? "camera" : getMediaKind(source);
    updateAttribute(
      button,
      "aria-label",
      `${source.name}, ${positionLabel}${error ? ", failed to load" : ""}`,
    );
    updateAttribute(button, "aria-current", String(isSelected));
    updateAttribute(button, "tabindex", isSelected ? 0 : -1);
    const state = `${kind} ${!!info}`;
    if (button.dataset.state === state) return;
    button.dataset.state = state;
    button.replaceChildren();
    if (info?.thumbnail)
      button.append(
        createElement("img", { loading: "lazy", src: info.thumbnail, alt: "", draggable: "false" }),
      );
    if (kind !== "image") button.append(createIcon(kind));
  }

  #createItem(source: Source): HTMLElement {
    const button = createElement("button", {
      type: "button",
      title: source.name,
      "aria-describedby": "strip-keys",
    });
    button.onclick = () => this.#selectImage(this.#images[this.#findIndex(source)]);
    button.onkeydown = (event) => this.#handleKeyDown(event);
    const item = createElement("li", { draggable: "true" }, button);
    observeFirstVisibility(item, () => probeSourceOnce(source));
    item.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.setData("application/x-swish-image", source.name);
      this.#draggedSource = source;
    };
    item.ondragend = () => {
      this.#draggedSource = undefined;
    };
    item.ondragover = (event) => this.#draggedSource && event.preventDefault();
    item.ondrop = () => this.#moveImage(this.#findIndex(this.#draggedSource), this.#findIndex(source));
    return item;
  }

  #handleKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = KEY_DIRECTIONS[event.key];
    if (direction && event.shiftKey) this.#moveImage(this.#selectedIndex, this.#selectedIndex + direction);
    else if (direction) this.#selectImage(this.#images[this.#selectedIndex + direction]);
    else if (event.key === "Delete" || event.key === "Backspace") event.repeat || this.#removeSelectedImage();
    else return;
    event.preventDefault();
  }

  #moveImage(from: number, to: number): void {
    const image = this.#images[from];
    if (!image || !this.#images[to]) return;
    const { name } = image.source;
    this.app.store.applyEdit(`Move ${name}`, {
      images: this.#images.toSpliced(from, 1).toSpliced(to, 0, image),
    });
    this.#selectImage(image);
    getElement("strip-status").textContent = `${name} is now ${to + 1} of ${this.#images.length}.`;
  }

  #removeSelectedImage(): void {
    const name = this.#images[this.#selectedIndex]?.source.name;
    if (name === undefined) return;
    this.app.preview.stop();
    this.app.store.applyEdit(`Remove ${name}`, { images: this.#images.toSpliced(this.#selectedIndex, 1) });
    getElement("strip-status").textContent = `Removed ${name}.`;
  }
}
