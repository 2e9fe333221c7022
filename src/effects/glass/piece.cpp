#include "effects/glass/piece.hpp"

#include <glm/common.hpp>
#include <glm/gtc/constants.hpp>

namespace swish::glass {
namespace {

float round_to_revolution(float angle) {
  return glm::two_pi<float>() * std::round(angle / glm::two_pi<float>());
}

}  // namespace

Polygon Piece::compute_projected_outline() const {
  Polygon projected;
  project_outline(shard, compute_projection(shard, pose), projected);
  return projected;
}

glm::vec2 Piece::unproject_point(glm::vec2 point) const {
  const glm::vec2 unprojected = project_point(compute_adjugate(compute_projection(shard, pose)), point);
  return is_finite(unprojected) && compute_signed_distance(shard.outline, unprojected) > -kHitTolerance
             ? unprojected
             : shard.center;
}

std::optional<Line> Piece::unproject_line(Line line) const {
  const glm::vec2 normal = rotate_90(line.direction);
  const glm::vec3 equation =
      glm::vec3(normal, -glm::dot(normal, line.point)) * compute_projection(shard, pose);
  const float length = glm::length(glm::vec2(equation));
  if (length < 1e-3F) return std::nullopt;
  const glm::vec2 unit_normal = glm::vec2(equation) / length;
  return Line{-unit_normal * equation.z / length, -rotate_90(unit_normal)};
}

float Piece::compute_bounding_radius() const {
  constexpr float kMaxPerspectiveScale = 1.35F;
  float radius = 0;
  for (const glm::vec2 vertex : shard.outline) radius = std::max(radius, glm::distance(vertex, shard.center));
  return radius * pose.scale * kMaxPerspectiveScale;
}

void Piece::stretch_geometry(glm::vec2 factor) {
  const glm::vec2 edge = shard.longest_edge_direction;
  shard.stretch_outline(factor);
  for (ShardPose* stretched : {&pose, &previous_pose, &reference_pose}) {
    // The piece stays rigid, and rotates so that `edge` has its stretched direction, which limits overlaps.
    const Pose rotation{make_unit_vector(stretched->angle)};
    const glm::vec2 from = rotation.rotate_vector(edge * factor);
    const glm::vec2 to = rotation.rotate_vector(edge) * factor;
    stretched->angle += std::atan2(cross(from, to), glm::dot(from, to));
    stretched->position *= factor;
  }
  render_offset *= factor;
  if (drag)
    drag = {drag->pointer, drag->local_point * factor, drag->pointer_offset * factor, drag->target * factor};
}

void Piece::apply_forces() {
  if (flight_seconds <= 0 && flight_seconds + kTickSeconds > 0)
    body.add_velocity(launch.velocity, launch.angular_velocity);
  flight_seconds += kTickSeconds;
  if (drag) body.pull_toward(drag->local_point, drag->target);
}

void Piece::update_pose(float motion_scale, std::optional<float> pile_scale) {
  const BodyState state = body.get_state();
  render_offset *= 0.85F;
  pose.position = state.position + render_offset;
  pose.angle = state.angle;
  // A piece that a collision displaces before its launch is also drawn as detached.
  const float displacement = std::min(glm::distance(pose.position, shard.center) / 20, 1.F);
  pose.detachment = std::max({pose.detachment, compute_detachment(flight_seconds), displacement});
  if (flight_seconds <= 0) return;

  // A grounded or dragged piece rotates until it is nearly flat, so that it is drawn where its body is.
  if (body.is_grounded() || drag) launch.tumble_rate = launch.scale_rate = 0;
  if (launch.tumble_rate == 0) {
    const float flat_tumble = round_to_revolution(pose.tumble) + (shard.is_glass ? 0.5F * shard.tilt.x : 0);
    pose.tumble = glm::mix(pose.tumble, flat_tumble, 0.14F);
  }
  pose.tumble += launch.tumble_rate * motion_scale * kTickSeconds;

  if (pile_scale) {
    const float layer_scale = shard.is_glass ? 0.04F * static_cast<float>(layer + 1) : 0;
    pose.scale = glm::mix(pose.scale, drag ? 1 : *pile_scale + layer_scale, 0.12F);
  } else {
    pose.scale = glm::clamp(pose.scale + launch.scale_rate * motion_scale * kTickSeconds, 0.6F, 2.F);
  }
}

bool Piece::has_moved(float tolerance) {
  const float rotation =
      std::abs(pose.angle - reference_pose.angle) + std::abs(pose.tumble - reference_pose.tumble);
  if (glm::distance(pose.position, reference_pose.position) + rotation * shard.size <= tolerance)
    return false;
  reference_pose = pose;
  return true;
}

void Piece::begin_reassembly() {
  body = {};
  drag.reset();
  launch = {};
  pose.angle -= round_to_revolution(pose.angle);
  pose.tumble -= round_to_revolution(pose.tumble);
  previous_pose = reference_pose = pose;
}

void Piece::set_reassembly_progress(float progress) {
  constexpr float kStagger = 0.4F;
  // Large pieces reassemble first, and the small ones near the impact point last.
  const float start = kStagger * (0.75F / (1 + shard.size / 50) + 0.125F * (shard.tilt.y + 1));
  const float remaining = 1 - glm::smoothstep(start, start + 1 - kStagger, progress);
  previous_pose = pose;
  pose = mix({shard.center}, reference_pose, remaining * std::sqrt(remaining));
  pose.detachment = reference_pose.detachment * std::min(5 * remaining, 1.F);
}

}  // namespace swish::glass
