#include "render/composer.hpp"

#include <algorithm>
#include <ranges>
#include <string_view>

#include "shaders/core.hpp"

namespace swish {
namespace {

using Role = Material::Role;

constexpr std::array kHookNames{"displaceUv", "compositeColor", "shadeColor", "postprocessColor",
                                "displaceVertex"};

bool defines_hook(const char* source, const char* hook) {
  const StringBuilder signature{"void ", hook, "("};
  return std::string_view(source).contains(signature.c_str());
}

/// Renames the hooks of each source with a unique suffix, and defines one macro per hook that calls them in
/// order.
void append_hooks(StringBuilder& shader, const Material& material, Role role) {
  std::array<StringBuilder, kHookNames.size()> calls;
  int source_index = 0;
  for (const Material::Source& source : material.sources) {
    if (source.role != role) continue;
    StringBuilder suffix;
    suffix.append_number(source_index++);
    for (const auto& [hook, hook_calls] : std::views::zip(kHookNames, calls)) {
      if (!defines_hook(source.text, hook)) continue;
      shader.append({"#undef ", hook, "\n#define ", hook, " ", hook, suffix.c_str(), "\n"});
      hook_calls.append({hook, suffix.c_str(), "(x);"});
    }
    shader.append({source.text, "\n"});
  }
  for (const auto& [hook, hook_calls] : std::views::zip(kHookNames, calls))
    shader.append({"#define ", hook, "Hooks(x) ", hook_calls.c_str(), "\n"});
}

/// Defines the `sample` function of each `Map`.
void append_maps(StringBuilder& shader, const Material& material) {
  for (const auto& [role, name] : material.sources) {
    if (role == Role::kSampledMap) {
      shader.append({"uniform sampler2D ", name, ";uniform vec4 ", name, "UvTransform;vec4 sample", name,
                     "(vec2 uv){vec4 t=", name, "UvTransform;return textureLod(", name,
                     ",uv*t.xy+t.zw,0.);}\n"});
    } else if (role == Role::kComputedMap || role == Role::kOutputMap) {
      shader.append({"vec4 compute", name, "(vec2 uv);\n#define sample", name, " compute", name, "\n"});
    }
  }
}

StringBuilder begin_shader(const Material& material) {
  StringBuilder shader{material.preamble};
  for (const Material::Source& source : material.sources) {
    if (source.role == Role::kDefine) shader.append({"#define ", source.text, "\n"});
  }
  shader.append({shaders::common_glsl});
  return shader;
}

/// `fallback` is the stage's source if the material has none.
void append_stage(StringBuilder& shader, const Material& material, Role stage, Role hooks,
                  const char* fallback) {
  const char* last = nullptr;
  for (const Material::Source& source : material.sources) {
    if (source.role != stage) continue;
    if (last != nullptr) shader.append({last, "\n"});
    last = source.text;
  }
  append_hooks(shader, material, hooks);
  shader.append({last != nullptr ? last : fallback});
}

}  // namespace

StringBuilder compose_vertex_shader(const Material& material) {
  StringBuilder shader = begin_shader(material);
  append_stage(shader, material, Role::kVertex, Role::kVertexHooks, shaders::fullscreen_vert);
  return shader;
}

StringBuilder compose_fragment_shader(const Material& material) {
  const auto output_map = std::ranges::find(material.sources, Role::kOutputMap, &Material::Source::role);
  const bool outputs_map = output_map != material.sources.end();
  StringBuilder shader = begin_shader(material);
  shader.append({shaders::image_glsl, outputs_map ? "\n#define DRAWS_MAP\n#define main unusedMain\n" : ""});
  append_maps(shader, material);
  append_stage(shader, material, Role::kFragment, Role::kFragmentHooks, "");
  if (outputs_map)
    shader.append({"\n#undef main\nvoid main(){OUTPUT_COLOR=compute", output_map->text, "(vUv);}"});
  return shader;
}

}  // namespace swish
