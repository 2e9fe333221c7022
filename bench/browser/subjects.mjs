// The configurations of Swish that several scenarios measure.
import { createSwishSubjects } from "./fixture.mjs";

export const createEffectSubjects = (effect, setup) => createSwishSubjects({ options: { effect }, ...setup });
export const createTransitionSubjects = (transition, options) =>
  createSwishSubjects({ slideCount: 2, options: { effect: "none", transition, ...options } });
export const createGallerySubjects = (cardCount) =>
  createEffectSubjects("stir", { integration: "gallery", cardCount });
