#include "effects/slice/piece_renderer.hpp"

#include <glm/common.hpp>

#include "shaders/effects/slice.hpp"

namespace swish {
namespace {

Material make_material(const char* vertex, const char* fragment) {
  Material material;
  material.add_vertex_source(vertex).add_fragment_source(fragment);
  return material;
}

Material make_piece_material() { return make_material(shaders::piece_vert, shaders::piece_frag); }
Material make_shadow_material() { return make_material(shaders::piece_vert, shaders::shadow_frag); }
Material make_blade_material() { return make_material(shaders::blade_vert, shaders::blade_frag); }

void draw_flashes(RenderContext& context, const SlicedImage& sliced_image, float glint) {
  constexpr float kFlashSeconds = 0.16F;
  for (const SlicedImage::Cut& cut : sliced_image.get_cuts()) {
    const float age =
        std::max(static_cast<float>(sliced_image.get_time() - cut.start_time), 0.F) / kFlashSeconds;
    if (age >= 1 || glint == 0) continue;
    // The flash travels along the cut and exits at its far end.
    const glm::vec2 span =
        cut.line.direction * glm::dot(sliced_image.get_image_size(), glm::abs(cut.line.direction));
    const float opacity = std::min(glint, 1.F) * (1 - age * age) * std::min(age * 20, 1.F);
    draw_blade(
        context,
        {cut.line.point + span * (age * age), cut.line.point + span * (1.05F + age), glint * 1.6F, opacity},
        sliced_image.get_image_size(), Blade::Space::kImage);
  }
}

}  // namespace

void draw_blade(RenderContext& context, const Blade& blade, glm::vec2 extent, Blade::Space space) {
  // Each corner is 0 or 1 along the blade, and -1 or 1 across it.
  static constexpr std::array<float, 12> kCorners{0, -1, 1, -1, 1, 1, 0, -1, 1, 1, 0, 1};
  context.draw_mesh(
      make_blade_material()
          .set_uniform("uBladeStart", blade.from)
          .set_uniform("uBladeEnd", blade.to)
          .set_uniform("uExtent", extent)
          .set_uniform("uInViewport", space == Blade::Space::kViewport ? 1.F : 0.F)
          .set_uniform("uGlint", blade.glint)
          .set_uniform("uOpacity", blade.opacity),
      {.vertices = std::as_bytes(std::span(kCorners)), .attributes = {2}, .cache_key = "blade"});
}

void PieceRenderer::precompile_shaders(RenderContext& context) {
  context.compile_material(make_piece_material());
  context.compile_material(make_shadow_material());
  context.compile_material(make_blade_material());
}

void PieceRenderer::draw(RenderContext& context, const SlicedImage& sliced_image, Image image,
                         const Settings& settings) {
  // More cuts open narrower gaps, so the shadows narrow too; otherwise the gaps would turn black.
  const float shadow_width = compute_mean_side(sliced_image.get_image_size()) *
                             (1 - 0.55F * sliced_image.get_cut_density()) *
                             (0.004F + 0.013F * sliced_image.get_max_opening() +
                              0.04F * sliced_image.get_exit_progress().value_or(0));
  const float darkness =
      settings.shadow * sliced_image.get_opacity() * std::min(4 * sliced_image.get_max_opening(), 1.F);
  shadow_vertices_.clear();
  pieces_.clear();
  for (const Piece& piece : sliced_image.get_pieces()) {
    const PieceMesher mesher(piece, sliced_image.get_image_size(), context.get_pixel_ratio());
    if (darkness > 0) mesher.add_shadow(shadow_vertices_, shadow_width, darkness);
    mesher.add_piece(pieces_, settings.glint * sliced_image.get_max_opening(), darkness);
  }
  context.draw_mesh(make_shadow_material().set_uniform("uSourceImage", image),
                    {get_vertex_bytes(shadow_vertices_), {2, 2, 2}});
  context.draw_mesh(
      make_piece_material()
          .set_uniform("uSourceImage", image)
          .set_uniform("uOpacity", sliced_image.get_opacity())
          .set_uniform("uThickness", PieceMesher::get_edge_thickness(sliced_image.get_image_size()) *
                                         context.get_pixel_ratio()),
      {get_vertex_bytes(pieces_), {2, 2, 4}});
  draw_flashes(context, sliced_image, settings.glint);
}

}  // namespace swish
