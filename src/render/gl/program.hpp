#pragma once

#include <expected>
#include <vector>

#include "core/material.hpp"
#include "render/gl/object.hpp"
#include "render/string_builder.hpp"

namespace swish::gl {

/// A shader program. Drivers compile asynchronously, so the constructor does not block.
class Program {
 public:
  Program(const char* vertex_source, const char* fragment_source);

  /// The first call blocks until the driver has finished linking. The error is the driver's log.
  std::expected<void, StringBuilder> wait_for_link();
  void use() const { glUseProgram(program_.get_id()); }

  /// Sets the uniform named `name` followed by `suffix`, and returns false if the program does not use it.
  /// Values are cached, so an unchanged value makes no GL call.
  bool set_uniform(const char* name, const char* suffix, const UniformData& data);

 private:
  struct Uniform {
    StringBuilder name;
    GLint location;
    std::vector<std::byte> bytes{};
  };
  enum class State : std::uint8_t { kLinking, kLinked, kFailed };

  template <GLenum kStage>
  static void create_shader(GLsizei /*count*/, GLuint* name) {
    *name = glCreateShader(kStage);
  }
  static void delete_shader(GLsizei /*count*/, const GLuint* name) { glDeleteShader(*name); }
  static void create_program(GLsizei /*count*/, GLuint* name) { *name = glCreateProgram(); }
  static void delete_program(GLsizei /*count*/, const GLuint* name) { glDeleteProgram(*name); }
  /// Returns the compile log, or the link log if that is empty.
  [[nodiscard]] StringBuilder get_log() const;
  Uniform& get_uniform(const char* name, const char* suffix);

  Object<create_program, delete_program> program_;
  Object<create_shader<GL_VERTEX_SHADER>, delete_shader> vertex_;
  Object<create_shader<GL_FRAGMENT_SHADER>, delete_shader> fragment_;
  std::vector<Uniform> uniforms_;
  State state_ = State::kLinking;
};

}  // namespace swish::gl
