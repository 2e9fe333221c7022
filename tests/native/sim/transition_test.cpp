#include "support/scene_fixture.hpp"
#include "transitions/fluid/jet_simulation.hpp"

namespace swish::test {
namespace {

constexpr LayerId kSecondLayer = 2;
constexpr LayerId kThirdLayer = 3;

Settings make_transition_settings(TransitionName name) {
  Settings settings = make_default_settings({});
  settings.transition = name;
  settings.duration = 1;
  return settings;
}

float get_progress(const SceneFixture& fixture) {
  return fixture.scene.get_playbacks().get_entries().back().progress;
}

TEST(Transition, TakesItsDurationAtAnyFrameRateAndThenIdles) {
  for (const double rate : {30, 60, 144}) {
    SceneFixture fixture(make_transition_settings(TransitionName::kFade), {400, 300}, rate);
    fixture.scene.show_layer(kSecondLayer, 1, fixture.time);
    fixture.advance_seconds(0.5);
    EXPECT_NEAR(get_progress(fixture), 0.5, 1e-4);
    EXPECT_TRUE(fixture.scene.uses_layer(kImageLayer));
    fixture.advance_seconds(0.5);
    EXPECT_FALSE(fixture.scene.is_moving() || fixture.scene.is_modified() ||
                 fixture.scene.uses_layer(kImageLayer));
    EXPECT_EQ(fixture.scene.get_current_layer(), kSecondLayer);
  }
}

TEST(Transition, NavigatingBackReversesItFromItsCurrentProgress) {
  SceneFixture fixture(make_transition_settings(TransitionName::kFade));
  fixture.scene.show_layer(kSecondLayer, 1, fixture.time);
  fixture.advance_seconds(0.4);
  fixture.scene.show_layer(kImageLayer, -1, fixture.time);
  fixture.advance_seconds(0.1);
  ASSERT_EQ(fixture.scene.get_playbacks().get_entries().size(), 1);
  EXPECT_NEAR(get_progress(fixture), 0.3, 1e-4);
  EXPECT_TRUE(fixture.advance_until_idle(0.35));
  EXPECT_EQ(fixture.scene.get_current_layer(), kImageLayer);
}

TEST(Transition, QuickNavigationsKeepAtMostFourPlaybacks) {
  SceneFixture fixture(make_transition_settings(TransitionName::kFade));
  for (LayerId layer = kSecondLayer; layer < 50; ++layer) {
    fixture.scene.show_layer(layer, 1, fixture.time);
    fixture.advance_frames(1);
    ASSERT_LE(fixture.scene.get_playbacks().get_entries().size(), 4);
  }
  EXPECT_TRUE(fixture.advance_until_idle(1.01));
}

TEST(Transition, AScrubbedProgressNeedsNoFramesAndSurvivesAReset) {
  SceneFixture fixture(make_transition_settings(TransitionName::kFluid));
  fixture.scene.scrub_transition(kSecondLayer, kThirdLayer, 0.4F);
  fixture.scene.scrub_transition(kSecondLayer, kThirdLayer, kNaN);
  fixture.scene.reset();
  EXPECT_FALSE(fixture.scene.is_moving());
  EXPECT_TRUE(fixture.scene.is_modified());
  EXPECT_EQ(get_progress(fixture), 0.4F);
  fixture.scene.show_layer(kThirdLayer, 0, fixture.time);
  EXPECT_FALSE(fixture.scene.is_modified());
}

TEST(Transition, AScrubbedTransitionResumesTowardItsTarget) {
  SceneFixture fixture(make_transition_settings(TransitionName::kFade));
  fixture.scene.scrub_transition(kNoLayer, kImageLayer, 0.25F);
  fixture.scene.show_layer(kImageLayer, 1, fixture.time);
  fixture.advance_seconds(0.5);
  ASSERT_EQ(fixture.scene.get_playbacks().get_entries().size(), 1);
  EXPECT_NEAR(get_progress(fixture), 0.75, 1e-4);
  EXPECT_TRUE(fixture.advance_until_idle(0.3));
}

TEST(Transition, TheCutFollowsTheDragThatRequestedIt) {
  SceneFixture fixture(make_transition_settings(TransitionName::kCut));
  fixture.swipe({360, 60}, {40, 150});
  fixture.scene.show_layer(kSecondLayer, 1, fixture.time);
  const auto cuts = fixture.take_events<events::Slice>();
  ASSERT_EQ(cuts.size(), 1);
  EXPECT_LT(glm::distance(glm::vec4(cuts[0].from, cuts[0].to), glm::vec4(0.9F, 0.2F, 0.1F, 0.5F)), 1e-5F);
}

TEST(Transition, WithSliceASwipeRequestsTheConfiguredTransition) {
  Settings settings = make_transition_settings(TransitionName::kWater);
  settings.effect = {EffectName::kSlice};
  SceneFixture fixture(settings);
  fixture.set_neighbors(kSecondLayer, kThirdLayer);
  fixture.swipe({40, 150}, {360, 150});
  const auto navigations = fixture.take_events<events::Navigate>();
  ASSERT_EQ(navigations.size(), 1);
  EXPECT_EQ(navigations[0].direction, -1);
  EXPECT_FALSE(fixture.scene.is_modified());
}

TEST(JetSimulation, CachesAllFramesInUnderEightMegabytesAtAnyAspectRatio) {
  for (const glm::vec2 size : {glm::vec2(3840, 2160), {200, 200}, {5000, 100}}) {
    JetSimulation simulation(size, {});
    const FieldImage last = simulation.get_offsets(1);
    const std::ptrdiff_t frame_count = last.current.data() - simulation.get_offsets(0).previous.data() + 2;
    const std::ptrdiff_t byte_count =
        frame_count * last.current[0].get_stride() * (simulation.get_grid_size().y + 2) * sizeof(float);
    // Four concurrent transitions must fit in 32 MB.
    EXPECT_LT(byte_count, 8'000'000);
    EXPECT_GT(byte_count, 0);
  }
}

}  // namespace
}  // namespace swish::test
