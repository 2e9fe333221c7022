#pragma once

#include <glm/vec3.hpp>
#include <optional>

#include "core/settings.hpp"
#include "core/simd.hpp"
#include "effects/cloth/cloth_grid.hpp"

namespace swish::cloth {

/// How far an anchor can slide along the rail, as a fraction of the cloth's width.
inline constexpr float kMaxSlideFraction = 0.3F;

/// Simulates the nodes of a `ClothGrid` by position-based dynamics with substeps, four nodes at a time. y
/// points down and z toward the viewer. Tethers (long-range attachments) keep each node within its geodesic
/// distance of the rail and of the dragged node, so that the cloth cannot stretch at any substep count.
///
/// Nodes are stored in four runs, by index modulo 4. A link always joins two different runs, so each kind of
/// link is solved in one pass over contiguous arrays, with no gathers and no write conflicts.
class ClothSolver {
 public:
  struct Forces {
    /// In image sizes per second squared.
    float gravity = 0;
    /// The fraction of its velocity that a node loses per tick.
    float damping = 0;
    /// Scales the force of flutter.
    float flutter = 1;
    /// The fraction of the distance to its rest position that an attached node moves per tick.
    float flatten_rate = 0;
    /// The position of the dragged node at the end of the tick.
    std::optional<glm::vec3> drag_position{};
    /// The rest position of the dragged node.
    glm::vec2 drag_rest_position{0};
  };

  explicit ClothSolver(const ClothGrid& grid);

  /// Updates the link weights after `grid` was cut or restored.
  void update_links(const ClothGrid& grid);
  void set_rail_tethers(std::span<const float> distances) { fill_plane(kRailDistance, distances); }
  void set_drag_tethers(std::span<const float> distances, glm::vec3 drag_position);
  /// Moves `node` to its rest position, with no velocity.
  void reset_node(int node);
  /// Raises the flutter level within `radius` of `point`, a rest position, and adds `velocity` there.
  void apply_wind(glm::vec2 point, float radius, float flutter, glm::vec3 velocity);

  void tick(const Forces& forces);
  /// Adds `offsets` to each node's z, both in the solver and in `positions`.
  void apply_depth_offsets(std::span<const float> offsets, std::span<glm::vec3> positions);
  void read_positions(std::vector<glm::vec3>& positions) const;

 private:
  enum Plane : std::uint8_t {
    kPosition = 0,
    kPreviousPosition = 3,
    kRestX = 6,
    kRestY,
    kHorizontalLink,  ///< 1 where the link to the right is intact, otherwise 0.
    kVerticalLink,    ///< The same for the link downward.
    kDownRightLink,
    kDownLeftLink,
    kRailDistance,
    kDragDistance,
    kFlutter,
    kPlaneCount
  };

  static constexpr int kSubstepCount = 8;
  static constexpr float kSubstepSeconds = kTickSeconds / kSubstepCount;

  [[nodiscard]] std::ptrdiff_t get_offset(int node) const {
    return (node & 3) * run_stride_ + (node >> 2) + run_padding_;
  }
  float* at(int plane, int node) { return &values_[plane * stride_ + get_offset(node)]; }
  void fill_plane(Plane plane, std::span<const float> values);
  /// `make_visitor` receives the first node of a run and computes its pointers. It returns a function that
  /// processes the four nodes at a given offset, in floats, from those pointers.
  template <class MakeVisitor>
  void for_each_batch(MakeVisitor make_visitor) {
    for (int first_node = 0; first_node < 4; ++first_node) {
      const auto visit = make_visitor(first_node);
      for (std::ptrdiff_t i = 0, end = run_length_; i < end; i += simd::kLaneCount) visit(i);
    }
  }

  void apply_aerodynamics(const Forces& forces);
  void blend_toward_rest(float amount);
  void integrate_positions(float gravity, bool is_dragged);
  void solve_rail_constraints();
  void form_pleats();
  void solve_distance_constraints(Plane weights, int node_offset, float length, float stiffness);
  void solve_bending_constraints(Plane weights, int node_offset, float length);

  glm::vec2 size_;
  glm::vec2 spacing_;
  int column_count_;
  int node_count_;
  /// In floats: the length of a run, the padding before it, and the strides between runs and between planes.
  std::ptrdiff_t run_length_;
  std::ptrdiff_t run_padding_;
  std::ptrdiff_t run_stride_;
  std::ptrdiff_t stride_;
  std::vector<float> values_;
  glm::vec3 drag_position_{0};
  float time_ = 0;
};

}  // namespace swish::cloth
