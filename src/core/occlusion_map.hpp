// Soft shadows of a mesh, on itself and on a wall behind it, at reduced resolution.
#pragma once

#include "core/texture_map.hpp"
#include "shaders/shared.hpp"

namespace swish {

struct OcclusionInputs {
  /// Outputs `encodeHeight` (see occlusion.glsl) at the mesh's projected positions.
  Material height_material;
  /// Outputs `computeOcclusion` at the mesh's rest positions, with an alpha of 0. Triangles that overlap
  /// there must use different channels.
  Material occlusion_material;
  /// In mean sides of the image, toward the viewer.
  float wall_height;
  /// The opacity of the wall's shadow per unit of occlusion.
  float wall_shadow_strength;
};

/// Returns the image for occlusion_map.glsl: the mesh's occlusion in rgb, and the opacity of the wall's
/// shadow in alpha. Layers that overlap on screen are apart at rest, so magnifying it causes no halos at
/// silhouettes.
inline Image render_occlusion_map(RenderContext& context, const Host& host, const Mesh& mesh,
                                  OcclusionInputs inputs) {
  // A texel is as wide as the filter of the first tap in `computeOcclusion`.
  constexpr float kTexelCount = 512;
  const float scale = compute_map_scale(context, host, kTexelCount);
  context.push_target(scale);
  context.draw_mesh(inputs.height_material, mesh);
  const Image height_map = context.generate_mipmaps(context.pop_target());

  context.push_target(scale);
  context.draw_fullscreen(Material()
                              .add_fragment_source(shaders::occlusion_glsl)
                              .add_fragment_source(shaders::bleed_opacity_glsl)
                              .add_fragment_source(shaders::wall_shadow_frag)
                              .set_uniform("uHeightMap", height_map)
                              .set_uniform("uWallHeight", inputs.wall_height)
                              .set_uniform("uWallShadowStrength", inputs.wall_shadow_strength)
                              .set_uniform("uBleed", host.get_layout().bleed));
  context.draw_mesh(inputs.occlusion_material.set_uniform("uHeightMap", height_map), mesh);
  const Image dithered_map = context.pop_target();

  context.push_target(scale);
  context.draw_fullscreen(Material()
                              .add_fragment_source(shaders::occlusion_blur_frag)
                              .set_uniform("uOcclusionMap", dithered_map));
  return context.pop_target();
}

}  // namespace swish
