// Tests `reveal-threshold`, and the completion of a card with the `Play` action.
#include "core/coverage_grid.hpp"
#include "core/polygon.hpp"
#include "generated/modules.hpp"
#include "support/event_log.hpp"

namespace swish::test {
namespace {

constexpr LayerId kNextLayer = 2;
constexpr LayerId kMaskLayer = 9;

TEST(CoverageGrid, CountsOverlapsOnceAndClipsToTheImage) {
  CoverageGrid coverage({4, 2});
  EXPECT_EQ(coverage.compute_uncovered_fraction(), 1);
  coverage.add_polygon(Polygon{{-9, -9}, {2, -9}, {2, 9}, {-9, 9}});
  EXPECT_EQ(coverage.compute_uncovered_fraction(), 0.5F);
  coverage.add_polygon(Polygon{{0, 0}, {0, 2}, {4, 2}});
  EXPECT_NEAR(coverage.compute_uncovered_fraction(), 0.375F, 0.01F);
  coverage.add_polygon(Polygon{{0, 0}, {4, 0}, {4, 2}, {0, 2}});
  EXPECT_EQ(coverage.compute_uncovered_fraction(), 0);
}

/// The effect, and whether motion is reduced.
class RevealThreshold : public testing::TestWithParam<std::tuple<EffectName, bool>> {
 protected:
  void SetUp() override {
    fixture_.settings.floor = true;
    fixture_.conditions.reduced_motion = std::get<bool>(GetParam());
    fixture_.scene.set_layers({.next = kNextLayer});
  }

  void set_threshold(float threshold) {
    fixture_.settings.reveal_threshold = threshold;
    fixture_.configure();
  }

  void finish_card() {
    set_threshold(0.01F);
    fixture_.perform_action(actions::Play{});
    ASSERT_TRUE(fixture_.advance_until_idle(4));
    ASSERT_EQ(log_.get_revealed_fraction(), 1);
  }

