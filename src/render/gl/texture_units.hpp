#pragma once

#include "core/image.hpp"
#include "render/gl/texture.hpp"

namespace swish::gl {

/// Binds textures with their sampling. Sampler objects let one draw call sample a texture in several ways.
class TextureUnits {
 public:
  /// The minimum that OpenGL ES 3.0 guarantees, so that a material that works on one GPU works on all.
  static constexpr int kUnitCount = 16;

  void bind_image(int unit, const Image& image) {
    bind_texture(image.texture, unit);
    const GLuint sampler = image.sampling ? get_sampler(*image.sampling) : 0;
    if (std::exchange(bound_samplers_[unit], sampler) != sampler) glBindSampler(unit, sampler);
  }

 private:
  static constexpr std::array kWrapModes{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  static constexpr std::array kMinFilters{GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};

  GLuint get_sampler(Sampling sampling) {
    const int wrap = std::to_underlying(sampling.wrap);
    const int filter = std::to_underlying(sampling.filter);
    std::optional<Sampler>& sampler = samplers_[wrap * kMinFilters.size() + filter];
    if (sampler) return sampler->get_id();
    const GLuint id = sampler.emplace().get_id();
    glSamplerParameteri(id, GL_TEXTURE_WRAP_S, kWrapModes[wrap]);
    glSamplerParameteri(id, GL_TEXTURE_WRAP_T, kWrapModes[wrap]);
    glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, kMinFilters[filter]);
    glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER, kMinFilters[std::min(filter, 1)]);
    return id;
  }

  std::array<std::optional<Sampler>, kWrapModes.size() * kMinFilters.size()> samplers_;
  std::array<GLuint, kUnitCount> bound_samplers_{};
};

}  // namespace swish::gl
