// The moov box of a video or of an AVIF image sequence, rebuilt from the tracks that are selected.
import { type ByteTree, encodeUint, parseNameSet, readText, readUint } from "../bytes.ts";
import {
  type Box,
  encodeBox,
  encodeFullBox,
  encodeHandler,
  filterBoxes,
  findBox,
  openFullBox,
  readBoxes,
  readChildren,
  requireBox,
} from "./boxes.ts";
import { type MergedTable, mergeFragments } from "./fragments.ts";
import { cleanAudioEntry, cleanVisualEntry, type SampleEntry } from "./sample-entries.ts";
import {
  copySamples,
  encodeSampleTable,
  type OutputChunk,
  type OutputTable,
  readSampleTable,
  type SampleTable,
  sumRuns,
} from "./sample-table.ts";

/** For each header box: the size of the fields between the timestamps and the duration, and of those after it. */
const HEADER_LAYOUTS = { mvhd: [4, 80], tkhd: [8, 60], mdhd: [4, 4] } as const;
/** An alpha plane, premultiplied alpha, and the fallback of a spatial audio track. */
const ALLOWED_REFERENCE_TYPES = parseNameSet("auxl prem fall");
/** The sample groups that describe audio pre-roll and random access. */
const ALLOWED_GROUP_TYPES = ["roll", "prol", "rap ", "sync"];
const EMPTY_EDIT_MEDIA_TIME = -1;
const NORMAL_EDIT_RATE = 0x10000;

export interface Track {
  id: number;
  handlerType: string;
  isEnabled: boolean;
  timescale: number;
  sampleEntries: Box[];
  /** The children of the trak, mdia and stbl boxes. */
  trak: Box[];
  mdia: Box[];
  stbl: Box[];
}

/** The duration is in the movie's timescale, and the media time in the track's. */
interface Edit {
  duration: number;
  mediaTime: number;
  rate: number;
}

interface OutputTrack extends Track {
  entries: SampleEntry[];
  table: OutputTable;
  edits: Edit[];
  /** Defined if the track was fragmented, in which case the durations in its headers are incomplete. */
  mergedDuration?: number;
}

export interface Movie {
  /** In the order of the input file, which preserves its interleaving. */
  chunks: OutputChunk[];
  requiresQuickTime: boolean;
  encodeMoov(): ByteTree;
}

/** Reads the field after the timestamps: the track ID in tkhd, the timescale in mvhd and mdhd. */
function readHeaderValue(boxes: Box[], type: keyof typeof HEADER_LAYOUTS): number {
  const { version, reader } = openFullBox(requireBox(boxes, type));
  reader.skipBytes(version ? 16 : 8);
  return reader.readUint(4);
}

/** Copies a header box with its creation and modification times zeroed, and optionally a new `duration`. */
function cleanHeader(boxes: Box[], type: keyof typeof HEADER_LAYOUTS, duration?: number): ByteTree {
  const { version, flags, reader } = openFullBox(requireBox(boxes, type));
  const timeSize = version ? 8 : 4;
  const [leadingSize, trailingSize] = HEADER_LAYOUTS[type];
  reader.skipBytes(2 * timeSize);
  const [leadingFields, originalDuration] = [reader.readBytes(leadingSize), reader.readBytes(timeSize)];
  return encodeFullBox(type, version, flags, [
    new Uint8Array(2 * timeSize),
    leadingFields,
    duration === undefined ? originalDuration : encodeUint(duration, timeSize),
    reader.readBytes(trailingSize),
  ]);
}

export function readTracks(fileBoxes: Box[]): Track[] {
  return filterBoxes(readBoxes(requireBox(fileBoxes, "moov").payload), "trak").map(({ payload }) => {
    const trak = readBoxes(payload);
    const mdia = readChildren(trak, "mdia");
    const stbl = readChildren(mdia, "minf", "stbl");
    return {
      id: readHeaderValue(trak, "tkhd"),
      handlerType: readText(requireBox(mdia, "hdlr").payload, 8, 4),
      isEnabled: Boolean(openFullBox(requireBox(trak, "tkhd")).flags & 1),
      timescale: readHeaderValue(mdia, "mdhd"),
      sampleEntries: filterBoxes(stbl, "stsd").flatMap((stsd) => readBoxes(stsd.payload.subarray(8))),
      trak,
      mdia,
      stbl,
    };
  });
}

