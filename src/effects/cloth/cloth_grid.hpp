#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

namespace swish::cloth {

/// The distance to a node that no path of links reaches.
inline constexpr float kUnreachable = 1000;

enum Side : std::uint8_t { kRight, kDown, kLeft, kUp };

struct Segment {
  glm::vec2 from;
  glm::vec2 to;
};

/// The cloth's topology and rest shape: a grid of nodes, and which links between them are cut, and where.
/// Cuts need not follow the grid. Lengths are in image sizes, so the whole cloth has an area of 1.
class ClothGrid {
 public:
  struct Node {
    glm::vec2 rest_position{0};
    /// Where a cut crosses the links to the right and downward, as fractions of their lengths.
    std::array<float, 2> cut_fractions{};
    /// The distance to the nearest cut, in widths of its frayed band. It is exact only near a cut.
    float cut_distance = 0;
    /// One bit for each `Side` that is linked.
    std::uint8_t link_mask = 0;
  };

  /// A cut link, identified by its first `node` and a `side` of `kRight` or `kDown`.
  struct CutLink {
    int node;
    Side side;
    /// The typical length of the threads that still span the cut. It is 0 for a clean cut.
    float thread_length;
  };

  explicit ClothGrid(glm::vec2 size);

  [[nodiscard]] glm::vec2 get_size() const { return size_; }
  [[nodiscard]] glm::vec2 get_spacing() const { return spacing_; }
  /// The count modulo 4 is always 2, which the storage layout of `ClothSolver` requires.
  [[nodiscard]] int get_column_count() const { return column_count_; }
  [[nodiscard]] int get_row_count() const { return get_node_count() / column_count_; }
  [[nodiscard]] int get_node_count() const { return static_cast<int>(nodes_.size()); }
  [[nodiscard]] const Node& operator[](int node) const { return nodes_[node]; }
  [[nodiscard]] bool is_linked(int node, Side side) const {
    return (nodes_[node].link_mask >> side & 1) != 0;
  }
  [[nodiscard]] int get_neighbor(int node, Side side) const { return node + neighbor_offsets_[side]; }
  [[nodiscard]] int find_nearest_node(glm::vec2 point) const;
  [[nodiscard]] bool contains(glm::vec2 point) const;
  /// Ordered from oldest to newest cut.
  [[nodiscard]] std::span<const CutLink> get_cut_links() const { return cut_links_; }

  /// Cuts the links that `segment` crosses; see `CutLink::thread_length`.
  void cut_segment(const Segment& segment, float thread_length);
  /// Widens the frayed band along a cut `segment` to `width`.
  void fray_segment(const Segment& segment, float width);

  /// Computes each node's geodesic distance, around cuts, from the nearest of `sources`.
  void compute_distances(std::span<const int> sources, std::vector<float>& distances) const;

 private:
  template <class Visit>
  void for_each_node_near(const Segment& segment, float distance, Visit visit);

  glm::vec2 size_;
  glm::vec2 spacing_;
  int column_count_;
  std::array<int, 4> neighbor_offsets_;
  std::vector<Node> nodes_;
  std::vector<CutLink> cut_links_;
  mutable std::vector<int> queue_;
};

}  // namespace swish::cloth
