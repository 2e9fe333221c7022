#pragma once

#include "core/render_context.hpp"
#include "effects/slice/piece_mesher.hpp"

namespace swish {

/// The line of a drag in progress, or the flash along a new cut.
struct Blade {
  enum class Space : std::uint8_t { kImage, kViewport };

  glm::vec2 from;
  glm::vec2 to;
  float glint;
  float opacity;
};

/// `extent` is the size of `space`, in the same pixels as the blade's end points.
void draw_blade(RenderContext& context, const Blade& blade, glm::vec2 extent, Blade::Space space);

/// Draws a sliced image: all shadows, then all pieces, then the flashes of new cuts.
class PieceRenderer {
 public:
  static void precompile_shaders(RenderContext& context);
  void draw(RenderContext& context, const SlicedImage& sliced_image, Image image, const Settings& settings);

 private:
  /// Reused between frames, to avoid allocations.
  std::vector<ShadowVertex> shadow_vertices_;
  std::vector<PieceVertex> pieces_;
};

}  // namespace swish
