// The scripts that only some pages need. tools/optional-scripts.mjs reads this list, and builds each as swish-NAME.js.
export const scriptImporters = {
  text: () => import("../rasterizer/index.ts"),
  shaders: () => import("../shaders/index.ts"),
  gallery: () => import("../../entries/gallery.ts"),
};
