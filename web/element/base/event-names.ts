import { publicEventNames } from "../../generated/table.ts";

/** Every event that the element dispatches, without the prefix "swish-". */
export const EVENT_NAMES = ["ready", "change", "rest", "error", ...publicEventNames] as const;
