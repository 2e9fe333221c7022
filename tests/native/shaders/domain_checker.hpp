// Detects undefined behavior in running shaders, as a sanitizer does in C++.
#pragma once

#include <vector>

#include "gl_interceptor.hpp"
#include "render/gl/object.hpp"

namespace swish::test {

/// Instruments every GLSL ES 3.00 shader that is compiled during its lifetime. It detects:
/// - an argument outside the domain of a built-in function, such as reversed edges in `smoothstep`
/// - an infinite or NaN output, or such an argument to a checked function, as a division by zero produces
/// - a derivative or an implicit-LOD texture fetch in non-uniform control flow
///
/// The shaders report through a storage buffer, so the driver must support OpenGL ES 3.1.
class DomainChecker {
 public:
  DomainChecker();

  /// Returns a description of each check that has failed since the last call.
  std::vector<std::string> take_failures();

 private:
  std::string instrument_shader(const std::string& source);
  std::string instrument_calls(const std::string& source);
  std::string generate_main(const std::string& source);
  /// Returns the index that identifies `description` in the storage buffer.
  int register_check(const std::string& description);
  void clear_failures() const;

  GlInterceptor interceptor_;
  gl::Buffer failure_buffer_;
  std::vector<std::string> descriptions_;
};

}  // namespace swish::test
