// Validates every shader that the renderer composes. Drivers accept different supersets of GLSL ES, so each
// shader must link on this machine's driver and also pass the Khronos reference compiler.
#include <unistd.h>

#include <filesystem>
#include <format>
#include <fstream>
#include <regex>

#include "gl_interceptor.hpp"
#include "module_scene.hpp"
#include "shaders/core.hpp"

namespace swish::test {
namespace {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// Renders scenes and collects their shaders. `OffscreenRenderer` fails the test if one does not link.
class ShaderCollector {
 public:
  ShaderCollector() { interceptor_.skips_draw_calls = true; }

  void add_defaults(const ModuleSelection& selection) { start_scene(selection); }

  /// A large target draws each `Map` with a shader of its own.
  void add_maps(const ModuleSelection& selection) {
    scene_.emplace(device_, selection, make_layout({900, 700}), 1).play();
  }

  /// Varies one dimension at a time, and returns the values that change the shaders.
  std::vector<Dimension> add_variations(const ModuleSelection& selection) {
    start_scene(selection);
    std::vector<Dimension> shader_dimensions;
    for (const Dimension& dimension : list_dimensions()) {
      std::set known_programs = draw_configuration({selection.settings});
      Dimension distinct_values;
      for (const auto& assign_value : dimension) {
        Configuration configuration{selection.settings};
        assign_value(configuration);
        const std::size_t known_count = known_programs.size();
        known_programs.merge(draw_configuration(configuration));
        if (known_programs.size() > known_count) distinct_values.push_back(assign_value);
      }
      if (!distinct_values.empty()) shader_dimensions.push_back(distinct_values);
    }
    return shader_dimensions;
  }

  /// Draws the Cartesian product of the values that change the shaders.
  void add_combinations(const ModuleSelection& selection) {
    draw_combinations({selection.settings}, add_variations(selection));
  }

  /// Covers the sources that surround a filter, even while no module is a filter.
  void add_identity_filter() {
    Material material;
    for (const char* source :
         {shaders::mask_glsl, shaders::pass_glsl,
          "vec4 applyFilter(vec2 uv) { return sampleInputImage(uv); }", shaders::filter_frag})
      material.add_fragment_source(source);
    EXPECT_NE(device_.get_linked_program(material), nullptr);
  }

  [[nodiscard]] const std::set<ProgramSource>& get_programs() const { return interceptor_.linked_programs; }

 private:
  void start_scene(const ModuleSelection& selection) {
    SCOPED_TRACE(selection.name);
    scene_.emplace(device_, selection, make_layout({96, 64}), 1).play();
  }

  std::set<const ProgramSource*> draw_configuration(const Configuration& configuration) {
    interceptor_.drawn_programs.clear();
    scene_->draw_configuration(configuration);
    return interceptor_.drawn_programs;
  }

  void draw_combinations(const Configuration& base, std::span<const Dimension> dimensions) {
    if (dimensions.empty()) return scene_->draw_configuration(base);
    draw_combinations(base, dimensions.subspan(1));
    for (const auto& assign_value : dimensions.front()) {
      Configuration configuration = base;
      assign_value(configuration);
      draw_combinations(configuration, dimensions.subspan(1));
    }
  }

