#include "core/polygon.hpp"

#include <algorithm>
#include <functional>
#include <glm/common.hpp>

namespace swish {

float compute_area(std::span<const glm::vec2> polygon) {
  float double_area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    double_area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return double_area / 2;
}

glm::vec2 compute_vertex_mean(std::span<const glm::vec2> polygon) {
  return std::ranges::fold_left(polygon, glm::vec2(0), std::plus()) / static_cast<float>(polygon.size());
}

Polygon clip_polygon(const Polygon& polygon, Line line) {
  // A vertex within this distance is treated as on the line, which prevents degenerate edges.
  constexpr float kOnLineTolerance = 0.01F;
  Polygon clipped;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec2 from = polygon[i];
    const glm::vec2 to = polygon[(i + 1) % polygon.size()];
    const float from_distance = line.get_signed_distance(from);
    const float to_distance = line.get_signed_distance(to);
    if (from_distance >= -kOnLineTolerance) clipped.push_back(from);
    if (std::min(from_distance, to_distance) < -kOnLineTolerance &&
        std::max(from_distance, to_distance) > kOnLineTolerance) {
      clipped.push_back(glm::mix(from, to, from_distance / (from_distance - to_distance)));
    }
  }
  return clipped;
}

}  // namespace swish
