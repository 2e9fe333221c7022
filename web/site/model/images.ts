import { VIDEO_EXTENSION } from "../../embed/sources.ts";

export const MAX_IMAGE_COUNT = 1000;

/** The origin of an image's pixels: a URL, a local file or a camera stream. */
export interface Source {
  readonly id: string;
  /** For a URL, this is inferred from the extension. `getMediaKind` returns the probed kind. */
  readonly kind: "image" | "video";
  /** An absolute URL. For a local file it is a blob URL, which is valid only in this tab. */
  readonly url: string;
  readonly name: string;
  readonly file?: Blob;
  /** For a local file, the extension of its exported copy. */
  readonly extension?: string;
  readonly stream?: MediaStream;
}

export interface SlideImage {
  readonly source: Source;
  readonly alt: string;
}

interface Sample {
  alt: string;
  size: readonly [width: number, height: number];
}

const SAMPLES: Record<string, Sample> = {
  harbour: {
    alt: "Colorful houses with lit windows climb a hillside above a harbor at dusk",
    size: [2400, 1500],
  },
  pond: { alt: "Koi glide over sunlit pebbles between water lilies", size: [2400, 1500] },
  garden: { alt: "Peonies, dahlias, poppies and hydrangeas among ferns", size: [2400, 1500] },
  peaks: { alt: "Sunrise beside a snowy peak above misty pine ridges", size: [1400, 2000] },
  sketch: { alt: "A pencil drawing of houses above a harbor", size: [2400, 1500] },
  "vase-moon-1": { alt: "A round vase in chalk white", size: [720, 900] },
  "vase-moon-2": { alt: "The same vase in cobalt blue", size: [720, 900] },
  lake: { alt: "A red boat on a lake below a snowy peak", size: [1600, 1000] },
};

export const createId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join("");

/** Returns the absolute URL of a file that is hosted with this page. */
export const resolveSiteUrl = (path: string): string => new URL(path, location.href).href;

export const isSiteAsset = (url: string): boolean => url.startsWith(resolveSiteUrl("assets/"));

/** Makes the URL of a site asset relative, so that share links and saved work remain valid on another host. */
export const toPortableUrl = (url: string): string =>
  isSiteAsset(url) ? url.slice(resolveSiteUrl(".").length) : url;

/** A sample that is at most 1000 pixels wide has no separate thumbnail file. */
export const getSampleThumbnailUrl = (sample: string): string =>
  resolveSiteUrl(`assets/${sample}${Number(SAMPLES[sample]?.size[0]) > 1000 ? "-small" : ""}.webp`);

function indexSamples(): Map<string, Sample & { thumbnail: string }> {
  return new Map(
    Object.entries(SAMPLES).map(([name, sample]) => [
      resolveSiteUrl(`assets/${name}.webp`),
      { ...sample, thumbnail: getSampleThumbnailUrl(name) },
    ]),
  );
}

/** Built on first use, so that importing this module does not read `location`. */
let samplesByUrl: ReturnType<typeof indexSamples> | undefined;

export function findSample({ url }: Source): (Sample & { thumbnail: string }) | undefined {
  samplesByUrl ??= indexSamples();
  return samplesByUrl.get(url);
}

export const isSample = ({ source }: SlideImage): boolean => !!findSample(source);
export const hasUrl = ({ source }: SlideImage): boolean => !source.file && !source.stream;

function getFileName(url: URL): string {
  const lastSegment = url.pathname.split("/").at(-1) || url.host;
  try {
    return decodeURIComponent(lastSegment);
  } catch {
    return lastSegment;
  }
}

export function createUrlSource(url: URL): Source {
  return {
    id: createId(),
    kind: VIDEO_EXTENSION.test(url.pathname) ? "video" : "image",
    url: url.href,
    name: getFileName(url),
  };
}

export const createSampleImages = (names = ["harbour", "pond", "garden", "peaks"]): SlideImage[] =>
  names.map((name) => ({
    source: createUrlSource(new URL(resolveSiteUrl(`assets/${name}.webp`))),
    alt: SAMPLES[name]?.alt ?? "",
  }));
