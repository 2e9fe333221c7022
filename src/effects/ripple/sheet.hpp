#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "core/host.hpp"
#include "effects/ripple/camera.hpp"

namespace swish {

/// The sheet in one frame: the inputs of its shader, and picking from viewport coordinates.
struct SheetPose {
  glm::mat4 projection{1};
  glm::mat4 view_world{1};
  glm::vec2 half_size{1};
  /// The height at `p` is `amplitude * sin(frequency * sqrt(dot(p, p) + apex_rounding) + phase)`.
  float amplitude = 0;
  float frequency = 0;
  float phase = 0;
  float apex_rounding = 0;

  [[nodiscard]] float get_height(glm::vec2 p) const;
  [[nodiscard]] glm::vec3 get_eye_position() const;
  /// Returns the image uv that is visible at `viewport_uv`. The surface extends past the sheet's edges, up to
  /// `kMaxPickDistance`.
  [[nodiscard]] std::optional<glm::vec2> pick_uv(glm::vec2 viewport_uv) const;
};

/// The ripple effect's clock and camera.
class Sheet {
 public:
  /// Restores the camera, and ends all motion except that of the waves.
  void reset();
  void advance(float seconds, const Settings& settings, bool reduced_motion, bool is_swaying);
  /// Advances the waves by an additional `wave_time`, spread over the next few frames.
  void add_wave_time(float wave_time) { pending_wave_time_ = std::min(pending_wave_time_ + wave_time, 2.F); }

  [[nodiscard]] bool is_moving(const Settings& settings, bool reduced_motion) const;
  [[nodiscard]] SheetPose get_pose(const Settings& settings, glm::vec2 viewport, Placement placement) const;
  Camera& get_camera() { return camera_; }

 private:
  Camera camera_;
  /// Both times wrap at one period, so they keep float precision however long the effect runs.
  double wave_time_ = 0;
  double sway_time_ = 0;
  float pending_wave_time_ = 0;
  float intro_progress_ = 0;
};

}  // namespace swish
