// The image is torn off in three strips: 0 in the middle, and 1 and 2 on either side of it. Points are in
// image sizes from the image's center, and `size` is the image's, with an area of 1.
#pragma once

#include <cmath>
#include <glm/common.hpp>

#include "core/polygon.hpp"

namespace swish::tear {

inline constexpr int kStripCount = 3;

/// The two tear lines on either side of the middle strip, before noise displaces them.
struct TearLines {
  /// The largest displacement by noise.
  static constexpr float kMaxDeviation = 0.095F;

  /// The unit vector along which the middle strip is pulled.
  glm::vec2 direction;
  /// The middle strip's sideways offset from the image's center, and its half width there.
  float offset;
  float half_width;
  /// The decrease of the half width per unit along `direction`.
  float taper;
};

/// The line at which a strip lifts. A point has lifted if its component along `direction` is below
/// `position`.
struct Fold {
  /// The unit vector along which the strip is pulled.
  glm::vec2 direction;
  float position;
  /// The opacity of the lifted paper. It is 0 before the strip lifts, and after it has left the image.
  float opacity;
};

inline glm::vec2 rotate_by_angle(glm::vec2 vector, float angle) {
  return vector * std::cos(angle) + rotate_90(vector) * std::sin(angle);
}

/// Returns the length of the image's projection onto the unit vector `direction`.
inline float compute_extent(glm::vec2 size, glm::vec2 direction) {
  return glm::dot(glm::abs(direction), size);
}

/// The middle strip passes through `origin`, in uv, or as near as leaves room for the other strips.
TearLines compute_tear_lines(glm::vec2 size, glm::vec2 direction, glm::vec2 origin);
Fold compute_fold(glm::vec2 size, const TearLines& lines, int strip, float progress);

}  // namespace swish::tear
