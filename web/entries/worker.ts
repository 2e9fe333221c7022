// The worker's script in the npm package: the engine, without the code that runs on the main thread.
import { runInWorker } from "../engine/index.ts";

runInWorker();
