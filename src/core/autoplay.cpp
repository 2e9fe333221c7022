#include "core/autoplay.hpp"

#include <numbers>

namespace swish {

void Autoplay::tick() {
  resume_delay_ = std::max(resume_delay_ - kTickSeconds, 0.F);
  // Every angular frequency of the path is a multiple of 0.05 rad/s, so `time_` can wrap at 40 pi seconds,
  // before the float loses precision.
  constexpr float kPeriod = 40 * std::numbers::pi_v<float>;
  time_ += time_ > kPeriod ? kTickSeconds - kPeriod : kTickSeconds;
}

Movement Autoplay::get_movement(glm::vec2 image_size) const {
  // The first sine modulates the speed along the path.
  const auto get_position = [image_size](float time) {
    const float t = time + 0.45F * std::sin(time * 1.3F);
    return image_size * glm::vec2(0.5F + 0.29F * std::sin(t * 0.85F) + 0.11F * std::sin(t * 2.1F),
                                  0.5F + 0.24F * std::sin(t * 1.2F + 1) + 0.12F * std::cos(t * 2.45F));
  };
  return {get_position(time_ - kTickSeconds), get_position(time_), true};
}

}  // namespace swish
