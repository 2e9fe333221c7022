#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>

#include "generated/settings.hpp"

namespace swish {

inline constexpr double kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1 / 60.F;

/// Returns the geometric mean of the width and the height: the side of a square of equal area. Relative
/// lengths such as `radius` and `gap` are fractions of it.
inline float compute_mean_side(glm::vec2 size) { return std::sqrt(size.x * size.y); }

/// Returns `size` scaled to an area of 1.
inline glm::vec2 compute_aspect_scale(glm::vec2 size) { return size / compute_mean_side(size); }

/// Whether the sizes `a` and `b` differ by at most `factor` along each axis.
[[gnu::noinline]] inline bool is_within_factor(glm::vec2 a, glm::vec2 b, float factor) {
  return a.x <= b.x * factor && b.x <= a.x * factor && a.y <= b.y * factor && b.y <= a.y * factor;
}

inline bool is_finite(glm::vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace swish
