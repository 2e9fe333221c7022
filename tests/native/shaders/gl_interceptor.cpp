#include "gl_interceptor.hpp"

#include <GLES3/gl3.h>
#include <dlfcn.h>

#include <array>

namespace swish::test {
namespace {

GlInterceptor* interceptor = nullptr;

/// Calls the driver's definition of `kFunction`, whose symbol is `name`.
template <auto kFunction>
void call_driver(const char* name, auto... arguments) {
  static const auto function = reinterpret_cast<decltype(kFunction)>(dlsym(RTLD_NEXT, name));
  function(arguments...);
}

GLint get_shader_parameter(GLuint shader, GLenum parameter) {
  GLint value = 0;
  glGetShaderiv(shader, parameter, &value);
  return value;
}

void record_link(GLuint program) {
  std::array<GLuint, 2> shaders{};
  glGetAttachedShaders(program, shaders.size(), nullptr, shaders.data());
  ProgramSource source;
  for (const GLuint shader : shaders) {
    const bool is_vertex = get_shader_parameter(shader, GL_SHADER_TYPE) == GL_VERTEX_SHADER;
    std::string& text = is_vertex ? source.vertex : source.fragment;
    const GLint size = get_shader_parameter(shader, GL_SHADER_SOURCE_LENGTH);
    text.resize(size - 1);
    glGetShaderSource(shader, size, nullptr, text.data());
  }
  interceptor->programs_by_id[program] = &*interceptor->linked_programs.insert(source).first;
}

template <auto kFunction>
void intercept_draw(const char* name, auto... arguments) {
  if (interceptor != nullptr) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    interceptor->drawn_programs.insert(interceptor->programs_by_id.at(program));
    if (interceptor->skips_draw_calls) return;
  }
  call_driver<kFunction>(name, arguments...);
}

}  // namespace

GlInterceptor::GlInterceptor() { interceptor = this; }
GlInterceptor::~GlInterceptor() { interceptor = nullptr; }

}  // namespace swish::test

using swish::test::call_driver;
using swish::test::intercept_draw;
using swish::test::interceptor;

void glShaderSource(GLuint shader, GLsizei count, const GLchar* const* string, const GLint* length) {
  std::string source;
  for (GLsizei i = 0; i < count; ++i)
    source += length != nullptr ? std::string(string[i], length[i]) : std::string(string[i]);
  if (interceptor != nullptr) source = interceptor->transform_source(source);
  const char* text = source.c_str();
  call_driver<glShaderSource>("glShaderSource", shader, 1, &text, nullptr);
}

void glLinkProgram(GLuint program) {
  if (interceptor != nullptr) swish::test::record_link(program);
  call_driver<glLinkProgram>("glLinkProgram", program);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
  intercept_draw<glDrawArrays>("glDrawArrays", mode, first, count);
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void* indices) {
  intercept_draw<glDrawElements>("glDrawElements", mode, count, type, indices);
}

void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instancecount) {
  intercept_draw<glDrawArraysInstanced>("glDrawArraysInstanced", mode, first, count, instancecount);
}

void glDrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const void* indices,
                             GLsizei instancecount) {
  intercept_draw<glDrawElementsInstanced>("glDrawElementsInstanced", mode, count, type, indices,
                                          instancecount);
}
