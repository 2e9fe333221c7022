// Concatenates a material's sources into complete shaders.
//
// A hook source defines any of the functions `displaceUv`, `compositeColor`, `shadeColor`, `postprocessColor`
// and `displaceVertex`. Several sources may define the same hook. The stage's last source calls all the
// definitions, in order, through the macros `displaceUvHooks(x)` and so on.
#pragma once

#include "core/material.hpp"
#include "render/string_builder.hpp"

namespace swish {

StringBuilder compose_vertex_shader(const Material& material);
StringBuilder compose_fragment_shader(const Material& material);

}  // namespace swish
