// The geometry and projection of one piece of an image. Lengths are in pane units, so that the simulation is
// independent of the image's size.
#pragma once

#include <glm/mat3x3.hpp>

#include "core/polygon.hpp"
#include "core/random.hpp"
#include "core/settings.hpp"

namespace swish::glass {

/// The image's mean side length in pane units.
inline constexpr float kPaneSize = 1000;
/// The vertex limit of Box2D's polygons.
inline constexpr std::size_t kMaxVertexCount = 8;

/// Returns the width and height, in pane units, of an image with the aspect ratio of `image_size`.
inline glm::vec2 compute_pane_size(glm::vec2 image_size) {
  return image_size * (kPaneSize / compute_mean_side(image_size));
}
inline glm::vec2 make_unit_vector(float angle) { return {std::cos(angle), std::sin(angle)}; }

struct Shard {
  Shard(Polygon vertices, bool glass, Random& random);

  /// Scales the intact image's coordinates by `factor`, which must preserve areas.
  void stretch_outline(glm::vec2 factor);

  /// In the coordinates of the intact image.
  Polygon outline;
  glm::vec2 center{0};
  /// A unit vector.
  glm::vec2 longest_edge_direction;
  /// The axis of out-of-plane rotation, which is roughly along the longest edge.
  glm::vec2 tumble_axis{1, 0};
  /// The side of a square of equal area.
  float size;
  /// A random tilt within the cracked pane, from -1 to 1. It determines the shard's refraction and
  /// reflection.
  glm::vec2 tilt;
  /// False for an opaque piece made by a slice.
  bool is_glass;
};

struct ShardPose {
  /// The position of the shard's center.
  glm::vec2 position{0};
  /// The rotations in the image plane and about `Shard::tumble_axis`, in radians.
  float angle = 0;
  float tumble = 0;
  /// Above 1, the shard is closer to the viewer than the pane.
  float scale = 1;
  /// From 0 while the shard is in the pane to 1 once it has fully separated.
  float detachment = 0;
};

ShardPose mix(const ShardPose& from, const ShardPose& to, float amount);

/// Returns the normal of the shard's front face. z points toward the viewer.
glm::vec3 compute_normal(const Shard& shard, const ShardPose& pose);

/// Returns the homography from the intact image to the shard's drawn position.
glm::mat3 compute_projection(const Shard& shard, const ShardPose& pose);

/// Returns the inverse up to a scalar factor. It exists even for the singular projection of an edge-on shard.
glm::mat3 compute_adjugate(const glm::mat3& matrix);

inline glm::vec2 project_point(const glm::mat3& projection, glm::vec2 point) {
  const glm::vec3 projected = projection * glm::vec3(point, 1);
  return glm::vec2(projected) / projected.z;
}

/// Replaces `projected` with the projected outline, in clockwise order even if the back face is visible.
void project_outline(const Shard& shard, const glm::mat3& projection, Polygon& projected);

/// Returns the distance from `point` to the nearest edge's line: positive inside `polygon`, negative outside.
float compute_signed_distance(const Polygon& polygon, glm::vec2 point);

}  // namespace swish::glass
