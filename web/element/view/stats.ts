import type { Size } from "../../protocol/commands.ts";
import type { ViewEvent } from "../../protocol/events.ts";
import type { SwishState } from "../base/api.ts";
import { createElement } from "../base/dom.ts";
import type { View } from "./view.ts";

const LABEL_STYLE =
  "position:absolute;top:8px;left:8px;max-width:calc(100% - 32px);padding:5px 8px;border-radius:6px;" +
  "background:#000c;color:#fff;font:11px/1.5 ui-monospace,monospace;white-space:pre-wrap;text-align:left";

/** Displays the frame rate, frame time, canvas size and renderer over the image. */
export class StatsLabel {
  #label?: HTMLElement;
  #renderer = "";

  /** Removes the label if there is no `view`. */
  update(view: View | undefined, container: HTMLElement | undefined, state: SwishState): void {
    if (!view) {
      this.#label?.remove();
      this.#label = undefined;
      return;
    }
    this.#renderer = view.connection.renderer;
    if (!this.#label) {
      this.#label = createElement("div", container ?? view.overlay.content, "stats");
      this.#label.style.cssText = LABEL_STYLE;
    }
    if (state !== "moving") this.#setText("0 fps, 0 ms (at rest)", view.geometry?.grid.pixelSize ?? [0, 0]);
  }

  recordFrame({ framesPerSecond, frameMilliseconds, pixelSize }: ViewEvent & { type: "stats" }): void {
    this.#setText(`${framesPerSecond.toFixed(0)} fps, ${frameMilliseconds.toFixed(2)} ms a frame`, pixelSize);
  }

  #setText(timing: string, pixelSize: Size): void {
    if (this.#label) this.#label.textContent = `${timing}\n${pixelSize.join(" × ")}\n${this.#renderer}`;
  }
}
