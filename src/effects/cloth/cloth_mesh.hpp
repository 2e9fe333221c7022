#pragma once

#include "core/mesh.hpp"
#include "effects/cloth/cloth.hpp"

namespace swish::cloth {

/// The triangles of a cloth, sorted back to front. A cell that a cut crosses is split along the cut, so the
/// parts cover the flat image exactly and no torn edge follows the grid. At rest, each triangle is clockwise
/// or has no area.
class ClothMesh {
 public:
  struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    /// The position on the flat cloth.
    glm::vec2 rest_position;
    /// See `ClothGrid::Node::cut_distance`.
    float cut_distance;
    float opacity;
  };

  /// Interpolates the last tick by `tick_fraction`. `pixel_size` is one device pixel in image sizes.
  void build_triangles(const Cloth& cloth, float tick_fraction, float pixel_size);

  [[nodiscard]] std::span<const Vertex> get_vertices() const { return vertices_; }
  [[nodiscard]] std::span<const std::uint16_t> get_indices() const { return indices_; }
  [[nodiscard]] Mesh get_mesh() const { return {get_vertex_bytes(vertices_), {3, 3, 2, 2}, indices_}; }

 private:
  /// The unit tangents at a node along the flat cloth's x and y axes.
  struct Tangents {
    glm::vec3 right;
    glm::vec3 down;
  };
  using Triangle = std::array<std::uint16_t, 3>;

  void build_node_vertices(const Cloth& cloth, float tick_fraction);
  /// Returns the vertex at `rest_position` on a cut, extrapolated from `node` along its tangents.
  [[nodiscard]] Vertex make_cut_vertex(const Cloth& cloth, int node, glm::vec2 rest_position,
                                       float tick_fraction) const;
  /// `corners` are in clockwise order.
  void add_intact_cell(std::array<int, 4> corners);
  void add_cut_cell(const Cloth& cloth, int corner, float tick_fraction);
  void antialias_silhouettes(const Cloth& cloth, float pixel_size);
  /// Adds a strip that fades out over `width`, outside edge `a`-`b` of the triangle `a`, `b`, `c`.
  void add_antialiasing_strip(int a, int b, int c, float width);
  void add_threads(const Cloth& cloth, float tick_fraction, float pixel_size);
  int add_vertex(const Vertex& vertex);
  void add_triangle(int a, int b, int c);
  void sort_by_depth();

  std::vector<Vertex> vertices_;
  std::vector<glm::vec3> interpolated_positions_;
  std::vector<Tangents> tangents_;
  /// Each node's projected position; and for each of its four edges to later nodes, the opposite corner of
  /// the first triangle on that edge, or -1.
  std::vector<glm::vec2> projected_;
  std::vector<std::int16_t> opposite_corners_;
  std::vector<Triangle> triangles_;
  std::vector<std::uint16_t> depth_buckets_;
  std::vector<std::uint16_t> indices_;
};

}  // namespace swish::cloth
