#pragma once

#include "core/effect.hpp"

namespace swish {

/// The base of an effect that runs the page's GLSL with the inputs of shaders/shared/effect_inputs.glsl.
class ShaderEffect : public Effect {
 public:
  ShaderEffect(Host& host, ShaderName name) : Effect(host), name_(name) {}

  void reset() override;
  void advance_frame(float seconds) override;
  [[nodiscard]] bool is_moving() const override;
  [[nodiscard]] bool modifies_image() const override { return get_shader().id != 0; }

 protected:
  [[nodiscard]] const UserShader& get_shader() const { return host_.get_user_shader(name_); }
  /// Sets the inputs, and the shader's own uniforms.
  void set_uniforms(Material& material, RenderContext& context) const;

 private:
  ShaderName name_;
  glm::vec2 pointer_uv_{0.5F};
  float hover_ = 0;
};

}  // namespace swish
