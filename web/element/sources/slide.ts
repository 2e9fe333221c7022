import { createElement, overrideStyle } from "../base/dom.ts";
import { createError, quoteValue } from "../base/errors.ts";
import { getNaturalSize, isVideo, type Media } from "../base/media.ts";
import { type Attempt, createResource, type Resource } from "../lifecycle/resource.ts";
import { createNotFoundError, diagnoseFailure } from "./diagnose.ts";
import {
  getSourceKey,
  getSourceUrl,
  isAwaitingResponse,
  observeDeferredRequest,
  requestAgain,
  requestEagerly,
  waitForMedia,
} from "./media-loading.ts";

const MAX_PIXEL_COUNT = 268_435_456;
/** A larger image is clipped to its box instead of cropped. The copies of a smaller one are tolerable. */
const MAX_CROPPED_PIXEL_COUNT = 12e6;

/** The videos that Swish has paused, and may therefore resume. */
const pausedVideos = new WeakSet<Element>();

/** One of the page's own images, videos or canvases. Swish displays it unchanged, and copies only its pixels. */
export class Slide {
  readonly sourceKey: string;
  /** Increases when the same source gets other pixels. */
  version = 0;
  /** The child of `<swish-image>`. */
  readonly node: Element;
  /** The source of the pixels. A slide that consists of text has none. */
  readonly media?: Media;
  /** The element whose box contains the image. It differs from `media` for a CSS background. */
  readonly box: HTMLElement;
  readonly resource: Resource<void>;

  constructor(node: Element, media?: Media, box: HTMLElement = media as Media) {
    this.node = node;
    this.media = media;
    this.box = box;
    this.sourceKey = getSourceKey(media);
    this.resource = createResource({
      load: (attempt) => this.#load(attempt),
      createTimeoutError: (reason) => createNotFoundError(this.url, reason, "transient"),
      isAwaitingResponse: () => isAwaitingResponse(media),
    });
  }

  get url(): string {
    return getSourceUrl(this.media);
  }

  get isLoaded(): boolean {
    return this.resource.status === "loaded";
  }

  /** Starts a download that the page has deferred. It does not retry a failed one. */
  loadEagerly(): void {
    requestEagerly(this.media);
    if (this.resource.isPending) this.resource.load();
  }

  /** Pauses a video, or resumes one that this method has paused. */
  setPaused(isPaused: boolean): void {
    const { media } = this;
    if (!isVideo(media)) return;
    if (isPaused && !media.paused) pausedVideos.add(media);
    if (isPaused) media.pause();
    else if (pausedVideos.delete(media)) media.play().catch(() => {});
  }

  async #load({ retryCount, signal }: Attempt): Promise<void> {
    const { media } = this;
    if (retryCount) await requestAgain(media, signal);
    // Requesting a pending resource again starts its timeout.
    else observeDeferredRequest(media, () => this.resource.isPending && this.resource.load());
    if (!(await waitForMedia(media))) throw await diagnoseFailure(media as Media);
    const [width, height] = getNaturalSize(media);
    if (width * height > MAX_PIXEL_COUNT)
      throw createError(
        "limit",
        `${quoteValue(this.url)} is ${width} x ${height} pixels, over the limit of 268 megapixels. Scale it down.`,
      );
    // Chromium's software rasterizer caches a full-resolution copy of every crop that `object-fit` produces, so each
    // resize would add one. With any clip margin it draws the whole image, which it decodes at the displayed size.
    if (width * height > MAX_CROPPED_PIXEL_COUNT && !signal.aborted)
      overrideStyle(media as Media, { overflowClipMargin: "content-box 0.02px" }, signal);
  }
}

/** Returns a slide that is not one of an element's own: a texture, or the CSS background of `box`. */
export function createDetachedSlide(
  src: string | Media,
  crossOrigin: string | null,
  box?: HTMLElement,
): Slide {
  const media = typeof src === "string" ? Object.assign(createElement("img"), { crossOrigin, src }) : src;
  return new Slide(box ?? media, media, box);
}
