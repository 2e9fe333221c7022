// The entry point of swish-gallery.js, which only a page with several elements downloads. The engine imports it too.
export { createCard } from "../element/gallery/index.ts";
export { createGalleryPresenter } from "../engine/gallery-presenter.ts";
export { BUILD } from "../generated/build.ts";
