#include "core/shader_effect.hpp"

#include <numbers>

#include "core/user_material.hpp"

namespace swish {

void ShaderEffect::reset() {
  pointer_uv_ = host_.get_pointer_uv().value_or(pointer_uv_);
  hover_ = host_.get_pointer_uv() ? 1 : 0;
}

void ShaderEffect::advance_frame(float seconds) {
  constexpr float kHoverSeconds = 0.35F;
  pointer_uv_ = host_.get_pointer_uv().value_or(pointer_uv_);
  hover_ = std::clamp(hover_ + (host_.get_pointer_uv() ? seconds : -seconds) / kHoverSeconds, 0.F, 1.F);
}

bool ShaderEffect::is_moving() const {
  const bool is_settled =
      host_.get_pointer_uv() ? hover_ == 1 && pointer_uv_ == host_.get_pointer_uv() : hover_ == 0;
  const bool is_time_running = get_shader().uses_time && !host_.get_conditions().reduced_motion;
  return modifies_image() && (is_time_running || !is_settled);
}

void ShaderEffect::set_uniforms(Material& material, RenderContext& context) const {
  // A multiple of 2 pi, so that sines are continuous at the wrap, and small enough for float precision.
  constexpr double kTimePeriodSeconds = 1000 * std::numbers::pi;
  material.set_uniform("uNext", context.render_source_layer(host_.get_layers().next))
      .set_uniform("resolution", host_.get_image_size())
      .set_uniform("pointer", pointer_uv_)
      .set_uniform("hover", hover_ * hover_ * (3 - 2 * hover_))
      .set_uniform("time", static_cast<float>(std::fmod(host_.get_shader_time(), kTimePeriodSeconds)));
  set_user_uniforms(material, context, host_, get_shader());
}

}  // namespace swish
