#pragma once

#include "hosts/desktop/image_file.hpp"
#include "hosts/window.hpp"
#include "render/renderer.hpp"

namespace swish {

/// The desktop viewer: handles SDL events and draws frames.
class Viewer {
 public:
  explicit Viewer(const Window& window);

  /// Appends an image file to the slideshow and shows it. Returns an error message if it cannot be loaded.
  std::expected<void, std::string> open_image(const std::string& path);
  void handle_event(const SDL_Event& event);
  void draw_frame(double timestamp);

  [[nodiscard]] const Scene& get_scene() const { return scene_; }

  static constexpr const char* kHelp =
      "1-8: effects   T: transition   Arrows: slides   G: gravity   P: preset   F: field   R: reset";

 private:
  void configure_scene();
  void upload_images();
  void toggle_effect(int keyword_index);
  void handle_key(SDL_Keycode key, double timestamp);
  [[nodiscard]] LayerId get_adjacent_layer(LayerId layer, int direction) const;
  void show_layer(LayerId layer, int direction, double timestamp);
  void navigate(int direction, double timestamp);

  SDL_Window* window_;
  Registry registry_;
  Scene scene_{registry_, 1};
  Device device_{
      {.has_half_float_targets = SDL_GL_ExtensionSupported("GL_EXT_color_buffer_float") == SDL_TRUE}};
  Renderer renderer_{device_, scene_};
  Settings settings_;
  /// `images_[n]` is layer n + 1.
  std::vector<Bitmap> images_;
  LayerId current_layer_ = kNoLayer;
  glm::ivec2 drawable_size_{1};
  std::size_t preset_index_ = 0;
};

}  // namespace swish
