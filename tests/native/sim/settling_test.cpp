// Tests that a scene becomes idle, and that its `Reveal` events describe what it draws.
#include "generated/modules.hpp"
#include "support/inspect.hpp"
#include "support/resize.hpp"
#include "support/scene_fuzzer.hpp"

namespace swish::test {
namespace {

/// Disables the settings that are documented to keep a scene moving.
void disable_continuous_motion(SceneFixture& fixture) {
  fixture.settings.rain = fixture.settings.wave_speed = 0;
  fixture.conditions.autoplay = false;
  fixture.configure();
}

void run_fuzzer(SceneFixture& fixture, std::uint32_t seed, int step_count) {
  SceneFuzzer fuzzer(fixture, seed);
  for (int step = 0; step < step_count; ++step) fuzzer.run_random_step();
}

Settings make_seed_settings(std::uint32_t seed) {
  return {.effect = {kEffectTraits[seed % kEffectTraits.size()].name, EffectName::kReveal}, .resolution = 32};
}

/// Returns the fraction in the scene's newest queued `kRevealed` event, or NaN if there is none.
float take_revealed_fraction(SceneFixture& fixture) {
  const auto reveals = fixture.take_events<events::Reveal>();
  return reveals.empty() ? kNaN : reveals.back().revealed;
}

TEST(Settling, ResetEndsAllMotionWithoutAFrameAndRevealsNothing) {
  for (std::uint32_t seed = 0; seed < 45; ++seed) {
    SCOPED_TRACE(seed);
    SceneFixture fixture(make_seed_settings(seed), {120, 90});
    fixture.settings.effect.set(EffectName::kCustom, true);
    fixture.configure();
    fixture.scene.set_user_shader(
        ShaderName::kCustomEffect,
        {.id = seed % 2 == 0 ? 1 : 0, .source = "vec4 effect(vec2 uv);", .uses_pointer_velocity = true});
    run_fuzzer(fixture, seed, 100);
    disable_continuous_motion(fixture);
    fixture.scene.reset();
    EXPECT_FALSE(fixture.scene.is_moving());
    EXPECT_FALSE(take_revealed_fraction(fixture) > 0);
  }
}

TEST(Settling, EverySettingChangeEndsInAnIdleScene) {
  for (std::uint32_t seed = 0; seed < 27; ++seed) {
    SCOPED_TRACE(seed);
    SceneFixture fixture(make_seed_settings(seed), {120, 90}, 4);
    run_fuzzer(fixture, seed, 100);
    fixture.cancel_pointers();
    Random random(seed);
    const EffectList effects = fixture.settings.effect;
    fixture.settings = make_random_settings(random);
    fixture.settings.effect = effects;
    fixture.settings.resolution = 32;
    // The time to heal is inversely proportional to `heal`, so a small positive value has no bound.
    fixture.settings.heal = std::floor(fixture.settings.heal);
    disable_continuous_motion(fixture);
    EXPECT_TRUE(fixture.advance_until_idle(120));
  }
}

class RevealedFraction : public testing::Test {
 protected:
  void SetUp() override {
    draw_stroke(fixture_, {0, 0.1F}, {1, 0.1F});
    ASSERT_TRUE(fixture_.advance_until_idle(5));
    fraction_ = take_revealed_fraction(fixture_);
    ASSERT_GT(fraction_, 0.1F);
  }

  SceneFixture fixture_{make_scratch_preset()};
  float fraction_ = 0;
};

TEST_F(RevealedFraction, IsZeroOnceTheEffectIsDisabled) {
  fixture_.settings.effect = kStir;
  fixture_.configure();
  EXPECT_EQ(take_revealed_fraction(fixture_), 0);
}

TEST_F(RevealedFraction, FollowsTheMaskWithoutAFrame) {
  std::vector<float> upper_half(std::size_t{kMaskSide} * kMaskSide);
  std::fill_n(upper_half.begin(), upper_half.size() / 2, 255);
  fixture_.scene.set_layers({.textures = {.mask = 9}});
  fixture_.scene.set_mask(upper_half);
  EXPECT_NEAR(take_revealed_fraction(fixture_), 2 * fraction_, 0.01);
  fixture_.scene.set_layers({});
  EXPECT_EQ(take_revealed_fraction(fixture_), fraction_);
}

}  // namespace
}  // namespace swish::test
