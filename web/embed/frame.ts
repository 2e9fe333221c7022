import { createElement } from "../element/base/dom.ts";
import { PixelGuard } from "./pixel-guard.ts";
import { OPAQUE_ORIGIN } from "./read-policy.ts";
import { loadWithCookies } from "./sources.ts";
import { Viewer } from "./viewer.ts";

/** `frameElement` is null under a cross-origin parent. */
const hasCrossOriginParent = parent !== window && !frameElement;

/**
 * The content of the frame. Any site can frame this page and pass it the URL of a file behind the visitor's login.
 * So every reply and event for a cross-origin parent comes from `exposedViewer`, which never loads with cookies.
 * If that viewer cannot load a file, `#privateViewer` replaces it on screen. It sends cookies and receives the same
 * commands, but nothing is ever read from it. Its existence depends only on responses to requests without cookies.
 */
export class Frame {
  /**
   * Each message updates this. An origin that is not yet known counts as opaque, which has the least access.
   * `document.referrer` is no substitute: the parent can make it name another origin.
   */
  parentOrigin = location.ancestorOrigins?.[0] ?? OPAQUE_ORIGIN;
  /** The guard restricts only the files that it has loaded, so it never restricts a same-origin parent. */
  readonly guard = new PixelGuard(() => this.parentOrigin);
  readonly exposedViewer = hasCrossOriginParent
    ? new Viewer(this.guard.loadSource, () => this.#createPrivateViewer())
    : new Viewer(loadWithCookies);
  #privateViewer?: Viewer;
  readonly #notice = Object.assign(createElement("p"), { role: "alert" });
  readonly container: HTMLElement;

  constructor(container: HTMLElement) {
    this.container = container;
    container.append(this.exposedViewer.element);
  }

  /** Runs `action` on both viewers, and returns only the result from `exposedViewer`. */
  applyToViewers<Result>(action: (viewer: Viewer) => Result): Result {
    const result = action(this.exposedViewer);
    Promise.resolve(this.#privateViewer)
      .then((viewer) => viewer && action(viewer))
      .catch(() => {});
    return result;
  }

  setSlides(urls: URL[]): void {
    const { exposedViewer } = this;
    this.guard.clearSlides(() => {
      // A disconnected element releases its textures. Reading `state` makes it process the removal now.
      exposedViewer.element.remove();
      void exposedViewer.element.state;
      this.container.append(exposedViewer.element);
    });
    if (this.#privateViewer) {
      this.#privateViewer.setSlides([]);
      this.#privateViewer.element.remove();
      this.#privateViewer = undefined;
      exposedViewer.element.inert = false;
      exposedViewer.setTextures(exposedViewer.textureUrls);
    }
    this.#setViewerSlides(exposedViewer, urls);
  }

  showNotice(message: string): void {
    this.#notice.textContent = message;
    this.container.append(this.#notice);
  }

  setHeadline(text: string): void {
    if (text.trim() && !this.exposedViewer.urls.length) this.#notice.remove();
    this.applyToViewers((viewer) => viewer.setHeadline(text));
  }

  #createPrivateViewer(): void {
    if (this.#privateViewer) return;
    const { element, headline, urls, alts, textureUrls } = this.exposedViewer;
    const viewer = new Viewer(loadWithCookies);
    for (const { name, value } of element.attributes) viewer.element.setAttribute(name, value);
    viewer.setAlts(alts);
    viewer.setTextures(textureUrls);
    viewer.setHeadline(headline.textContent);
    viewer.headline.style.color = headline.style.color;
    this.#privateViewer = viewer;
    element.inert = true;
    element.after(viewer.element);
    this.#setViewerSlides(viewer, urls);
    viewer.element.index = element.index;
  }

  #setViewerSlides(viewer: Viewer, urls: URL[]): void {
    this.#notice.remove();
    viewer.setSlides(urls);
    // The notice is displayed only for `not-found` and `not-a-picture`, which leave no image on screen.
    viewer.element.ready.catch(({ code, message }) => {
      if (viewer === (this.#privateViewer ?? this.exposedViewer) && code.startsWith("not-"))
        this.showNotice(message);
    });
  }
}
