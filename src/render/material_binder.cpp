#include "render/material_binder.hpp"

#include <glm/common.hpp>

#include "core/settings.hpp"

namespace swish {
namespace {

template <class Value>
UniformData make_uniform_data(const Value& value, std::uint8_t row_count, std::uint8_t column_count = 1) {
  constexpr auto kScalar =
      std::is_integral_v<Value> ? UniformType::Scalar::kInt : UniformType::Scalar::kFloat;
  return {{kScalar, row_count, column_count}, std::as_bytes(std::span(&value, 1))};
}

/// The result refers to `value`, and is empty for a texture.
UniformData get_uniform_data(const Material::Value& value) {
  if (const auto* number = std::get_if<float>(&value)) return make_uniform_data(*number, 1);
  if (const auto* pair = std::get_if<glm::vec2>(&value)) return make_uniform_data(*pair, 2);
  if (const auto* vector = std::get_if<glm::vec4>(&value)) return make_uniform_data(*vector, 4);
  if (const auto* matrix = std::get_if<glm::mat4>(&value)) return make_uniform_data(*matrix, 4, 4);
  if (const auto* data = std::get_if<UniformData>(&value)) return *data;
  return {};
}

}  // namespace

bool MaterialBinder::bind_material(const Material& material, const TargetView& view) {
  gl::Program* program = device_.get_linked_program(material);
  if (program == nullptr) return false;
  program->use();
  images_.clear();
  set_uniform(*program, "uImageSize", view.image_size);
  set_uniform(*program, "uPixelRatio", view.pixel_ratio);
  set_uniform(*program, "uHalfPixelSize", 0.5F / glm::max(view.image_size * view.pixel_ratio, 1.F));
  set_uniform(*program, "uMeanSide", compute_mean_side(view.image_size));
  set_uniform(*program, "uAspectScale", compute_aspect_scale(view.image_size));
  set_uniform(*program, "uHasBleed", view.target.bleed > 0 ? 1.F : 0.F);
  set_uniform(*program, "uUvToClip", view.uv_to_clip);
  set_uniform(*program, "uViewportToClip", view.viewport_to_clip);
  for (const auto& [name, value] : material.uniforms) set_uniform(*program, name, value);
  // Textures are bound last, because uploading a field changes the binding of unit 0.
  return device_.bind_images(images_, material.user_shader_id);
}

void MaterialBinder::set_uniform(gl::Program& program, const char* name, const Material::Value& value) {
  const auto* image = std::get_if<Image>(&value);
  const auto* field = std::get_if<FieldImage>(&value);
  if (image == nullptr && field == nullptr) {
    program.set_uniform(name, "", get_uniform_data(value));
    return;
  }
  if (image != nullptr) program.set_uniform(name, "UvTransform", make_uniform_data(image->uv_transform, 4));
  const auto unit = static_cast<int>(images_.size());
  if (program.set_uniform(name, "", make_uniform_data(unit, 1)))
    images_.push_back(image != nullptr ? *image : Image{field_textures_.upload_field(name, *field)});
}

}  // namespace swish
