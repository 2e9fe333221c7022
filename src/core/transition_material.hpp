#pragma once

#include "core/material.hpp"
#include "shaders/core.hpp"

namespace swish {

/// Returns the base material for a transition that is one fragment shader; see shaders/core/transition.glsl.
inline Material make_transition_material(Image from, Image to, float progress) {
  Material material;
  material.add_fragment_source(shaders::transition_glsl)
      .set_uniform("uFrom", from)
      .set_uniform("uTo", to)
      .set_uniform("uProgress", progress);
  return material;
}

}  // namespace swish
