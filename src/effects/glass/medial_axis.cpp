#include "effects/glass/medial_axis.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "effects/glass/shard.hpp"

namespace swish::glass {
namespace {

/// An edge of the shrinking polygon. The edges of an edge-on shard are too nearly parallel for `float`.
struct Edge {
  glm::dvec2 corner;
  glm::dvec2 normal;
  /// The start of the arc between the previous edge and this one.
  MedialNode node;
};

double cross_normals(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// A cyclic list of edges. An index wraps around.
class EdgeRing {
 public:
  explicit EdgeRing(std::span<const glm::vec2> polygon) {
    for (const glm::vec2 corner : polygon) edges_[count_++].corner = corner;
  }

  [[nodiscard]] std::size_t get_count() const { return count_; }
  Edge& operator[](std::size_t index) { return edges_[index % count_]; }
  void remove_edge(std::size_t index) {
    for (std::size_t i = index % count_ + 1; i < count_; ++i) edges_[i - 1] = edges_[i];
    --count_;
  }

 private:
  std::array<Edge, kMaxVertexCount> edges_;
  std::size_t count_ = 0;
};

/// Sets each edge's normal, and removes the corners that are repeated or not strictly convex.
void compute_normals(EdgeRing& edges) {
  constexpr double kMinEdgeLength = 0.02;
  constexpr double kMinTurnSine = 1e-6;
  for (std::size_t i = 0; edges.get_count() >= 3 && i <= edges.get_count();) {
    const glm::dvec2 vector = edges[i + 1].corner - edges[i].corner;
    const double length = glm::length(vector);
    edges[i].normal = glm::dvec2(-vector.y, vector.x) / std::max(length, kMinEdgeLength);
    if (length < kMinEdgeLength ||
        (i > 0 && cross_normals(edges[i - 1].normal, edges[i].normal) < kMinTurnSine)) {
      edges.remove_edge(std::exchange(i, 0));
    } else {
      ++i;
    }
  }
}

/// Returns the point that is equidistant from three edges in xy, and that distance in z.
glm::dvec3 find_equidistant_point(const Edge& previous, const Edge& edge, const Edge& next) {
  const glm::dvec2 first = previous.normal - edge.normal;
  const glm::dvec2 second = next.normal - edge.normal;
  const glm::dvec2 mixed = first * glm::dot(next.normal, next.corner - edge.corner) -
                           second * glm::dot(previous.normal, previous.corner - edge.corner);
  const glm::dvec2 offset = glm::dvec2(-mixed.y, mixed.x) / cross_normals(first, second);
  return {edge.corner + offset, glm::dot(offset, edge.normal)};
}

}  // namespace

void compute_medial_axis(std::span<const glm::vec2> polygon, float leaf_extension,
                         std::vector<MedialArc>& arcs) {
  arcs.clear();
  EdgeRing edges(polygon);
  compute_normals(edges);
  if (edges.get_count() < 3) return;
  for (std::size_t i = 1; i <= edges.get_count(); ++i) {
    Edge& edge = edges[i];
    const glm::dvec2 bisector = glm::normalize(edges[i - 1].normal + edge.normal);
    const glm::dvec2 extension = bisector * static_cast<double>(-leaf_extension);
    edge.node = {edge.corner + extension, static_cast<float>(glm::dot(extension, edge.normal)), bisector};
  }

  // All edges move inward at the same speed. Two arcs end, and one starts, where an edge shrinks to a point.
  while (edges.get_count() >= 3) {
    // The edges of a triangle collapse together, and rounding must not decide the order of its arcs.
    const bool is_triangle = edges.get_count() == 3;
    std::size_t index = 0;
    glm::dvec3 collapse{0};
    for (std::size_t i = 1; i <= (is_triangle ? 1 : edges.get_count()); ++i) {
      const glm::dvec3 point = find_equidistant_point(edges[i - 1], edges[i], edges[i + 1]);
      if (index != 0 && point.z >= collapse.z) continue;
      index = i;
      collapse = point;
    }
    const std::array<Edge*, 3> adjacent{&edges[index - 1], &edges[index], &edges[index + 1]};
    MedialNode node{glm::dvec2(collapse), static_cast<float>(collapse.z), {}};
    for (std::size_t i = 0; i < (is_triangle ? 3 : 2); ++i) {
      const Edge& second = *adjacent[(i + 1) % 3];
      node.third_normal = adjacent[(i + 2) % 3]->normal;
      arcs.push_back({second.node, node, adjacent[i]->normal, second.normal});
    }
    node.third_normal = adjacent[1]->normal;
    adjacent[2]->node = node;
    edges.remove_edge(index);
  }
}

}  // namespace swish::glass
