import type { Store } from "../model/store.ts";
import type { Preview } from "./preview.ts";
import type { Stage } from "./stage.ts";

/** The dependencies that every UI component receives. */
export interface App {
  store: Store;
  stage: Stage;
  preview: Preview;
}
