#include "effects/ripple/camera.hpp"

namespace swish {
namespace {

constexpr float kRadiansPerViewport = 2.6F;
constexpr float kVelocitySmoothingSeconds = 0.05F;
constexpr float kMaxAngularSpeed = 8;
constexpr float kMinAngularSpeed = 0.01F;

}  // namespace

void Camera::begin_drag(double time) {
  is_dragging_ = true;
  angular_velocity_ = {0, 0};
  last_drag_time_ = time;
}

void Camera::rotate_by_drag(glm::vec2 drag, double time) {
  const glm::vec2 radians = drag * kRadiansPerViewport;
  if (!std::isfinite(glm::length(radians)) || !std::isfinite(time)) return;
  rotate(radians);
  // An exponential moving average of the angular velocity, weighted by each sample's duration.
  const float seconds = std::max(static_cast<float>(time - last_drag_time_), 1e-3F);
  angular_velocity_ =
      glm::mix(radians / seconds, angular_velocity_, std::exp(-seconds / kVelocitySmoothingSeconds));
  last_drag_time_ = time;
}

void Camera::end_drag(double time, float inertia) {
  is_dragging_ = false;
  angular_velocity_ *=
      std::exp(-std::max(static_cast<float>(time - last_drag_time_), 0.F) / kVelocitySmoothingSeconds);
  const float speed = glm::length(angular_velocity_);
  angular_velocity_ = inertia > 0 && speed > kMinAngularSpeed
                          ? angular_velocity_ * std::min(kMaxAngularSpeed / speed, 1.F)
                          : glm::vec2(0);
}

void Camera::zoom(float factor) {
  if (!std::isnan(factor)) magnification_ = std::clamp(magnification_ * factor, 0.4F, 3.F);
}

void Camera::advance(float seconds, float inertia) {
  if (!is_coasting()) return;
  const float decay = inertia > 0 ? std::exp(-seconds / inertia) : 0;
  rotate(angular_velocity_ * (inertia * (1 - decay)));
  angular_velocity_ *= decay;
  if (glm::length(angular_velocity_) < kMinAngularSpeed) angular_velocity_ = {0, 0};
}

void Camera::rotate(glm::vec2 radians) {
  const float angle = glm::length(radians);
  if (angle < 1e-9F || !std::isfinite(angle)) return;
  rotation_ = glm::normalize(glm::angleAxis(angle, glm::vec3(radians.y, radians.x, 0) / angle) * rotation_);
}

}  // namespace swish
