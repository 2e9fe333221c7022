// Observes the renderer from below: this executable defines several GL functions itself, and forwards them to
// the driver. The tests therefore see exactly the GLSL that a GPU would.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

namespace swish::test {

struct ProgramSource {
  std::string vertex;
  std::string fragment;

  auto operator<=>(const ProgramSource&) const = default;
};

/// Intercepts GL calls for its lifetime. At most one instance may exist.
struct GlInterceptor {
  GlInterceptor();
  GlInterceptor(const GlInterceptor&) = delete;
  GlInterceptor& operator=(const GlInterceptor&) = delete;
  ~GlInterceptor();

  /// Returns the GLSL that the driver receives instead of `source`.
  std::function<std::string(const std::string& source)> transform_source = std::identity();
  /// Skipping draw calls avoids a software driver's code generation, which is most of a program's cost.
  bool skips_draw_calls = false;

  std::set<ProgramSource> linked_programs;
  std::set<const ProgramSource*> drawn_programs;
  std::map<unsigned, const ProgramSource*> programs_by_id;
};

}  // namespace swish::test
