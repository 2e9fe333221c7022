#pragma once

#include <glm/vec3.hpp>

#include "effects/cloth/cloth_grid.hpp"

namespace swish::cloth {

/// Prevents folds from passing through one another. Two parts of the cloth that overlap in x and y keep their
/// depth order from the previous tick. Only z is corrected, so layers slide freely and never tangle.
class SelfCollisionSolver {
 public:
  /// Returns the correction of each node's z.
  std::span<const float> compute_depth_offsets(const ClothGrid& grid,
                                               std::span<const glm::vec3> previous_positions,
                                               std::span<const glm::vec3> positions);

 private:
  void blur_depths(const ClothGrid& grid, std::span<const glm::vec3> positions);

  std::vector<float> depths_;
  /// A spatial hash of linked lists: the first node of each cell, and each node's successor, or -1.
  std::vector<std::int16_t> cell_heads_;
  std::vector<std::int16_t> next_in_cell_;
  std::vector<float> forward_offsets_;
  std::vector<float> backward_offsets_;
};

}  // namespace swish::cloth
