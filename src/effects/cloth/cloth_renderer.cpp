#include "effects/cloth/cloth_renderer.hpp"

#include "core/occlusion_map.hpp"
#include "shaders/effects/cloth.hpp"

namespace swish::cloth {
namespace {

Material make_weave_map_material() {
  Material material;
  material.add_fragment_source(shaders::value_noise_glsl)
      .add_fragment_source(shaders::weave_glsl)
      .add_fragment_source(shaders::weave_map_frag);
  return material;
}

}  // namespace

void ClothRenderer::draw_cloth(RenderContext& context, const Host& host, const Cloth& cloth, Image image,
                               Image background) {
  const float tick_fraction =
      cloth.get_state() == Cloth::State::kTornAtRest ? 1 : host.get_clock().get_tick_fraction();
  mesh_.build_triangles(cloth, tick_fraction,
                        1 / (compute_mean_side(host.get_image_size()) * context.get_pixel_ratio()));
  draw_passes(context, host,
              {context.upload_mesh(mesh_.get_mesh()), cloth.get_grid().get_size(), cloth.get_effect_weight(),
               image, background});
}

void ClothRenderer::draw_passes(RenderContext& context, const Host& host, const PassInputs& inputs) {
  constexpr float kBackgroundHeight = -0.085F;
  const Settings& settings = host.get_settings();
  const Image weave_map =
      context.generate_mipmaps(load_or_render_map(context, host, weave_map_, make_weave_map_material));
  const auto make_mesh_material = [&] {
    Material material;
    material.add_vertex_source(shaders::cloth_vert)
        .set_uniform("uClothSize", inputs.cloth_size)
        .set_uniform("uEyeDistance", get_eye_position(inputs.cloth_size).z)
        .set_uniform("uEffectWeight", inputs.effect_weight);
    return material;
  };
  Material surface = make_mesh_material();
  surface.add_fragment_source(shaders::bleed_opacity_glsl)
      .add_fragment_source(shaders::value_noise_glsl)
      .add_fragment_source(shaders::weave_glsl)
      .add_fragment_source(shaders::fray_glsl)
      .set_uniform("uBleed", host.get_layout().bleed)
      .set_uniform("uSourceImage", inputs.image)
      .set_uniform("uWeaveMap", weave_map);

  OcclusionInputs occlusion{surface, make_mesh_material(), kBackgroundHeight, 1.15F * settings.shadow};
  occlusion.height_material.add_fragment_source(shaders::occlusion_glsl)
      .add_fragment_source(shaders::height_frag);
  occlusion.occlusion_material.add_define("REST_POSITION")
      .add_fragment_source(shaders::occlusion_glsl)
      .add_fragment_source(shaders::cloth_occlusion_frag);
  const Image occlusion_map = render_occlusion_map(context, host, inputs.mesh, std::move(occlusion));

  context.draw_fullscreen(Material()
                              .add_fragment_source(shaders::occlusion_map_glsl)
                              .add_fragment_source(shaders::background_frag)
                              .set_uniform("uBackground", inputs.background)
                              .set_uniform("uOcclusionMap", occlusion_map)
                              .set_uniform("uEffectWeight", inputs.effect_weight));
  surface.add_fragment_source(shaders::occlusion_map_glsl)
      .add_fragment_source(shaders::light_direction_glsl)
      .add_fragment_source(shaders::back_face_glsl)
      .add_fragment_source(shaders::unpremultiply_glsl)
      .add_fragment_source(shaders::cloth_frag)
      .set_uniform("uOcclusionMap", occlusion_map)
      .set_uniform("uLight", settings.light)
      .set_uniform("uSheen", settings.sheen)
      .set_uniform("uShadow", settings.shadow);
  context.draw_mesh(surface, inputs.mesh);
}

}  // namespace swish::cloth
