#include "render/gl/uniform.hpp"

#ifndef __EMSCRIPTEN__
void upload_uniform(GLint location, swish::UniformType::Scalar scalar, int row_count, int column_count,
                    const void* data, int component_count) {
  using enum swish::UniformType::Scalar;
  static constexpr std::array kFloatSetters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
  static constexpr std::array kIntSetters{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
  static constexpr std::array kUintSetters{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
  static constexpr std::array kMatrixSetters{
      std::array{glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
      std::array{glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
      std::array{glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};

  const int count = component_count / (row_count * column_count);
  if (column_count > 1) {
    kMatrixSetters[column_count - 2][row_count - 2](location, count, GL_FALSE,
                                                    static_cast<const GLfloat*>(data));
  } else if (scalar == kFloat) {
    kFloatSetters[row_count - 1](location, count, static_cast<const GLfloat*>(data));
  } else if (scalar == kInt) {
    kIntSetters[row_count - 1](location, count, static_cast<const GLint*>(data));
  } else {
    kUintSetters[row_count - 1](location, count, static_cast<const GLuint*>(data));
  }
}
#endif
