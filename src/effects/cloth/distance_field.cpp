#include <algorithm>
#include <cmath>

#include "effects/cloth/cloth_grid.hpp"

namespace swish::cloth {

// Applies the fast marching method's update in breadth-first order. That is accurate enough on a grid and
// needs no heap. It only overestimates distances, which leaves a tether slack.
void ClothGrid::compute_distances(std::span<const int> sources, std::vector<float>& distances) const {
  constexpr float kQueued = kUnreachable - 1;
  distances.assign(nodes_.size(), kUnreachable);
  std::size_t queue_end = 0;
  for (const int source : sources) {
    distances[source] = 0;
    queue_[queue_end++] = source;
  }
  const glm::vec2 spacing_squared = spacing_ * spacing_;
  const float diagonal_squared = spacing_squared.x + spacing_squared.y;
  for (std::size_t queue_index = 0; queue_index < queue_end; ++queue_index) {
    const int node = queue_[queue_index];
    const auto visit_neighbor = [&](Side side) {
      if (!is_linked(node, side)) return kUnreachable;
      float& distance = distances[get_neighbor(node, side)];
      if (distance == kUnreachable) {
        distance = kQueued;
        queue_[queue_end++] = get_neighbor(node, side);
      }
      return distance;
    };
    const float right = visit_neighbor(kRight);
    const float horizontal = std::min(right, visit_neighbor(kLeft));
    const float below = visit_neighbor(kDown);
    const float vertical = std::min(below, visit_neighbor(kUp));
    if (distances[node] == 0) continue;
    const float axial = std::min(horizontal + spacing_.x, vertical + spacing_.y);
    if (axial <= std::max(horizontal, vertical)) {
      distances[node] = axial;
      continue;
    }
    const float root = std::sqrt(diagonal_squared - (horizontal - vertical) * (horizontal - vertical));
    distances[node] =
        (horizontal * spacing_squared.y + vertical * spacing_squared.x + spacing_.x * spacing_.y * root) /
        diagonal_squared;
  }
}

}  // namespace swish::cloth
