import type { Host } from "../layout/host.ts";
import type { Slideshow } from "../slides/slideshow.ts";
import type { Conditions } from "../view/conditions.ts";
import type { ViewController } from "../view/view-controller.ts";

/** What input reads, and what it controls. */
export interface InputContext {
  host: Pick<Host, "element" | "container" | "focusTarget">;
  conditions: Conditions;
  slideshow: Slideshow;
  effects: Pick<ViewController, "acceptsGestures" | "performAction" | "reset" | "uncovered">;
}
