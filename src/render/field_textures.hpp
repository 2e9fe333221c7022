#pragma once

#include "core/material.hpp"
#include "render/gl/texture.hpp"
#include "render/string_builder.hpp"

namespace swish {

/// Caches one texture per field uniform name, and uploads only the active tiles.
class FieldTextures {
 public:
  void start_frame();
  /// Returns the texture, and may change the binding of unit 0. The width of a single-plane field must be a
  /// multiple of `kTileSize`.
  GLuint upload_field(const char* name, const FieldImage& field);

 private:
  struct Entry {
    StringBuilder name;
    gl::Texture texture{};
    glm::ivec2 size{0};
    /// The texture is zero outside these cells.
    Rect cells{};
    /// The plane that was uploaded in the current frame, or null.
    const Plane* source = nullptr;
  };

  std::vector<Entry> entries_;
  std::vector<std::uint16_t> staging_buffer_;
};

}  // namespace swish
