#pragma once

#include <memory>
#include <optional>

#include "render/gl/mesh_buffers.hpp"
#include "render/gl/program.hpp"
#include "render/gl/texture_units.hpp"

namespace swish {

struct ShaderError {
  /// The `UserShader::id` of the shader that failed, or 0 for a built-in shader.
  int user_shader_id;
  StringBuilder log;
};

/// The program and mesh caches that all the scenes of one GL context share.
class Device {
 public:
  /// What the context supports beyond OpenGL ES 3.0.
  struct Features {
    /// Whether a `gl::Format::kRgba16F` texture can be a render target.
    bool has_half_float_targets = false;
  };

  explicit Device(Features features);

  [[nodiscard]] Features get_features() const { return features_; }

  /// Returns the cached program for the material's sources, and starts compiling it on a cache miss.
  gl::Program& get_program(const Material& material);
  /// Returns null if compilation or linking fails. `take_error` then returns the log.
  gl::Program* get_linked_program(const Material& material);
  std::optional<ShaderError> take_error() { return std::exchange(error_, std::nullopt); }

  /// Returns the vertices and indices of `mesh.cache_key`, and uploads them on a cache miss.
  gl::MeshBuffers& get_cached_mesh(const Mesh& mesh);
  /// Binds each image to the unit of its index. Returns false if there are too few units; `take_error` then
  /// returns the error.
  bool bind_images(std::span<const Image> images, int user_shader_id);

 private:
  struct CachedProgram {
    decltype(Material::sources) sources;
    int user_shader_id;
    gl::Program program;
  };
  struct CachedMesh {
    const char* cache_key;
    gl::MeshBuffers buffers;
  };

  std::vector<std::unique_ptr<CachedProgram>> program_cache_;
  std::vector<CachedMesh> mesh_cache_;
  gl::TextureUnits texture_units_;
  gl::Texture transparent_texture_;
  std::optional<ShaderError> error_;
  Features features_;
};

}  // namespace swish