  GlInterceptor interceptor_;
  Device device_{kAllFeatures};
  std::optional<ModuleScene> scene_;
};

/// Maps the GLSL of each distinct shader to the file extension of its stage.
using ShaderStages = std::map<std::string, std::string>;

ShaderStages collect_shaders() {
  get_offscreen_window();
  ShaderCollector collector;
  for (const ModuleSelection& selection : list_single_modules()) collector.add_combinations(selection);
  for (const ModuleSelection& selection : list_effect_pairs()) collector.add_defaults(selection);
  collector.add_variations(select_all_effects());
  collector.add_maps(select_all_effects());
  for (const ModuleSelection& selection : list_single_modules()) {
    if (selection.is_transition) collector.add_maps(selection);
  }
  collector.add_identity_filter();
  ShaderStages shaders;
  for (const ProgramSource& program : collector.get_programs())
    shaders.insert({{program.vertex, "vert"}, {program.fragment, "frag"}});
  return shaders;
}

/// Keeps the shaders' files after a failure, because the log refers to their lines.
testing::AssertionResult passes_reference_compiler(const ShaderStages& shaders, const fs::path& directory) {
  fs::create_directories(directory);
  int index = 0;
  for (const auto& [source, stage] : shaders)
    std::ofstream(directory / std::format("{}.{}", index++, stage)) << source;
  const std::string command =
      std::format("cd '{}' && '{}' --quiet *.* >log 2>&1", directory.string(), SWISH_GLSLANG_VALIDATOR);
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (std::system(command.c_str()) != 0)
    return testing::AssertionFailure() << "In " << directory << ":\n" << read_file(directory / "log");
  fs::remove_all(directory);
  return testing::AssertionSuccess();
}

fs::path get_output_directory() {
  return fs::temp_directory_path() / std::format("swish-shaders-{}", getpid());
}

/// Fails for each embedded GLSL file that is part of no shader in `shaders`.
void expect_every_file_is_used(const ShaderStages& shaders) {
  constexpr std::string_view kStart = "R\"glsl(";
  int file_count = 0;
  for (const fs::directory_entry& header :
       fs::recursive_directory_iterator(SWISH_EMBEDDED_SHADER_DIRECTORY)) {
    const std::string text = header.is_regular_file() ? read_file(header) : "";
    for (std::size_t start = text.find(kStart); start != std::string::npos;
         start = text.find(kStart, start)) {
      const std::size_t line_start = text.rfind('\n', start) + 1;
      start += kStart.size();
      const std::string source = text.substr(start, text.find(")glsl\"", start) - start);
      EXPECT_TRUE(
          std::ranges::any_of(shaders, [&](const auto& shader) { return shader.first.contains(source); }))
          << "No scene in module_scene.cpp draws with " << text.substr(line_start, start - line_start);
      ++file_count;
    }
  }
  EXPECT_GT(file_count, 0);
}

/// Fails for each macro that a conditional tests, and that no shader in `shaders` defines.
void expect_every_macro_is_defined(const ShaderStages& shaders) {
  const std::regex conditional(R"((?:^#ifdef |defined\()(\w+))");
  std::set<std::string> directives;
  for (const auto& [source, stage] : shaders) {
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with('#')) directives.insert(line);
    }
  }
  for (const std::string& directive : directives) {
    for (std::sregex_iterator match(directive.begin(), directive.end(), conditional), end; match != end;
         ++match)
      EXPECT_TRUE(directives.contains("#define " + match->str(1))) << "No scene defines " << match->str(1);
  }
}

/// ANGLE emulates a `flat` varying of an indexed mesh on Metal, and that path has lost contexts on Apple
/// GPUs.
void expect_no_flat_varying(const ShaderStages& shaders) {
  const std::regex declaration(R"(\bflat\s[^;]*;)");
  for (const auto& [source, stage] : shaders) {
    std::smatch match;
    EXPECT_FALSE(source.contains("flat") && std::regex_search(source, match, declaration)) << match.str();
  }
}

// The checks share one test, because each test is a process and would compile every shader again.
TEST(ComposedShaders, AreValidAndPortable) {
  const ShaderStages shaders = collect_shaders();
  RecordProperty("shader_count", static_cast<int>(shaders.size()));
  expect_every_file_is_used(shaders);
  expect_every_macro_is_defined(shaders);
  expect_no_flat_varying(shaders);
  EXPECT_TRUE(passes_reference_compiler(shaders, get_output_directory()));
}

TEST(ReferenceCompiler, RejectsAnImplicitConversion) {
  const testing::AssertionResult result = passes_reference_compiler(
      {{"#version 300 es\nvoid main() { float x = 1; }", "vert"}}, get_output_directory());
  fs::remove_all(get_output_directory());
  EXPECT_FALSE(result);
  EXPECT_TRUE(std::string_view(result.message()).contains("cannot convert")) << result.message();
}

}  // namespace
}  // namespace swish::test
