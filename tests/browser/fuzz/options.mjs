// The values that scenarios give to Swish's options.
import * as fc from "fast-check";
import { MASK_PATH } from "./resources.mjs";

export const OPTION_ARBITRARIES = {
  effect: fc.constantFrom(
    "stir slice",
    "stir",
    "water",
    "fluid",
    "slice",
    "reveal",
    "glass",
    "cloth",
    "water slice",
    "none",
  ),
  transition: fc.constantFrom("cut", "fade", "fade", "stir", "water", "fluid", "glass", "tear"),
  trigger: fc.constantFrom("swipe", "swipe", "swipe", "hover", "click", "view", "view", "scroll"),
  progress: fc.constantFrom(null, null, 0, 0.5, 1, 1.5),
  mask: fc.constantFrom(null, MASK_PATH),
  paused: fc.boolean(),
  autoplay: fc.boolean(),
  bleed: fc.constantFrom(0, 10),
  quality: fc.constantFrom("auto", "full"),
};

/** The options of the effects whose state persists at rest. */
export const PERSISTENT_OPTIONS = {
  scratch: { effect: "reveal", heal: 0, radius: 0.15, strength: 0.3 },
  pile: { effect: "glass", heal: 0, floor: true, gravity: 4 },
};
