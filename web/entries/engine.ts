// The entry point of swish-engine.js. The page imports it once the image is displayed. It is also the worker's
// script.
import { EngineClient } from "../element/engine-client/engine-client.ts";
import { PixelBudget } from "../element/lifecycle/pixel-budget.ts";
import type { EngineModule } from "../element/runtime/contract.ts";
import { ElementRuntime } from "../element/runtime/runtime.ts";
import { createEngine, runInWorker } from "../engine/index.ts";

export { BUILD } from "../generated/build.ts";

export const initialize: EngineModule["initialize"] = (services, wasmResponse) => {
  const client = new EngineClient(services.files, services.createResource, createEngine, wasmResponse);
  const budget = new PixelBudget();
  const elements = new Set<Element>();
  return (parts) => new ElementRuntime(parts, { ...services, client, budget, elements });
};

if (!globalThis.document) runInWorker();
