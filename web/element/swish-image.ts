// The entry of swish-image.js: all code that runs before the image is displayed.
import type { SwishImageElement, SwishState } from "./base/api.ts";
import { setAttribute } from "./base/dom.ts";
import { Controller } from "./controller.ts";
import { scheduleUpdate, type Updatable } from "./layout/batch.ts";

import { ShadowHost } from "./layout/shadow-host.ts";
import { addMembers } from "./members.ts";
import { definitions } from "./options/parse.ts";

export { swish } from "./swish.ts";

const controllers = new WeakMap<HTMLElement, Controller>();

/** Creates the controller on first use. Until then the element renders as it does without the script. */
function getController(element: HTMLElement): Controller {
  const controller = controllers.get(element) ?? new Controller(new ShadowHost(element));
  controllers.set(element, controller);
  return controller;
}

// A server that imports this module has no DOM.
const Base = addMembers<HTMLElement>(globalThis.HTMLElement ?? Object, getController, setAttribute);

class SwishImage extends Base implements SwishImageElement {
  static readonly observedAttributes = ["index", ...definitions.map(({ name }) => name)];

  connectedCallback(): void {
    // A property set before the element was defined hides its accessor.
    const own = this as unknown as Record<string, unknown>;
    for (const property of Object.keys(this).filter((key) => key in SwishImage.prototype)) {
      const value = own[property];
      delete own[property];
      Reflect.set(this, property, value);
    }
    this.attributeChangedCallback();
  }

  /** Takes effect in a microtask, so that an element that is only moved keeps its state. */
  disconnectedCallback(): void {
    this.attributeChangedCallback();
  }

  attributeChangedCallback(name?: string): void {
    const controller = controllers.get(this);
    if (controller) controller.invalidate(name);
    else if (this.isConnected) scheduleUpdate(this.#firstUpdate);
  }

  /** Reading this on a thousand new elements must not initialize them all in one task. */
  override get ready(): Promise<void> {
    if (controllers.has(this) || !this.isConnected) return super.ready;
    const ready = new Promise<void>((resolve) => this.#readyCallbacks.push(() => resolve(super.ready)));
    ready.catch(() => {});
    return ready;
  }

  override get state(): SwishState {
    return controllers.has(this) ? super.state : "loading";
  }

  override focus(options?: FocusOptions): void {
    const { focusTarget } = getController(this).sync().host;
    if (focusTarget.tabIndex < 0) focusTarget.tabIndex = -1;
    focusTarget.focus(options);
  }

  readonly #readyCallbacks: (() => void)[] = [];
  readonly #firstUpdate: Updatable = {
    sync: () => getController(this).sync(),
    measure: () => getController(this).measure(),
    updateDisplay: () => getController(this).updateDisplay(),
    // The controller has scheduled an update of its own.
    updateRuntime: () => {
      for (const resolve of this.#readyCallbacks.splice(0)) resolve();
    },
  };
}

if (globalThis.customElements && !customElements.get("swish-image"))
  customElements.define("swish-image", SwishImage);
