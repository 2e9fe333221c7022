// Tests masks, text layers, the next image, the water horizon and bleed.
#include "offscreen_renderer.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{240, 160};
constexpr LayerId kSecondLayer = 2;

/// Returns the largest difference from the unmodified image in the rows from `first_row` to `end_row`,
/// exclusive.
float get_max_change_in_rows(const Bitmap& rendered, int first_row, int end_row) {
  const Bitmap unmodified = rasterize_pattern(kSize, sample_wave_pattern);
  float max_change = 0;
  for_each_cell({kSize.x, end_row - first_row}, [&](int x, int y) {
    max_change = std::max(max_change, glm::distance(get_pixel(rendered, {x, first_row + y}),
                                                    get_pixel(unmodified, {x, first_row + y})));
  });
  return max_change;
}

TEST(LayerPixels, FieldsActOnlyWhereTheMaskIsWhiteAndOpaque) {
  for (const EffectName effect :
       {EffectName::kStir, EffectName::kWater, EffectName::kFluid, EffectName::kReveal}) {
    for (const glm::vec4 blocking_color : {glm::vec4(0, 0, 0, 1), glm::vec4(0)}) {
      SceneFixture fixture(make_default_settings({effect}), kSize);
      OffscreenRenderer renderer(fixture);
      renderer.upload_layer(kSecondLayer, [blocking_color](glm::vec2 uv) {
        return uv.y < 0.5F ? blocking_color : glm::vec4(1);
      });
      fixture.scene.set_layers({.textures = {.mask = kSecondLayer}});
      fixture.replay_recording(0.7);
      const Bitmap rendered = renderer.draw_frame();
      EXPECT_LE(get_max_change_in_rows(rendered, 0, 77), 2);
      EXPECT_GT(get_max_change_in_rows(rendered, 84, 160), 30);
    }
  }
}

TEST(LayerPixels, RainFallsBelowTheHorizonOnlyAndNotUnderReducedMotion) {
  Settings settings = make_default_settings({EffectName::kWater});
  settings.horizon = 0.5F;
  settings.rain = 30;
  SceneFixture fixture(settings, kSize);
  fixture.advance_seconds(1);
  const Bitmap rendered = OffscreenRenderer(fixture).draw_frame();
  EXPECT_LE(get_max_change_in_rows(rendered, 0, 80), 2);
  EXPECT_GT(get_max_change_in_rows(rendered, 100, 160), 20);
  fixture.conditions.reduced_motion = true;
  fixture.configure();
  EXPECT_TRUE(fixture.advance_until_idle(20));
}

TEST(LayerPixels, ADropInPerspectiveLandsUnderThePointerAndItsRingsAreFlattened) {
  Settings settings = make_default_settings({EffectName::kWater});
  settings.horizon = 0.3F;
  settings.view = View::kField;
  for (const glm::vec2 point : {glm::vec2(60, 100), {170, 125}}) {
    SceneFixture fixture(settings, kSize);
    fixture.send_pointer(PointerPhase::kDown, point);
    fixture.advance_seconds(0.15);
    const Bitmap rendered = OffscreenRenderer(fixture).draw_frame();
    glm::vec3 moment{0};
    glm::vec2 spread{0};
    for_each_cell(kSize, [&](int x, int y) {
      const float weight =
          glm::distance(glm::vec2(get_pixel(rendered, {x, y})), glm::vec2(127.5F)) > 8 ? 1 : 0;
      moment += glm::vec3(x, y, 1) * weight;
      spread += glm::abs(glm::vec2(x, y) - point) * weight;
    });
    EXPECT_TRUE(is_near(glm::vec2(moment) / moment.z, point, 5));
    EXPECT_GT(spread.x, 1.2F * spread.y);
  }
}

TEST(LayerPixels, RevealShowsTheNextImageWithASharpEdge) {
  SceneFixture fixture(make_default_settings({EffectName::kReveal}), kSize);
  OffscreenRenderer renderer(fixture, make_solid_pattern({1, 0, 0, 1}));
  renderer.upload_layer(kSecondLayer, make_solid_pattern({0, 0, 1, 1}));
  fixture.scene.set_layers({.next = kSecondLayer});
  fixture.move_pointer({60, 80}, {120, 80}, 0.5);
  const Bitmap rendered = renderer.draw_frame();
  EXPECT_EQ(get_pixel(rendered, {100, 80}), glm::vec4(0, 0, 255, 255));
  EXPECT_EQ(get_pixel(rendered, {230, 10}), glm::vec4(255, 0, 0, 255));
  int blended_count = 0;
  for (int y = 0; y < kSize.y; ++y) {
    const glm::vec4 color = get_pixel(rendered, {100, y});
    if (std::min(color.r, color.b) > 70) ++blended_count;
  }
  EXPECT_LE(blended_count, 4);
}

