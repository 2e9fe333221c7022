// Stubs for the parts of Emscripten's runtime that would modify the host page, or that only unused SDL code calls.
const replaceSymbol = (name, value) =>
  addToLibrary({ [name]: value, [`${name}__deps`]: [], [`${name}__postset`]: "" });

replaceSymbol("$JSEvents", 0);
// A worker has no `screen` and no `devicePixelRatio`.
replaceSymbol("emscripten_get_screen_size", () => {});
replaceSymbol("emscripten_get_device_pixel_ratio", () => 1);
for (const name of [
  "emscripten_set_window_title",
  "emscripten_set_canvas_element_size",
  "emscripten_get_element_css_size",
  "emscripten_set_element_css_size",
  "emscripten_request_fullscreen_strategy",
  "emscripten_exit_fullscreen",
  "emscripten_asm_const_int_sync_on_main_thread",
  "_setitimer_js",
  "fd_write",
  "fd_seek",
]) {
  replaceSymbol(name, () => 0);
}
