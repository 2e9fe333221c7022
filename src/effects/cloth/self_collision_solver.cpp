#include "effects/cloth/self_collision_solver.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

namespace swish::cloth {

// Where layers do intersect, blurring applies the surrounding depth order, so the intersection shrinks.
void SelfCollisionSolver::blur_depths(const ClothGrid& grid, std::span<const glm::vec3> positions) {
  constexpr float kNeighborWeight = 0.7F;
  depths_.resize(positions.size());
  for (std::size_t node = 0; node < positions.size(); ++node) depths_[node] = positions[node].z;
  const auto blend_with_neighbor = [&](int node, Side side) {
    if (grid.is_linked(node, side))
      depths_[node] += (depths_[grid.get_neighbor(node, side)] - depths_[node]) * kNeighborWeight;
  };
  for (int node = 0; node < grid.get_node_count(); ++node) blend_with_neighbor(node, kLeft);
  for (int node = 0; node < grid.get_node_count(); ++node) blend_with_neighbor(node, kUp);
  for (int node = grid.get_node_count() - 1; node >= 0; --node) blend_with_neighbor(node, kRight);
  for (int node = grid.get_node_count() - 1; node >= 0; --node) blend_with_neighbor(node, kDown);
}

std::span<const float> SelfCollisionSolver::compute_depth_offsets(
    const ClothGrid& grid, std::span<const glm::vec3> previous_positions,
    std::span<const glm::vec3> positions) {
  constexpr int kCellsPerSide = 64;
  constexpr float kThickness = 0.034F;
  // Bounds the cost where the cloth is crumpled.
  constexpr int kMaxCandidatesPerCell = 24;
  const float radius = 0.6F * glm::length(grid.get_spacing());
  const float scale = 0.5F / radius;
  const float min_rest_distance_squared = 16 * radius * radius;
  const auto hash_cell = [](int x, int y) {
    return (y & (kCellsPerSide - 1)) * kCellsPerSide + (x & (kCellsPerSide - 1));
  };
  blur_depths(grid, previous_positions);
  cell_heads_.assign(kCellsPerSide * kCellsPerSide, -1);
  next_in_cell_.resize(positions.size());
  forward_offsets_.assign(positions.size(), 0);
  backward_offsets_.assign(positions.size(), 0);

  for (int node = 0; node < static_cast<int>(positions.size()); ++node) {
    const glm::vec3 position = positions[node];
    const glm::vec2 cell_position = glm::vec2(position) * scale + 4096.F;
    // A cell is two radii wide, so the four nearest cells contain every node within `radius`.
    const glm::ivec2 first_cell(cell_position - 0.5F);
    for (int corner = 0; corner < 4; ++corner) {
      int other = cell_heads_[hash_cell(first_cell.x + corner % 2, first_cell.y + corner / 2)];
      for (int candidate_count = 0; other >= 0 && candidate_count < kMaxCandidatesPerCell;
           other = next_in_cell_[other], ++candidate_count) {
        const glm::vec2 rest_offset = grid[node].rest_position - grid[other].rest_position;
        if (glm::dot(rest_offset, rest_offset) < min_rest_distance_squared) continue;
        const glm::vec2 offset = position - positions[other];
        if (glm::dot(offset, offset) > radius * radius) continue;
        const bool is_in_front = depths_[node] > depths_[other];
        const int front = is_in_front ? node : other;
        const int back = is_in_front ? other : node;
        const float correction = (kThickness - (positions[front].z - positions[back].z)) / 2;
        forward_offsets_[front] = std::max(forward_offsets_[front], correction);
        backward_offsets_[back] = std::max(backward_offsets_[back], correction);
      }
    }
    std::int16_t& head =
        cell_heads_[hash_cell(static_cast<int>(cell_position.x), static_cast<int>(cell_position.y))];
    next_in_cell_[node] = head;
    head = static_cast<std::int16_t>(node);
  }
  for (std::size_t node = 0; node < positions.size(); ++node)
    forward_offsets_[node] -= backward_offsets_[node];
  return forward_offsets_;
}

}  // namespace swish::cloth
