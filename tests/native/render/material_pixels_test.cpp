#include <gtest/gtest-spi.h>

#include <deque>
#include <format>

#include "draw_fixture.hpp"

namespace swish::test {
namespace {

using enum UniformType::Scalar;
using Wrap = Sampling::Wrap;
using Filter = Sampling::Filter;

constexpr glm::vec4 kWhite(255);
constexpr LayerId kTextureLayer = 5;

/// Programs are cached by the addresses of their sources, so generated sources are never freed.
const char* intern_source(std::string source) {
  static auto* const sources = new std::deque<std::string>;
  return sources->emplace_back(std::move(source)).c_str();
}

/// Expects that a two-element array of `type_name` receives `first`, `first + 1`, and so on.
template <class Component>
void expect_array_upload(const std::string& type_name, UniformType type, Component first) {
  std::vector<Component> values;
  std::array<std::string, 2> literals;
  for (std::string& literal : literals) {
    for (int i = 0; i < type.row_count * type.column_count; ++i) {
      values.push_back(first++);
      literal += std::format("{}{}{}", i > 0 ? "," : "", values.back(), type.scalar == kUint ? "u" : "");
    }
  }
  const char* source =
      intern_source(std::format("uniform highp {0} values[2]; void main() {{ color = vec4(values[0] == "
                                "{0}({1}) && values[1] == {0}({2})); }}",
                                type_name, literals[0], literals[1]));
  const UniformData data{type, std::as_bytes(std::span(values))};
  EXPECT_EQ(DrawFixture().draw_pixel(make_test_material(source).set_uniform("values", data)), kWhite)
      << type_name;
}

TEST(MaterialPixels, UploadsArraysOfEveryNumericType) {
  expect_array_upload("float", {kFloat}, 0.5F);
  expect_array_upload("int", {kInt}, -2'000'000'001);
  expect_array_upload("uint", {kUint}, 4'000'000'001U);
  for (std::uint8_t rows = 2; rows <= 4; ++rows) {
    expect_array_upload(std::format("vec{}", rows), {kFloat, rows}, 0.5F);
    expect_array_upload(std::format("ivec{}", rows), {kInt, rows}, -3);
    expect_array_upload(std::format("uvec{}", rows), {kUint, rows}, 3U);
    for (std::uint8_t columns = 2; columns <= 4; ++columns)
      expect_array_upload(std::format("mat{}x{}", columns, rows), {kFloat, rows, columns}, 0.5F);
  }
}

TEST(MaterialPixels, UploadsBooleansAndChangedValues) {
  DrawFixture fixture;
  std::array flags{1, 0, 1};
  Material material = make_test_material("uniform bvec3 flags; void main() { color = vec4(flags, 1); }");
  material.set_uniform("flags", UniformData{{kInt, 3}, std::as_bytes(std::span(flags))});
  EXPECT_EQ(fixture.draw_pixel(material), glm::vec4(255, 0, 255, 255));
  flags = {1, 0, 0};
  EXPECT_EQ(fixture.draw_pixel(material), glm::vec4(255, 0, 0, 255));
}

TEST(MaterialPixels, IdentifiesUniformsByTheTextOfTheirNames) {
  DrawFixture fixture;
  std::string name = "a";
  Material material = make_test_material("uniform float a, b; void main() { color = vec4(a, b, 0, 1); }");
  material.set_uniform(name.c_str(), 1.F);
  EXPECT_EQ(fixture.draw_pixel(material), glm::vec4(255, 0, 0, 255));
  name[0] = 'b';
  EXPECT_EQ(fixture.draw_pixel(material), glm::vec4(255, 255, 0, 255));
}

TEST(MaterialPixels, AcceptsAHundredHooksAndUniforms) {
  Material material =
      make_test_material("void main() { float sum = 0.0; shadeColorHooks(sum); color = vec4(sum / 255.0); }");
  for (int i = 0; i < 100; ++i) {
    material
        .add_fragment_hooks(intern_source(
            std::format("uniform float u{0}; void shadeColor(inout float sum) {{ sum += u{0}; }}", i)))
        .set_uniform(intern_source(std::format("u{}", i)), 2.F);
  }
  EXPECT_EQ(DrawFixture().draw_pixel(material), glm::vec4(200));
}

/// Binds 20 images, of which the shader samples `sampled_count`.
glm::vec4 draw_with_samplers(int sampled_count) {
  DrawFixture fixture;
  fixture.renderer->upload_layer(kTextureLayer, make_solid_pattern(glm::vec4(10 / 255.F)));
  std::string declarations;
  std::string sum = "vec4(0)";
  for (int i = 0; i < sampled_count; ++i) {
    declarations += std::format("uniform sampler2D t{};", i);
    sum += std::format("+ texture(t{}, vUv)", i);
  }
  Material material =
      make_test_material(intern_source(declarations + "void main() { color = " + sum + "; }"));
  const Bitmap bitmap = fixture.draw_frame([&](RenderContext& context) {
    for (int i = 19; i >= 0; --i)
      material.set_uniform(intern_source(std::format("t{}", i)), context.get_texture(kTextureLayer));
    context.draw_fullscreen(material);
  });
  return get_pixel(bitmap, {0, 0});
}

TEST(MaterialPixels, ReportsMoreThanSixteenSampledTextures) {
  EXPECT_EQ(draw_with_samplers(16), glm::vec4(160));
  EXPECT_NONFATAL_FAILURE(draw_with_samplers(17), "limit of 16 textures");
}

TEST(MaterialPixels, SamplesOneTextureInSeveralWays) {
  DrawFixture fixture;
  const Pattern ramp = [](glm::vec2 uv) { return glm::vec4(std::floor(uv.x * 8) * 20 / 255); };
  fixture.renderer->upload_layer(kTextureLayer, ramp);
  // The coordinate is 1.75 texels past the right edge.
  const auto sample_ramp = [&](std::array<std::optional<Sampling>, 4> samplings) {
    Material material = make_test_material(
        "uniform sampler2D a, b, c, d;"
        "float fetch(sampler2D image) { return textureLod(image, vec2(9.75 / 8.0, 0.5), 0.0).r; }"
        "void main() { color = vec4(fetch(a), fetch(b), fetch(c), fetch(d)); }");
    const Bitmap bitmap = fixture.draw_frame([&](RenderContext& context) {
      Image image = context.get_texture(kTextureLayer);
      for (int i = 0; i < 4; ++i) {
        image.sampling = samplings[i];
        material.set_uniform(std::array{"a", "b", "c", "d"}[i], image);
      }
      context.draw_fullscreen(material);
    });
    return get_pixel(bitmap, {0, 0});
  };
  EXPECT_EQ(sample_ramp({Sampling{Wrap::kRepeat}, Sampling{Wrap::kRepeat, Filter::kNearest},
                         Sampling{Wrap::kMirror}, Sampling{Wrap::kClamp}}),
            glm::vec4(25, 20, 115, 140));
  EXPECT_EQ(sample_ramp({}), glm::vec4(140));
}

TEST(MaterialPixels, GeneratesMipmapsAfterEachUpload) {
  DrawFixture fixture;
  for (const float brightness : {0.8F, 0.4F}) {
    const Bitmap stripe =
        rasterize_pattern({8, 8}, [=](glm::vec2 uv) { return glm::vec4(uv.x < 0.25F ? brightness : 0); });
    fixture.renderer->get_layer_textures().bind_for_upload(kTextureLayer, {});
    gl::upload_rgba(stripe.size, stripe.pixels.data());
    const Bitmap bitmap = fixture.draw_frame([](RenderContext& context) {
      Image image = context.get_texture(kTextureLayer);
      image.sampling = {.filter = Filter::kMipmap};
      context.draw_fullscreen(
          make_test_material("uniform sampler2D image; void main() { color = textureLod(image, vUv, 3.0); }")
              .set_uniform("image", image));
    });
    EXPECT_NEAR(get_pixel(bitmap, {7, 0}).r, 255 * brightness / 4, 1);
  }
}

TEST(MaterialPixels, ReturnsATextureWithoutTheText) {
  constexpr LayerId kTextLayer = 6;
  DrawFixture fixture;
  fixture.renderer->upload_layer(kTextureLayer, make_solid_pattern({0, 1, 0, 1}));
  fixture.renderer->upload_layer(kTextLayer, make_solid_pattern({1, 0, 0, 1}));
  fixture.fixture.scene.set_layers({.text = kTextLayer});
  const Bitmap bitmap = fixture.draw_frame(
      [](RenderContext& context) { context.draw_image(context.get_texture(kTextureLayer)); });
  EXPECT_EQ(get_pixel(bitmap, {4, 4}), glm::vec4(0, 255, 0, 255));
}

}  // namespace
}  // namespace swish::test
