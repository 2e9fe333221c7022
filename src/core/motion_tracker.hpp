#pragma once

#include <optional>

#include "core/input.hpp"
#include "core/velocity_tracker.hpp"

namespace swish {

/// Smoothed, in image sizes per second, with y down.
struct Velocities {
  glm::vec2 pointer{0};
  /// The rate at which the scroll offsets increase.
  glm::vec2 scroll{0};
  /// The element's own motion in the browser's viewport.
  glm::vec2 box{0};
};

/// Derives `Velocities` from input. Lengths are in image sizes, and times are scene time in seconds.
class MotionTracker {
 public:
  /// Follows one pointer: the latest that was pressed, or else the first that moved.
  void handle_pointer(int pointer_id, PointerPhase phase, glm::vec2 position, double time) {
    const bool is_followed = pointer_ && pointer_->id == pointer_id;
    if (pointer_ && !is_followed && phase != PointerPhase::kDown) return;
    if (phase == PointerPhase::kCancel || phase == PointerPhase::kLeave) return release_pointer();
    if (is_followed) pointer_tracker_.add_displacement(position - pointer_->position, time);
    pointer_ = {pointer_id, position};
  }
  /// Makes the next pointer position cause no displacement.
  void release_pointer() { pointer_.reset(); }

  void add_page_motion(glm::vec2 scroll_displacement, glm::vec2 box_displacement, double time) {
    scroll_tracker_.add_displacement(scroll_displacement, time);
    box_tracker_.add_displacement(box_displacement, time);
  }

  void advance_to(double time) {
    pointer_tracker_.advance_to(time);
    scroll_tracker_.advance_to(time);
    box_tracker_.advance_to(time);
  }

  [[nodiscard]] bool is_moving() const {
    return pointer_tracker_.is_moving() || scroll_tracker_.is_moving() || box_tracker_.is_moving();
  }
  [[nodiscard]] Velocities get_velocities() const {
    return {pointer_tracker_.get_velocity(), scroll_tracker_.get_velocity(), box_tracker_.get_velocity()};
  }

 private:
  struct Pointer {
    int id;
    glm::vec2 position;
  };

  VelocityTracker pointer_tracker_;
  VelocityTracker scroll_tracker_;
  VelocityTracker box_tracker_;
  std::optional<Pointer> pointer_;
};

}  // namespace swish
