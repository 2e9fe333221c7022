// Generated from the manifests by ./dev build.
#pragma once

#include "core/message.hpp"

namespace swish {

enum class ActionName : std::uint8_t { kDrop, kZoom, kRotate, kScroll, kPlay, kInterval, kSlice, kStrike };
using Action = Message<ActionName>;

namespace actions {

/// Adds a drop to `water`, or a small vortex to the other field effects. A `size` of 1 equals a fingertip's.
struct Drop {
  static constexpr auto kName = ActionName::kDrop;
  glm::vec2 point{0.0F};
  float size{1.0F};
};

/// Zooms the camera by `factor`.
struct Zoom {
  static constexpr auto kName = ActionName::kZoom;
  float factor{0.0F};
};

/// Rotates the camera by `radians`.
struct Rotate {
  static constexpr auto kName = ActionName::kRotate;
  glm::vec2 radians{0.0F};
};

/// The page has scrolled down by `distance` CSS pixels. Effects receive it scaled by `scroll-force`.
struct Scroll {
  static constexpr auto kName = ActionName::kScroll;
  float distance{0.0F};
};

/// Every effect runs a demonstration gesture, for keyboard users.
struct Play {
  static constexpr auto kName = ActionName::kPlay;
};

/// The autoplay timer has fired on a single image.
struct Interval {
  static constexpr auto kName = ActionName::kInterval;
};

/// Cuts the image along the infinite line through (`x0`, `y0`) and (`x1`, `y1`), if `slice` is enabled. In a slideshow, a `direction` of -1 exposes the previous slide.
struct Slice {
  static constexpr auto kName = ActionName::kSlice;
  glm::vec2 from{0.0F};
  glm::vec2 to{0.0F};
  float direction{1.0F};
};

/// Shatters the image at (`x`, `y`), if the `glass` effect is enabled.
struct Strike {
  static constexpr auto kName = ActionName::kStrike;
  glm::vec2 point{0.0F};
};

}  // namespace actions

/// The valid range of each value of each action.
inline constexpr std::array<std::array<Range, kMaxValueCount>, 8> kActionRanges{{
    {kUvRange, kUvRange, Range{0.0F, 10.0F}},
    {Range{0.001F, 1000.0F}},
    {kUvRange, kUvRange},
    {Range{-100000.0F, 100000.0F}},
    {},
    {},
    {kUvRange, kUvRange, kUvRange, kUvRange, Range{-1.0F, 1.0F}},
    {kUvRange, kUvRange},
}};

enum class EventName : std::uint8_t { kNavigate, kFracture, kCollision, kRestore, kReveal, kSlice, kTear };
using Event = Message<EventName>;

namespace events {

/// A gesture requests the slide in `direction`, 1 or -1.
struct Navigate {
  static constexpr auto kName = EventName::kNavigate;
  float direction{0.0F};
};

/// Glass breaks.
struct Fracture {
  static constexpr auto kName = EventName::kFracture;
  glm::vec2 point{0.0F};
  float force{0.0F};
};

/// Pieces hit the floor; at most 20 a second.
struct Collision {
  static constexpr auto kName = EventName::kCollision;
  glm::vec2 point{0.0F};
  float force{0.0F};
};

/// The image is whole again.
struct Restore {
  static constexpr auto kName = EventName::kRestore;
};

/// `revealed` has changed.
struct Reveal {
  static constexpr auto kName = EventName::kReveal;
  float revealed{0.0F};
};

/// A cut is made.
struct Slice {
  static constexpr auto kName = EventName::kSlice;
  glm::vec2 from{0.0F};
  glm::vec2 to{0.0F};
};

/// Cloth tears.
struct Tear {
  static constexpr auto kName = EventName::kTear;
  glm::vec2 point{0.0F};
};

}  // namespace events

}  // namespace swish
