#pragma once

#include "core/host.hpp"

namespace swish {

/// Limits an effect's collision events to under 20 per second. Of the collisions between two events, it emits
/// the strongest.
class CollisionLimiter {
 public:
  /// `point` is in uv. `speed` is the approach speed in image sizes per second, and `size` is the side of a
  /// square with the area of the colliding material, in image sizes. A slow contact is ignored.
  void add_collision(glm::vec2 point, float speed, float size) {
    constexpr float kMinSpeed = 0.15F;
    // A piece of `kFullForceSize` that falls the image's height has a force of 1.
    constexpr float kFullForceSpeed = 2;
    constexpr float kFullForceSize = 0.35F;
    const float force = std::min(speed / kFullForceSpeed * std::sqrt(size / kFullForceSize), 1.F);
    if (speed >= kMinSpeed && force > strongest_.force) strongest_ = {.point = point, .force = force};
  }

  /// Call once per tick, after the tick's `add_collision` calls.
  void tick(Host& host) {
    constexpr int kTicksPerEvent = 4;
    if (cooldown_ticks_ > 0) --cooldown_ticks_;
    if (cooldown_ticks_ > 0 || strongest_.force == 0) return;
    host.emit_event(std::exchange(strongest_, {}));
    cooldown_ticks_ = kTicksPerEvent;
  }

 private:
  events::Collision strongest_{};
  int cooldown_ticks_ = 0;
};

}  // namespace swish
