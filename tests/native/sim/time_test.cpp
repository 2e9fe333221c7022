#include "support/inspect.hpp"
#include "support/recorded_gesture.hpp"

namespace swish::test {
namespace {

using enum PointerPhase;

Settings with_coarse_grid(Settings settings) {
  settings.resolution = 48;
  return settings;
}

std::vector<Settings> list_effect_settings() {
  std::vector<Settings> all;
  for (const EffectList effect : {kSlice, kStir, kRipple})
    all.push_back(with_coarse_grid(make_classic_settings(effect)));
  for (int bit = 0; bit < 5; ++bit)
    all.push_back(with_coarse_grid(make_default_settings(select_basic_effects(1 << bit))));
  return all;
}

/// Drags along the recorded gesture for 0.5 s, which stirs, cuts or rotates the image.
void drag_along_recording(SceneFixture& fixture) {
  fixture.advance_frames(0);
  fixture.send_pointer(kDown, sample_recorded_gesture(0) * fixture.layout.viewport);
  fixture.replay_recording(0.5);
  fixture.send_pointer(kUp, sample_recorded_gesture(0.5) * fixture.layout.viewport);
}

TEST(FrameRate, OneGestureGivesTheSameOutputAt30And60And144Hz) {
  int settings_index = 0;
  for (const Settings& settings : list_effect_settings()) {
    ++settings_index;
    const auto capture_at_rate = [&](double rate) {
      SceneFixture fixture(settings, {800, 600}, rate);
      drag_along_recording(fixture);
      fixture.advance_seconds(1 / 6.0);
      EXPECT_TRUE(fixture.scene.is_modified());
      return capture_appearance(fixture);
    };
    const std::vector<float> at_60 = capture_at_rate(60);
    for (const double rate : {30, 144})
      EXPECT_LT(get_max_difference(capture_at_rate(rate), at_60), 2e-3F)
          << "settings " << settings_index << " at " << rate;
  }
}

TEST(FrameRate, MouseAt125HzGivesTheSameOutputAtAnyFrameRate) {
  for (const Settings& settings :
       {make_classic_settings(kStir), make_default_settings(kStir), make_default_settings(kFluid)}) {
    const auto capture_at_rate = [&](int rate) {
      SceneFixture fixture(settings, {800, 600});
      int event = 0;
      for (int frame = 0; frame <= rate * 2 / 3; ++frame) {
        const double now = static_cast<double>(frame) / rate;
        for (; event / 125.0 <= std::min(now, 0.6); ++event)
          fixture.scene.handle_pointer(
              0, kMove, sample_recorded_gesture(event / 125.0) * fixture.layout.viewport, event / 125.0);
        fixture.scene.advance_to(now);
      }
      return capture_appearance(fixture);
    };
    const std::vector<float> at_60 = capture_at_rate(60);
    for (const int rate : {30, 144})
      EXPECT_LT(get_max_difference(capture_at_rate(rate), at_60), 0.001F * get_max_abs(at_60)) << rate;
  }
}

TEST(FrameRate, EveryFrameChangesAt144Hz) {
  int settings_index = 0;
  for (const Settings& settings : list_effect_settings()) {
    ++settings_index;
    SceneFixture fixture(settings, {800, 600}, 144);
    drag_along_recording(fixture);
    for (int frame = 0; frame < 24; ++frame) {
      const std::vector<float> before = capture_appearance(fixture);
      fixture.advance_frames(1);
      EXPECT_GT(get_max_difference(capture_appearance(fixture), before), 1e-5F)
          << "settings " << settings_index;
    }
  }
}

TEST(Time, LongGapOrInvalidTimestampCausesNoDiscontinuityOrHang) {
  for (const double gap : std::initializer_list<double>{0, -0.2, 3600, -3600, 1e18, 1e300, kInfinity, kNaN}) {
    SceneFixture fixture(with_coarse_grid(make_default_settings(select_basic_effects())));
    drag_along_recording(fixture);
    fixture.advance_frames(2);
    const std::vector<float> before = capture_appearance(fixture);
    fixture.scene.advance_to(fixture.time + gap);
    EXPECT_LT(get_max_difference(capture_appearance(fixture), before), 1e-4F) << gap;
    fixture.advance_frames(3);
    EXPECT_GT(get_max_difference(capture_appearance(fixture), before), 1e-3F) << gap;
    EXPECT_TRUE(is_state_valid(fixture)) << gap;
  }
}

TEST(Time, SlowFrameIsClampedAndPauseAddsNoTime) {
  SceneFixture fixture(make_classic_settings(kRipple));
  fixture.advance_frames(0);
  fixture.scene.advance_to(fixture.time + 1);
  const double elapsed = fixture.scene.get_clock().get_time();
  EXPECT_GT(elapsed, 0);
  EXPECT_LT(elapsed, 0.5);
  fixture.scene.pause_clock();
  fixture.scene.advance_to(fixture.time + 1.1);
  EXPECT_NEAR(fixture.scene.get_clock().get_time(), elapsed, 1e-9);
}

TEST(Time, TickIntervalIsUniformAfterAWeek) {
  constexpr int kWeekSeconds = 7 * 24 * 3600;
  Clock clock;
  for (int quarter = 0; quarter <= 4 * kWeekSeconds; ++quarter) clock.advance_to(quarter / 4.0);
  ASSERT_DOUBLE_EQ(clock.get_time(), kWeekSeconds);
  while (clock.consume_tick()) {
  }
  for (int frame = 1; frame <= 600; ++frame) {
    clock.advance_to(kWeekSeconds + frame / 60.0);
    ASSERT_TRUE(clock.consume_tick()) << frame;
    ASSERT_FALSE(clock.consume_tick()) << frame;
  }
}

TEST(Time, GestureAfterLongIdlePeriodMatchesTheFirst) {
  SceneFixture first(with_coarse_grid(make_default_settings(kStir | kSlice)));
  SceneFixture later(first.scene.get_settings());
  drag_along_recording(later);
  later.send_pointer(kLeave, {0, 0});
  ASSERT_TRUE(later.advance_until_idle(60));
  later.time += 7 * 24 * 3600 + 0.0071;
  for (SceneFixture* fixture : {&first, &later}) {
    drag_along_recording(*fixture);
    fixture->advance_frames(5);
  }
  EXPECT_LT(get_max_difference(capture_appearance(later), capture_appearance(first)), 1e-3F);
}

TEST(Autoplay, DrivesEachFieldAndIsSuspendedByPointerInput) {
  for (const EffectList effect : {kStir, kWater, kFluid}) {
    SceneFixture fixture(with_coarse_grid(make_default_settings(effect)));
    fixture.conditions = {.autoplay = true, .reduced_motion = false};
    fixture.configure();
    fixture.advance_seconds(1);
    EXPECT_GT(get_max_abs(capture_appearance(fixture)), 1e-3F);
    fixture.scene.reset();
    fixture.move_pointer({50, 50}, {50, 50}, 4);
    fixture.advance_seconds(0.5);
    EXPECT_FALSE(fixture.scene.is_modified());
    fixture.advance_seconds(10);
    EXPECT_TRUE(fixture.scene.is_modified());
  }
}

TEST(ReducedMotion, DisablesAutoplayButNotPointerInput) {
  SceneFixture fixture(with_coarse_grid(make_default_settings(select_basic_effects())));
  fixture.conditions = {.autoplay = true, .reduced_motion = true};
  fixture.configure();
  fixture.advance_frames(0);
  EXPECT_FALSE(fixture.scene.is_moving());
  const std::vector<float> before = capture_appearance(fixture);
  fixture.advance_seconds(2);
  EXPECT_EQ(capture_appearance(fixture), before);
  fixture.replay_recording(0.5);
  EXPECT_FALSE(get_stir_field(fixture).get_active_tiles().empty());
  EXPECT_TRUE(fixture.advance_until_idle(60));
}

}  // namespace
}  // namespace swish::test
