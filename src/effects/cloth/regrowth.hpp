#pragma once

#include <algorithm>

#include "effects/cloth/cloth_grid.hpp"

namespace swish::cloth {

/// Regrows missing cloth behind a frayed front, which advances from the edges of the attached cloth.
class Regrowth {
 public:
  /// `attached_nodes` are the nodes that are still connected to the rail.
  void begin_growth(glm::vec2 size, std::span<const int> attached_nodes) {
    ClothGrid(size).compute_distances(attached_nodes, distances_);
    front_distance_ = 0;
    last_step_ = 0;
    final_distance_ = std::ranges::max(distances_) + 1.2F * kFrontWidth;
  }

  /// At a `speed` of 1, the largest gap closes in about one second.
  void advance_front(float speed, float seconds) {
    last_step_ = speed * (0.1F + 0.7F * final_distance_) * seconds;
    front_distance_ += last_step_;
  }

  /// Returns the distance that the front had left to travel before its last step.
  [[nodiscard]] float get_remaining_distance() const {
    return final_distance_ - front_distance_ + last_step_;
  }

  /// Adjusts `cut_distance` (see `ClothGrid::Node`) near `node`, at `tick_fraction` of the last step.
  [[nodiscard]] float get_cut_distance(float cut_distance, int node, float tick_fraction) const {
    const float distance_behind_front =
        (front_distance_ - last_step_ * (1 - tick_fraction) - distances_[node]) / kFrontWidth;
    return distances_[node] > 0 ? distance_behind_front : cut_distance + 3 * distance_behind_front;
  }

 private:
  /// The width of the frayed front, in image sizes.
  static constexpr float kFrontWidth = 0.07F;

  /// Each node's distance from the nearest attached node.
  std::vector<float> distances_;
  float front_distance_ = 0;
  float last_step_ = 0;
  float final_distance_ = 0;
};

}  // namespace swish::cloth
