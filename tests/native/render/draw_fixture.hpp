#pragma once

#include "offscreen_renderer.hpp"

namespace swish::test {

/// Renders frames whose draw calls the test supplies, through a transition of its own.
class DrawFixture {
 public:
  using Draw = std::function<void(RenderContext&)>;

  explicit DrawFixture(glm::vec2 viewport = {8, 8}, float bleed = 0);

  Bitmap draw_frame(const Draw& draw);
  void precompile_shaders(const Draw& draw);
  /// Returns the channels, from 0 to 255, of the first pixel of `material`.
  glm::vec4 draw_pixel(const Material& material);

  SceneFixture fixture;
  /// Emplacing it again discards the GPU state, as a context loss does.
  std::optional<OffscreenRenderer> renderer;
};

/// `source` must be a string literal. It can use `vUv`, and writes `color`.
Material make_test_material(const char* source);

}  // namespace swish::test
