// The input that effects receive from pointers and scripts.
#pragma once

#include <cmath>
#include <cstdint>
#include <glm/vec2.hpp>

namespace swish {

class Effect;

inline constexpr int kMaxPointers = 20;

/// The movement of one pointer during one tick, in image pixels.
struct Movement {
  glm::vec2 from;
  glm::vec2 to;
  /// True for autoplay's simulated pointer, which an effect with its own idle animation can ignore.
  bool is_autoplay = false;
};

enum class PointerPhase : std::uint8_t { kMove, kDown, kUp, kCancel, kLeave };

/// A pointer that is pressed. Positions are CSS pixels in the viewport; see `Host::map_to_image`.
struct Press {
  int pointer_id;
  glm::vec2 start_position;
  glm::vec2 previous_position;
  glm::vec2 position;
  /// Timestamps of the press and of its latest event, in seconds. They are not scene time.
  double start_time;
  double time;
  /// The effect that captured the press, or null.
  const Effect* owner = nullptr;

  /// Whether the pointer has moved too far for a click.
  [[nodiscard]] bool is_drag() const {
    constexpr float kMinDragPixels = 12;
    const glm::vec2 offset = position - start_position;
    return offset.x * offset.x + offset.y * offset.y >= kMinDragPixels * kMinDragPixels;
  }
  /// Returns the slideshow direction: -1 for a swipe to the right, and 1 for any other.
  [[nodiscard]] int get_swipe_direction() const {
    return position.x - start_position.x > std::abs(position.y - start_position.y) ? -1 : 1;
  }
};

}  // namespace swish
