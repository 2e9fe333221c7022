#include "render/device.hpp"

#include <algorithm>

#include "render/composer.hpp"

namespace swish {
namespace {

constexpr std::uint32_t kTransparent = 0;

}  // namespace

Device::Device(Features features) : transparent_texture_({1, 1}, &kTransparent), features_(features) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
}

gl::Program& Device::get_program(const Material& material) {
  // The cache is bounded, because a live GLSL editor creates a program at every keystroke.
  constexpr std::size_t kMaxCachedPrograms = 96;
  for (const auto& cached : program_cache_) {
    if (cached->user_shader_id == material.user_shader_id &&
        std::ranges::equal(cached->sources, material.sources))
      return cached->program;
  }
  if (program_cache_.size() == kMaxCachedPrograms) program_cache_.clear();
  gl::Program program(compose_vertex_shader(material).c_str(), compose_fragment_shader(material).c_str());
  program_cache_.emplace_back(
      new CachedProgram{material.sources, material.user_shader_id, std::move(program)});
  return program_cache_.back()->program;
}

gl::Program* Device::get_linked_program(const Material& material) {
  gl::Program& program = get_program(material);
  auto link_result = program.wait_for_link();
  if (link_result) return &program;
  error_ = {material.user_shader_id, std::move(link_result).error()};
  return nullptr;
}

bool Device::bind_images(std::span<const Image> images, int user_shader_id) {
  if (images.size() > gl::TextureUnits::kUnitCount) {
    error_ = {user_shader_id, {"The shader samples more than the limit of "}};
    error_->log.append_number(gl::TextureUnits::kUnitCount);
    error_->log.append({" textures, including the built-in ones."});
    return false;
  }
  int unit = 0;
  for (const Image& image : images)
    texture_units_.bind_image(unit++, image.texture != 0 ? image : Image{transparent_texture_.get_id()});
  return true;
}

gl::MeshBuffers& Device::get_cached_mesh(const Mesh& mesh) {
  for (CachedMesh& cached : mesh_cache_) {
    if (cached.cache_key == mesh.cache_key) return cached.buffers;
  }
  mesh_cache_.push_back({mesh.cache_key, {}});
  mesh_cache_.back().buffers.upload_geometry(mesh);
  return mesh_cache_.back().buffers;
}

}  // namespace swish
