#pragma once

#include <cmath>
#include <glm/vec2.hpp>

namespace swish {

/// Estimates a smooth velocity from displacements that arrive at any rate. It is a critically damped low-pass
/// filter in closed form, so the result does not depend on the frame rate. Times are scene time in seconds.
class VelocityTracker {
 public:
  /// A `time` before the last one counts as that one.
  void add_displacement(glm::vec2 displacement, double time) {
    advance_to(time);
    first_stage_ += displacement / kTimeConstantSeconds;
  }

  void advance_to(double time) {
    // In the unit of the displacements per second. The velocity then becomes exactly zero.
    constexpr float kMinSpeed = 1e-3F;
    if (time <= time_) return;
    const float step = static_cast<float>(time - time_) / kTimeConstantSeconds;
    const float decay = std::exp(-step);
    time_ = time;
    velocity_ = (velocity_ + first_stage_ * step) * decay;
    first_stage_ *= decay;
    const glm::vec2 squares = velocity_ * velocity_ + first_stage_ * first_stage_;
    if (squares.x + squares.y < kMinSpeed * kMinSpeed) velocity_ = first_stage_ = {};
  }

  [[nodiscard]] glm::vec2 get_velocity() const { return velocity_; }
  [[nodiscard]] bool is_moving() const { return velocity_ != glm::vec2(0) || first_stage_ != glm::vec2(0); }

 private:
  static constexpr float kTimeConstantSeconds = 0.05F;

  glm::vec2 first_stage_{0};
  glm::vec2 velocity_{0};
  double time_ = 0;
};

}  // namespace swish
