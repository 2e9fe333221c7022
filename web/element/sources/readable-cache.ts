import type { Media } from "../base/media.ts";
import { RateLimiter } from "../base/tasks.ts";
import type { CreateResource, Resource } from "../lifecycle/resource.ts";
import { createCorsRequestError, findReadableMedia, getDisplayedPoster } from "./readable-media.ts";
import type { Slide } from "./slide.ts";

type ReadableResource = Resource<Media | undefined>;

const rateLimiter = new RateLimiter(12);

/** Holds the readable copy of each of an element's slides. */
export class ReadableCache {
  readonly #entries = new WeakMap<Slide, { key: string; resource: ReadableResource }>();
  readonly #createResource: CreateResource;
  readonly #onChange: () => void;

  constructor(createResource: CreateResource, onChange: () => void) {
    this.#createResource = createResource;
    this.#onChange = onChange;
  }

  /** Returns the same resource until the pixels of the loaded `slide` change. */
  getResource(slide: Slide): ReadableResource {
    const { media, url, version } = slide;
    const key = `${version} ${getDisplayedPoster(media) || url}`;
    const entry = this.#entries.get(slide);
    if (entry?.key === key) return entry.resource;
    entry?.resource.dispose();
    const resource = this.#createResource({
      load: () => rateLimiter.acquire().then(() => media && findReadableMedia(media)),
      createTimeoutError: (reason) => createCorsRequestError(url, reason),
    });
    this.#entries.set(slide, { key, resource });
    resource.subscribe(this.#onChange);
    resource.load();
    return resource;
  }

  /** Returns the readable copy if it has loaded, and otherwise the slide's own media. */
  getMedia(slide: Slide): Media | undefined {
    return this.#entries.get(slide)?.resource.value ?? slide.media;
  }
}
