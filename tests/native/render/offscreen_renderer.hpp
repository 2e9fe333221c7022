#pragma once

#include "hosts/desktop/image_file.hpp"
#include "render/renderer.hpp"
#include "support/offscreen.hpp"
#include "support/scene_fixture.hpp"

namespace swish::test {

inline constexpr Device::Features kAllFeatures{.has_half_float_targets = true};

/// Maps uv to a premultiplied color, with channels from 0 to 1.
using Pattern = std::function<glm::vec4(glm::vec2)>;

/// An opaque pattern with detail along both axes, smooth enough that texture filtering preserves it.
glm::vec4 sample_wave_pattern(glm::vec2 uv);
Pattern make_solid_pattern(glm::vec4 color);

Bitmap rasterize_pattern(glm::ivec2 size, const Pattern& pattern);
/// Returns channel values from 0 to 255.
glm::vec4 get_pixel(const Bitmap& bitmap, glm::ivec2 position);
Bitmap read_pixels(GLuint framebuffer, glm::ivec2 size);

/// Statistics of each pixel's largest channel difference, from 0 to 255.
struct Difference {
  int max = 0;
  double mean = 0;
};
Difference compare_bitmaps(const Bitmap& a, const Bitmap& b);

/// Renders a fixture's scene with the production shaders. Any GL or shader error fails the test.
class OffscreenRenderer {
 public:
  explicit OffscreenRenderer(SceneFixture& fixture, const Pattern& pattern = sample_wave_pattern,
                             float pixel_ratio = 1);
  /// Uses the program cache of `device`, instead of the one that all tests share.
  OffscreenRenderer(Device& device, SceneFixture& fixture, const Pattern& pattern, float pixel_ratio = 1);

  void upload_layer(LayerId layer, const Pattern& pattern);
  void upload_layer(LayerId layer, const Bitmap& bitmap);
  void precompile_shaders() {
    renderer_.precompile_shaders({backbuffer_.framebuffer.get_id(), size_, bleed_});
  }
  LayerTextures& get_layer_textures() { return renderer_.get_layer_textures(); }
  /// Returns the pixels of the viewport and of the bleed margin around it.
  Bitmap draw_frame();

 private:
  Device& device_;
  SceneFixture& fixture_;
  Renderer renderer_;
  glm::ivec2 size_;
  int bleed_;
  gl::RenderTexture backbuffer_;
};

}  // namespace swish::test
