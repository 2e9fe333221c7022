#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/settings.hpp"

namespace swish {

/// An orbit camera for the sheet: its rotation, with inertia, and its magnification.
class Camera {
 public:
  void begin_drag(double time);
  /// `drag` is in fractions of the viewport's size.
  void rotate_by_drag(glm::vec2 drag, double time);
  void end_drag(double time, float inertia);
  /// Rotates immediately, with no inertia.
  void rotate(glm::vec2 radians);
  void zoom(float factor);
  void advance(float seconds, float inertia);

  [[nodiscard]] bool is_coasting() const { return !is_dragging_ && angular_velocity_ != glm::vec2(0); }
  [[nodiscard]] glm::quat get_rotation() const { return rotation_; }
  [[nodiscard]] float get_magnification() const { return magnification_; }

 private:
  glm::quat rotation_{1, 0, 0, 0};
  float magnification_ = 1;
  glm::vec2 angular_velocity_{0};
  double last_drag_time_ = 0;
  bool is_dragging_ = false;
};

}  // namespace swish
