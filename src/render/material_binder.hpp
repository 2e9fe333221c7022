#pragma once

#include "render/device.hpp"
#include "render/field_textures.hpp"
#include "render/render_target.hpp"

namespace swish {

/// Sets the program, the uniforms and the textures of a draw call.
class MaterialBinder {
 public:
  explicit MaterialBinder(Device& device) : device_(device) {}

  void start_frame() { field_textures_.start_frame(); }
  /// Returns false after a `ShaderError`.
  bool bind_material(const Material& material, const TargetView& view);

 private:
  void set_uniform(gl::Program& program, const char* name, const Material::Value& value);

  Device& device_;
  FieldTextures field_textures_;
  /// The images of the current material, by texture unit.
  std::vector<Image> images_;
};

}  // namespace swish
