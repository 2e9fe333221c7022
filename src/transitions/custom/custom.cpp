#include "shaders/transitions/custom.hpp"

#include "core/user_material.hpp"
#include "generated/modules.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

/// Runs a gl-transitions shader. Those are written in GLSL ES 1.00, and some depend on its looser rules.
class Custom final : public Transition {
 public:
  Custom(Host& host, const TransitionStart& start) : host_(host), is_backward_(start.direction < 0) {}

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    const UserShader& shader = host_.get_user_shader(ShaderName::kCustomTransition);
    Material material;
    material.preamble = "#version 100\n#define texture texture2D\n";
    const bool has_texture = set_user_uniforms(material, context, host_, shader, is_backward_ ? to : from);
    context.draw_fullscreen(material.add_vertex_source(shaders::custom_vert)
                                .add_fragment_source(shaders::velocity_inputs_glsl)
                                .add_fragment_source(shaders::transition_inputs_glsl)
                                .add_fragment_source(shader.id != 0 ? shader.source : shaders::dissolve_glsl)
                                .add_fragment_source(shaders::custom_frag)
                                .set_uniform("uFrom", is_backward_ ? to : from)
                                .set_uniform("uTo", is_backward_ ? from : to)
                                .set_uniform("uHasTexture", has_texture ? 1.F : 0.F)
                                .set_uniform("progress", is_backward_ ? 1 - progress : progress)
                                .set_uniform("ratio", host_.get_image_size().x / host_.get_image_size().y));
  }

 private:
  Host& host_;
  bool is_backward_;
};

}  // namespace

std::unique_ptr<Transition> make_custom_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<Custom>(host, start);
}

}  // namespace swish
