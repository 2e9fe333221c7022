#pragma once

#include "core/mesh.hpp"
#include "render/gl/object.hpp"

namespace swish::gl {

/// A buffer that reallocates its storage only to grow.
class GrowableBuffer {
 public:
  void upload_bytes(GLenum target, std::span<const std::byte> bytes, GLenum usage);
  [[nodiscard]] GLuint get_id() const { return buffer_.get_id(); }

 private:
  Buffer buffer_;
  GLsizeiptr capacity_ = 0;
};

/// A mesh on the GPU.
class MeshBuffers {
 public:
  /// Uploads the vertices and the indices.
  void upload_geometry(const Mesh& mesh);
  void upload_instances(const Mesh& mesh);
  /// Draws the vertices and indices of `geometry`, which may be this object, with this object's instances.
  void draw_mesh(const Mesh& mesh, const MeshBuffers& geometry);

 private:
  struct Layout {
    GLuint vertex_buffer = 0;
    AttributeList attributes{};
    AttributeList instance_attributes{};
    bool operator==(const Layout&) const = default;
  };

  /// Points the next locations of the bound vertex array at `buffer`, and returns the stride.
  GLsizei enable_attributes(GLuint buffer, const AttributeList& attributes, GLuint divisor);

  VertexArray vertex_array_;
  GrowableBuffer vertices_;
  GrowableBuffer indices_;
  GrowableBuffer instances_;
  /// The state of `vertex_array_`.
  Layout layout_;
  GLuint location_count_ = 0;
  GLsizei vertex_stride_ = 0;
  GLsizei instance_stride_ = 0;
};

}  // namespace swish::gl
