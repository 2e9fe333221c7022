// Undefined GLSL usually gives the intended result on a desktop driver, so no comparison of pixels finds it.
#include <format>

#include "domain_checker.hpp"
#include "module_scene.hpp"

namespace swish::test {
namespace {

using Failures = std::vector<std::string>;

class ModuleGlsl : public testing::TestWithParam<ModuleSelection> {};

TEST_P(ModuleGlsl, HasNoUndefinedBehavior) {
  get_offscreen_window();
  DomainChecker checker;
  Device device(kAllFeatures);
  std::uint32_t seed = 0;
  for (const Layout& layout :
       {make_layout({72, 48}), make_layout({40, 64}, 12), make_layout({1, 1}), make_layout({150, 1}, 1)}) {
    ModuleScene(device, GetParam(), layout, ++seed).play();
    EXPECT_EQ(checker.take_failures(), Failures{}) << layout.viewport.x << " x " << layout.viewport.y;
  }

  ModuleScene scene(device, GetParam(), make_layout({36, 24}), ++seed);
  scene.play();
  for (const Dimension& dimension : list_dimensions()) {
    for (const auto& assign_value : dimension) {
      Configuration configuration{GetParam().settings};
      assign_value(configuration);
      scene.draw_configuration(configuration);
    }
  }
  EXPECT_EQ(checker.take_failures(), Failures{}) << "With a parameter other than its default";
}

INSTANTIATE_TEST_SUITE_P(, ModuleGlsl, testing::ValuesIn(list_single_modules()),
                         testing::PrintToStringParamName());

/// Runs `statements` on 4 x 4 pixels. `x` is the pixel's column, and `y` is the output.
Failures run_checked_statements(std::string_view statements) {
  get_offscreen_window();
  DomainChecker checker;
  const std::string fragment_source = std::format(
      "#version 300 es\nprecision highp float; uniform sampler2D image; out float y;"
      "void main() {{ float x = floor(gl_FragCoord.x); y = 0.0; {}; }}",
      statements);
  gl::Program program(
      "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : "
      "-1, 0, 1); }",
      fragment_source.c_str());
  if (const auto result = program.wait_for_link(); !result) return {result.error().c_str()};
  const gl::RenderTexture target({4, 4});
  glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer.get_id());
  glViewport(0, 0, 4, 4);
  glScissor(0, 0, 4, 4);
  program.use();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return checker.take_failures();
}

TEST(DomainChecker, ReportsEachCallOutsideItsDomain) {
  for (const std::string call :
       {"smoothstep(1.0, 0.0, x)", "smoothstep(0.0, x, 0.5)", "pow(x - 1.0, 2.0)", "pow(x, x)",
        "sqrt(x - 1.0)", "inversesqrt(x)", "log(x)", "log2(x)", "normalize(x)", "atan(x, x)", "acos(x)",
        "asin(x)", "mod(1.0, x)", "clamp(0.5, x, 1.0)", "min(1.0 / x, 1.0)"})
    EXPECT_EQ(run_checked_statements("y = " + call), Failures{call});
}

TEST(DomainChecker, ReportsADivisionByZero) {
  EXPECT_EQ(run_checked_statements("y = 1.0 / x"), Failures{"non-finite y"});
}

TEST(DomainChecker, ReportsDerivativesInNonUniformControlFlow) {
  for (const char* statements : {"if (x > 0.5) y = dFdx(x)", "y = x > 0.5 ? texture(image, vec2(x)).r : 0.0",
                                 "if (x < 0.5) discard; y = fwidth(x)"})
    EXPECT_EQ(run_checked_statements(statements), Failures{"derivative in non-uniform control flow"})
        << statements;
}

TEST(DomainChecker, AcceptsDefinedBehavior) {
  EXPECT_EQ(
      run_checked_statements("const float k = sqrt(2.0); y = pow(x, k) + smoothstep(0.0, 1.0, fwidth(x));"
                             "if (x < 0.5) discard; y += log(x) + textureLod(image, vec2(x), 0.0).r"),
      Failures{});
}

}  // namespace
}  // namespace swish::test
