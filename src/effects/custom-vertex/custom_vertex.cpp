#include <string_view>

#include "core/plane_mesh.hpp"
#include "core/shader_effect.hpp"
#include "generated/modules.hpp"
#include "shaders/effects/custom-vertex.hpp"
#include "shaders/shared.hpp"

namespace swish {
namespace {

/// Draws the previous stages on a plane, whose vertices the page's `customVertex` moves.
class CustomVertex final : public ShaderEffect {
 public:
  explicit CustomVertex(Host& host) : ShaderEffect(host, ShaderName::kCustomVertex) {}

  void draw(RenderContext& context) override {
    const Layout& layout = host_.get_layout();
    const bool uses_field = std::string_view(get_shader().source).contains("getField");
    Material material;
    material.add_vertex_source(shaders::velocity_inputs_glsl)
        .add_vertex_source(shaders::effect_inputs_glsl)
        .add_vertex_source(shaders::unpremultiply_glsl)
        .add_vertex_source(shaders::vertex_functions_glsl)
        .add_vertex_source(get_shader().source)
        .add_vertex_source(shaders::displaced_plane_vert)
        .add_fragment_source(shaders::displaced_plane_frag)
        .set_uniform("uSourceImage", context.generate_mipmaps(context.render_previous_stages()))
        .set_uniform("uEncodedField", uses_field ? context.render_field() : Image{})
        .set_uniform("uSegmentCount", static_cast<float>(kPlaneSegmentCount))
        .set_uniform("uBleed", layout.bleed / layout.frame.size);
    set_uniforms(material, context);
    context.draw_mesh(material, get_plane_mesh());
  }
};

}  // namespace

std::unique_ptr<Effect> make_custom_vertex_effect(Host& host) { return std::make_unique<CustomVertex>(host); }

}  // namespace swish
