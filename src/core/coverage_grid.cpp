#include "core/coverage_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace swish {

void CoverageGrid::add_polygon(std::span<const glm::vec2> polygon) {
  // Returns the index of the first cell whose center is at or after `position`, from 0 to `kSide`.
  const auto find_cell = [](float position) {
    return position > 0 ? static_cast<int>(std::ceil(std::min(position, float{kSide}) - 0.5F)) : 0;
  };
  float top = kSide;
  float bottom = 0;
  for (const glm::vec2 vertex : polygon) {
    top = std::min(top, vertex.y * scale_.y);
    bottom = std::max(bottom, vertex.y * scale_.y);
  }
  for (int row = find_cell(top), end = find_cell(bottom); row < end; ++row) {
    const float y = (static_cast<float>(row) + 0.5F) / scale_.y;
    // Each edge that crosses the row inverts the cells to its right, which leaves the interior set.
    std::uint64_t interior = 0;
    glm::vec2 from = polygon.back();
    for (const glm::vec2 to : polygon) {
      if ((from.y > y) != (to.y > y)) {
        const int column = find_cell((from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)) * scale_.x);
        if (column < kSide) interior ^= ~std::uint64_t{0} << column;
      }
      from = to;
    }
    rows_[row] |= interior;
  }
}

float CoverageGrid::compute_uncovered_fraction() const {
  int uncovered_count = 0;
  for (const std::uint64_t row : rows_) uncovered_count += std::popcount(~row);
  return static_cast<float>(uncovered_count) / (kSide * kSide);
}

}  // namespace swish
