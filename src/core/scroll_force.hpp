#pragma once

#include <algorithm>
#include <vector>

#include "core/input.hpp"
#include "core/settings.hpp"

namespace swish {

/// Converts page scrolling into the vertical movements of a row of simulated pointers.
class ScrollForce {
 public:
  static constexpr int kPointerCount = 4;

  void add_distance(float distance) {
    constexpr float kMaxPendingPixels = 2000;
    pending_distance_ = std::clamp(pending_distance_ + distance, -kMaxPendingPixels, kMaxPendingPixels);
  }
  [[nodiscard]] bool has_pending_movements() const { return pending_distance_ != 0; }

  void take_movements(glm::vec2 image_size, std::vector<Movement>& movements) {
    if (!has_pending_movements()) return;
    // A mouse wheel scrolls in discrete steps. Exponential smoothing spreads each over several ticks.
    const float distance = pending_distance_ * 0.25F;
    pending_distance_ = std::abs(pending_distance_) < 1 ? 0 : pending_distance_ - distance;
    const float step = std::clamp(-0.6F * distance / image_size.y, -0.05F, 0.05F);
    for (int pointer_index = 0; pointer_index < kPointerCount; ++pointer_index) {
      const auto column = static_cast<float>(pointer_index);
      const float unwrapped_y = phase_ + 0.38F * column;
      const glm::vec2 from{(column + 0.5F) / kPointerCount, unwrapped_y - std::floor(unwrapped_y)};
      movements.push_back({from * image_size, (from + glm::vec2(0, step)) * image_size});
    }
    phase_ += step - std::floor(phase_ + step);
  }

 private:
  float pending_distance_ = 0;
  float phase_ = 0.3F;
};

}  // namespace swish
