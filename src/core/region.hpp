#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace swish {

/// A rectangle in image uv. The default is empty.
struct Region {
  /// The coordinate of a side that extends through any bleed margin. It is finite, so that it can be scaled.
  static constexpr float kUnbounded = 1e6F;

  glm::vec2 min{kUnbounded};
  glm::vec2 max{-kUnbounded};

  static Region make_unbounded() { return {glm::vec2(-kUnbounded), glm::vec2(kUnbounded)}; }

  [[nodiscard]] bool empty() const { return max.x <= min.x || max.y <= min.y; }
  /// Returns the bounding rectangle of both regions.
  [[nodiscard]] Region get_union(const Region& other) const {
    return {glm::min(min, other.min), glm::max(max, other.max)};
  }
};

}  // namespace swish
