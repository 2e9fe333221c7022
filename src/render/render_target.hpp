#pragma once

#include <GLES3/gl3.h>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace swish {

/// A rectangle of a framebuffer.
struct RenderTarget {
  GLuint framebuffer = 0;
  /// The content size, and the margin on every side of the content, in device pixels.
  glm::ivec2 size{1};
  int bleed = 0;
  /// The lower left corner of the rectangle, margin included.
  glm::ivec2 origin{0};

  [[nodiscard]] glm::ivec2 get_total_size() const { return size + 2 * bleed; }
  [[nodiscard]] bool has_size_of(const RenderTarget& other) const {
    return size == other.size && bleed == other.bleed;
  }
  /// Returns the transform from normalized content coordinates to normalized coordinates of the whole target,
  /// bleed included: scale in xy, offset in zw.
  [[nodiscard]] glm::vec4 get_content_transform() const {
    const glm::vec2 total_size(get_total_size());
    return {glm::vec2(size) / total_size, static_cast<float>(bleed) / total_size};
  }
};

/// A render target, with the values of the uniforms in shaders/core/common.glsl.
struct TargetView {
  RenderTarget target;
  glm::vec4 uv_to_clip;
  glm::vec4 viewport_to_clip;
  glm::vec2 image_size;
  float pixel_ratio;
};

}  // namespace swish