  SceneFixture fixture_{{.effect = {std::get<EffectName>(GetParam())}, .resolution = 64}};
  EventLog log_{fixture_};
};

TEST_P(RevealThreshold, ClearedImageNeitherHealsNorTakesInputUntilReset) {
  ASSERT_NO_FATAL_FAILURE(finish_card());
  const std::vector<float> expected_events = log_.serialize_events();
  fixture_.replay_recording(0.3);
  fixture_.swipe({200, 100}, {200, 280});
  fixture_.perform_action(actions::Play{});
  fixture_.perform_action(actions::Strike{{0.5F, 0.5F}});
  fixture_.perform_action(actions::Slice{{0, 0}, {1, 1}});
  fixture_.resize({200, 400});
  ASSERT_TRUE(fixture_.advance_until_idle(4));
  EXPECT_EQ(log_.serialize_events(), expected_events);

  fixture_.scene.reset();
  EXPECT_EQ(log_.get_revealed_fraction(), 0);
  EXPECT_EQ(log_.get_events<events::Restore>().size(), 1U);
  EXPECT_FALSE(fixture_.scene.is_modified());
  finish_card();
}

TEST_P(RevealThreshold, SlideChangeCoversTheImage) {
  for (const int direction : {0, 1}) {
    ASSERT_NO_FATAL_FAILURE(finish_card());
    fixture_.scene.show_layer(5 + direction, direction, fixture_.time);
    EXPECT_EQ(log_.get_revealed_fraction(), 0);
    ASSERT_TRUE(fixture_.advance_until_idle(4));
    EXPECT_FALSE(fixture_.scene.is_modified());
    EXPECT_EQ(log_.get_events<events::Restore>().size(), 1U + direction);
  }
}

TEST_P(RevealThreshold, PlayActionsReachAThresholdOfOne) {
  set_threshold(1);
  for (int press = 0; press < 5; ++press) {
    fixture_.perform_action(actions::Play{});
    fixture_.advance_seconds(2);
  }
  EXPECT_EQ(log_.get_revealed_fraction(), 1);
  EXPECT_TRUE(log_.get_events<events::Restore>().empty());
}

INSTANTIATE_TEST_SUITE_P(, RevealThreshold,
                         testing::Combine(testing::Values(EffectName::kReveal, EffectName::kGlass,
                                                          EffectName::kCloth),
                                          testing::Bool()));

TEST(ScratchCard, ClearsGraduallyAndOnlyAtTheThreshold) {
  Settings settings = make_scratch_preset();
  settings.reveal_threshold = 0.5F;
  SceneFixture fixture(settings);
  EventLog log(fixture);
  fixture.scene.play_stroke(std::array{glm::vec2(0, 0.5F), glm::vec2(1, 0.5F)});
  ASSERT_TRUE(fixture.advance_until_idle(3));
  EXPECT_NEAR(log.get_revealed_fraction(), 0.2F, 0.1F);

  const std::size_t event_count = log.get_events<events::Reveal>().size();
  fixture.settings.reveal_threshold = log.get_revealed_fraction();
  fixture.configure();
  fixture.advance_seconds(1);
  EXPECT_EQ(log.get_revealed_fraction(), 1);
  EXPECT_GE(log.get_events<events::Reveal>().size(), event_count + 4);
}

TEST(ScratchCard, EachPlayActionRevealsMoreAndFiveRevealEverything) {
  Random random(1);
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    Settings settings = make_scratch_preset();
    settings.radius = trial % 3 == 0 ? 0 : random.sample_uniform(0, 0.15F);
    settings.resolution = random.sample_uniform(16, 96);
    SceneFixture fixture(settings, sample_point(random, {600, 600}) + 80.F);
    EventLog log(fixture);
    if (trial % 2 == 1) {
      // Two separate discs.
      const std::array centers{sample_point(random, glm::vec2(kMaskSide)),
                               sample_point(random, glm::vec2(kMaskSide))};
      std::vector<float> mask;
      for_each_cell(glm::ivec2(kMaskSide), [&](int x, int y) {
        const glm::vec2 cell(x, y);
        mask.push_back(std::min(glm::distance(cell, centers[0]), glm::distance(cell, centers[1])) < 12 ? 255
                                                                                                       : 0);
      });
      fixture.scene.set_layers({.textures = {.mask = kMaskLayer}});
      fixture.scene.set_mask(mask);
    }
    for (int press = 0; press < 5 && log.get_revealed_fraction() < 1; ++press) {
      const float previous_fraction = log.get_revealed_fraction();
      fixture.perform_action(actions::Play{});
      ASSERT_TRUE(fixture.advance_until_idle(4));
      EXPECT_GE(log.get_revealed_fraction(), std::min(previous_fraction + 0.1F, 1.F));
    }
    EXPECT_EQ(log.get_revealed_fraction(), 1);
  }
}

TEST(ScratchCard, RapidPlayActionsAreQueued) {
  SceneFixture fixture(make_scratch_preset());
  EventLog log(fixture);
  for (int press = 0; press < 5; ++press) fixture.perform_action(actions::Play{});
  ASSERT_TRUE(fixture.advance_until_idle(5));
  EXPECT_EQ(log.get_revealed_fraction(), 1);
}

TEST(PersistentDamage, EndsWithASlideChange) {
  for (const EffectName name : {EffectName::kReveal, EffectName::kGlass, EffectName::kCloth}) {
    SceneFixture fixture({.effect = {name}, .heal = 0});
    EventLog log(fixture);
    fixture.perform_action(actions::Play{});
    ASSERT_TRUE(fixture.advance_until_idle(10));
    ASSERT_GT(log.get_revealed_fraction(), 0.2F);
    fixture.scene.show_layer(kNextLayer, 1, fixture.time);
    EXPECT_EQ(log.get_revealed_fraction(), 0);
    ASSERT_TRUE(fixture.advance_until_idle(10));
    EXPECT_EQ(log.get_revealed_fraction(), 0);
    EXPECT_FALSE(fixture.scene.is_modified());
  }
}

TEST(GlassCard, APressOnTheExposedPrizeClearsAPileThatIsBelowTheThreshold) {
  SceneFixture fixture({.effect = {EffectName::kGlass}, .heal = 0, .reveal_threshold = 0.99F, .floor = true});
  EventLog log(fixture);
  fixture.swipe({200, 120}, {200, 120});
  ASSERT_TRUE(fixture.advance_until_idle(20));
  ASSERT_NEAR(log.get_revealed_fraction(), 0.5F, 0.4F);
  fixture.swipe({200, 5}, {200, 5});
  ASSERT_TRUE(fixture.advance_until_idle(20));
  EXPECT_EQ(log.get_revealed_fraction(), 1);
}

TEST(ClothSlideshow, PlayActionNavigatesUnderReducedMotion) {
  SceneFixture fixture({.effect = {EffectName::kCloth}});
  fixture.conditions.reduced_motion = true;
  fixture.set_neighbors(kNextLayer);
  fixture.perform_action(actions::Play{});
  EXPECT_EQ(fixture.scene.get_current_layer(), kNextLayer);
}

}  // namespace
}  // namespace swish::test
