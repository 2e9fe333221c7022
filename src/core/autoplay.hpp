#pragma once

#include "core/input.hpp"
#include "core/settings.hpp"

namespace swish {

/// A simulated pointer that follows a fixed path over the image. Real pointer input suspends it for
/// `kResumeDelaySeconds`.
class Autoplay {
 public:
  explicit Autoplay(float start_time) : time_(start_time) {}

  void suspend() { resume_delay_ = kResumeDelaySeconds; }
  [[nodiscard]] bool is_suspended() const { return resume_delay_ > 0; }
  void tick();

  /// Returns the simulated pointer's movement during the current tick, in image pixels.
  [[nodiscard]] Movement get_movement(glm::vec2 image_size) const;

 private:
  static constexpr float kResumeDelaySeconds = 2.5F;

  float time_;
  float resume_delay_ = 0;
};

}  // namespace swish
