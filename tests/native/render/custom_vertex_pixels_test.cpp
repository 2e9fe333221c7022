#include "offscreen_renderer.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{200, 150};
constexpr const char* kIdentity = "vec3 displaceVertex(vec3 position, vec2 uv) { return position; }";

/// Each `source` needs its own ID, because programs are cached by it.
void set_shader(SceneFixture& fixture, ShaderName name, const char* source) {
  static int last_id = 1000;
  fixture.settings.effect.set(
      name == ShaderName::kCustomVertex ? EffectName::kCustomVertex : EffectName::kCustom, true);
  fixture.scene.set_user_shader(name, {.id = ++last_id, .source = source});
  fixture.configure();
}

glm::vec4 sample_pixel_checkerboard(glm::vec2 uv) {
  const glm::ivec2 pixel(uv * glm::vec2(kSize));
  return {glm::vec3(static_cast<float>((pixel.x + pixel.y) % 2)), 1};
}

Bitmap draw_white_plane(const char* source, float bleed = 0) {
  SceneFixture fixture(make_default_settings({}), kSize);
  fixture.layout.bleed = bleed;
  set_shader(fixture, ShaderName::kCustomVertex, source);
  return OffscreenRenderer(fixture, make_solid_pattern(glm::vec4(1))).draw_frame();
}

/// Returns the covered area in pixels, and the number of partly covered pixels.
std::pair<double, int> measure_coverage(const Bitmap& frame) {
  double area = 0;
  int partial_count = 0;
  for_each_cell(frame.size, [&](int x, int y) {
    const float alpha = get_pixel(frame, {x, y}).a;
    area += alpha / 255;
    partial_count += alpha > 20 && alpha < 235 ? 1 : 0;
  });
  return {area, partial_count};
}

TEST(CustomVertexPixels, AnUndisplacedPlaneIsThePlainImage) {
  for (const float bleed : {0.F, 30.F}) {
    SceneFixture fixture(make_default_settings({}), kSize);
    fixture.layout.bleed = bleed;
    fixture.configure();
    const Bitmap expected = OffscreenRenderer(fixture, sample_pixel_checkerboard).draw_frame();
    // The square root is undefined outside the image.
    set_shader(
        fixture, ShaderName::kCustomVertex,
        "vec3 displaceVertex(vec3 position, vec2 uv) { return vec3(pow(sqrt(uv), vec2(2.0)) - 0.5, 0.0); }");
    EXPECT_LE(
        compare_bitmaps(OffscreenRenderer(fixture, sample_pixel_checkerboard).draw_frame(), expected).max, 1)
        << bleed;
  }
}

TEST(CustomVertexPixels, PositionsAreImageSizesAndTheCameraIsAtTwo) {
  const Bitmap shifted =
      draw_white_plane("vec3 displaceVertex(vec3 p, vec2 uv) { return p + vec3(0.25, 0.2, 0.0); }");
  EXPECT_EQ(get_pixel(shifted, {50, 30}).a, 255);
  EXPECT_EQ(get_pixel(shifted, {49, 30}).a, 0);
  EXPECT_EQ(get_pixel(shifted, {50, 29}).a, 0);
  const Bitmap distant =
      draw_white_plane("vec3 displaceVertex(vec3 p, vec2 uv) { return vec3(p.xy, -2.0); }");
  EXPECT_NEAR(measure_coverage(distant).first, 100 * 75, 20);
  const Bitmap close =
      draw_white_plane("vec3 displaceVertex(vec3 p, vec2 uv) { return vec3(p.xy, 0.4); }", 40);
  EXPECT_NEAR(measure_coverage(close).first, 250 * 187.5, 100);
}

TEST(CustomVertexPixels, SlantedEdgesAreAntialiased) {
  for (const float bleed : {0.F, 30.F}) {
    const auto [area, partial_count] = measure_coverage(draw_white_plane(
        "vec3 displaceVertex(vec3 p, vec2 uv) { return vec3(mat2(0.56, 0.42, -0.42, 0.56) * p.xy, 0.0); }",
        bleed));
    EXPECT_NEAR(area, 0.49 * kSize.x * kSize.y, 30) << bleed;
    EXPECT_GT(partial_count, 300) << bleed;
  }
}

TEST(CustomVertexPixels, DrawsFieldsPiecesAndTransitionsIncludingTheirBleed) {
  SceneFixture fixture(make_default_settings({EffectName::kStir, EffectName::kGlass}), kSize);
  fixture.layout.bleed = 40;
  fixture.configure();
  fixture.scene.scrub_transition(kImageLayer + 1, kImageLayer, 0.7F);
  set_shader(fixture, ShaderName::kCustomEffect, "vec4 effect(vec2 uv) { return getPicture(uv).bgra; }");
  fixture.move_pointer({20, 70}, {190, 80}, 0.2);
  fixture.perform_action(actions::Strike{{0.5F, 0.5F}});
  fixture.advance_seconds(0.5);
  const Bitmap expected = OffscreenRenderer(fixture).draw_frame();
  int margin_pixel_count = 0;
  for_each_cell(expected.size, [&](int x, int y) {
    const bool is_inside = x >= 40 && y >= 40 && x < 40 + kSize.x && y < 40 + kSize.y;
    margin_pixel_count += !is_inside && get_pixel(expected, {x, y}).a > 128 ? 1 : 0;
  });
  ASSERT_GT(margin_pixel_count, 100);
  set_shader(fixture, ShaderName::kCustomVertex, kIdentity);
  EXPECT_LT(compare_bitmaps(OffscreenRenderer(fixture).draw_frame(), expected).mean, 0.2);
}

TEST(CustomVertexPixels, ReadsTheImageTheNextImageAndTheField) {
  SceneFixture fixture(make_default_settings({EffectName::kStir}), kSize);
  fixture.set_neighbors(kImageLayer + 1);
  OffscreenRenderer renderer(fixture, make_solid_pattern({0.8F, 0, 0, 1}));
  renderer.upload_layer(kImageLayer + 1, make_solid_pattern({0, 0.4F, 0, 1}));
  set_shader(
      fixture, ShaderName::kCustomVertex,
      "vec3 displaceVertex(vec3 p, vec2 uv) { return p * vec3(getPicture(uv).r, getNext(uv).g, 1.0); }");
  EXPECT_NEAR(measure_coverage(renderer.draw_frame()).first, 160 * 60, 20);

  set_shader(fixture, ShaderName::kCustomVertex,
             "vec3 displaceVertex(vec3 p, vec2 uv) { return p + vec3(getField(vec2(0.5)), 0.0); }");
  EXPECT_EQ(measure_coverage(renderer.draw_frame()).first, kSize.x * kSize.y);
  fixture.move_pointer({20, 75}, {110, 75}, 0.2);
  const Bitmap displaced = renderer.draw_frame();
  set_shader(fixture, ShaderName::kCustomVertex, kIdentity);
  fixture.settings.view = View::kField;
  fixture.configure();
  const float field = get_pixel(renderer.draw_frame(), kSize / 2).r / 255 - 0.5F;
  ASSERT_GT(field, 0.03F);
  int left_edge = 0;
  while (get_pixel(displaced, {left_edge, kSize.y / 2}).a < 128) ++left_edge;
  EXPECT_NEAR(left_edge, field * kSize.x, 1.5);
}

}  // namespace
}  // namespace swish::test
