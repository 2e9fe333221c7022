#include "core/user_material.hpp"

#include <cstring>

namespace swish {

bool set_user_uniforms(Material& material, RenderContext& context, const Host& host, const UserShader& shader,
                       Image fallback) {
  const Velocities velocities = host.get_velocities();
  material.user_shader_id = shader.id;
  material.set_uniform("pointerVelocity", velocities.pointer)
      .set_uniform("scrollVelocity", velocities.scroll)
      .set_uniform("boxVelocity", velocities.box);

  bool has_texture = false;
  for (const std::int32_t* word = shader.uniforms; word != nullptr && *word != 0;) {
    UniformRecord record{};
    std::memcpy(&record, word, sizeof(record));
    word += sizeof(record) / sizeof(*word);
    const auto* name = reinterpret_cast<const char*>(word);
    const std::span data(word + record.name_word_count, record.data_word_count);
    word = data.data() + data.size();
    if (record.kind != UniformRecord::kSampler) {
      const UniformType type{static_cast<UniformType::Scalar>(record.kind),
                             static_cast<std::uint8_t>(record.row_count),
                             static_cast<std::uint8_t>(record.column_count)};
      material.set_uniform(name, UniformData{type, std::as_bytes(data)});
      continue;
    }
    Image image = context.get_texture(data[0]);
    image.sampling = {static_cast<Sampling::Wrap>(data[1]), static_cast<Sampling::Filter>(data[2])};
    has_texture |= image.texture != 0;
    material.set_uniform(name, image.texture != 0 ? image : fallback);
  }
  return has_texture;
}

}  // namespace swish