const findEditList = ({ trak }: Track): Box | undefined => findBox(readChildren(trak, "edts"), "elst");

function readEdits(track: Track): Edit[] {
  const editList = findEditList(track);
  if (!editList) return [];
  const { version, reader } = openFullBox(editList);
  const readSignedTime = (): number =>
    version ? (reader.readUint(4) | 0) * 2 ** 32 + reader.readUint(4) : reader.readUint(4) | 0;
  return reader.readList(4, () => ({
    duration: reader.readUint(version ? 8 : 4),
    mediaTime: readSignedTime(),
    rate: reader.readUint(4),
  }));
}

function encodeEdits(track: OutputTrack): ByteTree {
  if (!track.edits.length) return [];
  const editList = findEditList(track);
  // In an AVIF sequence, the flags say whether it loops.
  const { version, flags } = editList ? openFullBox(editList) : { version: 1, flags: 0 };
  const timeSize = version ? 8 : 4;
  const rows = track.edits.map(({ duration, mediaTime, rate }) => [
    encodeUint(duration, timeSize),
    encodeUint(mediaTime, timeSize),
    encodeUint(rate, 4),
  ]);
  return encodeBox("edts", encodeFullBox("elst", version, flags, [encodeUint(rows.length, 4), rows]));
}

/**
 * Returns the edits of a fragmented track. Its own edit list predates the fragments, so it has no duration.
 * An ordinary track starts at time 0, so `delaySeconds`, its lag behind the earliest track, becomes an empty edit.
 */
function createMergedEdits(
  track: Track,
  table: MergedTable,
  delaySeconds: number,
  movieTimescale: number,
): Edit[] {
  const originals = readEdits(track);
  const isEmpty = (edit: Edit): boolean => edit.mediaTime === EMPTY_EDIT_MEDIA_TIME;
  const toMovieTime = (time: number): number => (time * movieTimescale) / track.timescale;
  const originalMediaTime = originals.find((edit) => !isEmpty(edit))?.mediaTime ?? 0;
  const skippedTime = Math.max(0, originalMediaTime - table.startTime);
  // FFmpeg ignores a gap between an edit's start and the first frame, so that gap is added to the delay.
  const mediaTime = Math.max(skippedTime, table.compositionOffsets.find(([count]) => count > 0)?.[1] ?? 0);
  const addedDelay = Math.round(delaySeconds * movieTimescale + toMovieTime(mediaTime - skippedTime));
  const delay = originals.filter(isEmpty).reduce((sum, { duration }) => sum + duration, addedDelay);
  const duration = Math.ceil(toMovieTime(table.presentationEnd - mediaTime));
  return [
    { duration: delay, mediaTime: EMPTY_EDIT_MEDIA_TIME, rate: NORMAL_EDIT_RATE },
    { duration, mediaTime, rate: NORMAL_EDIT_RATE },
  ].filter((edit) => edit.duration > 0);
}

function cleanReferences({ trak }: Track, trackIds: number[]): ByteTree {
  const references = readChildren(trak, "tref")
    .filter(
      ({ type, payload }) => ALLOWED_REFERENCE_TYPES.has(type) && trackIds.includes(readUint(payload, 0, 4)),
    )
    .map(({ type, payload }) => encodeBox(type, payload.subarray(0, 4)));
  return references.length ? encodeBox("tref", references) : [];
}

