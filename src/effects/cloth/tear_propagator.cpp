#include "effects/cloth/tear_propagator.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace swish::cloth {
namespace {

constexpr float kStepLength = 0.012F;
constexpr int kStepsPerTick = 3;
constexpr std::size_t kMaxTipCount = 16;

glm::vec2 normalize_safely(glm::vec2 vector) { return vector / (glm::length(vector) + 1e-6F); }

/// Returns the next node on the shortest path to the source of `distances`, or `node` if it is the source.
int find_steepest_descent(const ClothGrid& grid, std::span<const float> distances, int node) {
  int best_node = node;
  float max_slope = 0;
  const auto test_candidate = [&](int other) {
    const float slope = (distances[node] - distances[other]) /
                        glm::distance(grid[node].rest_position, grid[other].rest_position);
    if (slope > max_slope) best_node = other;
    max_slope = std::max(max_slope, slope);
  };
  for (const Side side : {kRight, kDown, kLeft, kUp}) {
    if (!grid.is_linked(node, side)) continue;
    const int next = grid.get_neighbor(node, side);
    test_candidate(next);
    const auto next_side = static_cast<Side>((side + 1) % 4);
    if (grid.is_linked(next, next_side)) test_candidate(grid.get_neighbor(next, next_side));
  }
  return best_node;
}

}  // namespace

void TearPropagator::apply_tension(const ClothGrid& grid, std::span<const float> drag_distances,
                                   const Tension& tension, float threshold) {
  constexpr float kPropagationThresholdFraction = 0.2F;
  constexpr float kMaxDetour = 0.06F;
  if (tension.excess_distance < threshold * kPropagationThresholdFraction) return;
  const glm::vec2 drag_position = grid[tension.drag_node].rest_position;
  const glm::vec2 anchor = grid[tension.anchor_node].rest_position;
  bool is_tip_loaded = false;
  for (Tip& tip : tips_) {
    const float path_length =
        drag_distances[grid.find_nearest_node(tip.point)] + glm::distance(tip.point, anchor);
    if (path_length > drag_distances[tension.anchor_node] + kMaxDetour) continue;
    tip.relief_direction = normalize_safely(normalize_safely(tip.point - drag_position) +
                                            normalize_safely(tip.point - anchor) * 0.8F + tip.heading);
    tip.remaining_length = 0.12F;
    is_tip_loaded = true;
  }
  if (!is_tip_loaded && tension.excess_distance > threshold) start_tear(grid, drag_distances, tension);
}

void TearPropagator::start_tear(const ClothGrid& grid, std::span<const float> drag_distances,
                                const Tension& tension) {
  const float distance = drag_distances[tension.anchor_node] * random_.sample_uniform(0.42F, 0.58F);
  int node = tension.anchor_node;
  int next_node = find_steepest_descent(grid, drag_distances, node);
  while (drag_distances[next_node] > distance) {
    node = next_node;
    next_node = find_steepest_descent(grid, drag_distances, node);
  }
  if (node == next_node) return;
  const glm::vec2 tension_direction =
      normalize_safely(grid[node].rest_position - grid[next_node].rest_position);
  const glm::vec2 point = (grid[node].rest_position + grid[next_node].rest_position) / 2.F;
  if (tips_.size() >= kMaxTipCount) tips_.erase(tips_.begin(), tips_.begin() + 2);
  for (const float sign : {-1.F, 1.F}) {
    const glm::vec2 heading = glm::vec2(-tension_direction.y, tension_direction.x) * sign;
    tips_.push_back({point, heading, heading, 0, 0.15F});
  }
}

void TearPropagator::advance_tip(Tip& tip, ClothGrid& grid, float fray_width) {
  constexpr std::size_t kTaperStepCount = 7;
  tip.heading = normalize_safely(tip.heading + tip.relief_direction * 0.12F);
  tip.deviation = tip.deviation * 0.7F + random_.sample_uniform(-0.7F, 0.7F);
  const glm::vec2 normal(-tip.heading.y, tip.heading.x);
  const Segment step{tip.point,
                     tip.point + normalize_safely(tip.heading + normal * tip.deviation) * kStepLength};
  grid.cut_segment(step, fray_width);
  tip.point = step.to;
  tip.remaining_length -= kStepLength;

  // The frayed band widens behind the tip, so that a tear tapers to a point.
  tip.recent_segments.insert(tip.recent_segments.begin(), step);
  tip.recent_segments.resize(std::min(tip.recent_segments.size(), kTaperStepCount));
  const float widening = grid.contains(tip.point) ? 1.F / kTaperStepCount : 1;
  float width_fraction = 0;
  for (const Segment& segment : tip.recent_segments) {
    width_fraction = std::min(width_fraction + widening, 1.F);
    grid.fray_segment(segment, fray_width * width_fraction);
  }
}

void TearPropagator::propagate_tears(ClothGrid& grid, float fray_width) {
  for (Tip& tip : tips_) {
    for (int step = 0; step < kStepsPerTick && tip.remaining_length > 0 && grid.contains(tip.point); ++step)
      advance_tip(tip, grid, fray_width);
  }
  std::erase_if(tips_, [&](const Tip& tip) { return !grid.contains(tip.point); });
}

}  // namespace swish::cloth
