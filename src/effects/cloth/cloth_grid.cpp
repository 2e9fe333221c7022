#include "effects/cloth/cloth_grid.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace swish::cloth {
namespace {

constexpr float kTargetNodeCount = 3000;
constexpr float kMaxCutDistance = 30;
/// The minimum width of the frayed band, which a clean cut also has.
constexpr float kMinFrayWidth = 0.0025F;

int compute_column_count(glm::vec2 size) {
  return 4 * static_cast<int>(std::clamp(size.x * std::sqrt(kTargetNodeCount) / 4, 2.F, 90.F)) + 2;
}

/// Returns a cross product whose sign identifies the side of `segment` on which `point` lies.
float compute_side(const Segment& segment, glm::vec2 point) {
  const glm::vec2 delta = segment.to - segment.from;
  return delta.x * (point.y - segment.from.y) - delta.y * (point.x - segment.from.x);
}

/// Returns the parameter of the projection of `point`: 0 at `segment.from` and 1 at `segment.to`.
float project_onto_segment(const Segment& segment, glm::vec2 point) {
  const glm::vec2 delta = segment.to - segment.from;
  return glm::dot(point - segment.from, delta) / glm::dot(delta, delta);
}

}  // namespace

ClothGrid::ClothGrid(glm::vec2 size)
    : size_(size),
      column_count_(compute_column_count(size)),
      neighbor_offsets_{1, column_count_, -1, -column_count_} {
  const int row_count = static_cast<int>(kTargetNodeCount) / column_count_;
  spacing_ = size / glm::vec2(column_count_ - 1, row_count - 1);
  for (int y = 0; y < row_count; ++y) {
    for (int x = 0; x < column_count_; ++x) {
      const int link_mask = (x + 1 < column_count_) << kRight | (y + 1 < row_count) << kDown |
                            (x > 0) << kLeft | (y > 0) << kUp;
      nodes_.push_back(
          {glm::vec2(x, y) * spacing_, {}, kMaxCutDistance, static_cast<std::uint8_t>(link_mask)});
    }
  }
  queue_.resize(nodes_.size());
}

int ClothGrid::find_nearest_node(glm::vec2 point) const {
  const glm::ivec2 cell(glm::clamp(point, glm::vec2(0), size_) / spacing_ + 0.5F);
  return cell.y * column_count_ + cell.x;
}

bool ClothGrid::contains(glm::vec2 point) const { return point == glm::clamp(point, glm::vec2(0), size_); }

template <class Visit>
void ClothGrid::for_each_node_near(const Segment& segment, float distance, Visit visit) {
  const glm::vec2 extent = spacing_ * 2.F + distance;
  const int first = find_nearest_node(glm::min(segment.from, segment.to) - extent);
  const int last = find_nearest_node(glm::max(segment.from, segment.to) + extent);
  const int width = last % column_count_ - first % column_count_;
  for (int row = first; row <= last; row += column_count_) {
    for (int node = row; node <= row + width; ++node) visit(node);
  }
}

void ClothGrid::cut_segment(const Segment& segment, float thread_length) {
  // Consecutive segments overlap slightly, so that a link at their joint is not missed.
  constexpr float kOverlap = 1e-3F;
  for_each_node_near(segment, 0, [&](int index) {
    Node& node = nodes_[index];
    for (const Side side : {kRight, kDown}) {
      if (!is_linked(index, side)) continue;
      Node& other = nodes_[get_neighbor(index, side)];
      const float node_side = compute_side(segment, node.rest_position);
      const float other_side = compute_side(segment, other.rest_position);
      if ((node_side < 0) == (other_side < 0)) continue;
      const float fraction = node_side / (node_side - other_side);
      if (std::abs(
              project_onto_segment(segment, glm::mix(node.rest_position, other.rest_position, fraction)) -
              0.5F) > 0.5F + kOverlap)
        continue;
      node.cut_fractions[side] = fraction;
      node.link_mask &= ~(1 << side);
      other.link_mask &= ~(1 << (side + kLeft));
      cut_links_.push_back({index, side, thread_length});
    }
  });
  fray_segment(segment, kMinFrayWidth);
}

void ClothGrid::fray_segment(const Segment& segment, float width) {
  for_each_node_near(segment, width, [&](int index) {
    Node& node = nodes_[index];
    const glm::vec2 closest = glm::mix(
        segment.from, segment.to, std::clamp(project_onto_segment(segment, node.rest_position), 0.F, 1.F));
    node.cut_distance = std::min(node.cut_distance,
                                 glm::distance(node.rest_position, closest) / std::max(width, kMinFrayWidth));
  });
}

}  // namespace swish::cloth
