#include "hosts/window.hpp"

namespace swish {

SDL_Window* open_gl_window(const char* title, glm::ivec2 size, Uint32 flags) {
  if (SDL_GetCurrentVideoDriver() == nullptr && SDL_VideoInit(nullptr) != 0) return nullptr;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  return SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.x, size.y,
                          flags | SDL_WINDOW_OPENGL);
}

Window::Window(const char* title, glm::ivec2 size, Uint32 flags)
    : window_(open_gl_window(title, size, flags)) {
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
}

Window::~Window() {
  if (context_ != nullptr) SDL_GL_DeleteContext(context_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
}

}  // namespace swish