TEST(LayerPixels, TextIsCutWithTheImage) {
  SceneFixture fixture(make_classic_settings({EffectName::kSlice}), kSize);
  OffscreenRenderer renderer(fixture, make_solid_pattern(glm::vec4(0)));
  renderer.upload_layer(kSecondLayer,
                        [](glm::vec2 uv) { return glm::vec4(std::abs(uv.x - 0.5F) < 0.02F ? 1 : 0); });
  fixture.scene.set_layers({.text = kSecondLayer});
  fixture.swipe({0, 80}, {240, 80});
  fixture.advance_frames(6);
  const Bitmap rendered = renderer.draw_frame();
  EXPECT_GT(get_pixel(rendered, {150, 40}).a, 200);
  EXPECT_GT(get_pixel(rendered, {90, 120}).a, 200);
  EXPECT_EQ(get_pixel(rendered, {120, 40}).a, 0);
}

TEST(LayerPixels, TextUnderAnEffectFollowsEveryChangeOfTheLayers) {
  constexpr LayerId kOtherTextLayer = 3;
  constexpr LayerId kOtherImageLayer = 4;
  SceneFixture fixture({.effect = {EffectName::kFluid}}, kSize);
  OffscreenRenderer renderer(fixture, make_solid_pattern({0.2F, 0, 0, 1}));
  renderer.upload_layer(kSecondLayer, make_solid_pattern({0, 0.2F, 0, 0}));
  renderer.upload_layer(kOtherTextLayer, make_solid_pattern({0, 0, 0.2F, 0}));
  renderer.upload_layer(kOtherImageLayer, make_solid_pattern({0.8F, 0, 0, 1}));
  fixture.scene.set_layers({.text = kSecondLayer});
  fixture.move_pointer({40, 80}, {200, 80}, 0.2);
  const auto expect_color = [&](glm::vec3 expected) {
    // The second frame reuses the composite of the first.
    for (int frame = 0; frame < 2; ++frame)
      EXPECT_EQ(glm::vec3(get_pixel(renderer.draw_frame(), kSize / 2)), expected);
  };
  expect_color({51, 51, 0});
  renderer.upload_layer(kSecondLayer, make_solid_pattern({0, 0.4F, 0, 0}));
  expect_color({51, 102, 0});
  renderer.upload_layer(kImageLayer, make_solid_pattern({0.4F, 0, 0, 1}));
  expect_color({102, 102, 0});
  fixture.scene.set_layers({.text = kOtherTextLayer});
  expect_color({102, 0, 51});
  fixture.scene.scrub_transition(kImageLayer, kOtherImageLayer, 1);
  expect_color({204, 0, 51});
}

TEST(LayerPixels, BleedDrawsPiecesOutsideTheViewportAndChangesNothingAtRest) {
  constexpr int kBleed = 40;
  SceneFixture fixture(make_classic_settings({EffectName::kSlice}), kSize);
  fixture.layout.bleed = kBleed;
  fixture.configure();
  OffscreenRenderer renderer(fixture);
  const Bitmap expected = rasterize_pattern(kSize + 2 * kBleed, [](glm::vec2 canvas_uv) {
    const glm::vec2 uv = (canvas_uv * glm::vec2(kSize + 2 * kBleed) - 1.F * kBleed) / glm::vec2(kSize);
    return uv == glm::clamp(uv, 0.F, 1.F) ? sample_wave_pattern(uv) : glm::vec4(0);
  });
  EXPECT_LE(compare_bitmaps(renderer.draw_frame(), expected).max, 1);
  fixture.swipe({0, 80}, {240, 80});
  fixture.advance_frames(6);
  EXPECT_GT(get_pixel(renderer.draw_frame(), {kBleed + kSize.x + 20, kBleed + 40}).a, 200);
}

TEST(LayerPixels, ScrollingDrivesFieldsOnlyWithScrollForce) {
  for (const float force : {0.F, 1.F}) {
    Settings settings = make_default_settings({EffectName::kStir});
    settings.scroll_force = force;
    SceneFixture fixture(settings, kSize);
    fixture.perform_action(actions::Scroll{150});
    fixture.advance_frames(10);
    EXPECT_EQ(get_max_change_in_rows(OffscreenRenderer(fixture).draw_frame(), 0, kSize.y) > 20, force > 0);
    EXPECT_TRUE(fixture.advance_until_idle(10));
  }
}

}  // namespace
}  // namespace swish::test
