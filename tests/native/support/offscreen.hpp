#pragma once

#include <stdexcept>

#include "hosts/window.hpp"
#include "render/gl/texture.hpp"

namespace swish::test {

/// Returns the process's only window, which needs no display. It is never closed, so that the driver stays
/// loaded and LeakSanitizer can attribute the driver's allocations.
inline const Window& get_offscreen_window() {
  SDL_setenv("SDL_VIDEODRIVER", "offscreen", 0);
  // Mesa's software renderer would otherwise filter textures at 8-bit precision, lower than any GPU's.
  SDL_setenv("GALLIVM_PERF", "no_aos_sampling", 0);
  // The tests poll no events, so SDL's signal handler would discard SIGINT.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  static const Window* const window = new Window("Swish", {240, 160}, 0);
  if (!window->is_open()) throw std::runtime_error(SDL_GetError());
  return *window;
}

}  // namespace swish::test
