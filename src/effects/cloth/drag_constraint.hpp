#pragma once

#include <glm/vec3.hpp>

#include "effects/cloth/tear_propagator.hpp"

namespace swish::cloth {

/// Moves one node toward the pointer, as far as its geodesic distances from the anchors on the rail allow.
class DragConstraint {
 public:
  DragConstraint(const ClothGrid& grid, int node, glm::vec3 position, glm::vec2 pointer);

  /// Recomputes the geodesic distances after `grid` was cut or restored.
  void update_distances(const ClothGrid& grid) { grid.compute_distances({&node_, 1}, distances_); }
  void set_target(glm::vec2 pointer);
  /// Moves the node for one tick, and returns the tension that resists the drag.
  Tension advance_position(const ClothGrid& grid, std::span<const int> anchors);

  [[nodiscard]] int get_node() const { return node_; }
  [[nodiscard]] glm::vec3 get_position() const { return position_; }
  /// Each node's geodesic distance from the dragged node.
  [[nodiscard]] std::span<const float> get_distances() const { return distances_; }

 private:
  /// Projects `point` onto the most violated anchor tether. Each anchor may slide by `max_slide`.
  Tension constrain_point(const ClothGrid& grid, std::span<const int> anchors, float max_slide,
                          glm::vec3& point) const;

  int node_;
  glm::vec3 position_;
  /// The node's projected position and the pointer's position at the start, and the pointer's offset since.
  glm::vec2 projected_start_;
  glm::vec2 pointer_start_;
  glm::vec2 pointer_offset_{0};
  /// The z toward which the node moves.
  float target_depth_;
  std::vector<float> distances_;
};

}  // namespace swish::cloth
