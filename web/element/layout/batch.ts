// Updates elements in batches of three phases: write, read, write. The browser then recalculates styles once per
// batch. The batches are spread over tasks, so that a thousand elements cause no long task.
import { TASK_BUDGET_MS, waitForNextTask } from "../base/tasks.ts";

export interface Updatable {
  /** Applies changes of attributes and children. */
  sync(): unknown;
  /** Reads styles, and writes none. */
  measure(): void;
  /** Displays the page's own images. It runs in the same task as `sync`, so that no frame shows a partial layout. */
  updateDisplay(): void;
  /** Updates the effects. It may be deferred to a later task, which first repeats the other phases. */
  updateRuntime(): void;
}

const BATCH_SIZE = 60;
const queue = new Set<Updatable>();
let isRunning = false;

/** Runs batches for about `TASK_BUDGET_MS`. The first item of a batch always completes. */
function runBatches(): void {
  const deadlineMs = performance.now() + TASK_BUDGET_MS;
  const isOverBudget = (): boolean => performance.now() > deadlineMs;
  do {
    const batch = [...queue].slice(0, BATCH_SIZE);
    for (const item of batch) item.sync();
    for (const item of batch) queue.delete(item);
    for (const item of batch) item.measure();
    for (const item of batch) item.updateDisplay();
    for (const [i, item] of batch.entries()) {
      if (i && isOverBudget()) queue.add(item);
      else item.updateRuntime();
    }
    // One remaining item is usually the follow-up of an update, and belongs to the same frame.
  } while (queue.size === 1 || (queue.size && !isOverBudget()));
}

async function drainQueue(): Promise<void> {
  try {
    await Promise.resolve();
    // The page's own task is already long. The first batch still precedes the next paint, so that it causes no shift.
    if (queue.size > BATCH_SIZE) await Promise.race([waitForNextTask(), new Promise(requestAnimationFrame)]);
    for (runBatches(); queue.size; runBatches()) await waitForNextTask();
  } finally {
    isRunning = false;
  }
}

export function scheduleUpdate(updatable: Updatable): void {
  queue.add(updatable);
  if (!isRunning) drainQueue();
  isRunning = true;
}
