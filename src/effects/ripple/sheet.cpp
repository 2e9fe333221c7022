#include "effects/ripple/sheet.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

namespace swish {
namespace {

constexpr double kPeriod = 2 * std::numbers::pi;
constexpr float kIntroSeconds = 1.1F;
constexpr float kTanHalfFov = 0.3F;
constexpr float kViewportFill = 0.95F;

glm::quat make_lean_rotation(float degrees) {
  return glm::angleAxis(glm::radians(90 - degrees), glm::vec3(1, 0, 0));
}

// The inverse of a rotation is its transpose.
glm::vec3 apply_inverse_rotation(const glm::mat4& rigid_transform, glm::vec3 v) {
  return v * glm::mat3(rigid_transform);
}

}  // namespace

float SheetPose::get_height(glm::vec2 p) const {
  return amplitude * std::sin(frequency * std::sqrt(glm::dot(p, p) + apex_rounding) + phase);
}

glm::vec3 SheetPose::get_eye_position() const {
  return apply_inverse_rotation(view_world, -glm::vec3(view_world[3]));
}

std::optional<glm::vec2> SheetPose::pick_uv(glm::vec2 viewport_uv) const {
  constexpr int kMarchStepCount = 48;
  constexpr float kMaxPickDistance = 40;
  const glm::vec3 from = get_eye_position();
  const glm::vec3 ray = apply_inverse_rotation(view_world, {(2 * viewport_uv.x - 1) / projection[0][0],
                                                            (1 - 2 * viewport_uv.y) / projection[1][1], -1});
  if (std::abs(ray.y) < 1e-4F) return std::nullopt;
  const auto get_ray_point = [&](float t) { return glm::vec2(from.x + ray.x * t, from.z + ray.z * t); };
  const auto get_clearance = [&](float t) {
    return (from.y + ray.y * t - get_height(get_ray_point(t))) * (ray.y < 0 ? 1.F : -1.F);
  };

  // Ray-march through the slab that bounds the waves, then bisect the step that crossed the surface.
  const float slab = (amplitude + 1e-4F) / std::abs(ray.y);
  float t = -from.y / ray.y - slab;
  float step = 2 * slab / kMarchStepCount;
  for (int i = 0; i < kMarchStepCount && get_clearance(t + step) > 0; ++i) t += step;
  for (int i = 0; i < 10; ++i) {
    step /= 2;
    if (get_clearance(t + step) > 0) t += step;
  }
  if (!(t > 0 && glm::length(get_ray_point(t)) < kMaxPickDistance)) return std::nullopt;
  return get_ray_point(t) / half_size * 0.5F + 0.5F;
}

void Sheet::reset() {
  camera_ = {};
  pending_wave_time_ = 0;
  intro_progress_ = 1;
}

void Sheet::advance(float seconds, const Settings& settings, bool reduced_motion, bool is_swaying) {
  intro_progress_ = reduced_motion ? 1 : std::min(intro_progress_ + seconds / kIntroSeconds, 1.F);
  const float consumed_time =
      pending_wave_time_ > 1e-3F ? pending_wave_time_ * (1 - std::exp(-6 * seconds)) : pending_wave_time_;
  pending_wave_time_ -= consumed_time;
  if (!reduced_motion)
    wave_time_ =
        glm::mod(wave_time_ + static_cast<double>(seconds) * settings.wave_speed + consumed_time, kPeriod);
  if (is_swaying) sway_time_ = glm::mod(sway_time_ + seconds * 0.3, kPeriod);
  camera_.advance(seconds, settings.inertia);
}

bool Sheet::is_moving(const Settings& settings, bool reduced_motion) const {
  return intro_progress_ < 1 || pending_wave_time_ > 0 || camera_.is_coasting() ||
         (!reduced_motion && settings.wave_speed > 0 && settings.wave_height > 0);
}

SheetPose Sheet::get_pose(const Settings& settings, glm::vec2 viewport, Placement placement) const {
  SheetPose pose;
  // At 0 the sheet is flat and coincides with the unmodified image; at 1 it has its full lean and waves.
  float intro = 1;
  const auto time = static_cast<float>(wave_time_);
  if (settings.surface == Surface::kGrey) {
    pose.frequency = settings.wave_density * std::sin(time);
  } else {
    pose.half_size = placement.size / std::max(placement.size.x, placement.size.y);
    pose.frequency = settings.wave_density;
    pose.phase = -2 * time;
    pose.apex_rounding = 0.012F;
    intro = glm::smoothstep(0.F, 1.F, intro_progress_);
  }
  pose.amplitude = settings.wave_height * intro;

  const glm::vec2 view_slope = kTanHalfFov * viewport / compute_mean_side(viewport);
  const glm::vec3 near_corner =
      make_lean_rotation(settings.lean) * glm::vec3(pose.half_size.x, 0, pose.half_size.y);
  const float fit_distance =
      near_corner.z + std::max(near_corner.x / view_slope.x,
                               (std::abs(near_corner.y) + settings.wave_height) / view_slope.y) /
                          kViewportFill;
  // Perspective enlarges the near edge, so a small upward offset centers the sheet.
  const glm::vec3 floating_position{0, -near_corner.y * near_corner.z / fit_distance, -fit_distance};
  const float units_per_pixel = 2 * pose.half_size.y / placement.size.y;
  const glm::vec2 center_offset = (placement.origin + (placement.size - viewport) / 2.F) * units_per_pixel;
  const glm::vec3 flat_position{center_offset.x, -center_offset.y,
                                -viewport.y / 2 * units_per_pixel / view_slope.y};

  const auto sway = static_cast<float>(sway_time_);
  const glm::quat sway_rotation(glm::vec3(0.08F * std::sin(2 * sway), 0.22F * std::sin(sway), 0));
  pose.view_world =
      glm::mat4_cast(camera_.get_rotation() * sway_rotation * make_lean_rotation(settings.lean * intro));
  // The camera pulls back only to fit the lean and the waves, so a flat sheet is exactly the image.
  const float pullback = std::min(settings.lean / 12 + settings.wave_height / 0.02F, 1.F);
  pose.view_world[3] = {glm::mix(flat_position, floating_position, intro * pullback), 1};
  // Zooming narrows the field of view, so the eye never intersects the sheet.
  const glm::vec2 frustum_extent = view_slope / camera_.get_magnification() * 0.01F;
  pose.projection =
      glm::frustum(-frustum_extent.x, frustum_extent.x, -frustum_extent.y, frustum_extent.y, 0.01F, 1000.F);
  return pose;
}

}  // namespace swish
