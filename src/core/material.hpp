// Describes shaders and their inputs as data, so that effects do not depend on GL.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <span>
#include <variant>
#include <vector>

#include "core/image.hpp"
#include "core/region.hpp"

namespace swish {

/// A GLSL value type: `uvec3` is `{kUint, 3}`, and `mat2x3` is `{kFloat, 3, 2}`.
struct UniformType {
  /// A `bool` is a `kInt`, where 0 is false.
  enum class Scalar : std::uint8_t { kFloat, kInt, kUint };

  Scalar scalar = Scalar::kFloat;
  std::uint8_t row_count = 1;
  std::uint8_t column_count = 1;
};

/// One value of `type`, or an array of them: tightly packed 32-bit components, matrices column by column.
struct UniformData {
  UniformType type;
  std::span<const std::byte> bytes;
};

/// A smooth function of uv in a fragment shader. For the name "Foo", the shader defines
/// `vec4 computeFoo(vec2 uv)`, and calls `sampleFoo(uv)` for its value. On a large target,
/// `RenderContext::draw_fullscreen` first evaluates the function into a small half-float texture, which
/// `sampleFoo` then interpolates. That pass defines `DRAWS_MAP`. Otherwise `sampleFoo` is `computeFoo`.
struct Map {
  /// One texel for 4 x 4 pixels, on a screen of 3840 x 2160.
  static constexpr float kDefaultResolution = 720;

  /// A string literal.
  const char* name = nullptr;
  /// The number of texels across the image's mean side that resolves the function.
  float resolution = kDefaultResolution;
  /// The function is zero outside this region.
  Region region = Region::make_unbounded();
};

/// Shader sources and named uniforms. It copies no strings, `UniformData` or planes, so they must be valid at
/// the draw call. Programs are cached by the addresses of the sources, so a source is a string literal unless
/// `user_shader_id` identifies it.
///
/// shaders/core/common.glsl is prepended to both stages. `set_uniform("uFoo", image)` sets `sampler2D uFoo`
/// and `vec4 uFooUvTransform`, the arguments of `sampleImage`.
class Material {
 public:
  using Value = std::variant<float, glm::vec2, glm::vec4, glm::mat4, UniformData, Image, FieldImage>;
  struct Uniform {
    const char* name = nullptr;
    Value value;
  };
  /// The text of the last three is the name of a `Map`, which the shader computes where it is needed, samples
  /// from a texture, or outputs in place of its color.
  enum class Role : std::uint8_t {
    kDefine,
    kVertex,
    kFragment,
    kVertexHooks,
    kFragmentHooks,
    kComputedMap,
    kSampledMap,
    kOutputMap
  };
  struct Source {
    Role role = Role::kDefine;
    const char* text = nullptr;
    bool operator==(const Source&) const = default;
  };

  Material();

  Material& add_define(const char* name) { return add_source(Role::kDefine, name); }
  /// The sources of each stage are concatenated in order. Without a vertex source, the stage is
  /// shaders/core/fullscreen.vert, which outputs `vUv` over the whole render target.
  Material& add_vertex_source(const char* source) { return add_source(Role::kVertex, source); }
  Material& add_fragment_source(const char* source) { return add_source(Role::kFragment, source); }
  /// Adds a source that defines hooks; see render/composer.hpp. It is inserted before the stage's last
  /// source.
  Material& add_vertex_hooks(const char* source) { return add_source(Role::kVertexHooks, source); }
  Material& add_fragment_hooks(const char* source) { return add_source(Role::kFragmentHooks, source); }

  /// The fragment shader must have the input `vUv`, and name its output in the macro `OUTPUT_COLOR`.
  Material& add_map(const Map& map);

  Material& set_uniform(const char* name, const Value& value);

  std::vector<Source> sources;
  std::vector<Uniform> uniforms;
  std::vector<Map> maps;
  /// The first lines of both stages.
  const char* preamble = "#version 300 es\n";
  /// The `UserShader::id` of the user-supplied source, which may fail to compile; 0 if there is none.
  int user_shader_id = 0;

 private:
  Material& add_source(Role role, const char* text);
};

}  // namespace swish
