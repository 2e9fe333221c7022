// Converts Matroska, which some browsers do not play, to MP4 without re-encoding.
import { BufferSource, BufferTarget, Conversion, Input, MATROSKA, Mp4OutputFormat, Output } from "mediabunny";

/** The codecs that browsers play in Matroska but not in MP4. */
const MATROSKA_ONLY_CODECS = ["vp8", "vorbis"];

/** Returns undefined if the MP4 would lose a track or the alpha plane. */
export async function remuxToMp4(matroska: Uint8Array): Promise<Uint8Array | undefined> {
  const input = new Input({ source: new BufferSource(matroska), formats: [MATROSKA] });
  for (const track of await input.getTracks()) {
    if (MATROSKA_ONLY_CODECS.includes((await track.getCodec()) ?? "")) return;
    if (track.isVideoTrack() && (await track.canBeTransparent())) return;
  }
  const target = new BufferTarget();
  const conversion = await Conversion.init({
    input,
    output: new Output({ format: new Mp4OutputFormat({ fastStart: false }), target }),
    copy: { mode: "forced", shiftTolerance: Number.POSITIVE_INFINITY },
    showWarnings: false,
  });
  if (conversion.discardedTracks.length > 0) return;
  await conversion.execute();
  return new Uint8Array(target.buffer as ArrayBuffer);
}
