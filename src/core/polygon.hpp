#pragma once

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace swish {

/// A convex polygon, with its vertices clockwise on screen.
using Polygon = std::vector<glm::vec2>;

inline float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }
inline glm::vec2 rotate_90(glm::vec2 v) { return {-v.y, v.x}; }

struct Line {
  glm::vec2 point;
  glm::vec2 direction;  ///< A unit vector.

  /// The distance is positive below a line that runs left to right.
  [[nodiscard]] float get_signed_distance(glm::vec2 p) const { return cross(direction, p - point); }
  [[nodiscard]] Line get_reversed() const { return {point, -direction}; }
};

inline Line make_line_through(glm::vec2 a, glm::vec2 b) noexcept { return {a, glm::normalize(b - a)}; }

/// A rigid transform: a rotation followed by a translation.
struct Pose {
  glm::vec2 x_axis{1, 0};
  glm::vec2 translation{0};

  [[nodiscard]] glm::vec2 rotate_vector(glm::vec2 v) const { return x_axis * v.x + rotate_90(x_axis) * v.y; }
  [[nodiscard]] glm::vec2 transform_point(glm::vec2 p) const { return rotate_vector(p) + translation; }
  [[nodiscard]] Pose compose_after(const Pose& first) const {
    return {rotate_vector(first.x_axis), transform_point(first.translation)};
  }
  [[nodiscard]] Pose inverse() const {
    const Pose inverse_rotation{{x_axis.x, -x_axis.y}, {0, 0}};
    return {inverse_rotation.x_axis, -inverse_rotation.rotate_vector(translation)};
  }
};

float compute_area(std::span<const glm::vec2> polygon);
/// Returns the mean of the vertices, which is an interior point.
glm::vec2 compute_vertex_mean(std::span<const glm::vec2> polygon);
/// Returns the part of `polygon` on the positive side of `line`.
Polygon clip_polygon(const Polygon& polygon, Line line);

}  // namespace swish
