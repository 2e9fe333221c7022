#include <exception>
#include <print>

#include "hosts/desktop/viewer.hpp"

int main(int argc, char** argv) try {
  if (argc > 1 && argv[1][0] == '-') {
    std::println(stderr, "Usage: swish-viewer [IMAGE...]\n{}", swish::Viewer::kHelp);
    return 2;
  }
  const std::string title = std::string("Swish: drop an image, then drag   ") + swish::Viewer::kHelp;
  const swish::Window window(title.c_str(), {1200, 750}, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!window.is_open()) {
    std::println(stderr, "Cannot open a window with OpenGL ES 3: {}", SDL_GetError());
    return 1;
  }
  SDL_GL_SetSwapInterval(1);
  swish::Viewer viewer(window);
  for (const char* path : std::span(argv, argc).subspan(1)) {
    if (const auto result = viewer.open_image(path); !result) {
      std::println(stderr, "{}", result.error());
      return 1;
    }
  }

  for (;;) {
    viewer.draw_frame(static_cast<double>(SDL_GetTicks()) / 1000);
    SDL_GL_SwapWindow(window.get_handle());
    if (!viewer.get_scene().is_moving()) SDL_WaitEvent(nullptr);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return 0;
      viewer.handle_event(event);
      if (event.type != SDL_DROPFILE) continue;
      if (const auto result = viewer.open_image(event.drop.file); !result) {
        std::println(stderr, "{}", result.error());
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_WARNING, "Swish", result.error().c_str(),
                                 window.get_handle());
      }
      SDL_free(event.drop.file);
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "swish-viewer failed: %s\n", error.what());
  return 1;
}
