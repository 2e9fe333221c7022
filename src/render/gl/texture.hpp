#pragma once

#include <glm/vec2.hpp>

#include "render/gl/object.hpp"

namespace swish::gl {

inline void bind_texture(GLuint texture, int unit = 0) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
}

/// Generates mipmaps for the bound texture and enables mipmap filtering, or disables it.
inline void set_mipmaps_enabled(bool enabled) {
  if (enabled) glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, enabled ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
}

enum class Format : std::uint8_t { kRgba8, kRgba16F };

inline void upload_rgba(glm::ivec2 size, const void* pixels, Format format = Format::kRgba8) {
  const bool is_float = format == Format::kRgba16F;
  glTexImage2D(GL_TEXTURE_2D, 0, is_float ? GL_RGBA16F : GL_RGBA8, size.x, size.y, 0, GL_RGBA,
               is_float ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, pixels);
}

/// A linearly filtered texture. The constructor binds it to unit 0.
class Texture {
 public:
  Texture() {
    bind_texture(get_id());
    set_mipmaps_enabled(false);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  }

  explicit Texture(glm::ivec2 size, const void* rgba = nullptr, Format format = Format::kRgba8) : Texture() {
    upload_rgba(size, rgba, format);
  }

  [[nodiscard]] GLuint get_id() const { return object_.get_id(); }

  /// Binds the texture to unit 0, for a change of its pixels.
  void bind_for_write() {
    bind_texture(get_id());
    set_mipmaps_enabled(false);
    has_mipmaps_ = false;
  }
  /// Call before drawing to the texture. May change the binding of unit 0.
  void discard_mipmaps() {
    if (has_mipmaps_) bind_for_write();
  }
  /// Generates mipmaps, once after each `bind_for_write`. May change the binding of unit 0.
  void update_mipmaps() {
    if (std::exchange(has_mipmaps_, true)) return;
    bind_texture(get_id());
    set_mipmaps_enabled(true);
  }

 private:
  Object<glGenTextures, glDeleteTextures> object_;
  bool has_mipmaps_ = false;
};

/// A texture with a framebuffer. The constructor binds the framebuffer.
struct RenderTexture {
  explicit RenderTexture(glm::ivec2 size, Format format = Format::kRgba8) : texture(size, nullptr, format) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.get_id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.get_id(), 0);
  }

  Texture texture;
  Framebuffer framebuffer;
};

}  // namespace swish::gl
