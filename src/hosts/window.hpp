#pragma once

#include <SDL2/SDL.h>

#include <glm/vec2.hpp>

namespace swish {

/// Opens a window for GLES 3 contexts. Returns null on failure.
SDL_Window* open_gl_window(const char* title, glm::ivec2 size, Uint32 flags);

/// An SDL window with a current GLES 3 context.
class Window {
 public:
  Window(const char* title, glm::ivec2 size, Uint32 flags);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// If this is false, `SDL_GetError()` returns the cause.
  [[nodiscard]] bool is_open() const { return context_ != nullptr; }
  [[nodiscard]] SDL_Window* get_handle() const { return window_; }

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace swish
