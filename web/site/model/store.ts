// Applies edits to the history of the displayed work, and notifies subscribers of every change.
import type { UndoHistory } from "./history.ts";
import type { Work } from "./work.ts";

/** A camera's stream is stopped when it leaves the displayed work, so undo must not restore its image. */
const removeStoppedCamera = (work: Work): Work =>
  work.images.some(({ source }) => source.stream?.active === false)
    ? { ...work, images: work.images.filter(({ source }) => source.stream?.active ?? true) }
    : work;

export class Store {
  readonly #listeners: ((work: Work) => void)[] = [];
  #history: UndoHistory<Work>;
  #workController = new AbortController();

  constructor(history: UndoHistory<Work>) {
    this.#history = history;
  }

  get work(): Work {
    return this.#history.state;
  }

  /**
   * Aborts just before another work is displayed; an abort listener still edits this one. An asynchronous
   * operation reads the signal when it starts, and makes no edit once it has aborted.
   */
  get workSignal(): AbortSignal {
    return this.#workController.signal;
  }

  get hasDraft(): boolean {
    return this.#history.hasDraft;
  }

  get undoLabel(): string | undefined {
    return this.#history.undoLabel;
  }

  get redoLabel(): string | undefined {
    return this.#history.redoLabel;
  }

  /** Displays the work that `history` belongs to. This adds no step to either history. */
  switchWork(history: UndoHistory<Work>): void {
    this.#workController.abort();
    this.#history.commitDraft();
    this.#history = history;
    this.#workController = new AbortController();
    this.notifySubscribers();
  }

  /** Applies an uncommitted edit. Drafts with the same `label` form one undo step, until they are committed. */
  applyDraft(label: string, changes: Partial<Work>): void {
    this.#history.updateDraft(label, { ...this.work, ...changes });
    this.notifySubscribers();
  }

  /** Applies an edit as one undo step, which includes the preceding drafts with the same `label`. */
  applyEdit(label: string, changes: Partial<Work>): void {
    this.#history.updateDraft(label, { ...this.work, ...changes });
    this.commitDraft();
  }

  commitDraft(): void {
    this.#history.commitDraft();
    this.notifySubscribers();
  }

  undo(): void {
    this.#history.undo();
    this.notifySubscribers();
  }

  redo(): void {
    this.#history.redo();
    this.notifySubscribers();
  }

  /** Calls `listener` now and after every change. */
  subscribe(listener: (work: Work) => void): void {
    this.#listeners.push(listener);
    listener(this.work);
  }

  /** Calls the subscribers. Use it when displayed state outside the work changes, such as the selection. */
  notifySubscribers(): void {
    this.#history.replaceState(removeStoppedCamera(this.work));
    for (const listener of this.#listeners) listener(this.work);
  }
}
