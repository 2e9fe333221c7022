// MP4 and QuickTime video. A new MP4 is written around the displayed video track and every audio track.
import type { ByteTree } from "./bytes.ts";
import { encodeFile, findBox, readBoxes } from "./isobmff/boxes.ts";
import { cleanMovie, readTracks } from "./isobmff/movie.ts";
import { isKnownVideoCodec } from "./isobmff/sample-entries.ts";

export function cleanMp4(file: Uint8Array): ByteTree {
  const fileBoxes = readBoxes(file);
  if (!findBox(fileBoxes, "moov"))
    throw new Error("it is not a complete MP4, QuickTime, WebM or Matroska file");
  const tracks = readTracks(fileBoxes);
  // Further video tracks are never displayed: they hold thumbnails, depth maps or a second camera.
  const videoTracks = tracks.filter(({ handlerType }) => handlerType === "vide");
  const knownTracks = videoTracks.filter(({ sampleEntries }) => sampleEntries.every(isKnownVideoCodec));
  const videoTrack = knownTracks.find(({ isEnabled }) => isEnabled) ?? knownTracks[0] ?? videoTracks[0];
  if (!videoTrack) throw new Error("it has no video track");
  const selectedTracks = tracks.filter((track) => track === videoTrack || track.handlerType === "soun");
  const { chunks, requiresQuickTime, encodeMoov } = cleanMovie(file, fileBoxes, selectedTracks);
  return encodeFile(requiresQuickTime ? ["qt  "] : ["isom", "iso2", "mp41"], encodeMoov, chunks);
}
