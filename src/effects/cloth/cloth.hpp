#pragma once

#include "core/settings.hpp"
#include "effects/cloth/cloth_solver.hpp"
#include "effects/cloth/drag_constraint.hpp"
#include "effects/cloth/perspective.hpp"
#include "effects/cloth/regrowth.hpp"
#include "effects/cloth/self_collision_solver.hpp"

namespace swish::cloth {

/// In image sizes per second squared.
inline constexpr float kGravity = 3;

/// One cloth that hangs from a rail, from the first input until it is flat again or has fallen. Points are in
/// image sizes from its upper left corner. A `view_point` is a position after perspective projection.
class Cloth {
 public:
  enum class State : std::uint8_t {
    kFlat,        ///< Identical to the unmodified image.
    kMoving,      ///< Simulated with gravity and wind.
    kHealing,     ///< Flattening, while the missing regions regrow.
    kTornAtRest,  ///< Torn and not moving, because `heal` is 0.
    kFalling,     ///< Detached from the rail.
    kFinished,
  };

  /// manifest.json documents the numeric parameters.
  struct Parameters {
    float toughness = Settings{}.toughness;
    float fray = Settings{}.fray;
    float heal = Settings{}.heal;
    /// Disables gravity and flutter. Detached cloth fades without falling.
    bool reduced_motion = false;
  };

  Cloth(glm::vec2 size, std::uint32_t seed);

  /// Applies wind within `radius` of `point`, a rest position. `pointer_delta` is the movement in one tick.
  void apply_wind(glm::vec2 point, float radius, glm::vec2 pointer_delta, float force);
  /// Starts dragging the node at `view_point`. Returns false if there is none.
  bool begin_drag(glm::vec2 view_point);
  void set_drag_target(glm::vec2 view_point);
  void end_drag() { drag_.reset(); }
  /// Cuts along the infinite line through two rest positions. Returns false if the line cuts no link.
  bool cut_along_line(glm::vec2 from, glm::vec2 to);
  /// Removes all anchors and adds `velocity`.
  void detach_from_rail(glm::vec2 velocity);
  void tick(const Parameters& parameters);

  [[nodiscard]] State get_state() const { return state_; }
  [[nodiscard]] bool is_torn() const { return !grid_.get_cut_links().empty(); }
  [[nodiscard]] const ClothGrid& get_grid() const { return grid_; }
  /// Whether over a fifth of the nodes are detached, or the cloth has a long tear and is no longer dragged.
  [[nodiscard]] bool is_severely_torn() const;
  /// Returns the rest position of a link that tore in the last tick, if any did.
  [[nodiscard]] std::optional<glm::vec2> get_tear_point() const { return tear_point_; }
  /// Returns the rest position of the cloth at `view_point`, if there is cloth there.
  [[nodiscard]] std::optional<glm::vec2> pick_rest_position(glm::vec2 view_point) const;

  /// The node positions after the last tick, and after the tick before it.
  [[nodiscard]] std::span<const glm::vec3> get_positions() const { return positions_; }
  [[nodiscard]] std::span<const glm::vec3> get_previous_positions() const { return previous_positions_; }
  [[nodiscard]] float get_opacity(int node) const {
    return std::clamp(lifetimes_[node] / kFadeSeconds, 0.F, 1.F);
  }
  /// Adjusts `cut_distance` (see `ClothGrid::Node`) near `node` for healing, at `tick_fraction` of the tick.
  [[nodiscard]] float get_healed_cut_distance(float cut_distance, int node, float tick_fraction) const {
    return state_ == State::kHealing ? regrowth_.get_cut_distance(cut_distance, node, tick_fraction)
                                     : cut_distance;
  }
  /// Scales the shadows and the background: 0 when the cloth is flat and intact, up to 1 when it is deformed.
  [[nodiscard]] float get_effect_weight() const { return effect_weight_; }

 private:
  static constexpr float kFadeSeconds = 0.35F;

  void wake_up();
  void update_constraints();
  [[nodiscard]] std::optional<int> find_node_at(glm::vec2 view_point) const;
  void update_tears(const Parameters& parameters);
  /// Returns whether any detached node is still visible.
  bool fade_detached_nodes(bool reduced_motion);
  void begin_healing();
  void advance_healing(float heal, float max_displacement);
  void restore_links();
  void update_state(const Parameters& parameters);
  [[nodiscard]] ClothSolver::Forces compute_forces(bool reduced_motion) const;
  [[nodiscard]] float compute_max_displacement() const;

  ClothGrid grid_;
  ClothSolver solver_;
  SelfCollisionSolver self_collision_;
  TearPropagator tear_propagator_;
  Regrowth regrowth_;
  State state_ = State::kFlat;
  std::optional<DragConstraint> drag_;
  /// The indices of the nodes that are attached to the rail.
  std::vector<int> anchors_;
  std::vector<float> rail_distances_;
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> previous_positions_;
  /// Seconds until each node has faded out. They count down only while the node is detached.
  std::vector<float> lifetimes_;
  std::optional<glm::vec2> tear_point_;
  std::size_t processed_cut_count_ = 0;
  float detached_fraction_ = 0;
  /// Input is any wind, drag or cut. Damage is a drag or a cut.
  float seconds_since_input_ = 0;
  float seconds_since_damage_ = 0;
  float effect_weight_ = 0;
};

}  // namespace swish::cloth
