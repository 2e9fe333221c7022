// Prepares the work's images and mask as files for export.
import { quoteValue } from "../../element/base/errors.ts";
import type { NamedFile } from "../model/file-worker.ts";
import { isSample, isSiteAsset, resolveSiteUrl, type SlideImage, type Source } from "../model/images.ts";
import { getMediaKind } from "../model/probe.ts";
import { createSubtask, downloadBlob, type Task } from "../model/task.ts";
import { getFingerprint, type Work } from "../model/work.ts";
import { cleanCopy } from "./metadata/index.ts";

/** Base64 makes the files a third larger, and a browser's maximum string length is 512 MB. */
const MAX_TOTAL_MEGABYTES = 300;

/** Returns a file name, without extension, that is valid on any server and file system. */
function getFileStem(name: string): string {
  const words = name
    .replace(/\.\w{2,5}$/, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return [...(words?.join("-") ?? "image")].slice(0, 60).join("");
}

/**
 * A URL is not downloaded before the export, so its extension is inferred. Browsers detect the format from the
 * content.
 */
function getExtension(source: Source): string {
  const nameExtension = /\.(jpe?g|png|webp|avif|gif|svg|webm)$/i.exec(source.name)?.[1]?.toLowerCase();
  return source.extension ?? nameExtension ?? (getMediaKind(source) === "video" ? "mp4" : "jpg");
}

/** Returns a unique file name for each image. */
export function getFileNames(images: readonly SlideImage[]): string[] {
  const usedStems = new Set<string>();
  return images.map(({ source }) => {
    const stem = getFileStem(source.name);
    let uniqueStem = stem;
    for (let copy = 2; usedStems.has(uniqueStem); copy++) uniqueStem = `${stem}-${copy}`;
    usedStems.add(uniqueStem);
    return `${uniqueStem}.${getExtension(source)}`;
  });
}

/** Returns the first image's file stem plus a hash of the work, so that different works get different names. */
export function getExportName(work: Work): string {
  let hash = 0;
  for (const character of getFingerprint(work))
    hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return `${getFileStem(work.images[0]?.source.name ?? "")}-${hash.toString(36)}`;
}

/** Returns a copy of each image without its private metadata. */
export async function createCleanFiles(images: readonly SlideImage[], task: Task): Promise<Blob[]> {
  const stepCount = 2 * images.length;
  const originals: Blob[] = [];
  let totalBytes = 0;
  // The total size is checked before any file is cleaned, so that an oversized export fails early.
  for (const [i, { source }] of images.entries()) {
    const original =
      source.file ?? (await downloadBlob(source.url, source.name, createSubtask(task, i, stepCount)));
    totalBytes += original.size;
    if (totalBytes > MAX_TOTAL_MEGABYTES * 1e6)
      throw new Error(
        `With ${quoteValue(source.name)} the file would exceed ${MAX_TOTAL_MEGABYTES} MB. Use fewer or smaller images.`,
      );
    originals.push(original);
  }
  const copies: Blob[] = [];
  for (const [i, image] of images.entries()) {
    const [original, subtask] = [originals[i] as Blob, createSubtask(task, images.length + i, stepCount)];
    const { source } = image;
    subtask.reportProgress(0);
    copies.push(
      isSample(image) ? original : await cleanCopy(original, getMediaKind(source), source.name, subtask),
    );
  }
  return copies;
}

/** Downloads the mask, and removes its metadata unless it is one of the site's assets. */
export async function getMaskFile(mask: string, task: Task): Promise<Blob> {
  const file = await downloadBlob(mask, "The mask", task);
  return isSiteAsset(mask) ? file : cleanCopy(file, "image", "the mask", task);
}

/** Downloads files that are hosted with this page. */
export async function downloadSiteFiles(names: string[], task: Task): Promise<NamedFile[]> {
  const files: NamedFile[] = [];
  for (const [i, name] of names.entries())
    files.push([name, await downloadBlob(resolveSiteUrl(name), name, createSubtask(task, i, names.length))]);
  return files;
}
