import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { classifyHttpStatus, createLoadError } from "../../web/element/lifecycle/load-errors.ts";
import { createResource } from "../../web/element/lifecycle/resource.ts";
import { useLoaderEnvironment } from "./support/loader-environment.mjs";

const environment = useLoaderEnvironment();
const createFailure = (kind) => createLoadError("not-found", kind, kind);

/** Returns a resource whose attempts the test settles. Each attempt records its start time. */
function createFixture(loader) {
  const attempts = [];
  const resource = createResource({
    load(attempt) {
      const { promise, resolve, reject } = Promise.withResolvers();
      attempts.push({ ...attempt, resolve, reject, startMs: Date.now() });
      return promise;
    },
    createTimeoutError: (reason) => createLoadError("not-found", reason, "permanent"),
    ...loader,
  });
  return { resource, attempts };
}

test("a transient failure is retried eight times with exponential backoff, and keeps its first error", async () => {
  const { resource, attempts } = createFixture();
  resource.load();
  const firstError = createFailure("transient");
  for (let index = 0; index < 9; index++) {
    attempts[index].reject(index ? createFailure("transient") : firstError);
    await environment.advanceTime(500 * 2 ** index, 500);
  }
  assert.deepEqual(
    attempts.slice(1).map(({ startMs }, index) => startMs - attempts[index].startMs),
    [500, 1000, 2000, 4000, 8000, 16_000, 32_000, 64_000],
  );
  assert.equal(resource.error, firstError);
  assert.equal(resource.isPending, false);
});

test("the timeout aborts an attempt, doubles for the next one, and does not reject a late success", async () => {
  const { resource, attempts } = createFixture();
  resource.load();
  await environment.advanceTime(8000, 500);
  assert.match(resource.error.message, /no response within 8 seconds/);
  assert.ok(attempts[0].signal.aborted);
  await environment.advanceTime(16_000, 500);
  assert.deepEqual([attempts.length, resource.status], [2, "loading"]);
  attempts[0].resolve("late");
  await environment.advanceTime(100_000, 1000);
  assert.deepEqual([attempts.length, await resource.getValue()], [2, "late"]);
});

test("the success of another resource restarts the timeout", async () => {
  const [queued, other] = [createFixture(), createFixture()];
  for (const { resource } of [queued, other]) resource.load();
  await environment.advanceTime(5000, 500);
  other.attempts[0].resolve();
  await environment.advanceTime(7500, 500);
  assert.ok(queued.resource.isPending);
  await environment.advanceTime(500);
  assert.equal(queued.resource.error.kind, "transient");
});

test("a deferred request has no timeout until it starts", async () => {
  let hasStarted = false;
  const { resource } = createFixture({ isAwaitingResponse: () => hasStarted });
  resource.load();
  await environment.advanceTime(100_000, 1000);
  assert.ok(resource.isPending);
  hasStarted = true;
  resource.load();
  await environment.advanceTime(8000);
  await assert.rejects(resource.getValue(), /no response/);
});

test("only overload and server errors are transient", () => {
  assert.deepEqual(
    [400, 403, 404, 408, 410, 429, 500, 502, 503].filter(
      (status) => classifyHttpStatus(status) === "transient",
    ),
    [408, 429, 500, 502, 503],
  );
});

const commandArbitrary = fc.oneof(
  fc.record({ type: fc.constantFrom("load", "succeed", "crash", "online") }),
  fc.record({ type: fc.constant("fail"), kind: fc.constantFrom("transient", "permanent", "unknown") }),
  fc.record({ type: fc.constant("wait"), durationMs: fc.constantFrom(500, 2000, 9000) }),
);

test("any sequence of outcomes, timeouts and requests agrees with a model", async () => {
  await fc.assert(
    fc.property(fc.array(commandArbitrary, { maxLength: 12 }), async (commands) => {
      const { resource, attempts } = createFixture();
      const model = { status: "idle", attemptCount: 0, deadlineMs: undefined };
      const start = (nowMs) => {
        model.deadlineMs = nowMs + Math.min(8000 * 2 ** model.attemptCount++, 64_000);
        model.status = "loading";
      };
      const fail = (kind, nowMs) => {
        const isRetried = kind !== "permanent" && model.attemptCount <= 8;
        model.deadlineMs = isRetried ? nowMs + 250 * 2 ** model.attemptCount : undefined;
        model.status = "failed";
      };
      for (const { type, kind, durationMs = 0 } of commands) {
        const { status } = model;
        if (type === "load") {
          resource.load();
          if (status === "idle" || status === "failed") start(Date.now());
        } else if (type === "online") {
          environment.goOnline();
          if (status === "failed" && model.deadlineMs) start(Date.now());
        } else if (type === "succeed" && status === "loading") {
          attempts.at(-1).resolve("value");
          Object.assign(model, { status: "loaded", deadlineMs: undefined });
        } else if (type === "fail" && status === "loading") {
          attempts.at(-1).reject(createFailure(kind));
          fail(kind, Date.now());
        } else if (type === "crash" && status === "loaded") {
          attempts.at(-1).fail(createFailure("transient"));
          fail("transient", Date.now());
        }
        await environment.advanceTime(durationMs, 500);
        while (model.deadlineMs <= Date.now()) {
          if (model.status === "loading") fail("transient", model.deadlineMs);
          else start(model.deadlineMs);
        }
        assert.deepEqual([resource.status, attempts.length], [model.status, model.attemptCount]);
        assert.equal(resource.value, model.status === "loaded" ? "value" : undefined);
      }
      resource.dispose();
      await environment.advanceTime(200_000);
      assert.equal(attempts.length, model.attemptCount);
      assert.ok(attempts.every(({ signal }) => signal.aborted));
    }),
    { seed: 20, numRuns: 300 },
  );
});
