// Binds a work's undo history to its record in IndexedDB. It is the only writer of that record.
import { UndoHistory } from "./history.ts";
import { backUpRecord, hasRecord, saveFiles, saveRecord } from "./saved-works.ts";
import { getFingerprint, type Work } from "./work.ts";

export class WorkDocument {
  readonly id: string;
  readonly history: UndoHistory<Work>;
  /** The time of the last `save`, in milliseconds since 1970, or 0 before the first. */
  saveTime = 0;
  #savedFingerprint: string;
  #requiredRecordId?: string;
  #writeQueue: Promise<unknown> = Promise.resolve();
  #isDiscarded = false;

  /**
   * `sourceRecordId` names the record that `work` was loaded from, which differs from `id` for a copy. A write
   * requires that record, and after the first write this document's own, so a deleted work is not stored again.
   */
  constructor(id: string, work: Work, sourceRecordId?: string) {
    this.id = id;
    this.history = new UndoHistory(work, (a, b) => getFingerprint(a) === getFingerprint(b));
    this.#savedFingerprint = getFingerprint(work);
    this.#requiredRecordId = sourceRecordId;
  }

  /** Whether the work differs from the state that was opened or last passed to storage. */
  get isModified(): boolean {
    return getFingerprint(this.history.state) !== this.#savedFingerprint;
  }

  /** Queues a write of the current state. Rejects with `WorkDeletedError` or with the storage's error. */
  async save(): Promise<void> {
    if (this.#isDiscarded) return;
    const work = this.history.state;
    const time = Date.now();
    this.#savedFingerprint = getFingerprint(work);
    this.saveTime = time;
    const written = this.#writeQueue.then(() => this.#write(work, time));
    this.#writeQueue = written.catch(() => {});
    await Promise.all([written, backUpRecord(this.id, work, time)]);
  }

  /** Cancels the queued writes and ignores later calls of `save`. */
  discard(): void {
    this.#isDiscarded = true;
  }

  /** Whether this tab discarded the work, or any tab deleted its record. */
  async isDeleted(): Promise<boolean> {
    const id = this.#requiredRecordId;
    return this.#isDiscarded || (id !== undefined && !(await hasRecord(id).catch(() => true)));
  }

  async #write(work: Work, time: number): Promise<void> {
    // A later state is queued behind this one and supersedes it.
    if (this.#isDiscarded || time < this.saveTime) return;
    try {
      await saveRecord(this.id, work, time, this.#requiredRecordId);
      this.#requiredRecordId = this.id;
    } finally {
      // This also runs when storage is full, because deleting unused files frees space.
      await saveFiles(this.id, work);
    }
  }
}
