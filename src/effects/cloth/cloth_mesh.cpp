#include "effects/cloth/cloth_mesh.hpp"

#include <glm/geometric.hpp>

namespace swish::cloth {
namespace {

/// No threads or antialiasing strips are added past this count, which keeps indices within 16 bits.
constexpr std::size_t kMaxVertexCount = 60000;
/// This `cut_distance` marks a triangle as a loose thread for fray.glsl.
constexpr float kThreadCutDistance = 1000;

/// Returns the rest position at which a cut crosses the link on `side` of `node`.
glm::vec2 get_cut_point(const ClothGrid& grid, int node, Side side) {
  const int axis = side % 2;
  const ClothGrid::Node& start = grid[side < kLeft ? node : grid.get_neighbor(node, side)];
  glm::vec2 point = start.rest_position;
  point[axis] += start.cut_fractions[axis] * grid.get_spacing()[axis];
  return point;
}

bool is_left_of(glm::vec2 a, glm::vec2 b, glm::vec2 point) {
  return (b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x);
}

glm::vec3 normalize_safely(glm::vec3 vector) { return vector / std::sqrt(glm::dot(vector, vector) + 1e-14F); }

}  // namespace

int ClothMesh::add_vertex(const Vertex& vertex) {
  vertices_.push_back(vertex);
  return static_cast<int>(vertices_.size()) - 1;
}

void ClothMesh::add_triangle(int a, int b, int c) {
  if (vertices_[a].opacity + vertices_[b].opacity + vertices_[c].opacity == 0) return;
  triangles_.push_back(
      {static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b), static_cast<std::uint16_t>(c)});
}

void ClothMesh::build_node_vertices(const Cloth& cloth, float tick_fraction) {
  const ClothGrid& grid = cloth.get_grid();
  vertices_.resize(grid.get_node_count());
  tangents_.resize(grid.get_node_count());
  interpolated_positions_.resize(grid.get_node_count());
  for (int node = 0; node < grid.get_node_count(); ++node)
    interpolated_positions_[node] =
        glm::mix(cloth.get_previous_positions()[node], cloth.get_positions()[node], tick_fraction);
  for (int node = 0; node < grid.get_node_count(); ++node) {
    // Laplacian smoothing rounds creases that are only one cell wide.
    const auto compute_curvature = [&](Side forward, Side backward) {
      if (!grid.is_linked(node, forward) || !grid.is_linked(node, backward)) return glm::vec3(0);
      return interpolated_positions_[grid.get_neighbor(node, forward)] +
             interpolated_positions_[grid.get_neighbor(node, backward)] - 2.F * interpolated_positions_[node];
    };
    vertices_[node] = {interpolated_positions_[node] +
                           (compute_curvature(kRight, kLeft) + compute_curvature(kDown, kUp)) * 0.16F,
                       {},
                       grid[node].rest_position,
                       cloth.get_healed_cut_distance(grid[node].cut_distance, node, tick_fraction),
                       cloth.get_opacity(node)};
  }
  for (int node = 0; node < grid.get_node_count(); ++node) {
    const auto compute_tangent = [&](Side forward, Side backward, glm::vec3 fallback) {
      const int front = grid.is_linked(node, forward) ? grid.get_neighbor(node, forward) : node;
      const int back = grid.is_linked(node, backward) ? grid.get_neighbor(node, backward) : node;
      return front == back ? fallback
                           : normalize_safely(vertices_[front].position - vertices_[back].position);
    };
    tangents_[node] = {compute_tangent(kRight, kLeft, {1, 0, 0}), compute_tangent(kDown, kUp, {0, 1, 0})};
    vertices_[node].normal = normalize_safely(glm::cross(tangents_[node].right, tangents_[node].down));
  }
}

ClothMesh::Vertex ClothMesh::make_cut_vertex(const Cloth& cloth, int node, glm::vec2 rest_position,
                                             float tick_fraction) const {
  Vertex vertex = vertices_[node];
  const glm::vec2 delta = rest_position - vertex.rest_position;
  vertex.position += tangents_[node].right * delta.x + tangents_[node].down * delta.y;
  vertex.rest_position = rest_position;
  vertex.cut_distance = cloth.get_healed_cut_distance(0, node, tick_fraction);
  return vertex;
}

void ClothMesh::add_intact_cell(std::array<int, 4> corners) {
  // A diagonal across a fold would notch the silhouette, so this picks the diagonal along the fold.
  const auto compare_normals = [&](int i) {
    return glm::dot(vertices_[corners[i]].normal, vertices_[corners[i + 2]].normal);
  };
  const int first = compare_normals(1) > compare_normals(0) + 1e-3F ? 1 : 0;
  add_triangle(corners[first], corners[first + 1], corners[first + 2]);
  add_triangle(corners[first], corners[first + 2], corners[(first + 3) % 4]);
}

