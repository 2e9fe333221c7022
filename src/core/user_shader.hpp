#pragma once

#include <cstdint>

namespace swish {

/// GLSL supplied by the page's script.
struct UserShader {
  /// Unique for each `source`; 0 when there is no shader.
  int id = 0;
  const char* source = nullptr;
  /// A `UniformRecord` for each of the shader's own uniforms, followed by a zero word. Null means none.
  const std::int32_t* uniforms = nullptr;
  /// Whether `source` reads the inputs that change without an event, and therefore need frames.
  bool uses_time = false;
  bool uses_pointer_velocity = false;
};

/// The header of one uniform. The words of its null-terminated name follow it, and then those of its data.
/// web/element/shaders/encode.ts writes it.
struct UniformRecord {
  /// The data of a `kSampler` is a `LayerId`, a `Sampling::Wrap` and a `Sampling::Filter`. The other kinds
  /// are those of `UniformType::Scalar`.
  enum Kind : std::int32_t { kFloat, kInt, kUint, kSampler };  // NOLINT(performance-enum-size)

  std::int32_t name_word_count;
  std::int32_t data_word_count;
  Kind kind;
  std::int32_t row_count;
  std::int32_t column_count;
};

}  // namespace swish
