import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import {
  getReadiness,
  INITIAL_UPLOAD_STATE,
  Readiness,
  reduceUpload,
} from "../../web/element/lifecycle/upload-machine.ts";

const runEvents = (...types) =>
  types.reduce((state, type) => reduceUpload(state, { type, error: "failure" }), INITIAL_UPLOAD_STATE);
const UPLOAD = ["replace", "start", "complete"];

test("a resize blocks no gesture, a missing neighbor only a cut, and a failed mask nothing", () => {
  const uploaded = runEvents(...UPLOAD);
  const missing = runEvents("replace", "start");
  const failed = runEvents("replace", "start", "fail");
  for (const [layers, expected] of [
    [{}, "settled"],
    [{ displayed: runEvents(...UPLOAD, "resize", "start", "resize") }, "complete"],
    [{ neighbors: [missing, undefined] }, "current"],
    [{ targets: [missing] }, "drawable"],
    [{ displayed: runEvents(...UPLOAD, "expire") }, "drawable"],
    [{ decorations: [missing] }, "none"],
    [{ displayed: failed }, "none"],
    [{ decorations: [failed], targets: [failed], neighbors: [failed] }, "settled"],
  ]) {
    const states = { displayed: uploaded, decorations: [], targets: [], neighbors: [], ...layers };
    assert.equal(getReadiness(states), Readiness[expected], JSON.stringify(layers));
  }
});

test("uploads never overlap, and the last one has the final content and size", async () => {
  const events = fc.array(fc.constantFrom("replace", "resize", "start", "complete", "discard"), {
    size: "medium",
  });
  await fc.assert(
    fc.property(events, (types) => {
      let state = INITIAL_UPLOAD_STATE;
      const model = { requested: undefined, running: undefined, uploaded: undefined };
      let lastId = 0;
      const dispatch = (type) => {
        if (type === "resize" && !model.requested) return;
        const previous = state;
        state = reduceUpload(state, { type });
        if (type === "replace")
          Object.assign(model, { requested: { content: ++lastId }, running: undefined });
        if (type === "resize") model.requested = { ...model.requested, size: ++lastId };
        if (type === "discard")
          Object.assign(model, { requested: undefined, running: undefined, uploaded: undefined });
        if (type === "complete" && model.running)
          Object.assign(model, { uploaded: model.running, running: undefined });
        if (type === "start" && state !== previous) {
          assert.equal(model.running, undefined);
          model.running = model.requested;
        }
        const isCurrent = model.uploaded?.content === model.requested?.content;
        assert.equal(state.pixels, model.uploaded ? (isCurrent ? "current" : "outdated") : "none");
        assert.equal(state.upload === "idle", model.uploaded === model.requested);
      };
      for (const type of [...types, "complete", "start", "complete"]) dispatch(type);
      assert.equal(state.upload, "idle");
    }),
    { seed: 24, numRuns: 500 },
  );
});
