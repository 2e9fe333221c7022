#include "render/mesh_stream.hpp"

namespace swish {

Mesh MeshStream::upload_mesh(Mesh mesh) {
  if (mesh.upload_index >= 0 || (mesh.cache_key != nullptr && !mesh.is_instanced())) return mesh;
  mesh.upload_index = upload_count_++ * kFrameCount + frame_index_;
  while (std::ssize(buffers_) <= mesh.upload_index) buffers_.emplace_back();
  gl::MeshBuffers& buffers = buffers_[mesh.upload_index];
  if (mesh.cache_key == nullptr) buffers.upload_geometry(mesh);
  buffers.upload_instances(mesh);
  return mesh;
}

void MeshStream::draw_mesh(const Mesh& mesh) {
  const int index = upload_mesh(mesh).upload_index;
  gl::MeshBuffers& geometry = mesh.cache_key != nullptr ? device_.get_cached_mesh(mesh) : buffers_[index];
  (index < 0 ? geometry : buffers_[index]).draw_mesh(mesh, geometry);
}

}  // namespace swish
