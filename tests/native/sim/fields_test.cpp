// Tests the behavior that the stir, water and fluid fields share.
#include "allocations.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

class AnyField : public testing::TestWithParam<Settings> {};

TEST_P(AnyField, PointerEntryCausesNoMovement) {
  SceneFixture fixture(GetParam());
  fixture.send_pointer(PointerPhase::kMove, {10, 10});
  fixture.advance_frames(1);
  fixture.send_pointer(PointerPhase::kMove, {200, 40}, 1);
  fixture.send_pointer(PointerPhase::kLeave, {10, 10});
  fixture.send_pointer(PointerPhase::kMove, {390, 290});
  fixture.advance_frames(3);
  EXPECT_FALSE(fixture.scene.is_modified());
  EXPECT_FALSE(fixture.scene.is_moving());
}

TEST_P(AnyField, DecaysToExactlyZeroUnderStationaryPointer) {
  Settings settings = GetParam();
  settings.resolution = 64;
  SceneFixture fixture(settings);
  fixture.replay_recording(1);
  ASSERT_TRUE(fixture.scene.is_modified());
  ASSERT_TRUE(fixture.advance_until_idle(60));
  EXPECT_FALSE(fixture.scene.is_modified());

  // No residual state affects the next gesture.
  SceneFixture fresh(settings);
  fixture.send_pointer(PointerPhase::kLeave, {0, 0});
  for (SceneFixture* current : {&fixture, &fresh}) {
    current->perform_action(actions::Drop{{0.5F, 0.5F}});
    current->advance_frames(6);
  }
  EXPECT_LT(get_max_difference(capture_appearance(fixture), capture_appearance(fresh)), 1e-6F);
}

TEST_P(AnyField, EachOfTenPointersAffectsTheField) {
  const auto capture_touches = [](int omitted_finger) {
    SceneFixture fixture(GetParam(), {1000, 300});
    for (const float y : {130.F, 170.F}) {
      for (int finger = 0; finger < 10; ++finger) {
        if (finger != omitted_finger)
          fixture.send_pointer(PointerPhase::kMove, {50 + 100 * finger, y}, 100 + finger);
      }
      fixture.advance_frames(3);
    }
    return capture_appearance(fixture);
  };
  const std::vector<float> with_all_fingers = capture_touches(-1);
  for (int finger = 0; finger < 10; ++finger)
    EXPECT_GT(get_max_difference(capture_touches(finger), with_all_fingers), 0.01F) << finger;
}

TEST_P(AnyField, StaysStableUnderAnyStrokeFrameTimeAndParameter) {
  Random random(3);
  for (int iteration = 0; iteration < 24; ++iteration) {
    Settings settings = make_random_settings(random);
    settings.effect = GetParam().effect;
    settings.brush = GetParam().brush;
    settings.resolution = iteration == 0 ? 256 : random.sample_uniform(16, 40);
    SceneFixture fixture(settings, sample_point(random, {1500, 1500}));
    for (int frame = 0; frame < (iteration == 0 ? 3 : 20); ++frame) {
      for (int finger = 0; finger < 4; ++finger)
        fixture.send_pointer(
            PointerPhase::kMove,
            sample_point(random, fixture.scene.get_image_size() * 2.F) - fixture.scene.get_image_size() / 2.F,
            finger);
      fixture.frame_rate = random.sample_uniform(5, 200);
      fixture.advance_frames(1);
    }
    if (iteration > 0) fixture.advance_seconds(2);
    ASSERT_TRUE(is_state_valid(fixture)) << iteration;
    if (!settings.effect.contains(EffectName::kWater)) continue;
    EXPECT_LT(get_max_abs(read_field_values(get_water_field(fixture))), 0.5F) << iteration;
  }
}

TEST_P(AnyField, FramesDoNotAllocate) {
  SceneFixture fixture(GetParam());
  const std::size_t before = get_allocation_count();
  ASSERT_GT(before, 0U);
  fixture.send_pointer(PointerPhase::kDown, {50, 50});
  fixture.replay_recording(0.5);
  fixture.send_pointer(PointerPhase::kUp, {50, 50});
  fixture.advance_seconds(0.5);
  EXPECT_EQ(get_allocation_count(), before);
}

constexpr std::array kNames{"classic_stir", "stir", "water", "fluid"};
INSTANTIATE_TEST_SUITE_P(, AnyField,
                         testing::Values(make_classic_settings(kStir), make_default_settings(kStir),
                                         make_default_settings(kWater), make_default_settings(kFluid)),
                         [](const auto& param_info) { return kNames[param_info.index]; });

TEST(Fields, DisablingAnEffectDestroysItAndPreservesTheOthers) {
  SceneFixture fixture(make_default_settings(kStir | kWater));
  EXPECT_EQ(fixture.scene.get_pipeline().find_effect(EffectName::kFluid), nullptr);
  fixture.replay_recording(0.5);
  const std::vector<float> stir_values = read_field_values(get_stir_field(fixture));
  fixture.settings = make_default_settings(kStir);
  fixture.configure();
  EXPECT_EQ(fixture.scene.get_pipeline().find_effect(EffectName::kWater), nullptr);
  EXPECT_EQ(get_max_difference(read_field_values(get_stir_field(fixture)), stir_values), 0);
}

TEST(Fields, OnlyTilesNearAStrokeAreActive) {
  SceneFixture fixture(make_classic_settings(kStir), {1280, 1280});
  fixture.move_pointer({600, 640}, {680, 640}, 2 / 60.0);
  fixture.advance_frames(20);
  const Rect tiles = get_stir_field(fixture).get_active_tiles().get_bounds();
  EXPECT_FALSE(tiles.empty());
  EXPECT_LE(tiles.size().x * tiles.size().y, 16);
}

}  // namespace
}  // namespace swish::test
