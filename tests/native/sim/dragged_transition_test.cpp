// Tests transitions that a pointer holds and releases.
#include "support/scene_fixture.hpp"

namespace swish::test {
namespace {

constexpr LayerId kOtherLayer = 2;
constexpr Movement kDrag{{0.9F, 0.2F}, {0.6F, 0.3F}};

struct RecordingTransition final : Transition {
  explicit RecordingTransition(const TransitionStart& transition_start) : start(transition_start) {}
  void follow_drag(Movement drag) override { pointer = drag.to; }
  void draw(RenderContext& /*context*/, Image /*from*/, Image /*to*/, float /*progress*/) override {}

  TransitionStart start;
  glm::vec2 pointer{0};
};

const Playback& get_playback(const Scene& scene) { return scene.get_playbacks().get_entries().back(); }

TEST(DraggedTransition, ReceivesTheDirectionTheGrabPointAndEachPointerPosition) {
  Registry registry;
  registry.add_factory(Settings{}.transition,
                       [](Host&, const TransitionStart& start) -> std::unique_ptr<Transition> {
                         return std::make_unique<RecordingTransition>(start);
                       });
  Scene scene(registry, 1);
  const auto get_transition = [&scene]() -> auto& {
    return dynamic_cast<RecordingTransition&>(*get_playback(scene).transition);
  };

  scene.scrub_transition(kImageLayer, kOtherLayer, 0.3F, kDrag);
  const RecordingTransition* forward = &get_transition();
  EXPECT_EQ(forward->start.direction, 1);
  EXPECT_EQ(forward->start.origin, kDrag.from);
  scene.scrub_transition(kImageLayer, kOtherLayer, 0.5F, Movement{kDrag.from, {0.4F, 0.7F}});
  EXPECT_EQ(&get_transition(), forward);
  EXPECT_EQ(get_transition().pointer, glm::vec2(0.4F, 0.7F));

  scene.scrub_transition(kImageLayer, 3, -0.05F, kDrag);
  EXPECT_EQ(get_transition().start.direction, -1);
  EXPECT_EQ(get_playback(scene).progress, 0.05F);
  EXPECT_FALSE(scene.is_moving());
}

TEST(DraggedTransition, ContinuesFromItsProgressAndVelocityToEitherEnd) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    SCOPED_TRACE(trial);
    const int direction = trial % 2 == 0 ? 1 : -1;
    const bool commits = trial % 4 < 2;
    const float progress = random.sample_uniform(0.1F, 0.9F);
    const float velocity = random.sample_uniform(-4, 4);
    constexpr double kFramesPerSecond = 1000;
    SceneFixture fixture({.effect = {}, .transition = TransitionName::kFade}, {400, 300}, kFramesPerSecond);
    fixture.scene.scrub_transition(kImageLayer, kOtherLayer, progress * static_cast<float>(direction), kDrag);
    fixture.scene.show_layer(commits ? kOtherLayer : kImageLayer, commits ? direction : -direction,
                             fixture.time);
    fixture.scene.set_transition_velocity(velocity * static_cast<float>(direction));

    fixture.advance_frames(1);
    ASSERT_EQ(fixture.scene.get_playbacks().get_entries().size(), 1U);
    EXPECT_NEAR((get_playback(fixture.scene).progress - progress) * kFramesPerSecond, velocity, 0.05);
    fixture.frame_rate = 60;
    ASSERT_TRUE(fixture.advance_until_idle(5));
    EXPECT_EQ(fixture.scene.get_current_layer(), commits ? kOtherLayer : kImageLayer);
    EXPECT_FALSE(fixture.scene.is_modified());
  }
}

TEST(DraggedTransition, AReleaseIsIndependentOfTheFrameRate) {
  const auto measure_progress = [](double frames_per_second) {
    SceneFixture fixture({.effect = {}, .transition = TransitionName::kFade}, {400, 300}, frames_per_second);
    fixture.scene.scrub_transition(kImageLayer, kOtherLayer, 0.2F, kDrag);
    fixture.scene.show_layer(kOtherLayer, 1, fixture.time);
    fixture.scene.set_transition_velocity(3);
    fixture.advance_seconds(1 / 3.0);
    return get_playback(fixture.scene).progress;
  };
  EXPECT_NEAR(measure_progress(30), measure_progress(144), 1e-4);
}

}  // namespace
}  // namespace swish::test
