#include "support/scene_fixture.hpp"

namespace swish::test {
namespace {

constexpr glm::vec2 kSize{400, 200};

/// The scene has no pass, so only its velocities can keep it moving.
struct VelocityFixture : SceneFixture {
  explicit VelocityFixture(double frames_per_second = 60)
      : SceneFixture(make_default_settings({}), kSize, frames_per_second) {
    scene.set_user_shader(ShaderName::kCustomTransition,
                          {.id = 1, .source = "", .uses_pointer_velocity = true});
  }

  /// The velocities are in CSS pixels per second.
  void move_page(glm::vec2 scroll_velocity, glm::vec2 box_velocity, double seconds) {
    const auto frame_seconds = static_cast<float>(1 / frame_rate);
    for (int frame = 0; frame < std::lround(seconds * frame_rate); ++frame) {
      time += 1 / frame_rate;
      scene.add_page_motion(scroll_velocity * frame_seconds, box_velocity * frame_seconds, time);
      scene.advance_to(time);
    }
  }
};

TEST(VelocityTracker, GivesTheSameResultForAnyFrameTimes) {
  Random random(1);
  VelocityTracker coarse;
  VelocityTracker fine;
  double time = 0;
  for (int event = 0; event < 200; ++event) {
    const glm::vec2 displacement = sample_point(random, {0.1F, 0.1F}) - 0.05F;
    const double interval = random.sample_uniform(0.001F, 0.05F);
    const int frame_count = 1 + sample_index(random, 8);
    coarse.add_displacement(displacement, time);
    fine.add_displacement(displacement, time);
    for (int frame = 1; frame <= frame_count; ++frame) fine.advance_to(time + interval * frame / frame_count);
    time += interval;
    coarse.advance_to(time);
    ASSERT_TRUE(is_near(fine.get_velocity(), coarse.get_velocity(), 1e-4F)) << event;
  }
}

TEST(VelocityTracker, IntegratesToTheDisplacementAndEndsAtExactlyZero) {
  VelocityTracker tracker;
  tracker.add_displacement({0.5F, -0.25F}, 0);
  glm::vec2 distance{0};
  for (int millisecond = 1; millisecond <= 1000; ++millisecond) {
    tracker.advance_to(millisecond / 1000.0);
    distance += tracker.get_velocity() / 1000.F;
    ASSERT_GE(tracker.get_velocity().x, 0);
  }
  EXPECT_TRUE(is_near(distance, {0.5F, -0.25F}, 1e-3F));
  EXPECT_EQ(tracker.get_velocity(), glm::vec2(0));
  EXPECT_FALSE(tracker.is_moving());
}

TEST(Velocities, AreInImageSizesPerSecondAtAnyFrameRateAndThenRest) {
  for (const double frame_rate : {30, 60, 144}) {
    SCOPED_TRACE(frame_rate);
    VelocityFixture fixture(frame_rate);
    fixture.move_pointer({0, 200}, {400, 100}, 1);
    EXPECT_TRUE(is_near(fixture.scene.get_velocities().pointer, {1, -0.5F}, 0.05F));
    fixture.move_page({0, 200}, {-400, 0}, 1);
    EXPECT_EQ(fixture.scene.get_velocities().pointer, glm::vec2(0));
    EXPECT_TRUE(is_near(fixture.scene.get_velocities().scroll, {0, 1}, 0.05F));
    EXPECT_TRUE(is_near(fixture.scene.get_velocities().box, {-1, 0}, 0.05F));
    EXPECT_TRUE(fixture.advance_until_idle(1));
    EXPECT_EQ(fixture.scene.get_velocities().scroll, glm::vec2(0));
    EXPECT_EQ(fixture.scene.get_velocities().box, glm::vec2(0));
  }
}

TEST(Velocities, IgnoreTheDistanceToAPointerThatEntersOrIsAnotherOne) {
  VelocityFixture fixture;
  fixture.send_pointer(PointerPhase::kMove, {10, 10});
  fixture.send_pointer(PointerPhase::kLeave, {0, 0});
  fixture.send_pointer(PointerPhase::kMove, {300, 100});
  fixture.send_pointer(PointerPhase::kDown, {50, 50}, 1);
  fixture.send_pointer(PointerPhase::kMove, {350, 150});
  EXPECT_FALSE(fixture.scene.is_moving());
  fixture.send_pointer(PointerPhase::kMove, {60, 50}, 1);
  fixture.advance_frames(2);
  EXPECT_GT(fixture.scene.get_velocities().pointer.x, 0);
  EXPECT_EQ(fixture.scene.get_velocities().pointer.y, 0);
}

TEST(Velocities, OnlyThePointerHasOneUnderReducedMotion) {
  VelocityFixture fixture;
  fixture.conditions.reduced_motion = true;
  fixture.configure();
  fixture.move_page({0, 200}, {-400, 0}, 0.2);
  EXPECT_FALSE(fixture.scene.is_moving());
  fixture.move_pointer({0, 0}, {400, 0}, 0.2);
  EXPECT_GT(fixture.scene.get_velocities().pointer.x, 1);
}

TEST(Velocities, NeedNoFramesWithoutAReaderAfterAResetOrForInvalidInput) {
  VelocityFixture fixture;
  fixture.scene.add_page_motion({kNaN, 0}, {0, kInfinity}, fixture.time);
  EXPECT_FALSE(fixture.scene.is_moving());
  fixture.move_page({0, 200}, {0, 0}, 0.2);
  fixture.scene.reset();
  EXPECT_FALSE(fixture.scene.is_moving());
  fixture.scene.set_user_shader(ShaderName::kCustomTransition, {});
  fixture.move_pointer({0, 0}, {400, 0}, 0.2);
  EXPECT_FALSE(fixture.scene.is_moving());
}

}  // namespace
}  // namespace swish::test
