#include "effects/reveal/dissolve_front.hpp"

#include <cmath>
#include <numbers>

#include "core/settings.hpp"

namespace swish {

DissolveFront::DissolveFront(const Plane& depth, float edge_depth) : distances_(depth.get_grid_size()) {
  // As a fraction of the image size.
  constexpr float kFrontWidth = 0.09F;
  const glm::ivec2 grid_size = depth.get_grid_size();
  const float cell_size = 1 / compute_mean_side(grid_size);
  const auto unreached_distance = static_cast<float>(grid_size.x + grid_size.y) * cell_size / kFrontWidth;
  const int cell_count = grid_size.x * grid_size.y;

  // A chamfer distance transform: one pass from the upper left corner, and one from the lower right.
  for (const int direction : {1, -1}) {
    for (int i = 0; i < cell_count; ++i) {
      const int index = direction > 0 ? i : cell_count - 1 - i;
      const glm::ivec2 cell(index % grid_size.x, index / grid_size.x);
      float& distance = *distances_.at(cell.x, cell.y);
      if (direction > 0) distance = *depth.at(cell.x, cell.y) > edge_depth ? 0 : unreached_distance;
      // The cost of a step varies across the image, so that the front grows lobes and leaves islands.
      const glm::vec2 p = glm::vec2(cell) * cell_size;
      const float noise =
          std::sin(p.x * 23 + 2 * std::sin(p.y * 15)) * std::sin(p.y * 26 + 2 * std::sin(p.x * 12));
      const float step_cost = (1 + 0.75F * noise) * cell_size / kFrontWidth;
      for (const glm::ivec2 offset : {glm::ivec2(-1, 0), {-1, -1}, {0, -1}, {1, -1}}) {
        const glm::ivec2 other = cell + offset * direction;
        if (other != glm::clamp(other, glm::ivec2(0), grid_size - 1)) continue;
        const float length = offset.x * offset.y == 0 ? 1 : std::numbers::sqrt2_v<float>;
        distance = std::min(distance, *distances_.at(other.x, other.y) + length * step_cost);
      }
      if (direction < 0) max_distance_ = std::max(max_distance_, distance);
    }
  }
}

bool DissolveFront::advance_front(Plane& depth) {
  constexpr int kDurationTicks = 36;
  const float progress = static_cast<float>(++elapsed_ticks_) / kDurationTicks;
  const float front_distance = (max_distance_ + 1) * progress * (0.5F + 0.5F * progress);
  float* depths = depth.at(0, 0);
  const float* distances = distances_.at(0, 0);
  for_each_offset(depth.get_grid_size(), depth.get_stride(), [=](std::ptrdiff_t i) {
    simd::store(depths + i, simd::max(simd::load(depths + i),
                                      simd::min(front_distance - simd::load(distances + i), simd::splat(1))));
  });
  return elapsed_ticks_ < kDurationTicks;
}

}  // namespace swish
