#pragma once

#include "core/random.hpp"
#include "effects/cloth/cloth_grid.hpp"

namespace swish::cloth {

/// The taut path through the cloth from the dragged node to the rail.
struct Tension {
  /// The two ends of the path.
  int drag_node = 0;
  int anchor_node = 0;
  /// The distance by which the drag exceeds the path's length.
  float excess_distance = 0;
};

/// Starts and propagates the tears in a cloth. A tear starts perpendicular to the taut path, and its two tips
/// advance while that path bends around them.
class TearPropagator {
 public:
  explicit TearPropagator(std::uint32_t seed) : random_(seed) {}

  /// Starts a tear if `tension.excess_distance` exceeds `threshold`. A fraction of that extends an existing
  /// one.
  void apply_tension(const ClothGrid& grid, std::span<const float> drag_distances, const Tension& tension,
                     float threshold);
  /// Advances each tip by one tick, cutting the links that it crosses.
  void propagate_tears(ClothGrid& grid, float fray_width);
  void clear() { tips_.clear(); }

 private:
  struct Tip {
    glm::vec2 point;
    glm::vec2 heading;
    /// The direction in which tearing relieves the most tension.
    glm::vec2 relief_direction;
    /// A random deviation from `heading`, which models irregularities in the fabric.
    float deviation = 0;
    /// The distance that the tip still advances.
    float remaining_length = 0;
    /// Ordered from newest to oldest.
    std::vector<Segment> recent_segments{};
  };

  void start_tear(const ClothGrid& grid, std::span<const float> drag_distances, const Tension& tension);

  void advance_tip(Tip& tip, ClothGrid& grid, float fray_width);

  Random random_;
  std::vector<Tip> tips_;
};

}  // namespace swish::cloth
