#include "core/field.hpp"

namespace swish {

using simd::Floats;

TileSet Field::blend_vectors_toward(VectorPlanes& vectors, glm::vec2 target, Movement movement, float radius,
                                    float gain) const {
  return stamp_trail(movement, radius,
                     [&](int x, int y, Floats distance_squared, float step_length, float /*along*/) {
                       const Floats falloff = 1 - distance_squared;
                       const Floats weight = falloff * falloff * falloff * std::min(step_length * gain, 1.F);
                       for (int axis = 0; axis < 2; ++axis) {
                         float* cell = vectors[axis].at(x, y);
                         simd::store(cell, simd::mix(simd::load(cell), simd::splat(target[axis]), weight));
                       }
                     });
}

void Field::copy_state(const Field& source) {
  set_state(source.moving_, source.active_tiles_.empty() ? TileSet{} : get_all_tiles());
}

Region Field::compute_sampled_region(glm::vec2 margin) const {
  // The cubic spline extends 2 cells from a cell's center.
  constexpr float kSplineMarginCells = 1.5F;
  const Rect tiles = active_tiles_.get_bounds();
  const glm::vec2 size(grid_size_);
  Region region = Region::make_unbounded();
  for (int axis = 0; axis < 2; ++axis) {
    // The texture is clamped, so a border cell extends through the bleed margin.
    const float min = (static_cast<float>(tiles.min[axis] * kTileSize) - kSplineMarginCells) / size[axis];
    const float max = (static_cast<float>(tiles.max[axis] * kTileSize) + kSplineMarginCells) / size[axis];
    if (min > 0) region.min[axis] = min - margin[axis];
    if (max < 1) region.max[axis] = max + margin[axis];
  }
  return region;
}

float Field::get_brush_radius(float fraction) const {
  constexpr float kMinRadiusCells = 3;
  return std::max(fraction * get_mean_side(),
                  kMinRadiusCells * std::max(get_cell_size().x, get_cell_size().y));
}

}  // namespace swish
