#pragma once

#include "core/render_context.hpp"
#include "shaders/core.hpp"

namespace swish {

/// Returns the base material for an `Effect::draw_pass` that is one fragment shader; see
/// shaders/core/pass.glsl.
inline Material make_pass_material(RenderContext& context, Image input) {
  Material material;
  context.add_effect_mask(material);
  material.add_fragment_source(shaders::pass_glsl).set_uniform("uInput", input);
  return material;
}

}  // namespace swish
