// Downloads swish-engine.js, which has everything that the page's own image does not need.
import { createFileError, verifyScript } from "../lifecycle/load-errors.ts";
import { createResource, type Resource } from "../lifecycle/resource.ts";
import type { CreateRuntime } from "../runtime/contract.ts";
import { createDetachedSlide } from "../sources/slide.ts";
import { files } from "./files.ts";

const FILE_NAME = "swish-engine.js";

export const engineModule: Resource<CreateRuntime> = createResource({
  async load({ retryCount }): Promise<CreateRuntime> {
    const wasmResponse = files.fetchWasm("swish.wasm");
    wasmResponse.catch(() => {});
    const module = await verifyScript(FILE_NAME, files.importEngine(retryCount));
    // An attempt that has timed out may have succeeded meanwhile.
    return (
      engineModule.value ?? module.initialize({ files, createResource, createDetachedSlide }, wasmResponse)
    );
  },
  createTimeoutError: (reason) => createFileError(FILE_NAME, reason),
});