/** Copies the optional tables that index samples. They are valid only for a track that was not fragmented. */
const copyOptionalTables = ({ stbl }: Track): ByteTree =>
  stbl
    .filter(({ type, payload }) =>
      ["sgpd", "sbgp"].includes(type)
        ? ALLOWED_GROUP_TYPES.includes(readText(payload, 4, 4))
        : type === "cslg",
    )
    .map(({ type, payload }) => encodeBox(type, payload));

const getStsdVersion = ({ stbl }: Track): number => openFullBox(requireBox(stbl, "stsd")).version;

function encodeTrack(track: OutputTrack, trackIds: number[]): ByteTree {
  const { entries, table, mergedDuration } = track;
  const isMerged = mergedDuration !== undefined;
  const selfContainedReference = encodeFullBox("url ", 0, 1, []);
  const descriptions = [encodeUint(entries.length, 4), entries.map(({ encodedBox }) => encodedBox)];
  const mediaInformation = [
    track.handlerType === "soun"
      ? encodeFullBox("smhd", 0, 0, new Uint8Array(4))
      : encodeFullBox("vmhd", 0, 1, new Uint8Array(8)),
    encodeBox("dinf", encodeFullBox("dref", 0, 0, [encodeUint(1, 4), selfContainedReference])),
    encodeBox("stbl", [
      encodeFullBox("stsd", getStsdVersion(track), 0, descriptions),
      encodeSampleTable(table),
      isMerged ? [] : copyOptionalTables(track),
    ]),
  ];
  return encodeBox("trak", [
    cleanHeader(track.trak, "tkhd", mergedDuration),
    cleanReferences(track, trackIds),
    encodeEdits(track),
    encodeBox("mdia", [
      cleanHeader(track.mdia, "mdhd", isMerged ? sumRuns(table.durations) : undefined),
      encodeHandler(track.handlerType),
      encodeBox("minf", mediaInformation),
    ]),
  ]);
}

/** `fileBoxes` are the top-level boxes of `file`, and `tracks` the tracks to copy. */
export function cleanMovie(file: Uint8Array, fileBoxes: Box[], tracks: Track[]): Movie {
  const moov = readChildren(fileBoxes, "moov");
  const tables = new Map(tracks.map(({ id, stbl }) => [id, readSampleTable(stbl)]));
  const mergedTables = findBox(fileBoxes, "moof") && mergeFragments(fileBoxes, file.length, tables);
  const getStartSeconds = ({ id, timescale }: Track): number =>
    (mergedTables?.get(id)?.startTime ?? 0) / timescale;
  const earliestSeconds = Math.min(...tracks.map(getStartSeconds));

  const outputTracks = tracks.map((track): OutputTrack => {
    const entries = track.sampleEntries.map((entry) =>
      track.handlerType === "soun" ? cleanAudioEntry(entry, getStsdVersion(track)) : cleanVisualEntry(entry),
    );
    const mergedTable = mergedTables?.get(track.id);
    const table = copySamples(file, mergedTable ?? (tables.get(track.id) as SampleTable), entries);
    if (!mergedTable) return { ...track, entries, table, edits: readEdits(track) };
    const delaySeconds = getStartSeconds(track) - earliestSeconds;
    const edits = createMergedEdits(track, mergedTable, delaySeconds, readHeaderValue(moov, "mvhd"));
    return {
      ...track,
      entries,
      table,
      edits,
      mergedDuration: edits.reduce((sum, edit) => sum + edit.duration, 0),
    };
  });

  const duration = mergedTables && Math.max(...outputTracks.map(({ mergedDuration = 0 }) => mergedDuration));
  const trackIds = tracks.map(({ id }) => id);
  return {
    chunks: outputTracks.flatMap(({ table }) => table.chunks).sort((a, b) => a.offset - b.offset),
    requiresQuickTime: outputTracks.some(({ entries }) => entries.some((entry) => entry.requiresQuickTime)),
    encodeMoov: () =>
      encodeBox("moov", [
        cleanHeader(moov, "mvhd", duration),
        outputTracks.map((track) => encodeTrack(track, trackIds)),
      ]),
  };
}
