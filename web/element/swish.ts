// swish(): effects on the page's existing elements.
import type { SwishFunctionOptions, SwishHandle } from "./base/api.ts";
import { toPropertyName } from "./base/dom.ts";
import { createValueError } from "./base/errors.ts";
import { Controller } from "./controller.ts";
import { TargetHost } from "./layout/target-host.ts";
import { addMembers } from "./members.ts";

const handles = new WeakMap<Element, Handle>();
const controllers = new WeakMap<EventTarget, Controller>();
const getController = (handle: EventTarget): Controller => controllers.get(handle) as Controller;
const Base = addMembers(EventTarget, getController, (handle, name, text) =>
  (getController(handle).host as TargetHost).setAttribute(name, text),
);

class Handle extends Base {
  readonly element: HTMLElement;
  readonly #host: TargetHost;
  readonly #controller: Controller;

  constructor(element: HTMLElement, options: SwishFunctionOptions) {
    super();
    this.element = element;
    this.#host = new TargetHost(element, this, (attributeName) => controller.invalidate(attributeName));
    const controller: Controller = new Controller(this.#host);
    this.#controller = controller;
    controllers.set(this, controller);
    controller.invalidate();
    for (const [key, value] of Object.entries(options)) {
      const name = toPropertyName(key);
      if (Object.getOwnPropertyDescriptor(Base.prototype, name)?.set) Reflect.set(this, name, value);
      else
        controller.events.report(
          createValueError("An option name", key, "a property of <swish-image>, such as effect"),
        );
    }
    // A lazy loader may still add one.
    if (!this.#host.findSlides().length) console.warn("swish() found no image yet in", element);
  }

  destroy(): void {
    this.#host.disconnect();
    this.#controller.sync();
  }
}

export function swish(
  targets: string | Element | ArrayLike<Element> | Iterable<Element>,
  options: SwishFunctionOptions = {},
): SwishHandle[] {
  const matches = typeof targets === "string" ? document.querySelectorAll(targets) : (targets ?? []);
  const elements = (matches instanceof Element ? [matches] : Array.from(matches)) as HTMLElement[];
  if (!elements.length) console.warn(`swish() found no element that matches ${targets}.`);
  return elements.map((element) => {
    handles.get(element)?.destroy();
    const handle = new Handle(element, options);
    handles.set(element, handle);
    return handle as SwishHandle;
  });
}
