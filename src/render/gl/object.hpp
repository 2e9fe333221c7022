#pragma once

#include <GLES3/gl3.h>

#include <utility>

namespace swish::gl {

using Create = void (*)(GLsizei, GLuint*);
using Delete = void (*)(GLsizei, const GLuint*);

/// The unique owner of a GL object.
template <Create kCreate, Delete kDelete>
class Object {
 public:
  Object() { kCreate(1, &id_); }
  Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() {
    if (id_ != 0) kDelete(1, &id_);
  }

  [[nodiscard]] GLuint get_id() const { return id_; }

 private:
  GLuint id_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Sampler = Object<glGenSamplers, glDeleteSamplers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;

}  // namespace swish::gl
