#pragma once

#include "core/host.hpp"

namespace swish {

struct TransitionStart {
  /// The point that a drag has grabbed or else the pointer position, in uv; the center without a pointer.
  glm::vec2 origin{0.5F};
  /// The drag that requested or holds the transition, if any, in uv.
  std::optional<Movement> drag_line{};
  /// 1 for the next slide, -1 for the previous slide.
  int direction = 1;
  /// The random seed. It is constant for transitions that the `progress` attribute scrubs.
  std::uint32_t seed = 1;
  /// True if the clock drives the transition, and false if a drag or the `progress` attribute does.
  bool is_timed = false;
};

/// One transition between two images. The image size may change while it plays.
class Transition {
 public:
  Transition() = default;
  Transition(const Transition&) = delete;
  Transition& operator=(const Transition&) = delete;
  virtual ~Transition() = default;

  /// Called before `draw` while a pointer holds the transition. `drag` runs from the grabbed point to the
  /// pointer, in uv. After the release, the last value applies.
  virtual void follow_drag(Movement /*drag*/) {}
  /// `progress` is between 0 and 1, is linear in time, and may arrive in any order. The output must be a pure
  /// function of `progress` and the drag, and converge to `from` at 0 and to `to` at 1. Either image may be
  /// transparent.
  virtual void draw(RenderContext& context, Image from, Image to, float progress) = 0;
};

}  // namespace swish
