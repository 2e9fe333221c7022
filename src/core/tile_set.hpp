#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <glm/vec2.hpp>

namespace swish {

/// A half-open rectangle: `min` is inclusive and `max` is exclusive.
struct Rect {
  glm::ivec2 min{0};
  glm::ivec2 max{0};

  [[nodiscard]] glm::ivec2 size() const { return max - min; }
  [[nodiscard]] bool empty() const { return max.x <= min.x || max.y <= min.y; }
};

/// A bit set over a grid of up to 64 x 64 tiles.
class TileSet {
 public:
  static constexpr int kMaxSide = 64;

  static TileSet make_full(glm::ivec2 tiles);

  void add(int x, int y) {
    rows_[y] |= std::uint64_t{1} << x;
    row_count_ = std::max(row_count_, y + 1);
  }
  void add(Rect tiles);
  TileSet& operator|=(const TileSet& other);
  [[nodiscard]] TileSet get_difference(const TileSet& other) const;
  /// Returns these tiles and their eight neighbors, clipped to a grid of size `tiles`.
  [[nodiscard]] TileSet get_dilated(glm::ivec2 tiles) const;
  [[nodiscard]] Rect get_bounds() const;
  [[nodiscard]] bool empty() const { return get_bounds().empty(); }

  template <class Visitor>
  void for_each(Visitor visit) const {
    for (int y = 0; y < row_count_; ++y) {
      for (std::uint64_t row = rows_[y]; row != 0; row &= row - 1) visit(std::countr_zero(row), y);
    }
  }

 private:
  static std::uint64_t make_bit_range(int begin, int end) {
    return ~std::uint64_t{0} >> (kMaxSide - (end - begin)) << begin;
  }

  std::array<std::uint64_t, kMaxSide> rows_{};
  /// Rows at or above this index are empty.
  int row_count_ = 0;
};

inline TileSet operator|(TileSet a, const TileSet& b) { return a |= b; }

}  // namespace swish
