// The hosted page's undo history, and the store that switches between the histories of several works.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { MAX_UNDO_STEPS, UndoHistory } from "../../web/site/model/history.ts";
import { Store } from "../../web/site/model/store.ts";

function createHistory(initialState, ...states) {
  const history = new UndoHistory(initialState, Object.is);
  for (const state of states) {
    history.updateDraft(`Set ${state}`, state);
    history.commitDraft();
  }
  return history;
}

/** Undoes every step, and returns the states that were restored. */
function undoAll(history) {
  const states = [];
  while (history.undoLabel) {
    history.undo();
    states.push(history.state);
  }
  return states;
}

const createWorkHistory = (name) =>
  new UndoHistory({ name, images: [], headline: "" }, (a, b) => a.headline === b.headline);

test("undo and redo restore states in order, and do nothing at either end", () => {
  const history = createHistory(0, 1, 2);
  assert.deepEqual(undoAll(history), [1, 0]);
  history.undo();
  assert.deepEqual([history.state, history.redoLabel], [0, "Set 1"]);
  for (let count = 0; count < 3; count++) history.redo();
  assert.deepEqual([history.state, history.undoLabel, history.redoLabel], [2, "Set 2", undefined]);
});

test("consecutive drafts with the same label are one step", () => {
  const history = createHistory(0);
  for (const state of [1, 2, 3]) history.updateDraft("Drag", state);
  for (const state of [4, 5]) history.updateDraft("Type", state);
  assert.deepEqual(undoAll(history), [3, 0]);
});

test("an edit discards the redo steps, unless it changes nothing", () => {
  const history = createHistory(0, 1);
  history.undo();
  history.updateDraft("Drag", 7);
  history.updateDraft("Drag", 0);
  history.commitDraft();
  assert.deepEqual([history.undoLabel, history.redoLabel], [undefined, "Set 1"]);
  history.updateDraft("Drag", 7);
  history.commitDraft();
  assert.deepEqual([history.undoLabel, history.redoLabel], ["Drag", undefined]);
});

test("the history keeps the latest 500 steps", () => {
  const states = undoAll(createHistory(...Array(MAX_UNDO_STEPS + 11).keys()));
  assert.deepEqual([states.length, states.at(-1)], [500, 10]);
});

test("discardStepsBefore makes the first matching state the oldest", () => {
  for (const [minimum, expected] of [
    [0, [2, 1, 0]],
    [2, [2]],
    [3, []],
    [4, [2, 1, 0]],
  ]) {
    const history = createHistory(0, 1, 2, 3);
    history.discardStepsBefore((state) => state >= minimum);
    assert.deepEqual(undoAll(history), expected);
  }
});

test("workSignal aborts on a switch, while its listeners still edit the previous work", () => {
  const [first, second] = ["first", "second"].map(createWorkHistory);
  const store = new Store(first);
  store.workSignal.addEventListener("abort", () => store.applyDraft("Import", { headline: "Late" }));
  store.switchWork(second);
  assert.deepEqual([first.state.headline, first.hasDraft, second.state.headline], ["Late", false, ""]);
  assert.equal(store.workSignal.aborted, false);
});

test("undo does not restore a stopped camera", () => {
  const store = new Store(createWorkHistory("work"));
  const stream = { active: true };
  store.applyEdit("Camera on", { headline: "On", images: [{ source: { stream } }] });
  store.applyEdit("Camera off", { headline: "Off", images: [] });
  stream.active = false;
  store.undo();
  assert.deepEqual([store.work.headline, store.work.images], ["On", []]);
});

/** The reference model of one work: a list of committed states, a cursor and an optional draft. */
class TimelineModel {
  entries = [{ headline: "" }];
  index = 0;
  pending;

  getHeadline = () => (this.pending ?? this.entries[this.index]).headline;
  getUndoLabel = () => (this.pending ?? this.entries[this.index]).label;
  getRedoLabel = () => (this.pending ? undefined : this.entries[this.index + 1]?.label);

  applyDraft(label, { headline }) {
    if (this.pending?.label !== label) this.commitDraft();
    this.pending = { label, headline };
  }

  applyEdit(label, changes) {
    this.applyDraft(label, changes);
    this.commitDraft();
  }

  commitDraft() {
    if (this.getHeadline() !== this.entries[this.index].headline)
      this.entries.splice(++this.index, Number.POSITIVE_INFINITY, this.pending);
    this.pending = undefined;
  }

  undo() {
    this.commitDraft();
    this.index = Math.max(this.index - 1, 0);
  }

  redo() {
    this.commitDraft();
    this.index = Math.min(this.index + 1, this.entries.length - 1);
  }
}

test("under any sequence of edits and switches, each work follows its own timeline", async () => {
  const workNames = [0, 1, 2];
  const command = fc.oneof(
    fc.tuple(
      fc.constantFrom("applyDraft", "applyEdit"),
      fc.constantFrom("Type", "Drag"),
      fc.record({ headline: fc.constantFrom("", "a", "b", "c") }),
    ),
    fc.tuple(fc.constantFrom("commitDraft", "undo", "undo", "redo")),
    fc.tuple(fc.constant("switchWork"), fc.constantFrom(...workNames)),
  );
  const property = fc.property(fc.array(command, { maxLength: 60, size: "max" }), (commands) => {
    const histories = workNames.map(createWorkHistory);
    const models = workNames.map(() => new TimelineModel());
    const store = new Store(histories[0]);
    let currentName = 0;
    let notifiedWork;
    store.subscribe((work) => {
      notifiedWork = work;
    });
    for (const [method, ...parameters] of commands) {
      if (method === "switchWork") {
        models[currentName].commitDraft();
        [currentName] = parameters;
        store.switchWork(histories[currentName]);
      } else {
        models[currentName][method](...parameters);
        store[method](...parameters);
      }
      assert.equal(notifiedWork, histories[currentName].state);
      assert.deepEqual(
        histories.map(({ state, undoLabel, redoLabel }) => [
          state.name,
          state.headline,
          undoLabel,
          redoLabel,
        ]),
        models.map((model, name) => [name, model.getHeadline(), model.getUndoLabel(), model.getRedoLabel()]),
      );
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 200 });
});
