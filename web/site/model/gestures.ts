// Derives the gestures that the settings support from the effects' manifests: as hint text, and as scripted cues.
import type { SwishImageElement } from "../../element/base/api.ts";
import { getActiveEffects, type Module, resolveSettings, type Settings } from "./settings.ts";

type InputType = NonNullable<Module["hints"]>[number]["input"];

export interface Cue {
  seconds: number;
  play(element: SwishImageElement): void;
}

const MOUSE_VERBS: Record<InputType, string> = { move: "Move", press: "Click", drag: "Drag", zoom: "Scroll" };
const TOUCH_VERBS: Record<InputType, string> = { move: "Rub", press: "Tap", drag: "Swipe", zoom: "Pinch" };

const acceptsInput = ({ hints }: Module, expectedInput: InputType): boolean =>
  !!hints?.some(({ input }) => input === expectedInput);

/** Only one effect receives drags. An effect of the `pieces` stage has priority over a surface effect. */
function findDragOwner(effects: Module[]): Module | undefined {
  const candidates = effects.filter((effect) => acceptsInput(effect, "drag"));
  return candidates.find(({ stage }) => stage === "pieces") ?? candidates[0];
}

function getTriggerHint(settings: Settings, isSlideshow: boolean, isTouch: boolean): string | undefined {
  const { trigger } = resolveSettings(settings);
  if (trigger === "scroll") return "Scroll to play";
  if (!isSlideshow) return;
  if (trigger === "hover") return `${isTouch ? "Tap" : "Hover"} to swap`;
  if (trigger === "click") return `${isTouch ? "Tap" : "Click"} for the next`;
  const isDragConsumed = getActiveEffects(settings).some(({ traits }) => traits?.includes("drag"));
  return trigger === "swipe" && !isDragConsumed ? "Swipe for the next" : undefined;
}

export function getHints(settings: Settings, isSlideshow: boolean, isTouch: boolean): string[] {
  const { pointer, progress } = resolveSettings(settings);
  const effects = pointer === "none" ? [] : getActiveEffects(settings);
  const owner = findDragOwner(effects);
  const hints = Object.entries(isTouch ? TOUCH_VERBS : MOUSE_VERBS).flatMap(([input, verb]) => {
    // A pinch is two drags, so it zooms only if the zooming effect also owns drags.
    const isDrag = input === "drag" || (input === "zoom" && isTouch);
    const candidates = effects
      .filter((effect) => !isDrag || effect === owner)
      .flatMap(({ hints }) => hints ?? []);
    const hint = candidates.findLast((candidate) => candidate.input === input);
    return hint ? `${verb} to ${hint.action}` : [];
  });
  const canNavigate = isSlideshow && progress === null && pointer !== "none";
  const navigationHint = getTriggerHint(settings, canNavigate, isTouch);
  return navigationHint ? [...hints, navigationHint] : hints;
}

/** Whether any of `effects` breaks the image into pieces, which advances a slideshow. */
export const createsPieces = (effects: Module[]): boolean => effects.some(({ stage }) => stage === "pieces");

/** Creates a scripted gesture for each of `effects`. `variation` changes the gestures' positions and direction. */
export function createCues(effects: Module[], variation = 0): Cue[] {
  const direction = variation % 2 ? -1 : 1;
  // The stroke has few points, so it is fast: some brush sizes scale with speed.
  const wavePoints = Array.from({ length: 16 }, (_, i) => ({
    x: 0.5 + direction * (i / 15 - 0.5) * 0.76,
    y: 0.5 + 0.2 * Math.sin(i * 0.42 + variation * 2),
  }));
  const pieceEffects = effects.filter(({ stage }) => stage === "pieces");
  const surfaceEffects = effects.filter((effect) => !pieceEffects.includes(effect));
  const anyAccepts = (candidates: Module[], input: InputType): boolean =>
    candidates.some((effect) => acceptsInput(effect, input));
  // Gestures that break the image are delayed until the stroke has been visible.
  const breakDelaySeconds = anyAccepts(surfaceEffects, "move") ? 0.7 : 0;
  const cues: Cue[] = [];
  if (anyAccepts(surfaceEffects, "press"))
    cues.push({ seconds: 0, play: (element) => element.drop(0.5 + 0.14 * direction, 0.68) });
  if (anyAccepts(surfaceEffects, "move"))
    cues.push({ seconds: 0, play: (element) => element.stroke(wavePoints) });
  if (anyAccepts(pieceEffects, "press"))
    cues.push({
      seconds: breakDelaySeconds,
      play: (element) => element.strike(0.5 - 0.08 * direction, 0.45),
    });
  if (anyAccepts(pieceEffects, "drag"))
    cues.push({
      seconds: breakDelaySeconds,
      play: (element) => element.slice(0.1, 0.5 + 0.25 * direction, 0.9, 0.5 - 0.25 * direction),
    });
  return cues;
}
