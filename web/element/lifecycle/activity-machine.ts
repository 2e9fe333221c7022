// The state machine of one element's scene: which engine resources it holds, whether it moves, and its eviction.

/**
 * `inactive`: no scene. `active`: a scene, a canvas and textures. `suspended`: only the scene, after an eviction.
 * `lost`: only the scene, after the browser has taken its GL context.
 */
export type Residency = "inactive" | "active" | "suspended" | "lost";

export interface ActivityState {
  readonly residency: Residency;
  /** Motion becomes `visible` once it has changed the canvas. Only such motion ends in `swish-rest`. */
  readonly motion: "none" | "invisible" | "visible";
  /** Whether the scene differs from the unmodified image. */
  readonly isModified: boolean;
  /** Whether the scene has received a gesture. Without one, a new scene is equivalent to it. */
  readonly hasInput: boolean;
  /** Whether `swish-restore` is still to be emitted. */
  readonly isDamaged: boolean;
  readonly revealed: number;
}

export interface ActivityConditions {
  isVisible: boolean;
  isPaused: boolean;
  /** Whether the element differs from the unmodified image without input, as with `autoplay` or `progress`. */
  requiresScene: boolean;
  /** Whether the result of a gesture outlasts its motion, as with `heal="0"`. */
  retainsInput: boolean;
  /** Whether a gesture, a navigation or a capture is in progress. */
  isBusy: boolean;
}

export type ActivityEvent =
  /** Requests a canvas. It does not replace a lost context, which would take one from another iframe. */
  | { type: "activate" }
  | { type: "evict"; conditions: ActivityConditions }
  | { type: "close" }
  | { type: "lose-context" }
  | { type: "restore-context" }
  | { type: "input" }
  | { type: "status"; isMoving: boolean; isLive: boolean; isModified: boolean; isDamaged: boolean }
  | { type: "restore-image" }
  | { type: "revealed"; fraction: number };

export const INITIAL_ACTIVITY_STATE: ActivityState = {
  residency: "inactive",
  motion: "none",
  isModified: false,
  hasInput: false,
  isDamaged: false,
  revealed: 0,
};

/** Whether closing the scene would erase something that the visitor expects to find again. */
export function isPersistent(state: ActivityState, { isPaused, retainsInput }: ActivityConditions): boolean {
  const { isModified, hasInput, motion } = state;
  const isMoving = motion !== "none";
  return (isModified || isMoving) && (isPaused || (hasInput && (retainsInput || !isMoving)));
}

/** Whether the element needs a canvas now. */
export const requiresCanvas = (state: ActivityState, conditions: ActivityConditions): boolean =>
  conditions.isVisible && (conditions.requiresScene || state.isModified || state.motion !== "none");

function evict(state: ActivityState, conditions: ActivityConditions): ActivityState {
  if (conditions.isBusy || requiresCanvas(state, conditions)) return state;
  if (!isPersistent(state, conditions)) return INITIAL_ACTIVITY_STATE;
  return state.residency === "active" ? { ...state, residency: "suspended" } : state;
}

export function reduceActivity(state: ActivityState, event: ActivityEvent): ActivityState {
  const { residency } = state;
  if (event.type === "activate")
    return residency === "active" || residency === "lost" ? state : { ...state, residency: "active" };
  if (residency === "inactive") return state;
  switch (event.type) {
    case "evict":
      return evict(state, event.conditions);
    case "close":
      return INITIAL_ACTIVITY_STATE;
    case "lose-context":
      return residency === "active" ? { ...state, residency: "lost" } : state;
    case "restore-context":
      return residency === "lost" ? { ...state, residency: "active" } : state;
    case "input":
      return state.hasInput ? state : { ...state, hasInput: true };
    case "restore-image":
      return { ...state, isDamaged: false };
    case "revealed":
      return { ...state, revealed: event.fraction };
    case "status": {
      const { isMoving, isLive, isModified, isDamaged } = event;
      const motion = isLive || state.motion === "visible" ? "visible" : "invisible";
      return { ...state, motion: isMoving ? motion : "none", isModified, isDamaged };
    }
  }
}
