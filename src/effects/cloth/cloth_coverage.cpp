#include "effects/cloth/cloth_coverage.hpp"

#include "core/coverage_grid.hpp"

namespace swish::cloth {

float compute_uncovered_fraction(const Cloth& cloth) {
  // The `cut_distance` at which the threads of fray.glsl cover half of the area.
  constexpr float kHalfCoverageCutDistance = 0.45F;
  const ClothGrid& grid = cloth.get_grid();
  const glm::vec3 eye = get_eye_position(grid.get_size());
  const int column_count = grid.get_column_count();
  const glm::vec2 half_cell = grid.get_spacing() / 2.F;
  const auto is_opaque = [&](int node) {
    return cloth.get_opacity(node) > 0.5F &&
           cloth.get_healed_cut_distance(grid[node].cut_distance, node, 1) > kHalfCoverageCutDistance;
  };

  CoverageGrid coverage(grid.get_size());
  for (int corner = 0; corner + column_count < grid.get_node_count(); ++corner) {
    if ((corner + 1) % column_count == 0) continue;
    // Side i of the cell leads clockwise from corner i to the next corner.
    const std::array corners{corner, corner + 1, corner + 1 + column_count, corner + column_count};
    std::array<glm::vec2, 4> projected{};
    bool is_intact = true;
    for (int i = 0; i < 4; ++i) {
      projected[i] = project_point(cloth.get_positions()[corners[i]], eye);
      is_intact = is_intact && grid.is_linked(corners[i], static_cast<Side>(i)) && is_opaque(corners[i]);
    }
    if (is_intact) coverage.add_polygon(projected);
    // The corners of a cut cell move independently, so each covers one cell's area around itself.
    for (int i = 0; i < 4 && !is_intact; ++i) {
      const glm::vec2 low = projected[i] - half_cell;
      const glm::vec2 high = projected[i] + half_cell;
      if (is_opaque(corners[i]))
        coverage.add_polygon(std::array{low, glm::vec2(high.x, low.y), high, glm::vec2(low.x, high.y)});
    }
  }
  return coverage.compute_uncovered_fraction();
}

bool is_cloth_in_view(const Cloth& cloth, glm::vec2 margin) {
  // Cut edges and loose threads extend past the nodes.
  constexpr float kNodeRadius = 0.08F;
  const glm::vec2 size = cloth.get_grid().get_size();
  const glm::vec3 eye = get_eye_position(size);
  const glm::vec2 half_size = size * (margin + 0.5F) + kNodeRadius;
  const auto is_in_view = [&](glm::vec3 position) {
    const glm::vec2 projected = project_point(position, eye);
    return std::abs(projected.x - eye.x) < half_size.x && std::abs(projected.y - eye.y) < half_size.y;
  };
  return std::ranges::any_of(cloth.get_positions(), is_in_view) ||
         std::ranges::any_of(cloth.get_previous_positions(), is_in_view);
}

}  // namespace swish::cloth
