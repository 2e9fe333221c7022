// Associates each entry of the browser's history with a work, saves its edits, and keeps the URL a share link to
// it.
import { createId, hasUrl, isSample } from "../model/images.ts";
import { clearWorks, listWorks, loadWork, WorkDeletedError } from "../model/saved-works.ts";
import { type LoadedWork, parseShareLink, serializeShareLink } from "../model/share-link.ts";
import { Store } from "../model/store.ts";
import { getErrorMessage } from "../model/task.ts";
import { createDefaultWork } from "../model/work.ts";
import { WorkDocument } from "../model/work-document.ts";
import { clearErrors, showError } from "./notifications.ts";

/**
 * Browsers rate-limit `replaceState`, so a burst of edits writes the URL this many times, and once more at its
 * end.
 */
const MAX_URL_WRITES_PER_BURST = 6;
const URL_DEBOUNCE_MS = 400;
/** After a reload, the previous page may release its record's lock with a delay. */
const LOCK_TIMEOUT_MS = 1000;

/** The stored `history.state`: a record's id, and the save time of the state that the entry's URL describes. */
type EntryState = { work: string; time?: number } | null;

/** The work that an entry of the browser's history refers to. */
interface Entry {
  document: WorkDocument;
  errors: string[];
  from: "record" | "link";
  /** Whether the record is missing or older than the work. */
  needsSave?: boolean;
}

const lockedIds = new Set<string>();

/**
 * Acquires the exclusive lock for writing record `id`, and resolves to whether it did. The lock is held until
 * the page unloads.
 */
async function acquireLock(id: string, options: LockOptions = { ifAvailable: true }): Promise<boolean> {
  if (lockedIds.has(id)) return true;
  // An insecure context has no Web Locks, so every page load there writes a new record.
  if (!navigator.locks) return false;
  return new Promise((resolve) => {
    const retainLock = (lock: Lock | null): Promise<never> | undefined => {
      if (lock) lockedIds.add(id);
      resolve(!!lock);
      return lock ? new Promise(() => {}) : undefined;
    };
    navigator.locks.request(`swish-work-${id}`, options, retainLock).catch(() => resolve(false));
  });
}

async function createLockedId(): Promise<string> {
  const id = createId();
  await acquireLock(id);
  return id;
}

/**
 * Returns the id of the latest work, unless another tab has its lock. A URL without a fragment resumes that
 * work.
 */
async function lockLatestWork(): Promise<string | undefined> {
  const [latest] = await listWorks().catch(() => []);
  return latest && (await acquireLock(latest.id)) ? latest.id : undefined;
}

/**
 * Loads the current entry's record, or else its share link, or else the default work. On a page load, a new
 * entry without a fragment loads the latest work.
 */
async function loadEntry(isPageLoad: boolean): Promise<Entry> {
  const state: EntryState = history.state;
  const { hash } = location;
  const id = state?.work ?? (isPageLoad && !hash ? await lockLatestWork() : undefined);
  const errors: string[] = [];
  const recordError = (error: unknown): undefined =>
    void errors.push(`The work saved in this browser cannot be opened (${getErrorMessage(error)}).`);
  const saved = id && (await loadWork(id).catch(recordError));
  const loadFromLink = async (): Promise<LoadedWork> =>
    (await parseShareLink(hash)) ?? { work: createDefaultWork(), errors: [] };
  if (!saved) {
    const link = await loadFromLink();
    return {
      document: new WorkDocument(await createLockedId(), link.work),
      from: "link",
      errors: [...errors, ...link.errors],
    };
  }
  // The latest edits can be in the URL but not in the record, as when storage is full.
  const isRecordStale = saved.time < (state?.time ?? 0);
  const opened = isRecordStale ? mergeLinkAndRecord(await loadFromLink(), saved) : saved;
  const hasLock = await acquireLock(
    id,
    isPageLoad ? { signal: AbortSignal.timeout(LOCK_TIMEOUT_MS) } : undefined,
  );
  // A duplicated tab gets a copy of the record, so that two tabs never write the same one.
  return {
    document: new WorkDocument(hasLock ? id : await createLockedId(), opened.work, id),
    from: "record",
    errors: opened.errors,
    needsSave: isRecordStale || !saved.isStored || !hasLock,
  };
}

/** A link cannot contain local images, so if the record has any, its image list is used. */
const mergeLinkAndRecord = (link: LoadedWork, saved: LoadedWork): LoadedWork =>
  saved.work.images.every(hasUrl) ? link : { ...saved, work: { ...link.work, images: saved.work.images } };

