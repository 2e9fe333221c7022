// Tests `Map`, and that a module looks the same whether its maps are textures or are computed in place.
#include "draw_fixture.hpp"

namespace swish::test {
namespace {

using enum EffectName;

constexpr glm::vec2 kLargeSize{900, 700};
constexpr LayerId kNextLayer = 2;

/// Returns the resolution at which `map` is evaluated, relative to the screen's, from 0 to 255.
float measure_map_scale(DrawFixture& fixture, const Map& map) {
  return fixture
      .draw_pixel(make_test_material("vec4 computeProbe(vec2 uv) { return vec4(uPixelRatio); }"
                                     "void main() { color = sampleProbe(vUv); }")
                      .add_map(map))
      .r;
}

TEST(MapPixels, IsEvaluatedAtItsResolutionOnALargeTarget) {
  DrawFixture fixture({800, 800});
  EXPECT_NEAR(measure_map_scale(fixture, {"Probe", 160}), 51, 1);
  EXPECT_NEAR(measure_map_scale(fixture, {"Probe", 700}), 128, 1);
  EXPECT_EQ(measure_map_scale(fixture, {"Probe", 900}), 255);
}

TEST(MapPixels, IsComputedInPlaceOnASmallTargetOrWithoutHalfFloatTargets) {
  DrawFixture small_fixture({400, 400});
  EXPECT_EQ(measure_map_scale(small_fixture, {"Probe", 80}), 255);
  DrawFixture large_fixture({800, 800});
  Device basic_device({});
  large_fixture.renderer.emplace(basic_device, large_fixture.fixture, sample_wave_pattern);
  EXPECT_EQ(measure_map_scale(large_fixture, {"Probe", 160}), 255);
  large_fixture.renderer.reset();
}

TEST(MapPixels, KeepsSignedValuesAndTheirPositionAndCanReadAnotherMap) {
  for (const float bleed : {0.F, 30.F}) {
    DrawFixture fixture(kLargeSize, bleed);
    const Bitmap frame = fixture.draw_frame([](RenderContext& context) {
      context.draw_fullscreen(
          make_test_material("vec4 computeFirst(vec2 uv) { return vec4(-8.0 * uv, 5.0, -3.0); }"
                             "vec4 computeSecond(vec2 uv) { return -sampleFirst(uv); }"
                             "void main() { color = 0.25 + sampleSecond(vUv) / vec4(16, 16, -20, 4); }")
              .add_map({"First", 200})
              .add_map({"Second", 100}));
    });
    const Bitmap expected = fixture.draw_frame([](RenderContext& context) {
      context.draw_fullscreen(make_test_material("void main() { color = vec4(0.25 + 0.5 * vUv, 0.5, 1); }"));
    });
    EXPECT_LE(compare_bitmaps(frame, expected).max, 1);
  }
}

TEST(MapPixels, IsEvaluatedOnlyInItsRegion) {
  DrawFixture fixture(kLargeSize);
  const auto draw_region = [&](Region region) {
    return fixture.draw_frame([&](RenderContext& context) {
      context.draw_fullscreen(make_test_material("vec4 computeFill(vec2 uv) { return vec4(1); }"
                                                 "void main() { color = sampleFill(vUv); }")
                                  .add_map({"Fill", 200, region}));
    });
  };
  const Bitmap frame = draw_region({{0.5F, 0.1F}, {0.8F, 0.4F}});
  for (const glm::ivec2 position : {glm::ivec2(450, 70), glm::ivec2(719, 279)})
    EXPECT_EQ(get_pixel(frame, position), glm::vec4(255));
  for (const glm::ivec2 position : {glm::ivec2(420, 150), glm::ivec2(600, 310)})
    EXPECT_EQ(get_pixel(frame, position), glm::vec4(0));
  EXPECT_EQ(get_pixel(draw_region({}), {600, 150}), glm::vec4(0));
}

/// The maps must change the frame by far less than the module does.
void expect_same_appearance(SceneFixture& fixture) {
  get_offscreen_window();
  Device basic_device({});
  OffscreenRenderer reference(basic_device, fixture, sample_wave_pattern);
  OffscreenRenderer renderer(fixture);
  for (OffscreenRenderer* each : {&reference, &renderer})
    each->upload_layer(kNextLayer, [](glm::vec2 uv) { return sample_wave_pattern({uv.y, 1 - uv.x}); });
  const Bitmap expected = reference.draw_frame();
  const double module_difference =
      compare_bitmaps(expected, rasterize_pattern(expected.size, sample_wave_pattern)).mean;
  const double map_difference = compare_bitmaps(renderer.draw_frame(), expected).mean;
  EXPECT_GT(map_difference, 0);
  EXPECT_LT(map_difference, 0.1 * module_difference);
}

TEST(MapPixels, KeepsTheAppearanceOfEachField) {
  for (const Settings& settings :
       {Settings{.effect = {kStir}}, Settings{.effect = {kStir}, .shading = Shading::kMetal},
        Settings{.effect = {kWater}}, Settings{.effect = {kFluid}}, Settings{.effect = {kReveal}},
        Settings{.effect = {kStir, kWater, kFluid, kReveal}}}) {
    SceneFixture fixture(settings, kLargeSize);
    fixture.scene.set_layers({.next = kNextLayer});
    fixture.move_pointer({150, 200}, {700, 450}, 0.3);
    expect_same_appearance(fixture);
  }
}

TEST(MapPixels, KeepsTheAppearanceOfEachTransition) {
  for (const TransitionName name : {TransitionName::kStir, TransitionName::kWater, TransitionName::kFluid}) {
    Settings settings = make_default_settings({});
    settings.transition = name;
    SceneFixture fixture(settings, kLargeSize);
    fixture.scene.scrub_transition(kImageLayer, kNextLayer, 0.45F);
    expect_same_appearance(fixture);
  }
}

}  // namespace
}  // namespace swish::test
