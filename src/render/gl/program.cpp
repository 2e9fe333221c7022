#include "render/gl/program.hpp"

#include <algorithm>
#include <array>

#include "render/gl/uniform.hpp"

namespace swish::gl {

Program::Program(const char* vertex_source, const char* fragment_source) {
  for (const auto& [shader, source] :
       {std::pair{vertex_.get_id(), vertex_source}, std::pair{fragment_.get_id(), fragment_source}}) {
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program_.get_id(), shader);
  }
  glLinkProgram(program_.get_id());
}

std::expected<void, StringBuilder> Program::wait_for_link() {
  if (state_ == State::kLinking) {
    GLint status = GL_FALSE;
    glGetProgramiv(program_.get_id(), GL_LINK_STATUS, &status);
    state_ = status != GL_FALSE ? State::kLinked : State::kFailed;
  }
  if (state_ == State::kFailed) return std::unexpected(get_log());
  return {};
}

StringBuilder Program::get_log() const {
  StringBuilder log;
  std::array<char, 2048> buffer{};
  for (const GLuint shader : {vertex_.get_id(), fragment_.get_id()}) {
    glGetShaderInfoLog(shader, buffer.size(), nullptr, buffer.data());
    log.append({buffer.data()});
  }
  // After a compile error, the link log adds no information.
  if (*log.c_str() != '\0') return log;
  glGetProgramInfoLog(program_.get_id(), buffer.size(), nullptr, buffer.data());
  log.append({buffer.data()});
  return log;
}

Program::Uniform& Program::get_uniform(const char* name, const char* suffix) {
  for (Uniform& cached : uniforms_) {
    if (cached.name.equals(name, suffix)) return cached;
  }
  StringBuilder full_name{name, suffix};
  const GLint location = glGetUniformLocation(program_.get_id(), full_name.c_str());
  uniforms_.push_back({std::move(full_name), location});
  return uniforms_.back();
}

bool Program::set_uniform(const char* name, const char* suffix, const UniformData& data) {
  Uniform& cached = get_uniform(name, suffix);
  if (cached.location < 0) return false;
  if (data.bytes.empty() || std::ranges::equal(cached.bytes, data.bytes)) return true;
  if (cached.bytes.size() != data.bytes.size()) cached.bytes = std::vector<std::byte>(data.bytes.size());
  std::ranges::copy(data.bytes, cached.bytes.begin());
  upload_uniform(cached.location, data.type.scalar, data.type.row_count, data.type.column_count,
                 cached.bytes.data(), static_cast<int>(cached.bytes.size() / sizeof(float)));
  return true;
}

}  // namespace swish::gl
