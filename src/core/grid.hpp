// Grid storage and SIMD traversal for fields.
#pragma once

#include <glm/common.hpp>
#include <vector>

#include "core/simd.hpp"
#include "core/tile_set.hpp"

namespace swish {

/// Side of a square tile, in cells. Tiles are the unit in which cells are simulated, skipped and uploaded.
inline constexpr int kTileSize = 8;
inline constexpr int kMaxGridSide = kTileSize * TileSet::kMaxSide;

/// Returns a grid size of about `resolution` squared cells, in whole tiles, whose cells are approximately
/// square over `domain_size`.
glm::ivec2 compute_square_grid_size(glm::vec2 domain_size, float resolution);

inline glm::ivec2 count_tiles(glm::ivec2 grid_size) { return (grid_size + (kTileSize - 1)) / kTileSize; }

/// A grid of one float per cell. Padding on every side lets vector loads and stencils read past the border.
class Plane {
 public:
  [[gnu::noinline]] explicit Plane(glm::ivec2 grid_size);

  [[nodiscard]] glm::ivec2 get_grid_size() const { return grid_size_; }
  [[nodiscard]] std::ptrdiff_t get_stride() const { return stride_; }
  [[nodiscard]] float* at(int x, int y) { return &values_[get_index(x, y)]; }
  [[nodiscard]] const float* at(int x, int y) const { return &values_[get_index(x, y)]; }

  [[gnu::noinline]] void clear();
  [[gnu::noinline]] void clear_tile(int tile_x, int tile_y);
  /// Copies the border cells into the adjacent padding, multiplied by `sign`. A `sign` of -1 gives a velocity
  /// component a no-penetration boundary on that axis.
  [[gnu::noinline]] void extend_border(glm::vec2 sign = {1, 1});

 private:
  [[nodiscard]] std::size_t get_index(int x, int y) const { return (y + 1) * stride_ + x + simd::kLaneCount; }

  glm::ivec2 grid_size_;
  std::ptrdiff_t stride_;
  std::vector<float> values_;
};

/// The x and y components of a vector field.
using VectorPlanes = std::array<Plane, 2>;

inline VectorPlanes make_vector_planes(glm::ivec2 grid_size) { return {Plane(grid_size), Plane(grid_size)}; }

/// Calls `visit(offset)` for each group of four cells. `offset` is in floats from the first cell.
template <class Visitor>
inline void for_each_offset(glm::ivec2 grid_size, std::ptrdiff_t stride, Visitor visit) {
  for (std::ptrdiff_t row = 0; row < grid_size.y * stride; row += stride) {
    for (std::ptrdiff_t offset = row; offset < row + grid_size.x; offset += simd::kLaneCount) visit(offset);
  }
}

/// Row `y` of a plane, bilinearly upsampled by a factor of 2. Requires `Plane::extend_border` first.
class UpsampledRow {
 public:
  UpsampledRow(const Plane& plane, int y)
      : near_row_(plane.at(0, y / 2)), far_row_(plane.at(0, y / 2 + y % 2 * 2 - 1)) {}

  [[nodiscard]] std::array<simd::Floats, 2> load_eight_cells(int x) const {
    const auto blend_rows = [this](int i) {
      return simd::load(near_row_ + i) * 3 + simd::load(far_row_ + i);
    };
    const simd::Floats middle = blend_rows(x / 2) * (3 / 16.F);
    const simd::Floats even = middle + blend_rows(x / 2 - 1) * (1 / 16.F);
    const simd::Floats odd = middle + blend_rows(x / 2 + 1) * (1 / 16.F);
    return {simd::interleave_low(even, odd), simd::interleave_high(even, odd)};
  }

 private:
  const float* near_row_;
  const float* far_row_;
};

template <class Visitor>
inline void for_each_in_tile(std::ptrdiff_t stride, Visitor visit) {
  for (int y = 0; y < kTileSize; ++y) {
    visit(y * stride);
    visit(y * stride + simd::kLaneCount);
  }
}

/// Applies a 3 x 3 stencil to the tile at `top`, four cells at a time. `visit` receives their offset from
/// `top`, their values, and the sum of their neighbors, with diagonal neighbors weighted by `diagonal`. Each
/// row is loaded once and contributes to three results.
template <class Visitor>
inline void apply_stencil(const float* top, std::ptrdiff_t stride, float diagonal, Visitor visit) {
  using simd::Floats;
  using simd::load;
  const auto process_column = [&](std::ptrdiff_t x) {
    // Wasm folds only positive offsets into a load, so each row is addressed from its left neighbor.
    const float* left = top + x - 1 - stride;
    Floats center{};
    Floats previous_row_sum{};
    Floats partial_sum{};
    const auto advance_row = [&] {
      center = load(left + 1);
      const Floats sides = load(left) + load(left + 2);
      const Floats row_sum = center + sides * diagonal;
      const Floats neighbor_sum = partial_sum + row_sum;
      partial_sum = previous_row_sum + sides;
      previous_row_sum = row_sum;
      left += stride;
      return neighbor_sum;
    };
    advance_row();
    advance_row();
    for (std::ptrdiff_t offset = x; offset != x + kTileSize * stride; offset += stride) {
      const Floats values = center;
      visit(offset, values, advance_row());
    }
  };
  process_column(0);
  process_column(simd::kLaneCount);
}

}  // namespace swish
