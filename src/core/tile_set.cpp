#include "core/tile_set.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace swish {

// These functions are not inlined, because the simulation kernels are optimized for speed and would each
// contain several copies.

[[gnu::noinline]] TileSet TileSet::make_full(glm::ivec2 tiles) {
  TileSet set;
  set.add({{0, 0}, tiles});
  return set;
}

[[gnu::noinline]] void TileSet::add(Rect tiles) {
  tiles = {glm::max(tiles.min, 0), glm::min(tiles.max, kMaxSide)};
  if (tiles.empty()) return;
  for (int y = tiles.min.y; y < tiles.max.y; ++y) rows_[y] |= make_bit_range(tiles.min.x, tiles.max.x);
  row_count_ = std::max(row_count_, tiles.max.y);
}

[[gnu::noinline]] TileSet& TileSet::operator|=(const TileSet& other) {
  for (int y = 0; y < other.row_count_; ++y) rows_[y] |= other.rows_[y];
  row_count_ = std::max(row_count_, other.row_count_);
  return *this;
}

[[gnu::noinline]] TileSet TileSet::get_difference(const TileSet& other) const {
  TileSet set = *this;
  for (int y = 0; y < other.row_count_; ++y) set.rows_[y] &= ~other.rows_[y];
  return set;
}

[[gnu::noinline]] TileSet TileSet::get_dilated(glm::ivec2 tiles) const {
  TileSet set;
  set.row_count_ = std::min(row_count_ + 1, tiles.y);
  for (int y = 0; y < set.row_count_; ++y) {
    const std::uint64_t adjacent_rows =
        rows_[std::max(y - 1, 0)] | rows_[y] | rows_[std::min(y + 1, kMaxSide - 1)];
    set.rows_[y] = (adjacent_rows | adjacent_rows << 1 | adjacent_rows >> 1) & make_bit_range(0, tiles.x);
  }
  return set;
}

[[gnu::noinline]] Rect TileSet::get_bounds() const {
  std::uint64_t columns = 0;
  Rect rect;
  for (int y = 0; y < row_count_; ++y) {
    if (rows_[y] == 0) continue;
    if (columns == 0) rect.min.y = y;
    rect.max.y = y + 1;
    columns |= rows_[y];
  }
  if (columns == 0) return {};
  rect.min.x = std::countr_zero(columns);
  rect.max.x = kMaxSide - std::countl_zero(columns);
  return rect;
}

}  // namespace swish
