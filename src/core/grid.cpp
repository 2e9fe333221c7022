#include "core/grid.hpp"

#include <algorithm>

#include "core/settings.hpp"

namespace swish {

glm::ivec2 compute_square_grid_size(glm::vec2 domain_size, float resolution) {
  const float density = std::min(resolution / compute_mean_side(domain_size),
                                 kMaxGridSide / std::max(domain_size.x, domain_size.y));
  return glm::max(glm::ivec2(domain_size * (density / kTileSize) + 0.5F), 1) * kTileSize;
}

Plane::Plane(glm::ivec2 grid_size)
    : grid_size_(grid_size),
      stride_(count_tiles(grid_size).x * kTileSize + 2 * simd::kLaneCount),
      values_(stride_ * (count_tiles(grid_size).y * kTileSize + 2)) {}

void Plane::clear() { std::fill(values_.begin(), values_.end(), 0.F); }

void Plane::clear_tile(int tile_x, int tile_y) {
  float* tile = at(tile_x * kTileSize, tile_y * kTileSize);
  for_each_in_tile(stride_, [tile](std::ptrdiff_t offset) { simd::store(tile + offset, simd::Floats{}); });
}

void Plane::extend_border(glm::vec2 sign) {
  const glm::ivec2 grid_size = grid_size_;
  const std::ptrdiff_t stride = stride_;
  float* const first = at(0, 0);
  float* const last = at(0, grid_size.y - 1);
  for (float* row = first; row <= last; row += stride) {
    row[-1] = row[0] * sign.x;
    row[grid_size.x] = row[grid_size.x - 1] * sign.x;
  }
  for (int x = -simd::kLaneCount; x <= grid_size.x; x += simd::kLaneCount) {
    simd::store(first + x - stride, simd::load(first + x) * sign.y);
    simd::store(last + x + stride, simd::load(last + x) * sign.y);
  }
}

}  // namespace swish
