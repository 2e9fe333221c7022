#include "support/draw_inputs.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace swish::test {
namespace {

constexpr Image kPlaceholderImage{1};

std::vector<float> read_floats(std::span<const std::byte> bytes) {
  std::vector<float> values(bytes.size() / sizeof(float));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
  return values;
}

/// Draws nothing, and passes the inputs of each draw call to a visitor.
class InputReader final : public RenderContext {
 public:
  explicit InputReader(const DrawInputVisitor& visit) : visit_(visit) {}

  void draw_mesh(const Material& material, const Mesh& mesh) override {
    draw_fullscreen(material);
    if (mesh.cache_key == nullptr) read_vertices(mesh.vertices, mesh.attributes);
    if (mesh.is_instanced()) read_vertices(mesh.instances, mesh.instance_attributes);
  }
  void draw_fullscreen(const Material& material) override {
    for (const Material::Uniform& input : material.uniforms)
      std::visit([&](const auto& value) { read_input(input.name, value); }, input.value);
  }
  Mesh upload_mesh(const Mesh& mesh) override { return mesh; }
  void push_target(float /*scale*/) override {}
  Image pop_target() override { return kPlaceholderImage; }
  void store_image(PersistentImage& /*handle*/, Image /*image*/) override {}
  std::optional<Image> load_image(const PersistentImage& /*handle*/) override { return std::nullopt; }
  void add_effect_mask(Material& /*material*/) override {}
  void draw_image(Image /*image*/) override {}
  void compile_material(const Material& /*material*/) override {}
  void draw_previous_stages() override {}
  Image render_previous_stages() override { return kPlaceholderImage; }
  void draw_layer(LayerId /*layer*/) override {}
  Image render_layer(LayerId /*layer*/) override { return kPlaceholderImage; }
  Image render_source_layer(LayerId /*layer*/) override { return kPlaceholderImage; }
  Image render_field() override { return kPlaceholderImage; }
  Image get_texture(LayerId /*layer*/) override { return kPlaceholderImage; }
  Image generate_mipmaps(Image image) override { return image; }
  void collect_surface_hooks(Material& /*material*/) override {}
  [[nodiscard]] float get_pixel_ratio() const override { return 1; }

 private:
  using Kind = DrawInput::Kind;

  /// Skips packed attributes, whose bytes are not floats.
  void read_vertices(std::span<const std::byte> bytes, const AttributeList& attributes) {
    const auto is_float = [](Attribute attribute) { return attribute.format == Attribute::Format::kFloat; };
    if (std::ranges::all_of(attributes, is_float)) visit_({Kind::kVertices, "a mesh", read_floats(bytes)});
  }
  void read_input(const char* name, float value) { visit_({Kind::kUniform, name, {&value, 1}}); }
  void read_input(const char* name, const Image& image) { read_input(name, image.uv_transform); }
  void read_input(const char* name, const glm::mat4& matrix) {
    visit_({Kind::kMatrix, name, {glm::value_ptr(matrix), sizeof matrix / sizeof(float)}});
  }
  void read_input(const char* name, const UniformData& data) {
    if (data.type.scalar == UniformType::Scalar::kFloat)
      visit_({Kind::kUniform, name, read_floats(data.bytes)});
  }
  void read_input(const char* name, const FieldImage& field) {
    for (const Plane& plane : field.current) {
      for (int y = 0; y < plane.get_grid_size().y; ++y)
        visit_({Kind::kFieldRow, name, {plane.at(0, y), plane.at(plane.get_grid_size().x, y)}});
    }
  }
  template <class Vector>
  void read_input(const char* name, const Vector& vector) {
    visit_({Kind::kUniform, name, {glm::value_ptr(vector), sizeof vector / sizeof(float)}});
  }

  const DrawInputVisitor& visit_;
};

}  // namespace

void for_each_draw_input(const Scene& scene, const DrawInputVisitor& visit) {
  InputReader reader(visit);
  for (const Pipeline::Entry& entry : scene.get_pipeline().get_entries()) {
    Effect* effect = entry.effect.get();
    Material material;
    effect->add_image_hooks(material, reader);
    effect->add_surface_hooks(material);
    reader.draw_fullscreen(material);
    if (effect->modifies_image()) {
      effect->draw_pass(reader, kPlaceholderImage, scene.get_current_layer());
      effect->draw(reader);
    }
    if (effect->has_overlay()) effect->draw_overlay(reader);
  }
  for (const Playback& playback : scene.get_playbacks().get_entries()) {
    if (playback.progress <= 0 || playback.progress >= 1) continue;
    const Image from = playback.from == kNoLayer ? Image{} : kPlaceholderImage;
    playback.transition->draw(reader, from, kPlaceholderImage, playback.progress);
  }
}

}  // namespace swish::test
