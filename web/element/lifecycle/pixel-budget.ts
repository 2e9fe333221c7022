// Limits the canvases and textures that a page's elements keep at rest, by least-recently-used eviction.

export interface Evictable {
  readonly isVisible: boolean;
  /** Frees its canvas and textures and calls `release`, unless they are in use. */
  evict(): void;
}

/** A 1080p screen of images at a pixel ratio of 2, and their adjacent slides. */
export const MAX_PIXEL_COUNT = 16_000_000;
/** The minimum cost of an element, whose fields do not shrink with its image. */
export const MIN_PIXEL_COUNT = 500_000;

export class PixelBudget {
  /** Ordered from the least to the most recently used. */
  readonly #pixelCounts = new Map<Evictable, number>();
  #total = 0;

  /** Evicts invisible elements until one more fits. Returns whether it does. */
  reserve(): boolean {
    const isFull = (): boolean => this.#total + MIN_PIXEL_COUNT > MAX_PIXEL_COUNT;
    for (const element of this.#pixelCounts.keys()) if (!element.isVisible && isFull()) element.evict();
    return !isFull();
  }

  recordUse(element: Evictable, pixelCount: number): void {
    const isNew = !this.#pixelCounts.has(element);
    const cost = Math.max(pixelCount, MIN_PIXEL_COUNT);
    this.release(element);
    this.#pixelCounts.set(element, cost);
    this.#total += cost;
    if (isNew) this.trim();
  }

  release(element: Evictable): void {
    this.#total -= this.#pixelCounts.get(element) ?? 0;
    this.#pixelCounts.delete(element);
  }

  /** Evicts elements until the total is within the budget. The most recently used one is exempt. */
  trim(): void {
    for (const element of [...this.#pixelCounts.keys()].slice(0, -1))
      if (this.#total > MAX_PIXEL_COUNT) element.evict();
  }
}
