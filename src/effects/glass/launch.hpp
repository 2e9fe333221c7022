// The initial motion that an impact gives to shards. The effect and the transition share it.
#pragma once

#include "effects/glass/shard.hpp"

namespace swish::glass {

/// In pane units per second squared, at gravity="1".
inline constexpr float kGravity = 2.3F * kPaneSize;

/// Rates are per second.
struct Launch {
  /// The delay grows with the shard's distance from the impact point.
  float delay_seconds = 0;
  glm::vec2 velocity{0};
  float angular_velocity = 0;
  float tumble_rate = 0;
  /// The rate of change of `ShardPose::scale`, which is positive toward the viewer.
  float scale_rate = 0;
};

inline constexpr float kMaxLaunchDelaySeconds = 0.42F;

Launch compute_launch(glm::vec2 impact_point, const Shard& shard, float strength, Random& random);

/// Returns the `force` of a fracture event, from 0 to 1, for an impact on a piece with a `Shard::size` of
/// `size`.
inline float compute_fracture_force(float size, float strength) {
  return std::min(std::sqrt(size / kPaneSize) * (0.6F + 0.2F * strength), 1.F);
}

/// Returns the pose of a shard without collisions, `seconds` after the pieces were released.
ShardPose compute_ballistic_pose(const Shard& shard, const Launch& launch, float gravity, float seconds);

/// Returns `ShardPose::detachment`, `seconds` after a shard was launched.
float compute_detachment(float seconds);

/// Returns the radius to which the cracks have propagated, `seconds` after the impact.
inline float compute_crack_radius(float seconds) { return (0.14F + 11 * seconds) * kPaneSize; }

/// Small decorative particles that an impact emits. They are additional to the image's pieces and do not
/// collide.
class SplinterBurst {
 public:
  static constexpr float kLifetimeSeconds = 0.9F;

  SplinterBurst() = default;
  SplinterBurst(glm::vec2 impact_point, int count, Random& random);

  void stretch_outlines(glm::vec2 factor) {
    for (auto& [shard, launch] : splinters_) shard.stretch_outline(factor);
  }

  /// Calls `visit(shard, pose, opacity)` for each splinter that is visible `seconds` after the impact.
  template <class Visit>
  void for_each_visible(float seconds, float gravity, Visit visit) const {
    for (const auto& [shard, launch] : splinters_) {
      const float opacity = std::min(3 * (1 - seconds / kLifetimeSeconds),
                                     compute_detachment(4 * (seconds - launch.delay_seconds)));
      if (opacity > 0) visit(shard, compute_ballistic_pose(shard, launch, gravity, seconds), opacity);
    }
  }

 private:
  std::vector<std::pair<Shard, Launch>> splinters_;
};

}  // namespace swish::glass
