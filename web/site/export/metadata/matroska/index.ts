// WebM and Matroska. A new file is written around the displayed video track and every audio track.
import { type ByteTree, findText, getByteLength, hasText, readUint } from "../bytes.ts";
import { type Block, cleanBlock } from "./blocks.ts";
import {
  allowNumbers,
  type EbmlElement,
  encodeElement,
  encodeUintElement,
  filterElements,
  findPayload,
  readElements,
  readHeader,
} from "./ebml.ts";
import { cleanTracks, type Track } from "./tracks.ts";

const ID = {
  EBML: 0x1a45dfa3,
  DOC_TYPE: 0x4282,
  SEGMENT: 0x18538067,
  SEEK_HEAD: 0x114d9b74,
  SEEK: 0x4dbb,
  SEEK_ID: 0x53ab,
  SEEK_POSITION: 0x53ac,
  INFO: 0x1549a966,
  TIMESTAMP_SCALE: 0x2ad7b1,
  DURATION: 0x4489,
  MUXING_APP: 0x4d80,
  WRITING_APP: 0x5741,
  TRACKS: 0x1654ae6b,
  CLUSTER: 0x1f43b675,
  TIMESTAMP: 0xe7,
  CUES: 0x1c53bb6b,
  CUE_POINT: 0xbb,
  CUE_TIME: 0xb3,
  CUE_TRACK_POSITIONS: 0xb7,
  CUE_TRACK: 0xf7,
  CUE_CLUSTER_POSITION: 0xf1,
};
const CLUSTER_SIGNATURE = "\x1f\x43\xb6\x75";
/** The format's versions and the limits on the sizes of IDs and lengths. */
const EBML_HEADER_ALLOWLIST = allowNumbers(0x4286, 0x42f7, 0x42f2, 0x42f3, 0x4287, 0x4285);

interface Cluster {
  timestamp: number;
  blocks: Block[];
}

/**
 * Lists the children of a segment, with each cluster followed by its own children, so that clusters of unknown
 * size need no special handling. After damaged data, parsing resumes at the next cluster, as it does in players.
 */
function flattenSegment(segment: Uint8Array): EbmlElement[] {
  const elements = [];
  for (let offset = 0; offset < segment.length;) {
    const header = readHeader(segment, offset);
    if (header?.id === ID.EBML) break;
    if (header && (header.id === ID.CLUSTER || header.end <= segment.length)) {
      elements.push({ id: header.id, payload: segment.subarray(header.start, header.end) });
      offset = header.id === ID.CLUSTER ? header.start : header.end;
    } else offset = findText(segment, CLUSTER_SIGNATURE, offset + 1);
  }
  return elements;
}

function cleanClusters(elements: EbmlElement[], tracks: Track[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const element of elements) {
    if (element.id === ID.CLUSTER) clusters.push({ timestamp: 0, blocks: [] });
    const cluster = clusters.at(-1);
    if (!cluster) continue;
    if (element.id === ID.TIMESTAMP) cluster.timestamp = readUint(element.payload, 0, element.payload.length);
    const block = cleanBlock(element, tracks);
    if (block) cluster.blocks.push(block);
  }
  return clusters.filter(({ blocks }) => blocks.length > 0);
}

/** A live recording has no duration. Each track's last frame is assumed to last as long as the one before it. */
function encodeEstimatedDuration(clusters: Cluster[], tracks: Track[]): ByteTree {
  const endTimes = tracks.map((track) => {
    const timestamps = clusters.flatMap(({ timestamp, blocks }) =>
      blocks.filter((block) => block.track === track).map((block) => timestamp + block.relativeTimestamp),
    );
    const [last = 0, previous = last] = timestamps.sort((a, b) => b - a);
    return 2 * last - previous;
  });
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, Math.max(1, ...endTimes));
  return encodeElement(ID.DURATION, new Uint8Array(view.buffer));
}

/** Encodes the clusters, which start at `start` in the segment, and a cue point for each video keyframe. */
function encodeClusters(
  clusters: Cluster[],
  videoTrack: Track,
  start: number,
): [ByteTree, cuePoints: ByteTree[]] {
  const cuePoints: ByteTree[] = [];
  let position = start;
  const encodedClusters = clusters.map(({ timestamp, blocks }) => {
    for (const { track, isKeyframe, relativeTimestamp } of blocks) {
      if (track !== videoTrack || !isKeyframe) continue;
      const time = encodeUintElement(ID.CUE_TIME, Math.max(0, timestamp + relativeTimestamp));
      const location = [
        encodeUintElement(ID.CUE_TRACK, track.number),
        encodeUintElement(ID.CUE_CLUSTER_POSITION, position),
      ];
      cuePoints.push(encodeElement(ID.CUE_POINT, [time, encodeElement(ID.CUE_TRACK_POSITIONS, location)]));
    }
    const encodedBlocks = blocks.map(({ encodedElement }) => encodedElement);
    const cluster = encodeElement(ID.CLUSTER, [encodeUintElement(ID.TIMESTAMP, timestamp), encodedBlocks]);
    position += getByteLength(cluster);
    return cluster;
  });
  return [encodedClusters, cuePoints];
}

/** Its size does not depend on `cuesPosition`. */
const encodeSeekHead = (cuesPosition: number): ByteTree =>
  encodeElement(
    ID.SEEK_HEAD,
    encodeElement(ID.SEEK, [
      encodeUintElement(ID.SEEK_ID, ID.CUES),
      encodeUintElement(ID.SEEK_POSITION, cuesPosition, 4),
    ]),
  );

export function cleanMatroska(file: Uint8Array): ByteTree {
  const fileElements = readElements(file);
  const ebmlHeader = readElements(findPayload(fileElements, ID.EBML));
  const elements = flattenSegment(findPayload(fileElements, ID.SEGMENT) ?? new Uint8Array());
  const tracks = cleanTracks(findPayload(elements, ID.TRACKS));
  const clusters = cleanClusters(elements, tracks);
  const info = readElements(findPayload(elements, ID.INFO));
  // An unfinished recording has a duration of 0.
  const hasDuration = findPayload(info, ID.DURATION)?.some((byte) => byte !== 0);
  const trackEntries = tracks.map(({ encodedEntry }) => encodedEntry);
  const headers = [
    encodeElement(ID.INFO, [
      filterElements(info, allowNumbers(ID.TIMESTAMP_SCALE)),
      hasDuration
        ? filterElements(info, allowNumbers(ID.DURATION))
        : encodeEstimatedDuration(clusters, tracks),
      [ID.MUXING_APP, ID.WRITING_APP].map((requiredId) => encodeElement(requiredId, "Swish")),
    ]),
    encodeElement(ID.TRACKS, trackEntries),
  ];
  const clustersPosition = getByteLength([encodeSeekHead(0), headers]);
  const [encodedClusters, cuePoints] = encodeClusters(clusters, tracks[0], clustersPosition);
  if (!cuePoints.length) throw new Error("its video track has no keyframe");
  const isWebm = hasText(findPayload(ebmlHeader, ID.DOC_TYPE) ?? new Uint8Array(), "webm");
  return [
    encodeElement(ID.EBML, [
      encodeElement(ID.DOC_TYPE, isWebm ? "webm" : "matroska"),
      filterElements(ebmlHeader, EBML_HEADER_ALLOWLIST),
    ]),
    encodeElement(ID.SEGMENT, [
      encodeSeekHead(clustersPosition + getByteLength(encodedClusters)),
      headers,
      encodedClusters,
      encodeElement(ID.CUES, cuePoints),
    ]),
  ];
}
