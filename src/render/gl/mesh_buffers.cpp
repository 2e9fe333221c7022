#include "render/gl/mesh_buffers.hpp"

#include <algorithm>

namespace swish::gl {
namespace {

struct ComponentType {
  std::uint16_t gl_type;
  std::uint16_t size;
};

ComponentType get_component_type(Attribute attribute) {
  static constexpr std::array<ComponentType, 6> kTypes{{{GL_FLOAT, 4},
                                                        {GL_HALF_FLOAT, 2},
                                                        {GL_UNSIGNED_SHORT, 2},
                                                        {GL_SHORT, 2},
                                                        {GL_UNSIGNED_BYTE, 1},
                                                        {GL_BYTE, 1}}};
  return kTypes[std::to_underlying(attribute.format)];
}

/// `alignment` must be a power of 2.
int align_offset(int offset, int alignment) { return (offset + alignment - 1) & -alignment; }

}  // namespace

void GrowableBuffer::upload_bytes(GLenum target, std::span<const std::byte> bytes, GLenum usage) {
  if (bytes.empty()) return;
  const auto size = static_cast<GLsizeiptr>(bytes.size());
  glBindBuffer(target, get_id());
  if (size > capacity_) {
    capacity_ = std::max(size, 2 * capacity_);
    glBufferData(target, capacity_, nullptr, usage);
  }
  glBufferSubData(target, 0, size, bytes.data());
}

void MeshBuffers::upload_geometry(const Mesh& mesh) {
  const GLenum usage = mesh.cache_key != nullptr ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW;
  // The index buffer binding is part of the vertex array.
  glBindVertexArray(vertex_array_.get_id());
  vertices_.upload_bytes(GL_ARRAY_BUFFER, mesh.vertices, usage);
  indices_.upload_bytes(GL_ELEMENT_ARRAY_BUFFER, mesh.indices.bytes, usage);
  if (layout_.vertex_buffer != vertices_.get_id()) layout_ = {};
}

void MeshBuffers::upload_instances(const Mesh& mesh) {
  instances_.upload_bytes(GL_ARRAY_BUFFER, mesh.instances, GL_DYNAMIC_DRAW);
}

GLsizei MeshBuffers::enable_attributes(GLuint buffer, const AttributeList& attributes, GLuint divisor) {
  std::array<std::intptr_t, std::tuple_size_v<AttributeList>> offsets{};
  int end_offset = 0;
  int alignment = 1;
  std::size_t count = 0;
  for (; count < attributes.size() && attributes[count].component_count > 0; ++count) {
    const int size = get_component_type(attributes[count]).size;
    offsets[count] = align_offset(end_offset, size);
    end_offset = offsets[count] + attributes[count].component_count * size;
    alignment = std::max(alignment, size);
  }
  const GLsizei stride = align_offset(end_offset, alignment);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  for (std::size_t i = 0; i < count; ++i, ++location_count_) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer.
    const auto* offset = reinterpret_cast<void*>(offsets[i]);
    glEnableVertexAttribArray(location_count_);
    glVertexAttribPointer(location_count_, attributes[i].component_count,
                          get_component_type(attributes[i]).gl_type,
                          attributes[i].format > Attribute::Format::kHalfFloat, stride, offset);
    glVertexAttribDivisor(location_count_, divisor);
  }
  // The result is a divisor, and an empty list has a stride of 0.
  return std::max(stride, 1);
}

void MeshBuffers::draw_mesh(const Mesh& mesh, const MeshBuffers& geometry) {
  glBindVertexArray(vertex_array_.get_id());
  const Layout layout{geometry.vertices_.get_id(), mesh.attributes, mesh.instance_attributes};
  if (std::exchange(layout_, layout) != layout) {
    while (location_count_ > 0) glDisableVertexAttribArray(--location_count_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices_.get_id());
    vertex_stride_ = enable_attributes(layout.vertex_buffer, mesh.attributes, 0);
    instance_stride_ = enable_attributes(instances_.get_id(), mesh.instance_attributes, 1);
  }
  const auto vertex_count = static_cast<GLsizei>(mesh.vertices.size() / vertex_stride_);
  const auto index_count = static_cast<GLsizei>(mesh.indices.bytes.size() / mesh.indices.index_size);
  const GLenum index_type = mesh.indices.index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
  if (!mesh.is_instanced()) {
    if (index_count == 0) return glDrawArrays(GL_TRIANGLES, 0, vertex_count);
    return glDrawElements(GL_TRIANGLES, index_count, index_type, nullptr);
  }
  const auto instance_count = static_cast<GLsizei>(mesh.instances.size() / instance_stride_);
  if (index_count == 0) return glDrawArraysInstanced(GL_TRIANGLES, 0, vertex_count, instance_count);
  glDrawElementsInstanced(GL_TRIANGLES, index_count, index_type, nullptr, instance_count);
}

}  // namespace swish::gl
