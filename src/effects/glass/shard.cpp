#include "effects/glass/shard.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <limits>

namespace swish::glass {
namespace {

glm::vec2 find_longest_edge_direction(const Polygon& outline) {
  glm::vec2 direction{1, 0};
  float max_length = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const glm::vec2 from = outline[i] - outline[0];
    const glm::vec2 to = outline[(i + 1) % outline.size()] - outline[0];
    const float length = glm::distance(from, to);
    if (length > max_length) {
      max_length = length;
      direction = (to - from) / length;
    }
  }
  return direction;
}

}  // namespace

Shard::Shard(Polygon vertices, bool glass, Random& random)
    : outline(std::move(vertices)),
      longest_edge_direction(find_longest_edge_direction(outline)),
      size(std::sqrt(compute_area(outline))),
      tilt{random.sample_uniform(-1, 1), random.sample_uniform(-1, 1)},
      is_glass(glass) {
  const glm::vec2 first = outline[0];
  glm::vec2 moment{0};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const glm::vec2 from = outline[i] - first;
    const glm::vec2 to = outline[(i + 1) % outline.size()] - first;
    moment += (from + to) * cross(from, to);
  }
  tumble_axis =
      Pose{make_unit_vector(random.sample_uniform(-0.9F, 0.9F))}.rotate_vector(longest_edge_direction);
  center = first + moment / (6 * size * size);
}

void Shard::stretch_outline(glm::vec2 factor) {
  for (glm::vec2& vertex : outline) vertex *= factor;
  center *= factor;
  longest_edge_direction = find_longest_edge_direction(outline);
  tumble_axis = glm::normalize(tumble_axis * factor);
}

ShardPose mix(const ShardPose& from, const ShardPose& to, float amount) {
  return {glm::mix(from.position, to.position, amount), glm::mix(from.angle, to.angle, amount),
          glm::mix(from.tumble, to.tumble, amount), glm::mix(from.scale, to.scale, amount),
          glm::mix(from.detachment, to.detachment, amount)};
}

glm::vec3 compute_normal(const Shard& shard, const ShardPose& pose) {
  const glm::vec2 axis_normal =
      Pose{make_unit_vector(pose.angle)}.rotate_vector(rotate_90(shard.tumble_axis));
  return {-axis_normal * std::sin(pose.tumble), std::cos(pose.tumble)};
}

glm::mat3 compute_projection(const Shard& shard, const ShardPose& pose) {
  const glm::vec2 axis_normal = rotate_90(shard.tumble_axis);
  // The eye distance grows with the shard's size, so that no vertex comes close to the eye.
  float eye_distance = 1.2F * kPaneSize;
  for (const glm::vec2 vertex : shard.outline)
    eye_distance = std::max(eye_distance, 4 * std::abs(glm::dot(vertex - shard.center, axis_normal)));

  const Pose rotation{make_unit_vector(pose.angle) * pose.scale};
  const glm::vec2 tumble = make_unit_vector(pose.tumble);
  const auto compute_column = [&](glm::vec2 offset, float w) {
    const float axis_distance = glm::dot(offset, axis_normal);
    w -= axis_distance * tumble.y / eye_distance;
    return glm::vec3(
        rotation.rotate_vector(offset + axis_normal * axis_distance * (tumble.x - 1)) + pose.position * w, w);
  };
  return {compute_column({1, 0}, 0), compute_column({0, 1}, 0), compute_column(-shard.center, 1)};
}

glm::mat3 compute_adjugate(const glm::mat3& matrix) {
  return glm::transpose(glm::mat3(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                                  glm::cross(matrix[0], matrix[1])));
}

void project_outline(const Shard& shard, const glm::mat3& projection, Polygon& projected) {
  projected.clear();
  for (const glm::vec2 vertex : shard.outline) projected.push_back(project_point(projection, vertex));
  if (compute_area(projected) < 0) std::ranges::reverse(projected);
}

float compute_signed_distance(const Polygon& polygon, glm::vec2 point) {
  float distance = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const glm::vec2 next = polygon[(i + 1) % polygon.size()];
    if (next != polygon[i])
      distance = std::min(distance, make_line_through(polygon[i], next).get_signed_distance(point));
  }
  return distance;
}

}  // namespace swish::glass
