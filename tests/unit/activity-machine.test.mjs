import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { INITIAL_ACTIVITY_STATE, reduceActivity } from "../../web/element/lifecycle/activity-machine.ts";
import { MAX_PIXEL_COUNT, MIN_PIXEL_COUNT, PixelBudget } from "../../web/element/lifecycle/pixel-budget.ts";

const OFF_SCREEN = {
  isVisible: false,
  isPaused: false,
  requiresScene: false,
  retainsInput: false,
  isBusy: false,
};
const ACTIVATE = { type: "activate" };
const INPUT = { type: "input" };
const MOVING = { type: "status", isMoving: true, isLive: true, isModified: true };
const RESTING = { ...MOVING, isMoving: false };
const UNMODIFIED = { type: "status", isMoving: false, isLive: false, isModified: false };
const runEvents = (...events) => events.reduce(reduceActivity, INITIAL_ACTIVITY_STATE);

test("an eviction keeps a scene only if it has state that the visitor would miss", () => {
  for (const [label, events, conditions, expected] of [
    ["an untouched image", [], {}, "inactive"],
    ["a ripple that fades", [INPUT, MOVING], {}, "inactive"],
    ["autoplay", [MOVING], { requiresScene: true, retainsInput: true }, "inactive"],
    ["a scratch before rest", [INPUT, MOVING], { retainsInput: true }, "suspended"],
    [
      "a stroke that has yet to play",
      [INPUT, { ...UNMODIFIED, isMoving: true }],
      { retainsInput: true },
      "suspended",
    ],
    ["a pile at rest", [INPUT, MOVING, RESTING], {}, "suspended"],
    ["a paused frame", [MOVING], { isPaused: true }, "suspended"],
    ["a visible scratch", [INPUT, RESTING], { isVisible: true }, "active"],
    ["a capture", [], { isBusy: true }, "active"],
    ["a scratch without a context", [INPUT, RESTING, { type: "lose-context" }], {}, "lost"],
  ]) {
    const eviction = { type: "evict", conditions: { ...OFF_SCREEN, ...conditions } };
    assert.equal(runEvents(ACTIVATE, ...events, eviction).residency, expected, label);
  }
});

test("a lost context is replaced only on request", () => {
  const lose = { type: "lose-context" };
  assert.equal(runEvents(ACTIVATE, lose, ACTIVATE).residency, "lost");
  assert.equal(runEvents(ACTIVATE, lose, { type: "restore-context" }).residency, "active");
});

test("damage outlasts a suspension, and ends with a restoration or with the scene", () => {
  const damage = [ACTIVATE, INPUT, { ...RESTING, isDamaged: true }];
  assert.equal(runEvents(...damage, { type: "evict", conditions: OFF_SCREEN }).isDamaged, true);
  for (const type of ["restore-image", "close"])
    assert.equal(runEvents(...damage, { type }).isDamaged, false, type);
});

const commandArbitrary = fc.record({
  type: fc.constantFrom("scratch", "rest", "reset", "evict", "activate", "lose-context", "restore-context"),
  conditions: fc.record({ isVisible: fc.boolean(), isPaused: fc.boolean(), isBusy: fc.boolean() }),
});

test("a scratch card agrees with a model of its scene, whatever is evicted or lost", async () => {
  await fc.assert(
    fc.property(fc.array(commandArbitrary, { maxLength: 30, size: "max" }), (commands) => {
      let state = INITIAL_ACTIVITY_STATE;
      const model = { revealed: 0, isMoving: false };
      const dispatch = (event) => {
        state = reduceActivity(state, event);
      };
      const updateScene = (changes) => {
        Object.assign(model, changes);
        const isModified = model.revealed > 0;
        dispatch({ type: "revealed", fraction: model.revealed });
        dispatch({ type: "status", isMoving: model.isMoving, isModified, isLive: isModified });
      };
      for (const { type, conditions } of commands) {
        const { residency } = state;
        if (type === "scratch") {
          for (const event of [ACTIVATE, INPUT]) dispatch(event);
          updateScene({ revealed: (model.revealed + 1) / 2, isMoving: true });
        } else if (type === "rest") updateScene({ isMoving: false });
        else if (type === "reset") updateScene({ revealed: 0, isMoving: false });
        else dispatch({ type, conditions: { ...OFF_SCREEN, ...conditions, retainsInput: true } });

        assert.deepEqual([state.revealed, state.motion !== "none"], [model.revealed, model.isMoving]);
        if (type !== "evict") continue;
        const isInUse = conditions.isBusy || (conditions.isVisible && model.revealed > 0);
        if (isInUse) assert.equal(state.residency, residency);
        else assert.notEqual(state.residency, "active");
      }
    }),
    { seed: 22, numRuns: 500 },
  );
});

test("the budget evicts the least recently used elements, and no more than it must", async () => {
  const useArbitrary = fc.record({
    id: fc.nat(11),
    pixelCount: fc.integer({ min: 1, max: MAX_PIXEL_COUNT / 2 }),
  });
  await fc.assert(
    fc.property(fc.array(useArbitrary, { size: "medium" }), (uses) => {
      const budget = new PixelBudget();
      const residentIds = new Set();
      const elements = Array.from({ length: 12 }, (_, id) => ({
        isVisible: true,
        evict: () => residentIds.delete(id) && budget.release(elements[id]),
      }));
      const model = new Map();
      for (const { id, pixelCount } of uses) {
        residentIds.add(id);
        budget.recordUse(elements[id], pixelCount);
        budget.trim();
        model.delete(id);
        model.set(id, Math.max(pixelCount, MIN_PIXEL_COUNT));
        const getTotal = () => model.values().reduce((sum, cost) => sum + cost);
        while (getTotal() > MAX_PIXEL_COUNT) model.delete(model.keys().next().value);
        assert.deepEqual(residentIds, new Set(model.keys()));
        assert.equal(budget.reserve(), getTotal() + MIN_PIXEL_COUNT <= MAX_PIXEL_COUNT);
      }
    }),
    { seed: 23 },
  );
});
