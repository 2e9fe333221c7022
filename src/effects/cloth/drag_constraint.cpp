#include "effects/cloth/drag_constraint.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "effects/cloth/cloth_solver.hpp"
#include "effects/cloth/perspective.hpp"

namespace swish::cloth {

DragConstraint::DragConstraint(const ClothGrid& grid, int node, glm::vec3 position, glm::vec2 pointer)
    : node_(node),
      position_(position),
      projected_start_(project_point(position, get_eye_position(grid.get_size()))),
      pointer_start_(pointer),
      target_depth_(std::max(position.z, 0.F)) {}

void DragConstraint::set_target(glm::vec2 pointer) {
  constexpr float kMaxOffset = 10;
  pointer_offset_ = glm::clamp(pointer - pointer_start_, -kMaxOffset, kMaxOffset);
}

Tension DragConstraint::constrain_point(const ClothGrid& grid, std::span<const int> anchors, float max_slide,
                                        glm::vec3& point) const {
  Tension tension{node_};
  glm::vec3 taut_offset(0);
  for (const int anchor : anchors) {
    const float rest_x = grid[anchor].rest_position.x;
    const glm::vec3 offset =
        point - glm::vec3(std::clamp(point.x, rest_x - max_slide, rest_x + max_slide), 0, 0);
    const float excess = glm::length(offset) - distances_[anchor];
    if (excess <= tension.excess_distance) continue;
    tension = {node_, anchor, excess};
    taut_offset = offset;
  }
  if (tension.excess_distance > 0) point -= glm::normalize(taut_offset) * tension.excess_distance;
  return tension;
}

Tension DragConstraint::advance_position(const ClothGrid& grid, std::span<const int> anchors) {
  constexpr float kMaxDepth = 0.2F;
  constexpr float kMaxStepLength = 5 * kTickSeconds;
  // The distance by which a hard drag stretches the cloth, in image sizes.
  constexpr float kMaxStretch = 0.015F;
  const float max_slide = kMaxSlideFraction * grid.get_size().x;
  const glm::vec3 eye = get_eye_position(grid.get_size());
  glm::vec3 flat_target(projected_start_ + pointer_offset_, 0);

  // The node moves toward the viewer as it is dragged, so that the cloth folds over itself without
  // intersecting.
  target_depth_ += (std::min(0.05F + 0.6F * glm::length(pointer_offset_), kMaxDepth) - target_depth_) * 0.2F;
  const glm::vec3 target = glm::mix(flat_target, eye, target_depth_ / eye.z);
  glm::vec3 constrained = target;
  for (int pass = 0; pass < 3; ++pass) constrain_point(grid, anchors, max_slide, constrained);
  constrained += (target - constrained) * (kMaxStretch / (glm::distance(target, constrained) + 0.1F));
  const glm::vec3 step = (constrained - position_) * 0.6F;
  position_ += step * std::min(1.F, kMaxStepLength / (glm::length(step) + 1e-9F));

  // Tension is measured at z = 0, so lifting adds none. On a torn cloth the anchors slide less, so that the
  // tear propagates before they are pulled together.
  return constrain_point(grid, anchors, grid.get_cut_links().empty() ? max_slide : max_slide / 4,
                         flat_target);
}

}  // namespace swish::cloth
