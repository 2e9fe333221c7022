#pragma once

#include <utility>

#include "core/settings.hpp"

namespace swish {

/// Limits how often a moving field is resampled while its box changes size in every frame.
class GridDebouncer {
 public:
  /// Call once per tick. Returns true if `required_size` has stopped changing, or is far from `current_size`.
  [[gnu::noinline]] bool is_resampling_due(glm::ivec2 current_size, glm::ivec2 required_size) {
    constexpr int kDelayTicks = 6;
    constexpr float kMaxSizeFactor = 1.25F;
    if (std::exchange(required_size_, required_size) != required_size) remaining_ticks_ = kDelayTicks;
    remaining_ticks_ = std::max(remaining_ticks_ - 1, 0);
    return remaining_ticks_ == 0 || !is_within_factor(current_size, required_size, kMaxSizeFactor);
  }

 private:
  glm::ivec2 required_size_{0};
  int remaining_ticks_ = 0;
};

}  // namespace swish
