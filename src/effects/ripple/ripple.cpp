#include "effects/ripple/ripple.hpp"

#include "core/plane_mesh.hpp"
#include "generated/modules.hpp"
#include "shaders/core.hpp"
#include "shaders/effects/ripple.hpp"

namespace swish {

void Ripple::handle_press(PointerPhase phase, const Press& press) {
  if (phase == PointerPhase::kDown) return get_camera().begin_drag(press.time);
  if (press.owner == this && press.position != press.previous_position) handle_drag(press);
  if (phase == PointerPhase::kMove || host_.get_presses().size() > 1) return;
  get_camera().end_drag(press.time, phase == PointerPhase::kUp ? host_.get_settings().inertia : 0);
  if (phase == PointerPhase::kUp && !press.is_drag()) handle_tap(press);
}

void Ripple::handle_drag(const Press& press) {
  constexpr float kMinPinchDistance = 12;
  const std::span<const Press> presses = host_.get_presses();
  if (presses.size() == 1)
    return get_camera().rotate_by_drag(
        (press.position - press.previous_position) / compute_mean_side(host_.get_layout().viewport),
        press.time);
  if (presses.size() > 2) return;
  const glm::vec2 other = presses[presses[0].pointer_id == press.pointer_id ? 1 : 0].position;
  get_camera().zoom(std::max(glm::distance(press.position, other), kMinPinchDistance) /
                    std::max(glm::distance(press.previous_position, other), kMinPinchDistance));
}

void Ripple::handle_tap(const Press& press) {
  constexpr double kDoubleTapSeconds = 0.5;
  constexpr float kDoubleTapRadius = 40;
  if (last_tap_ && press.time - last_tap_->time < kDoubleTapSeconds &&
      glm::distance(press.position, last_tap_->position) < kDoubleTapRadius)
    reset();
  last_tap_ = press;
}

bool Ripple::handle_action(const Action& action) {
  if (const auto zoom = action.get_if<actions::Zoom>()) get_camera().zoom(zoom->factor);
  if (const auto rotation = action.get_if<actions::Rotate>()) get_camera().rotate(rotation->radians);
  if (action.name == ActionName::kPlay) get_camera().rotate({0.25F, 0});
  if (const auto scroll = action.get_if<actions::Scroll>())
    sheet_.add_wave_time(std::abs(scroll->distance) * 0.004F);
  return false;
}

void Ripple::advance_frame(float seconds) {
  sheet_.advance(seconds, host_.get_settings(), host_.get_conditions().reduced_motion,
                 host_.is_autoplay_active());
}

bool Ripple::is_moving() const {
  const Conditions& conditions = host_.get_conditions();
  return sheet_.is_moving(host_.get_settings(), conditions.reduced_motion) ||
         (conditions.autoplay && !conditions.reduced_motion);
}

SheetPose Ripple::get_pose() const {
  return sheet_.get_pose(host_.get_settings(), host_.get_layout().viewport, host_.get_layout().frame);
}

std::optional<glm::vec2> Ripple::pick_uv(glm::vec2 position) const {
  return get_pose().pick_uv(position / host_.get_layout().viewport);
}

void Ripple::draw(RenderContext& context) {
  const SheetPose pose = get_pose();
  const glm::vec3 eye = pose.get_eye_position();
  const glm::vec2 eye_sign{eye.x < 0 ? -1 : 1, eye.z < 0 ? -1 : 1};
  const bool is_along_z = std::abs(eye.z) >= std::abs(eye.x);

  Material material;
  if (host_.get_settings().surface == Surface::kGrey) {
    material.add_define("GRAY");
  } else {
    material.set_uniform("uSourceImage", context.generate_mipmaps(context.render_previous_stages()));
  }
  material.add_vertex_source(shaders::vertex_hooks_glsl)
      .add_vertex_source(shaders::sheet_vert)
      .add_fragment_source(shaders::sheet_frag)
      .set_uniform("uProjection", pose.projection)
      .set_uniform("uViewWorld", pose.view_world)
      .set_uniform("uAmplitude", pose.amplitude)
      .set_uniform("uFrequency", pose.frequency)
      .set_uniform("uPhase", pose.phase)
      .set_uniform("uApexRounding", pose.apex_rounding)
      .set_uniform("uHalfSize", pose.half_size)
      .set_uniform("uGridRotation", is_along_z ? glm::vec4(eye_sign.x, 0, 0, eye_sign.y)
                                               : glm::vec4(0, eye_sign.y, eye_sign.x, 0));
  context.collect_surface_hooks(material);
  context.draw_mesh(material, get_plane_mesh());
}

std::unique_ptr<Effect> make_ripple_effect(Host& host) { return std::make_unique<Ripple>(host); }

}  // namespace swish