/** Each cause is reported once, not on every edit. */
const reportedCauses = new Set<string>();

const DELETED_MESSAGE =
  "This work was deleted in another tab, so changes to it are not saved. Download what you need, then choose Saved work > Start a new one.";

function reportSaveError(error: unknown): void {
  if (error instanceof WorkDeletedError) {
    showError(DELETED_MESSAGE);
    return;
  }
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const [cause, advice] = isFull
    ? ["This browser's storage is full", "Clear the saved work, or download what you need"]
    : ["This browser does not let the page store files", "Download what you need"];
  if (reportedCauses.has(cause)) return;
  reportedCauses.add(cause);
  showError(`${cause}, so a reload would lose your local images. ${advice} before you leave.`);
}

export class Session {
  readonly store: Store;
  /** The works that this tab has edited, by id. Each keeps its undo history until the page unloads. */
  readonly #editedDocuments = new Map<string, WorkDocument>();
  #document: WorkDocument;
  /**
   * The current work's serialized link. An opened link is rewritten only after an edit, because it may have keys
   * that this version ignores.
   */
  #link = "";
  #navigationCount = 0;
  #burstWriteCount = 0;
  #debounceTimer?: number;

  /** The page renders nothing before this resolves, so that it downloads no other work's images. */
  static async open(): Promise<Session> {
    return new Session(await loadEntry(true));
  }

  private constructor(entry: Entry) {
    this.#document = entry.document;
    this.store = new Store(entry.document.history);
    this.#activateEntry(entry);
    this.store.subscribe(() => this.#handleChange());
    addEventListener("popstate", () => this.#openCurrentEntry());
  }

  /** Pushes a history entry for the saved work `id`, or for a new work if `id` is omitted. */
  navigateToWork(id = createId()): Promise<void> {
    this.#writeUrl();
    history.pushState({ work: id }, "", location.pathname + location.search);
    return this.#openCurrentEntry();
  }

  /** Deletes every saved work, cancels the pending writes, and navigates to a new work. */
  async clearSavedWorks(): Promise<void> {
    for (const document of [this.#document, ...this.#editedDocuments.values()]) document.discard();
    this.#editedDocuments.clear();
    await clearWorks().finally(() => this.navigateToWork());
  }

  async #openCurrentEntry(): Promise<void> {
    const navigationNumber = ++this.#navigationCount;
    const state: EntryState = history.state;
    const editedDocument = state && this.#editedDocuments.get(state.work);
    const entry: Entry =
      editedDocument && !(await editedDocument.isDeleted())
        ? { document: editedDocument, from: "record", errors: [] }
        : await loadEntry(false);
    if (navigationNumber !== this.#navigationCount) return;
    // On a reopened work, undoing back to the samples would look like navigation and delete the stored files.
    entry.document.history.discardStepsBefore(({ images }) => !images.every(isSample));
    clearErrors();
    this.store.switchWork(entry.document.history);
    this.#activateEntry(entry);
  }

  #activateEntry({ document, from, errors, needsSave }: Entry): void {
    this.#document = document;
    this.#link = serializeShareLink(document.history.state);
    history.replaceState(this.#getEntryState(), "", from === "record" ? `#${this.#link}` : undefined);
    if (needsSave) this.#save();
    errors.forEach(showError);
  }

  #getEntryState(): EntryState {
    return { work: this.#document.id, time: this.#document.saveTime };
  }

  #save(): void {
    this.#editedDocuments.set(this.#document.id, this.#document);
    this.#document.save().catch(reportSaveError);
  }

  #handleChange(): void {
    if (this.#document.isModified) this.#save();
    if (serializeShareLink(this.#document.history.state) === this.#link) return;
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = setTimeout(() => this.#endBurst(), URL_DEBOUNCE_MS);
    if (!this.store.hasDraft && this.#burstWriteCount++ < MAX_URL_WRITES_PER_BURST) this.#writeUrl();
  }

  #endBurst(): void {
    this.#burstWriteCount = 0;
    this.#writeUrl();
  }

  #writeUrl(): void {
    // While a navigation is pending, the current entry belongs to another work.
    if ((history.state as EntryState)?.work !== this.#document.id) return;
    const link = serializeShareLink(this.#document.history.state);
    if (link !== this.#link) history.replaceState(this.#getEntryState(), "", `#${link}`);
    this.#link = link;
  }
}
