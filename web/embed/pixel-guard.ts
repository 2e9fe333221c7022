import type { SwishError } from "../element/base/api.ts";
import { createError, quoteValue } from "../element/base/errors.ts";
import { onAbort } from "../element/base/tasks.ts";
import { createFailingSource, loadAnonymously } from "./anonymous.ts";
import { isReadableByAnyOrigin } from "./cors-probe.ts";
import { type Download, decideReadAccess, parseAllowedOrigins, type ReadAccess } from "./read-policy.ts";
import type { SourceLoader } from "./sources.ts";

const META_NAME = "swish-allowed-origins";

/**
 * Withholds from a cross-origin parent the pixels of files that it could not read itself.
 *
 * Slides affect only the rendered pixels, so they are checked when the parent requests those. An input texture such as
 * the mask can also drive the simulation, so `state`, `revealed` and the events depend on its values. It is checked
 * before the element gets it.
 */
export class PixelGuard {
  readonly #getParentOrigin: () => string;
  readonly #allowlist = parseAllowedOrigins(
    Array.from(
      document.querySelectorAll<HTMLMetaElement>(`meta[name="${META_NAME}" i]`),
      ({ content }) => content,
    ).join(),
  );
  /** Every slide that the element has received since `clearSlides`, displayed or not. */
  readonly #slides = new Set<Download>();
  /** For each capture in progress, every slide that the element has had at any time during it. */
  readonly #captures = new Set<Set<Download>>();
  readonly #probeCache = new WeakMap<Download, Promise<boolean>>();
  /** One error for each input texture that the parent cannot read. */
  readonly #textureErrors = new Set<SwishError>();

  constructor(getParentOrigin: () => string) {
    this.#getParentOrigin = getParentOrigin;
    for (const error of this.#allowlist.errors) console.warn(`<meta name="${META_NAME}">: ${error}`);
  }

  /** Records each slide before the element receives it, and replaces an unreadable texture with a failing source. */
  readonly loadSource: SourceLoader = async (url, signal, role) => {
    const source = await loadAnonymously(url, signal);
    const { download } = source;
    if (!download || signal.aborted) return source;
    if (role === "slide") {
      for (const slides of [this.#slides, ...this.#captures]) slides.add(download);
      return source;
    }
    if ((await this.#isReadable(download)) || signal.aborted) return source;
    const error = this.#createError(url);
    this.#textureErrors.add(error);
    onAbort(signal, () => this.#textureErrors.delete(error));
    return createFailingSource(error);
  };

  /** Calls `releasePixels` first if the engine may retain pixels of a slide that the parent cannot read. */
  clearSlides(releasePixels: () => void): void {
    if ([...this.#slides].some((slide) => this.#decideAccess(slide) !== "allow")) releasePixels();
    this.#slides.clear();
  }

  /** Undefined if the parent can read every input texture. */
  get textureError(): SwishError | undefined {
    return [...this.#textureErrors][0];
  }

  assertTexturesReadable(): void {
    if (this.textureError) throw this.textureError;
  }

  /** Runs `capture` at once, and returns its result only if the parent can read every file that it may contain. */
  async guardCapture(capture: () => unknown): Promise<unknown> {
    const slides = new Set(this.#slides);
    this.#captures.add(slides);
    try {
      // A refusal does not wait for the result, because the encoding time depends on the pixel values.
      const [result] = await Promise.all([capture(), this.#assertReadable(slides)]);
      await this.#assertReadable(slides);
      return result;
    } finally {
      this.#captures.delete(slides);
    }
  }

  async #assertReadable(slides: Set<Download>): Promise<void> {
    this.assertTexturesReadable();
    for (const slide of slides) if (!(await this.#isReadable(slide))) throw this.#createError(slide.url);
  }

  #decideAccess(download: Download): ReadAccess {
    return decideReadAccess(download, this.#getParentOrigin(), this.#allowlist.origins);
  }

  async #isReadable(download: Download): Promise<boolean> {
    const access = this.#decideAccess(download);
    if (access !== "probe") return access === "allow";
    const probe = this.#probeCache.get(download) ?? isReadableByAnyOrigin(download);
    this.#probeCache.set(download, probe);
    return probe;
  }

  /** The message omits the entries of the allowlist, which may name internal hosts. */
  #createError(url: URL): SwishError {
    return createError(
      "cors",
      `The frame cannot confirm that the parent's origin, ${this.#getParentOrigin()}, may read ${quoteValue(url)}, so it withholds the pixels. ` +
        `Serve the file with "Access-Control-Allow-Origin: *", or list the origin in <meta name="${META_NAME}"> in embed.html.` +
        (this.#allowlist.errors.length ? " That tag has an invalid entry, which the console names." : ""),
    );
  }
}
