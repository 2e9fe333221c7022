// Tears the image off in three strips. There is no simulation: each strip's fold is a function of progress.
#include "shaders/transitions/tear.hpp"

#include <glm/mat3x3.hpp>

#include "core/occlusion_map.hpp"
#include "core/transition_material.hpp"
#include "generated/modules.hpp"
#include "transitions/tear/flap_mesh.hpp"

namespace swish::tear {
namespace {

class TearTransition final : public Transition {
 public:
  TearTransition(Host& host, const TransitionStart& start) : host_(host), origin_(start.origin) {
    Random random(start.seed);
    pull_direction_ = rotate_by_angle(
        {-start.direction, 0}, random.sample_uniform(-0.2F, -0.06F) * static_cast<float>(start.direction));
    const glm::vec2 drag = start.drag_line
                               ? (start.drag_line->to - start.drag_line->from) * host.get_image_size()
                               : glm::vec2(0);
    if (glm::length(drag) > 1) pull_direction_ = glm::normalize(drag);
    seed_ = random.sample_uniform(0, 50);
    if (start.is_timed) host.emit_event(events::Tear{origin_});
  }

  void draw(RenderContext& context, Image from, Image to, float progress) override {
    const glm::vec2 size = compute_aspect_scale(host_.get_image_size());
    const TearLines lines = compute_tear_lines(size, pull_direction_, origin_);
    std::array<Fold, kStripCount> folds{};
    glm::mat3 uv_to_lifted_lengths;
    for (int strip = 0; strip < kStripCount; ++strip) {
      folds[strip] = compute_fold(size, lines, strip, progress);
      const glm::vec2 gradient = -folds[strip].direction * size;
      uv_to_lifted_lengths[0][strip] = gradient.x;
      uv_to_lifted_lengths[1][strip] = gradient.y;
      uv_to_lifted_lengths[2][strip] = folds[strip].position - (gradient.x + gradient.y) / 2;
    }
    flap_mesh_.build_bands(size, lines, folds);
    const Mesh mesh = context.upload_mesh(flap_mesh_.get_mesh());

    const Image paper_map =
        load_or_render_map(context, host_, paper_map_, [&] { return make_paper_map_material(lines); });
    const Image occlusion_map = render_shadows(context, mesh, from, paper_map);
    const auto add_shading = [&](Material& material, const char* main_source) -> Material& {
      return material.add_fragment_source(shaders::occlusion_map_glsl)
          .add_fragment_source(main_source)
          .set_uniform("uOcclusionMap", occlusion_map)
          .set_uniform("uPixelSize",
                       1 / (compute_mean_side(host_.get_image_size()) * context.get_pixel_ratio()))
          .set_uniform("uShadow", host_.get_settings().shadow);
    };

    Material poster = make_transition_material(from, to, progress);
    add_paper(poster, paper_map)
        .set_uniform("uUvToLiftedLengths", UniformData{{UniformType::Scalar::kFloat, 3, 3},
                                                       std::as_bytes(std::span(&uv_to_lifted_lengths, 1))});
    context.draw_fullscreen(add_shading(poster, shaders::poster_frag));

    Material flaps = make_flap_material(from, paper_map);
    flaps.add_fragment_source(shaders::light_direction_glsl)
        .add_fragment_source(shaders::back_face_glsl)
        .add_fragment_source(shaders::unpremultiply_glsl);
    context.draw_mesh(add_shading(flaps, shaders::flap_frag), mesh);
  }

 private:
  static Material& add_paper(Material& material, Image paper_map) {
    return material.add_fragment_source(shaders::value_noise_glsl)
        .add_fragment_source(shaders::paper_glsl)
        .set_uniform("uPaperMap", paper_map);
  }

  [[nodiscard]] Material make_paper_map_material(const TearLines& lines) const {
    Material material;
    add_paper(material, {})
        .add_fragment_source(shaders::paper_map_frag)
        .set_uniform("uTearDirection", lines.direction)
        .set_uniform("uTearOffset", lines.offset)
        .set_uniform("uHalfWidth", lines.half_width)
        .set_uniform("uTaper", lines.taper)
        .set_uniform("uMaxDeviation", TearLines::kMaxDeviation)
        .set_uniform("uNoiseSeed", seed_);
    return material;
  }

  [[nodiscard]] Material make_mesh_material() const {
    Material material;
    material.add_vertex_source(shaders::light_direction_glsl)
        .add_vertex_source(shaders::flap_vert)
        .set_uniform("uNoiseSeed", seed_);
    return material;
  }

  /// Returns a material with the sources and uniforms that both variants of flap.frag need.
  [[nodiscard]] Material make_flap_material(Image from, Image paper_map) const {
    Material material = make_mesh_material();
    add_paper(material, paper_map)
        .add_fragment_source(shaders::bleed_opacity_glsl)
        .set_uniform("uBleed", host_.get_layout().bleed)
        .set_uniform("uFrom", from);
    return material;
  }

  Image render_shadows(RenderContext& context, const Mesh& mesh, Image from, Image paper_map) const {
    OcclusionInputs inputs{make_flap_material(from, paper_map), make_mesh_material(), 0,
                           1.5F * host_.get_settings().shadow};
    inputs.height_material.add_define("HEIGHT_MAP")
        .add_fragment_source(shaders::occlusion_glsl)
        .add_fragment_source(shaders::flap_frag);
    inputs.occlusion_material.add_define("REST_POSITION")
        .add_fragment_source(shaders::occlusion_glsl)
        .add_fragment_source(shaders::flap_occlusion_frag);
    return render_occlusion_map(context, host_, mesh, std::move(inputs));
  }

  Host& host_;
  glm::vec2 origin_;
  /// The direction in which the middle strip is pulled.
  glm::vec2 pull_direction_{0};
  float seed_ = 0;
  FlapMesh flap_mesh_;
  PersistentImage paper_map_;
};

}  // namespace
}  // namespace swish::tear

namespace swish {

std::unique_ptr<Transition> make_tear_transition(Host& host, const TransitionStart& start) {
  return std::make_unique<tear::TearTransition>(host, start);
}

}  // namespace swish
