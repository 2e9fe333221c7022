// Fragmented MP4, as MediaRecorder and OBS write it. The fragments are merged into ordinary sample tables.
import { type Box, filterBoxes, findBox, openFullBox, readBoxes, readChildren, requireBox } from "./boxes.ts";
import { appendToRuns, countSamples, type SampleTable, sumRuns } from "./sample-table.ts";

const TFHD_FLAG = {
  BASE_OFFSET: 1,
  ENTRY_INDEX: 2,
  DURATION: 8,
  SIZE: 0x10,
  FLAGS: 0x20,
  BASE_IS_MOOF: 0x20000,
};
const TRUN_FLAG = {
  OFFSET: 1,
  FIRST_FLAGS: 4,
  DURATION: 0x100,
  SIZE: 0x200,
  FLAGS: 0x400,
  COMPOSITION: 0x800,
};
const NON_SYNC_SAMPLE_FLAG = 0x10000;

/** A track's samples from the moov box and from all fragments. Times are in the track's timescale. */
export interface MergedTable extends SampleTable {
  sizes: number[];
  syncSamples: number[];
  /** The decode time of the first sample. */
  startTime: number;
  /** The sum of the samples' durations. */
  decodeDuration: number;
  /** The end of the last presented sample, relative to `startTime`. */
  presentationEnd: number;
}

interface SampleDefaults {
  entryIndex: number;
  duration: number;
  size: number;
  flags: number;
}

function createMergedTable(table: SampleTable): MergedTable {
  const { sizes } = table;
  const length = countSamples(table.chunks);
  const decodeDuration = sumRuns(table.durations);
  return {
    ...table,
    sizes: typeof sizes === "number" ? Array.from({ length }, () => sizes) : sizes,
    compositionOffsets: table.compositionOffsets.length ? table.compositionOffsets : [[length, 0]],
    syncSamples: table.syncSamples ?? Array.from({ length }, (_, i) => i + 1),
    startTime: 0,
    decodeDuration,
    presentationEnd: decodeDuration,
  };
}

/** Makes the next sample start at the time in `tfdt`, by changing the duration of the previous one. */
function applyDecodeTime(table: MergedTable, tfdt: Box): void {
  const { version, reader } = openFullBox(tfdt);
  const gap = reader.readUint(version ? 8 : 4) - table.startTime - table.decodeDuration;
  const lastRun = table.durations.at(-1);
  if (!lastRun) table.startTime += gap;
  else if (gap !== 0 && lastRun[1] + gap > 0) {
    if (--lastRun[0] === 0) table.durations.pop();
    appendToRuns(table.durations, lastRun[1] + gap);
    table.decodeDuration += gap;
  }
}

/** Appends the samples of `trun`, and returns the file offset after them. */
function appendRun(
  table: MergedTable,
  trun: Box,
  defaults: SampleDefaults,
  baseOffset: number,
  previousEnd: number,
  fileSize: number,
): number {
  const { flags, reader } = openFullBox(trun);
  const readField = (flag: number, fallback: number): number =>
    flags & flag ? reader.readUint(4) : fallback;
  const sampleCount = reader.readUint(4);
  if (sampleCount > fileSize) throw new Error(`its trun box has an invalid sample count (${sampleCount})`);
  let offset = flags & TRUN_FLAG.OFFSET ? baseOffset + (reader.readUint(4) | 0) : previousEnd;
  const firstFlags = readField(TRUN_FLAG.FIRST_FLAGS, defaults.flags);
  table.chunks.push({ offset, sampleCount, entryIndex: defaults.entryIndex });
  for (let i = 0; i < sampleCount; i++) {
    const duration = readField(TRUN_FLAG.DURATION, defaults.duration);
    const size = readField(TRUN_FLAG.SIZE, defaults.size);
    const sampleFlags = readField(TRUN_FLAG.FLAGS, i === 0 ? firstFlags : defaults.flags);
    const compositionOffset = readField(TRUN_FLAG.COMPOSITION, 0) | 0;
    table.sizes.push(size);
    if (!(sampleFlags & NON_SYNC_SAMPLE_FLAG)) table.syncSamples.push(table.sizes.length);
    appendToRuns(table.durations, duration);
    appendToRuns(table.compositionOffsets, compositionOffset);
    table.decodeDuration += duration;
    offset += size;
    if (offset <= fileSize)
      table.presentationEnd = Math.max(table.presentationEnd, table.decodeDuration + compositionOffset);
  }
  return offset;
}

function readTrackDefaults(fileBoxes: Box[]): Map<number, SampleDefaults> {
  const entries = filterBoxes(readChildren(fileBoxes, "moov", "mvex"), "trex").map((trex) => {
    const { reader } = openFullBox(trex);
    const read = (): number => reader.readUint(4);
    return [read(), { entryIndex: read(), duration: read(), size: read(), flags: read() }] as const;
  });
  return new Map(entries);
}

/** `tables` maps the ID of each track that is copied to the samples that moov lists for it. */
export function mergeFragments(
  fileBoxes: Box[],
  fileSize: number,
  tables: Map<number, SampleTable>,
): Map<number, MergedTable> {
  const merged = new Map([...tables].map(([id, table]) => [id, createMergedTable(table)]));
  const trackDefaults = readTrackDefaults(fileBoxes);
  // A moof box that ends the file has no media data, and may be truncated.
  for (const moof of filterBoxes(fileBoxes.slice(0, -1), "moof")) {
    let offset = moof.offset;
    for (const traf of filterBoxes(readBoxes(moof.payload), "traf")) {
      const children = readBoxes(traf.payload);
      const { flags, reader } = openFullBox(requireBox(children, "tfhd"));
      const trackId = reader.readUint(4);
      if (flags & TFHD_FLAG.BASE_OFFSET) offset = reader.readUint(8);
      else if (flags & TFHD_FLAG.BASE_IS_MOOF) offset = moof.offset;
      const readDefault = (flag: number, name: keyof SampleDefaults): number =>
        flags & flag ? reader.readUint(4) : (trackDefaults.get(trackId)?.[name] ?? 0);
      const defaults = {
        entryIndex: readDefault(TFHD_FLAG.ENTRY_INDEX, "entryIndex") || 1,
        duration: readDefault(TFHD_FLAG.DURATION, "duration"),
        size: readDefault(TFHD_FLAG.SIZE, "size"),
        flags: readDefault(TFHD_FLAG.FLAGS, "flags"),
      };
      // The runs of a dropped track are parsed too, since the next track's offset may depend on them.
      const table =
        merged.get(trackId) ??
        createMergedTable({ chunks: [], sizes: [], durations: [], compositionOffsets: [], syncSamples: [] });
      const tfdt = findBox(children, "tfdt");
      if (tfdt) applyDecodeTime(table, tfdt);
      const baseOffset = offset;
      for (const trun of filterBoxes(children, "trun"))
        offset = appendRun(table, trun, defaults, baseOffset, offset, fileSize);
    }
  }
  return merged;
}
