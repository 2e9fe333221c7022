#pragma once

#include "core/host.hpp"

namespace swish {

/// Sets the ID and the uniforms of `shader`, and those of shaders/shared/velocity_inputs.glsl. A sampler
/// without a texture gets `fallback`. Returns whether any sampler has a texture.
bool set_user_uniforms(Material& material, RenderContext& context, const Host& host, const UserShader& shader,
                       Image fallback = {});

}  // namespace swish
