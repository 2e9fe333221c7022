// The textures that a material samples.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/grid.hpp"

namespace swish {

struct Sampling {
  enum class Wrap : std::uint8_t { kClamp, kRepeat, kMirror };
  /// `kMipmap` is trilinear. The renderer generates the mipmaps.
  enum class Filter : std::uint8_t { kNearest, kLinear, kMipmap };

  /// Applies to GLSL's `texture`. `sampleImage` has its own edge handling.
  Wrap wrap = Wrap::kClamp;
  Filter filter = Filter::kLinear;
};

/// A handle to premultiplied pixels that the `RenderContext` owns. The default is transparent.
struct Image {
  unsigned texture = 0;
  /// Maps image uv to texture uv: scale in xy, offset in zw.
  glm::vec4 uv_transform{1, 1, 0, 0};
  /// The default is clamped and linear, with the texture's mipmaps if it has any.
  std::optional<Sampling> sampling{};
};

/// One or two planes, uploaded as a linearly filtered half-float texture. `blend` interpolates from
/// `previous` (0) to `current` (1).
struct FieldImage {
  std::span<const Plane> previous;
  std::span<const Plane> current;
  float blend = 1;
  /// The texture is zero outside these tiles.
  Rect tiles;
  /// Multiplies each value, to keep it between 1e-4 and 6e4, where half floats are precise.
  float scale = 1;
};

}  // namespace swish
