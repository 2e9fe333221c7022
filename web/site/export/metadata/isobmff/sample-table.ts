// Where a track's samples are stored and when they are presented.
import { type ByteTree, getByteLength } from "../bytes.ts";
import {
  type Box,
  encodeFullBox,
  encodeUint32s,
  findBox,
  type MediaBlock,
  openFullBox,
  requireBox,
} from "./boxes.ts";
import type { SampleEntry } from "./sample-entries.ts";

/** Run-length encoded values, one for each sample. */
export type Runs = [sampleCount: number, value: number][];

/** Consecutive samples in the input file. */
export interface Chunk {
  offset: number;
  sampleCount: number;
  /** The 1-based index of the sample entry. */
  entryIndex: number;
}

export interface SampleTable {
  chunks: Chunk[];
  /** A number if all samples have that size. Uncompressed audio has millions of samples. */
  sizes: number[] | number;
  durations: Runs;
  compositionOffsets: Runs;
  /** The 1-based numbers of the sync samples, or undefined if every sample is one. */
  syncSamples: number[] | undefined;
}

export type OutputChunk = Chunk & MediaBlock;
export interface OutputTable extends SampleTable {
  chunks: OutputChunk[];
}

export const countSamples = (chunks: Chunk[]): number =>
  chunks.reduce((total, { sampleCount }) => total + sampleCount, 0);

export const sumRuns = (runs: Runs): number => runs.reduce((sum, [count, value]) => sum + count * value, 0);

export function appendToRuns(runs: Runs, value: number): void {
  const last = runs.at(-1);
  if (last?.[1] === value) last[0]++;
  else runs.push([1, value]);
}

function truncateRuns(runs: Runs, sampleCount: number): Runs {
  let remaining = sampleCount;
  return runs.flatMap(([count, value]): Runs => {
    const keptCount = Math.min(count, remaining);
    remaining -= keptCount;
    return keptCount ? [[keptCount, value]] : [];
  });
}

/** Reads a box that is a list of rows, each with `columnCount` integers of `size` bytes. */
function readRows(box: Box | undefined, columnCount: number, size = 4): number[][] {
  if (!box) return [];
  const { reader } = openFullBox(box);
  return reader.readList(4, () => Array.from({ length: columnCount }, () => reader.readUint(size)));
}

/** `stbl` holds the children of the stbl box. */
export function readSampleTable(stbl: Box[]): SampleTable {
  const longOffsets = findBox(stbl, "co64");
  const offsets = (longOffsets ? readRows(longOffsets, 1, 8) : readRows(findBox(stbl, "stco"), 1)).flat();
  const layouts = readRows(findBox(stbl, "stsc"), 3);
  let layoutIndex = 0;
  const chunks = offsets.map((offset, i) => {
    while ((layouts[layoutIndex + 1]?.[0] ?? Number.POSITIVE_INFINITY) <= i + 1) layoutIndex++;
    const [, sampleCount = 0, entryIndex = 1] = layouts[layoutIndex] ?? [];
    return { offset, sampleCount, entryIndex };
  });
  const { reader } = openFullBox(requireBox(stbl, "stsz"));
  const syncBox = findBox(stbl, "stss");
  return {
    chunks,
    sizes: reader.readUint(4) || reader.readList(4, () => reader.readUint(4)),
    durations: readRows(findBox(stbl, "stts"), 2) as Runs,
    compositionOffsets: (readRows(findBox(stbl, "ctts"), 2) as Runs).map(([count, value]) => [
      count,
      value | 0,
    ]),
    syncSamples: syncBox && readRows(syncBox, 1).flat(),
  };
}

/** Copies and cleans the samples of a track. In a truncated file, the track ends at its first missing sample. */
export function copySamples(file: Uint8Array, table: SampleTable, entries: SampleEntry[]): OutputTable {
  const { sizes } = table;
  const chunks: OutputChunk[] = [];
  const outputSizes: number[] = [];
  const keepsConstantSize = typeof sizes === "number" && entries.every((entry) => !entry.cleanFrame);
  for (const chunk of table.chunks) {
    const entry = entries[chunk.entryIndex - 1];
    if (!entry) throw new Error(`its sample entry ${chunk.entryIndex} is missing`);
    const data: ByteTree[] = [];
    let { offset } = chunk;
    let sampleCount = 0;
    if (keepsConstantSize) {
      const size = sizes === 1 ? entry.bytesPerAudioFrame || 1 : sizes;
      sampleCount = Math.min(chunk.sampleCount, Math.floor((file.length - offset) / size));
      data.push(file.subarray(offset, offset + sampleCount * size));
    } else {
      for (; sampleCount < chunk.sampleCount; sampleCount++) {
        const size = typeof sizes === "number" ? sizes : sizes[outputSizes.length];
        if (size === undefined || offset + size > file.length) break;
        const sample = file.subarray(offset, offset + size);
        const cleanedSample = entry.cleanFrame?.(sample) ?? sample;
        data.push(cleanedSample);
        outputSizes.push(getByteLength(cleanedSample));
        offset += size;
      }
    }
    if (sampleCount > 0) chunks.push({ ...chunk, sampleCount, data, outputOffset: 0 });
    if (sampleCount < chunk.sampleCount) break;
  }
  const totalCount = countSamples(chunks);
  return {
    chunks,
    sizes: keepsConstantSize ? sizes : outputSizes,
    durations: truncateRuns(table.durations, totalCount),
    compositionOffsets: truncateRuns(table.compositionOffsets, totalCount),
    syncSamples: table.syncSamples?.filter((sampleNumber) => sampleNumber <= totalCount),
  };
}

const encodeRows = (type: string, rows: (number | number[])[], version = 0): ByteTree =>
  encodeFullBox(type, version, 0, encodeUint32s([rows.length, ...rows.flat()]));

/** Returns the children of stbl that follow stsd. */
export function encodeSampleTable(table: OutputTable): ByteTree {
  const { chunks, sizes, compositionOffsets, syncSamples } = table;
  const sampleCount = countSamples(chunks);
  const layouts = chunks
    .map((chunk, i) => [i + 1, chunk.sampleCount, chunk.entryIndex])
    .filter(
      ([, count, entryIndex], i, rows) => count !== rows[i - 1]?.[1] || entryIndex !== rows[i - 1]?.[2],
    );
  const hasOffsets = compositionOffsets.some(([, offset]) => offset !== 0);
  const hasNegativeOffsets = compositionOffsets.some(([, offset]) => offset < 0);
  const sizeFields = typeof sizes === "number" ? [sizes, sampleCount] : [0, sampleCount, ...sizes];
  const offsets = chunks.map(({ outputOffset }) => outputOffset);
  return [
    encodeRows("stts", table.durations),
    hasOffsets ? encodeRows("ctts", compositionOffsets, Number(hasNegativeOffsets)) : [],
    syncSamples && syncSamples.length < sampleCount ? encodeRows("stss", syncSamples) : [],
    encodeRows("stsc", layouts),
    encodeFullBox("stsz", 0, 0, encodeUint32s(sizeFields)),
    encodeRows("stco", offsets),
  ];
}