void ClothMesh::add_cut_cell(const Cloth& cloth, int corner, float tick_fraction) {
  const ClothGrid& grid = cloth.get_grid();
  // Side i of the cell leads clockwise from corner i to the next corner.
  const std::array corners{corner, corner + 1, corner + 1 + grid.get_column_count(),
                           corner + grid.get_column_count()};
  const auto is_side_linked = [&](int i) { return grid.is_linked(corners[i % 4], static_cast<Side>(i % 4)); };
  const auto get_side_cut_point = [&](int i) {
    return get_cut_point(grid, corners[i % 4], static_cast<Side>(i % 4));
  };

  // Cuts meet at the mean of their crossing points. A cut that ends in this cell ends at the cell's center.
  glm::vec2 junction(0);
  float cut_count = 0;
  for (int i = 0; i < 4; ++i) {
    if (is_side_linked(i)) continue;
    junction += get_side_cut_point(i);
    ++cut_count;
  }
  junction = cut_count > 1 ? junction / cut_count : grid[corner].rest_position + grid.get_spacing() / 2.F;

  // Each run of linked corners between two cut sides becomes a triangle fan around `junction`.
  for (int cut = 0; cut < 4; ++cut) {
    if (is_side_linked(cut)) continue;
    int last = cut + 1;
    while (is_side_linked(last)) ++last;
    const int first_node = corners[(cut + 1) % 4];
    const int last_node = corners[last % 4];
    Vertex midpoint = make_cut_vertex(cloth, first_node, junction, tick_fraction);
    midpoint.position =
        (midpoint.position + make_cut_vertex(cloth, last_node, junction, tick_fraction).position) / 2.F;
    const int center = add_vertex(midpoint);
    int previous = add_vertex(make_cut_vertex(cloth, first_node, get_side_cut_point(cut), tick_fraction));
    for (int i = cut + 1; i <= last; ++i) {
      add_triangle(center, previous, corners[i % 4]);
      previous = corners[i % 4];
    }
    add_triangle(center, previous,
                 add_vertex(make_cut_vertex(cloth, last_node, get_side_cut_point(last), tick_fraction)));
  }
}

void ClothMesh::add_antialiasing_strip(int a, int b, int c, float width) {
  const glm::vec2 side = projected_[b] - projected_[a];
  const glm::vec3 outward = normalize_safely({-side.y, side.x, 0}) *
                            (is_left_of(projected_[a], projected_[b], projected_[c]) ? -width : width);
  const auto add_outer_vertex = [&](int node) {
    Vertex vertex = vertices_[node];
    vertex.position += outward;
    vertex.opacity = 0;
    return add_vertex(vertex);
  };
  // The strip is across the edge from `c`, so it shows the triangle's face if it runs against the triangle's
  // clockwise order.
  if (is_left_of(vertices_[a].rest_position, vertices_[b].rest_position, vertices_[c].rest_position))
    std::swap(a, b);
  const int outer_b = add_outer_vertex(b);
  add_triangle(a, b, outer_b);
  add_triangle(a, outer_b, add_outer_vertex(a));
}

// The canvas has no multisampling. An edge is on a silhouette if both of its triangles project to the same
// side of it.
void ClothMesh::antialias_silhouettes(const Cloth& cloth, float pixel_size) {
  const ClothGrid& grid = cloth.get_grid();
  const glm::vec3 eye = get_eye_position(grid.get_size());
  projected_.resize(grid.get_node_count());
  for (int node = 0; node < grid.get_node_count(); ++node)
    projected_[node] = project_point(vertices_[node].position, eye);
  opposite_corners_.assign(4 * grid.get_node_count(), -1);
  for (std::size_t i = 0, end = triangles_.size(); i < end && vertices_.size() < kMaxVertexCount; ++i) {
    const Triangle corners = triangles_[i];
    // Skips the triangles of cut cells, which are the only ones whose first vertex is not a node.
    if (corners[0] >= grid.get_node_count()) continue;
    for (int side = 0; side < 3; ++side) {
      const int a = std::min(corners[side], corners[(side + 1) % 3]);
      const int b = std::max(corners[side], corners[(side + 1) % 3]);
      const int c = corners[(side + 2) % 3];
      std::int16_t& other = opposite_corners_[4 * a + std::max(b - a - grid.get_column_count() + 2, 0)];
      if (other >= 0 && is_left_of(projected_[a], projected_[b], projected_[c]) ==
                            is_left_of(projected_[a], projected_[b], projected_[other]))
        add_antialiasing_strip(a, b, vertices_[c].position.z > vertices_[other].position.z ? c : other,
                               1.1F * pixel_size);
      other = static_cast<std::int16_t>(c);
    }
  }
}

