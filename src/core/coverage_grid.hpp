#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>

namespace swish {

/// Measures the area of an image that overlapping polygons leave uncovered, on a grid of sample points.
class CoverageGrid {
 public:
  /// Polygons are in units in which the image runs from the origin to `image_size`.
  explicit CoverageGrid(glm::vec2 image_size) : scale_(static_cast<float>(kSide) / image_size) {}

  /// The vertices of `polygon` may be in either order, and outside the image.
  void add_polygon(std::span<const glm::vec2> polygon);
  /// Returns a value from 0 to 1.
  [[nodiscard]] float compute_uncovered_fraction() const;

 private:
  static constexpr int kSide = 64;

  glm::vec2 scale_;
  /// Bit x of row y is set if the center of that cell is covered.
  std::array<std::uint64_t, kSide> rows_{};
};

}  // namespace swish
