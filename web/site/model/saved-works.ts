// Stores works in IndexedDB: one record for each work, and one for each of its local files.
import { clear, createStore, get, promisifyRequest } from "idb-keyval";
import { quoteValue } from "../../element/base/errors.ts";
import { createUrlSource, resolveSiteUrl, type SlideImage, type Source, toPortableUrl } from "./images.ts";
import { normalizeSettings, type Settings } from "./settings.ts";
import type { LoadedWork } from "./share-link.ts";
import type { Work } from "./work.ts";

/** Every release must open the record in tests/browser/fixtures/saved-work-v1.json. */
const RECORD_VERSION = 1;

type SavedImage = { alt: string } & (
  | { url: string }
  | { file: string; name: string; kind: Source["kind"]; extension?: string }
);

export interface SavedWork extends Omit<Work, "images" | "settings"> {
  version: number;
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  /** The work's `settings`. The stored key is part of the version 1 format. */
  look: Settings;
  /** The work's `images`. The stored key is part of the version 1 format. */
  pictures: SavedImage[];
}

const BACKUP_KEY = "swish-last-record";
const database = createStore("swish", "works");
/** Files whose write failed. They are not retried on every edit. */
const rejectedFiles = new WeakSet<Blob>();

const getPrefixRange = (prefix: string): IDBKeyRange => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
const getRecordKey = (workId: string): string => `work/${workId}`;
const getFileKey = (workId: string, fileId: string): string => `file/${workId}/${fileId}`;

function toSavedImage({ source: { id, file, name, kind, extension, url }, alt }: SlideImage): SavedImage {
  return file ? { alt, file: id, name, kind, extension } : { alt, url: toPortableUrl(url) };
}

function toRecord(id: string, work: Work, time: number): SavedWork {
  const { settings, shape, images, headline, headlineColor, mask } = work;
  return {
    look: settings,
    shape,
    pictures: images.filter(({ source }) => !source.stream).map(toSavedImage),
    headline,
    headlineColor,
    mask: toPortableUrl(mask),
    version: RECORD_VERSION,
    id,
    time,
  };
}

export class WorkDeletedError extends Error {}

const containsRecord = async (store: IDBObjectStore, id: string): Promise<boolean> =>
  (await promisifyRequest(store.count(getRecordKey(id)))) > 0;

export const hasRecord = (id: string): Promise<boolean> =>
  database("readonly", (store) => containsRecord(store, id));

/**
 * Calls `write`, unless `requiredId` names a record that does not exist, and resolves to whether it did. The check
 * and the write share one transaction, so no tab can delete the record between them.
 */
function writeIfPresent(
  requiredId: string | undefined,
  write: (store: IDBObjectStore) => void,
): Promise<boolean> {
  return database("readwrite", async (store) => {
    if (requiredId !== undefined && !(await containsRecord(store, requiredId))) return false;
    write(store);
    // A reload before the automatic commit would abort the transaction.
    store.transaction.commit();
    await promisifyRequest(store.transaction);
    return true;
  });
}

/** A reload aborts pending transactions, so the tab's latest record is also kept in `sessionStorage`. */
export async function backUpRecord(id: string, work: Work, time: number): Promise<void> {
  sessionStorage.setItem(BACKUP_KEY, JSON.stringify(toRecord(id, work, time)));
}

/** Rejects with `WorkDeletedError` if `requiredId` names a record that does not exist. */
export async function saveRecord(id: string, work: Work, time: number, requiredId?: string): Promise<void> {
  if (await writeIfPresent(requiredId, (store) => store.put(toRecord(id, work, time), getRecordKey(id))))
    return;
  sessionStorage.removeItem(BACKUP_KEY);
  throw new WorkDeletedError();
}

/** Stores the work's new files and deletes those that it no longer uses. Does nothing if it has no record. */
export async function saveFiles(id: string, { images }: Work): Promise<void> {
  const files = new Map(
    images.flatMap(({ source }) => (source.file ? [[getFileKey(id, source.id), source.file]] : [])),
  );
  const storedKeys = await database("readonly", (store) =>
    promisifyRequest(store.getAllKeys(getPrefixRange(getFileKey(id, "")))),
  ).catch((): IDBValidKey[] => []);
  const unusedKeys = storedKeys.filter((key) => !files.has(key as string));
  const newFiles = [...files].filter(([key, file]) => !storedKeys.includes(key) && !rejectedFiles.has(file));
  if (unusedKeys.length)
    await writeIfPresent(id, (store) => {
      for (const key of unusedKeys) store.delete(key);
    });
  if (!newFiles.length) return;
  try {
    await writeIfPresent(id, (store) => {
      for (const [key, file] of newFiles) store.put(file, key);
    });
  } catch (error) {
    for (const [, file] of newFiles) rejectedFiles.add(file);
    throw error;
  }
}

async function loadImage(workId: string, saved: SavedImage, errors: string[]): Promise<SlideImage[]> {
  const { alt } = saved;
  if ("url" in saved) return [{ alt, source: createUrlSource(new URL(resolveSiteUrl(saved.url))) }];
  const { name, kind, extension } = saved;
  const file = await get<Blob>(getFileKey(workId, saved.file), database);
  if (file)
    return [{ alt, source: { id: saved.file, url: URL.createObjectURL(file), file, name, kind, extension } }];
  errors.push(`${quoteValue(name)} could not be saved in this browser. Add it again.`);
  return [];
}

/**
 * Resolves to undefined if no record has this `id`, and rejects if the record is unreadable. `isStored` is false
 * if the work came from the newer backup in `sessionStorage`.
 */
export async function loadWork(
  id: string,
): Promise<(LoadedWork & { time: number; isStored: boolean }) | undefined> {
  const stored = await get<SavedWork>(getRecordKey(id), database);
  if (!stored) return;
  const backup: SavedWork | null = JSON.parse(sessionStorage.getItem(BACKUP_KEY) ?? "null");
  const record = backup?.id === id && backup.time > stored.time ? backup : stored;
  if (record.version > RECORD_VERSION) throw new Error("it is from a newer version of Swish");
  const { shape, headline, headlineColor, mask, time } = record;
  const { settings, errors } = normalizeSettings(record.look);
  const images = (
    await Promise.all(record.pictures.map((savedImage) => loadImage(id, savedImage, errors)))
  ).flat();
  return {
    work: { settings, shape, images, headline, headlineColor, mask: mask && resolveSiteUrl(mask) },
    errors,
    time,
    isStored: record === stored,
  };
}

/** Returns the readable records, newest first. */
export async function listWorks(): Promise<SavedWork[]> {
  const records = await database("readonly", (store) =>
    promisifyRequest<SavedWork[]>(store.getAll(getPrefixRange("work/"))),
  );
  return records.filter(({ version }) => version <= RECORD_VERSION).sort((a, b) => b.time - a.time);
}

export function clearWorks(): Promise<void> {
  sessionStorage.removeItem(BACKUP_KEY);
  return clear(database);
}
