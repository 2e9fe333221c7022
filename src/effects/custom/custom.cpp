#include "shaders/effects/custom.hpp"

#include "core/shader_effect.hpp"
#include "generated/modules.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

/// Applies the page's `customEffect`, which defines `vec4 effect(vec2 uv)`, to the composited image.
class Custom final : public ShaderEffect {
 public:
  explicit Custom(Host& host) : ShaderEffect(host, ShaderName::kCustomEffect) {}

  void add_image_hooks(Material& material, RenderContext& context) override {
    if (!modifies_image()) return;
    material.add_fragment_source(shaders::velocity_inputs_glsl)
        .add_fragment_source(shaders::effect_inputs_glsl)
        .add_fragment_source(shaders::unpremultiply_glsl)
        .add_fragment_source(shaders::effect_functions_glsl)
        .add_fragment_source(get_shader().source)
        .add_fragment_hooks(shaders::custom_glsl);
    set_uniforms(material, context);
  }
};

}  // namespace

std::unique_ptr<Effect> make_custom_effect(Host& host) { return std::make_unique<Custom>(host); }

}  // namespace swish
