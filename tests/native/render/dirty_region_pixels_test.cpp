#include "offscreen_renderer.hpp"
#include "probe_effect.hpp"

namespace swish::test {
namespace {

using enum EffectName;

constexpr LayerId kNextLayer = 2;
constexpr LayerId kMaskLayer = 3;
constexpr LayerId kTextLayer = 4;

/// Enables the effects of the settings, and a `ProbeEffect` after them.
ProbeEffect& add_probe(SceneFixture& fixture) {
  EffectList passes = fixture.settings.effect;
  passes.set(kCustom, true);
  fixture.scene.configure(fixture.settings, passes, fixture.layout, fixture.conditions);
  return fixture.get_effect<ProbeEffect>(kCustom);
}

/// A translucent image with sharp edges exposes both an overlap of draw calls and a small displacement.
glm::vec4 sample_checkerboard(glm::vec2 uv) {
  const bool is_bright = static_cast<int>(uv.x * 61) % 2 == static_cast<int>(uv.y * 47) % 2;
  return sample_wave_pattern(uv) * (is_bright ? 0.9F : 0.3F);
}

/// An active `probe` makes the region unbounded.
void expect_full_composite(OffscreenRenderer& renderer, ProbeEffect& probe) {
  probe.is_active = true;
  const Bitmap full_composite = renderer.draw_frame();
  probe.is_active = false;
  EXPECT_EQ(compare_bitmaps(renderer.draw_frame(), full_composite).max, 0);
}

TEST(DirtyRegionPixels, RunsTheCompositeShaderOnlyInTheRegion) {
  const Registry registry = make_probe_registry({kCustom});
  SceneFixture fixture(make_default_settings({}), {800, 600}, 60, 1, registry);
  ProbeEffect& probe = add_probe(fixture);
  probe.hooks = "void shadeColor(inout Fragment fragment) { fragment.color.r = 0.2; }";
  OffscreenRenderer renderer(fixture, make_solid_pattern({0, 0, 0.4F, 0.4F}));
  const auto expect_shaded_pixels = [&](Region region, Rect expected) {
    probe.region = region;
    const Bitmap frame = renderer.draw_frame();
    const Bitmap expected_frame = rasterize_pattern(frame.size, [&](glm::vec2 uv) {
      const glm::ivec2 pixel = uv * glm::vec2(frame.size);
      return glm::vec4(glm::clamp(pixel, expected.min, expected.max - 1) == pixel ? 0.2F : 0, 0, 0.4F, 0.4F);
    });
    EXPECT_EQ(compare_bitmaps(frame, expected_frame).max, 0);
  };
  expect_shaded_pixels({{0.25F, 0.25F}, {0.625F, 0.625F}}, {{198, 148}, {502, 377}});
  // A thin strip is not worth a draw call.
  expect_shaded_pixels({{0.03F, 0.03F}, {0.97F, 0.97F}}, {{0, 0}, {800, 600}});
}

class DirtyRegionProperty : public testing::TestWithParam<int> {};

TEST_P(DirtyRegionProperty, EqualsTheFullComposite) {
  const int seed = GetParam();
  Random random(seed + 1);
  const auto sample_flag = [&] { return sample_index(random, 2) == 1; };
  const std::array<EffectList, 6> effect_lists{
      {{kStir}, {kWater}, {kReveal}, {kFluid}, {kStir, kReveal}, {kStir, kWater, kFluid, kReveal}}};
  Settings settings = make_default_settings(effect_lists[seed % 6]);
  settings.shading = static_cast<Shading>(seed % 5);
  settings.brush = seed % 7 == 0 ? Brush::kCone : Brush::kSoft;
  settings.prism = seed % 4 == 3 ? 1 : 0;
  settings.strength = random.sample_uniform(1, 4);
  settings.light = random.sample_uniform(1, 2);
  settings.radius = random.sample_uniform(0.03F, 0.1F);
  settings.resolution = std::round(random.sample_uniform(40, 256));
  if (seed / 6 % 2 == 1) settings.horizon = random.sample_uniform(0, 0.5F);
  const glm::vec2 size = glm::round(glm::vec2(240) + sample_point(random, {200, 160}));
  const Registry registry = make_probe_registry({kCustom});
  SceneFixture fixture(settings, size, 144, seed + 1, registry);
  fixture.layout.bleed = sample_flag() ? 17 : 0;
  ProbeEffect& probe = add_probe(fixture);

  OffscreenRenderer renderer(fixture, sample_checkerboard, sample_flag() ? 1.25F : 1);
  renderer.upload_layer(kNextLayer, make_solid_pattern({1, 0, 0, 1}));
  renderer.upload_layer(kMaskLayer, [](glm::vec2 uv) { return glm::vec4(0.6F + 0.4F * uv.x); });
  renderer.upload_layer(kTextLayer, [](glm::vec2 uv) { return glm::vec4(std::sin(uv.y * 90) > 0.9F); });
  fixture.scene.set_layers({.next = kNextLayer,
                            .text = sample_flag() ? kTextLayer : kNoLayer,
                            .textures = {.mask = seed % 4 == 2 ? kMaskLayer : kNoLayer}});

  int modified_frame_count = 0;
  for (int gesture = 0; gesture < 3; ++gesture) {
    fixture.cancel_pointers();
    fixture.scene.reset();
    // Some gestures touch an edge of the image.
    glm::vec2 start = glm::clamp(sample_point(random, size * 1.2F) - size * 0.1F, glm::vec2(1), size - 1.F);
    start.y = glm::mix(start.y, size.y - 1, settings.horizon.value_or(0));
    fixture.send_pointer(PointerPhase::kDown, start);
    fixture.move_pointer(start, glm::mix(start, sample_point(random, size), 0.2F), 0.1);
    fixture.send_pointer(PointerPhase::kUp, start);
    for (int frame = 0; frame < 2; ++frame) {
      expect_full_composite(renderer, probe);
      modified_frame_count += fixture.scene.is_modified() ? 1 : 0;
      fixture.advance_frames(1 + sample_index(random, 60));
    }
  }
  EXPECT_GT(modified_frame_count, 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, DirtyRegionProperty, testing::Range(0, 30));

TEST(DirtyRegionPixels, EqualsTheFullCompositeUntilTheFieldHasDecayed) {
  const Registry registry = make_probe_registry({kCustom});
  for (const EffectName name : {kStir, kWater}) {
    SceneFixture fixture({.effect = {name}, .strength = 4, .radius = 0.04F}, {400, 300}, 60, 1, registry);
    ProbeEffect& probe = add_probe(fixture);
    OffscreenRenderer renderer(fixture, sample_checkerboard);
    fixture.move_pointer({40, 60}, {200, 120}, 0.3);
    for (int frame = 0; frame < 200 && fixture.scene.is_moving(); ++frame) {
      expect_full_composite(renderer, probe);
      fixture.advance_frames(10);
    }
    EXPECT_FALSE(fixture.scene.is_modified());
  }
}

TEST(DirtyRegionPixels, AShortStrokeModifiesASmallRegion) {
  for (const EffectName name : {kStir, kWater}) {
    SceneFixture fixture({.effect = {name}, .radius = 0.04F, .horizon = 0.2F}, {800, 600});
    fixture.move_pointer({380, 300}, {420, 300}, 0.1);
    const Region region = fixture.get_effect<Effect>(name).get_modified_region();
    EXPECT_EQ(glm::clamp(glm::vec2(0.5F), region.min, region.max), glm::vec2(0.5F));
    EXPECT_LT((region.max - region.min).x * (region.max - region.min).y, 0.25F);
  }
}

}  // namespace
}  // namespace swish::test