void ClothMesh::add_threads(const Cloth& cloth, float tick_fraction, float pixel_size) {
  constexpr int kThreadsPerLink = 4;
  constexpr int kSegmentCount = 4;
  if (cloth.get_state() == Cloth::State::kHealing) return;
  const ClothGrid& grid = cloth.get_grid();
  for (const ClothGrid::CutLink link : grid.get_cut_links()) {
    if (link.thread_length == 0) continue;
    Random random(link.node * 2 + link.side);
    for (int thread = 0; thread < kThreadsPerLink && vertices_.size() < kMaxVertexCount; ++thread) {
      // A thread spans the tear from one frayed band to the other, until the gap exceeds its length.
      const glm::vec2 axis = link.side == kRight ? glm::vec2(1, 0) : glm::vec2(0, 1);
      const auto make_end_vertex = [&](int node, float sign) {
        const glm::vec2 lateral_offset =
            (1.F - axis) * grid.get_spacing() * random.sample_uniform(-0.7F, 0.7F);
        return make_cut_vertex(cloth, node,
                               get_cut_point(grid, link.node, link.side) + lateral_offset +
                                   axis * (sign * link.thread_length * 0.55F),
                               tick_fraction);
      };
      const Vertex from = make_end_vertex(link.node, -1);
      const Vertex to = make_end_vertex(grid.get_neighbor(link.node, link.side), 1);
      const float random_value = random.sample_uniform(0, 1);
      const float length = link.thread_length * (1.2F + 6 * random_value * random_value * random_value);
      const glm::vec3 delta = to.position - from.position;
      const float slack = 1 - glm::length(delta) / length;
      if (slack <= 0) continue;

      const glm::vec3 lateral_offset =
          normalize_safely({-delta.y, delta.x, 0}) * std::max(1.2F * pixel_size, 0.0014F);
      const glm::vec3 sag =
          glm::vec3(random.sample_uniform(-0.6F, 0.6F), 0.5F, 0) * (glm::length(delta) * slack);
      const float opacity = std::min({from.opacity, to.opacity, 8 * slack, 1.F});
      for (int i = 0; i <= kSegmentCount; ++i) {
        const float t = static_cast<float>(i) / kSegmentCount;
        // Each row has three vertices. The outer two are transparent, which antialiases the thread.
        const glm::vec3 midpoint = from.position + delta * t + sag * (t * (1 - t) * 2);
        int last_vertex = 0;
        for (const float side : {-1.F, 0.F, 1.F}) {
          last_vertex = add_vertex({midpoint + lateral_offset * side,
                                    {0, 0, 1},
                                    glm::mix(from.rest_position, to.rest_position, t),
                                    kThreadCutDistance,
                                    side == 0 ? opacity : 0});
        }
        for (int v = last_vertex - 1; i > 0 && v <= last_vertex; ++v) {
          add_triangle(v - 4, v - 3, v);
          add_triangle(v - 4, v, v - 1);
        }
      }
    }
  }
}

void ClothMesh::sort_by_depth() {
  // A counting sort is stable, so triangles at equal depth keep their order between frames.
  constexpr int kBucketCount = 2048;
  std::array<int, kBucketCount + 1> bucket_starts{};
  depth_buckets_.resize(triangles_.size());
  for (std::size_t i = 0; i < triangles_.size(); ++i) {
    const auto [a, b, c] = triangles_[i];
    const float z = (vertices_[a].position.z + vertices_[b].position.z + vertices_[c].position.z) / 3;
    depth_buckets_[i] = static_cast<std::uint16_t>(std::clamp(z + 0.25F, 0.F, 1.F) * (kBucketCount - 1));
    bucket_starts[depth_buckets_[i] + 1] += 3;
  }
  for (int bucket = 0; bucket < kBucketCount; ++bucket) bucket_starts[bucket + 1] += bucket_starts[bucket];
  indices_.resize(3 * triangles_.size());
  for (std::size_t i = 0; i < triangles_.size(); ++i) {
    for (const std::uint16_t index : triangles_[i]) indices_[bucket_starts[depth_buckets_[i]]++] = index;
  }
}

void ClothMesh::build_triangles(const Cloth& cloth, float tick_fraction, float pixel_size) {
  const ClothGrid& grid = cloth.get_grid();
  const int column_count = grid.get_column_count();
  build_node_vertices(cloth, tick_fraction);
  triangles_.clear();
  for (int row = 0; row + column_count < grid.get_node_count(); row += column_count) {
    for (int corner = row; corner + 1 < row + column_count; ++corner) {
      const int opposite = corner + column_count + 1;
      if (grid.is_linked(corner, kRight) && grid.is_linked(corner, kDown) &&
          grid.is_linked(opposite, kLeft) && grid.is_linked(opposite, kUp)) {
        add_intact_cell({corner, corner + 1, opposite, opposite - 1});
      } else {
        add_cut_cell(cloth, corner, tick_fraction);
      }
    }
  }
  antialias_silhouettes(cloth, pixel_size);
  add_threads(cloth, tick_fraction, pixel_size);
  sort_by_depth();
}

}  // namespace swish::cloth
