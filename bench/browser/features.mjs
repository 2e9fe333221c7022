// The features, integrations and sizes that the benchmarks measure.
export const createEffectSetup = (effect, options) => ({ options: { effect, ...options } });
export const createSlideshowSetup = (transition, options) => ({
  slideCount: 2,
  options: { effect: "none", transition, duration: 1, ...options },
});

const MASK_URL = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" width="160" height="100"><path d="M0 45h160v55H0" fill="#fff"/></svg>',
)}`;
export const FEATURES = {
  stir: createEffectSetup("stir"),
  water: createEffectSetup("water"),
  fluid: createEffectSetup("fluid"),
  slice: { ...createEffectSetup("slice"), gesture: "drag" },
  ripple: createEffectSetup("ripple"),
  reveal: { ...createEffectSetup("reveal"), slideCount: 2 },
  glass: { ...createEffectSetup("glass", { floor: true }), gesture: "drag" },
  cloth: { ...createEffectSetup("cloth"), gesture: "drag" },
  text: { ...createEffectSetup("fluid"), hasHeadline: true },
  "mask and rain": createEffectSetup("water", { mask: MASK_URL, horizon: 0.45, rain: 20 }),
  ...Object.fromEntries(
    ["cut", "fade", "stir", "water", "fluid", "glass", "tear"].map((name) => [
      `${name} transition`,
      { ...createSlideshowSetup(name), script: "navigate" },
    ]),
  ),
  scrubbing: { ...createSlideshowSetup("fluid"), script: "scrub" },
};
const INTEGRATIONS = ["element", "swish()", "React", "iframe"];
export const SIZES = { large: undefined, small: [400, 300] };

/** swish() takes one existing image, with no slides and no text. */
export const getIntegrations = ({ slideCount, hasHeadline }) =>
  INTEGRATIONS.filter((name) => name !== "swish()" || !(slideCount || hasHeadline));
