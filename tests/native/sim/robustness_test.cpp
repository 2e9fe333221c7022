#include <cstdlib>

#include "generated/modules.hpp"
#include "support/inspect.hpp"
#include "support/scene_fuzzer.hpp"

namespace swish::test {
namespace {

using enum PointerPhase;

/// Cancels all pointers, and succeeds if the scene's state is valid and it becomes idle.
testing::AssertionResult recovers_to_idle(SceneFixture& fixture) {
  fixture.cancel_pointers();
  Settings damped = fixture.scene.get_settings();
  damped.heal = damped.viscosity = damped.damping = 10;
  damped.persistence = 0.9F;
  damped.inertia = 0.1F;
  damped.rain = 0;
  fixture.settings = damped;
  fixture.configure();
  fixture.conditions = {.autoplay = false, .reduced_motion = true};
  fixture.configure();
  fixture.advance_frames(1);
  if (auto result = is_state_valid(fixture); !result) return result;
  if (!fixture.advance_until_idle(60))
    return testing::AssertionFailure() << "the scene is still moving after 60 s";
  return is_state_valid(fixture);
}

void perform_every_action(SceneFixture& fixture, const std::array<float, kMaxValueCount>& values,
                          double timestamp) {
  for (std::size_t index = 0; index < kActionRanges.size(); ++index)
    fixture.scene.perform_action({static_cast<ActionName>(index), values}, timestamp);
}

/// Returns each effect alone, and combinations that share a gesture.
std::vector<EffectList> list_effect_selections() {
  std::vector<EffectList> sets{select_basic_effects(), kRipple | kStir, kFluid | kSlice};
  for (const EffectTraits& traits : kEffectTraits) sets.push_back({traits.name});
  return sets;
}

TEST(InvalidNumbers, DoNotCorruptStateThroughAnyMethod) {
  using InvalidCall = void (*)(SceneFixture&, float);
  const std::initializer_list<InvalidCall> invalid_calls{
      [](SceneFixture& target, float value) {
        target.scene.configure(target.settings, resolve_passes(target.settings),
                               {{value, 300}, {{0, 0}, {400, 300}}}, {});
      },
      [](SceneFixture& target, float value) {
        target.scene.configure(target.settings, resolve_passes(target.settings),
                               {{400, 300}, {{value, 0}, {400, 300}}}, {});
      },
      [](SceneFixture& target, float value) {
        target.scene.configure(target.settings, resolve_passes(target.settings),
                               {{400, 300}, {{0, 0}, {400, value}}}, {});
      },
      [](SceneFixture& target, float value) {
        target.scene.configure(target.settings, resolve_passes(target.settings),
                               {{400, 300}, {{0, 0}, {400, 300}}, value}, {});
      },
      [](SceneFixture& target, float value) { target.send_pointer(kMove, {value, value}); },
      [](SceneFixture& target, float value) { target.scene.handle_pointer(0, kMove, {90, 90}, value); },
      [](SceneFixture& target, float value) { target.scene.handle_pointer(0, kUp, {90, 90}, value); },
      [](SceneFixture& target, float value) { target.swipe({value, 10}, {200, 200}); },
      [](SceneFixture& target, float value) { target.swipe({10, 10}, {200, value}); },
      [](SceneFixture& target, float value) {
        perform_every_action(target, {value, 0.5F, 1, value, 1}, target.time);
      },
      [](SceneFixture& target, float value) {
        for (std::size_t index = 0; index < kMaxValueCount; ++index) {
          std::array<float, kMaxValueCount> values{0, 0.5F, 1, 0.5F, 1};
          values[index] = value;
          perform_every_action(target, values, target.time);
        }
      },
      [](SceneFixture& target, float value) { perform_every_action(target, {0, 0.5F, 1, 0.5F, 1}, value); },
      [](SceneFixture& target, float value) {
        target.scene.play_stroke(std::array{glm::vec2(0), glm::vec2(value), glm::vec2(1)});
      },
      [](SceneFixture& target, float value) { target.scene.advance_to(value); },
      [](SceneFixture& target, float value) { target.scene.show_layer(2, 1, value); },
      [](SceneFixture& target, float value) { target.scene.scrub_transition(kImageLayer, 2, value); },
  };
  int set_index = 0;
  for (const EffectList effect : list_effect_selections()) {
    int call_index = 0;
    for (const InvalidCall invalid_call : invalid_calls) {
      for (const float value : {kNaN, kInfinity, -kInfinity, 3e38F}) {
        Settings settings = make_default_settings(effect);
        settings.resolution = 16;
        settings.scroll_force = 1;
        SceneFixture fixture(settings, {400, 300}, 10);
        fixture.send_pointer(kDown, {200, 100});
        fixture.move_pointer({200, 100}, {250, 150}, 0.1);
        invalid_call(fixture, value);
        EXPECT_TRUE(is_state_valid(fixture))
            << "set " << set_index << ", call " << call_index << ", " << value;
        EXPECT_TRUE(recovers_to_idle(fixture))
            << "set " << set_index << ", call " << call_index << ", " << value;
      }
      ++call_index;
    }
    ++set_index;
  }
}

TEST(Limits, DegenerateViewportSizesKeepStateValid) {
  for (const glm::vec2 size : {glm::vec2(0), {0, 500}, {-5, -5}, {1e9F, 1}}) {
    SceneFixture fixture(make_default_settings(select_basic_effects()), {100, 80});
    fixture.swipe({0, 20}, {100, 60});
    fixture.resize(size);
    fixture.replay_recording(0.1);
    EXPECT_TRUE(is_state_valid(fixture)) << size.x;
    fixture.resize({100, 80});
    EXPECT_TRUE(recovers_to_idle(fixture)) << size.x;
  }
}

TEST(Limits, StrokesBeyondTheLimitAreRejected) {
  SceneFixture fixture(make_default_settings(kStir));
  const auto try_play_stroke = [&fixture] {
    fixture.scene.play_stroke(std::array{glm::vec2(0.2F), glm::vec2(0.8F)});
    return fixture.scene.take_limit_message() == nullptr;
  };
  for (int stroke = 0; stroke < kMaxPointers; ++stroke) ASSERT_TRUE(try_play_stroke());
  EXPECT_FALSE(try_play_stroke());
  ASSERT_TRUE(fixture.advance_until_idle(60));
  EXPECT_TRUE(try_play_stroke());
}

TEST(Limits, PointersBeyondTheLimitAreIgnoredUntilOthersLeave) {
  SceneFixture fixture(make_default_settings(kStir));
  for (int pointer = 0; pointer < 3 * kMaxPointers; ++pointer)
    fixture.send_pointer(kDown, {pointer, 10}, pointer + 1);
  for (int pointer = 0; pointer < 3 * kMaxPointers; ++pointer)
    fixture.send_pointer(kCancel, {0, 0}, pointer + 1);
  fixture.advance_frames(1);
  ASSERT_FALSE(fixture.scene.is_modified());
  fixture.replay_recording(0.1);
  EXPECT_TRUE(fixture.scene.is_modified());
}

TEST(Soak, RandomOperationsKeepEveryInvariant) {
  constexpr int kOperationsPerScene = 500;
  const char* count_override = std::getenv("SWISH_SOAK_OPERATIONS");
  const int operation_count = count_override != nullptr ? std::stoi(count_override) : 6000;
  for (int seed = 0; seed * kOperationsPerScene < operation_count; ++seed) {
    // Each effect and each transition is in the initial settings of at least one seed.
    Settings settings = make_default_settings(select_basic_effects(seed % 32) |
                                              EffectList{kEffectTraits[seed % kEffectTraits.size()].name});
    settings.transition = static_cast<TransitionName>(seed % kTransitionKeywords.size());
    SceneFixture fixture(settings, {120, 90});
    SceneFuzzer fuzzer(fixture, seed);
    for (int operation = 0; operation < kOperationsPerScene; ++operation) {
      fuzzer.run_random_step();
      ASSERT_TRUE(is_state_valid(fixture)) << "seed " << seed << ", operation " << operation;
    }
    ASSERT_TRUE(recovers_to_idle(fixture)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace swish::test
