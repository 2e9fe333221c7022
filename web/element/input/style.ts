const FOCUS_RING =
  '#picture:focus-visible::after{content:"";position:absolute;inset:0;border-radius:inherit;' +
  "outline:3px solid #fff;outline-offset:-5px;box-shadow:inset 0 0 0 7px #000}";
const LIVE_REGION =
  "#status{position:absolute;inset:0;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}";
const BLEED = "@media screen{#picture.bleeds{overflow:visible}}";
/** On iOS a tap would highlight the image. */
const TOUCH = ":host{-webkit-tap-highlight-color:#0000}#overlay{-webkit-tap-highlight-color:initial}";
/** On iOS a long press opens the image's menu, unless the element uses that gesture. */
const NO_CALLOUT = "#picture{-webkit-touch-callout:none}";

/** Returns the CSS rules of an interactive `<swish-image>`. Without `touchAction`, it is not a pointer target. */
export function getInputRules(touchAction: string | undefined, trigger: string): string {
  if (!touchAction) return FOCUS_RING + LIVE_REGION + BLEED;
  const usesLongPress = touchAction !== "auto" || trigger === "hover";
  return `${FOCUS_RING}${LIVE_REGION}${BLEED}${TOUCH}:host{touch-action:${touchAction}}${usesLongPress ? NO_CALLOUT : ""}`;
}
