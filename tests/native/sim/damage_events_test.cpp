// Tests the fracture, tear, collision and restore events.
#include "core/collision_limiter.hpp"
#include "generated/modules.hpp"
#include "support/cloth.hpp"
#include "support/event_log.hpp"
#include "support/glass.hpp"

namespace swish::test {
namespace {

constexpr LayerId kNextLayer = 2;

TEST(FractureEvent, HasTheImpactPointAndIsWeakerForAShard) {
  GlassFixture fixture(make_permanent_pile_settings());
  EventLog log(fixture);
  fixture.apply_impact({0.3F, 0.6F});
  ASSERT_TRUE(fixture.advance_until_idle(8));
  const glm::vec2 shard_uv = fixture.get_topmost_piece_uv();
  fixture.apply_impact(shard_uv);
  // This impact misses every shard.
  fixture.apply_impact({0.5F, 0.02F});

  const auto fractures = log.get_events<events::Fracture>();
  ASSERT_EQ(fractures.size(), 2U);
  EXPECT_EQ(fractures[0].point, glm::vec2(0.3F, 0.6F));
  EXPECT_EQ(fractures[1].point, shard_uv);
  EXPECT_GT(fractures[1].force, 0);
  EXPECT_LT(fractures[1].force, fractures[0].force * 0.7F);
}

TEST(FractureEvent, ForceGrowsWithStrengthUpToOne) {
  float previous_force = 0;
  for (const float strength : {0.F, 1.F, 4.F}) {
    GlassFixture fixture({.effect = {EffectName::kGlass}, .strength = strength});
    fixture.apply_impact();
    const float force = fixture.take_events<events::Fracture>().at(0).force;
    EXPECT_GT(force, std::exchange(previous_force, force));
    EXPECT_LE(force, 1);
  }
}

TEST(FractureEvent, FollowsACutOnlyIfItShattersTheImage) {
  for (const bool brittle : {false, true}) {
    Settings settings = make_shatter_preset();
    settings.brittle = brittle;
    SceneFixture fixture(settings);
    fixture.perform_action(actions::Slice{{0, -1}, {1, -1}});
    EXPECT_TRUE(fixture.take_events<events::Fracture>().empty());
    fixture.perform_action(actions::Slice{{0, 0.4F}, {1, 0.6F}});
    EXPECT_EQ(fixture.take_events<events::Fracture>().size(), brittle ? 1U : 0U);
  }
}

TEST(TransitionEvents, AreEmittedOnceByATimedTransitionAndNeverByAScrubbedOne) {
  for (const TransitionName transition : {TransitionName::kGlass, TransitionName::kTear}) {
    SceneFixture fixture({.effect = {}, .transition = transition});
    EventLog log(fixture);
    fixture.scene.scrub_transition(kImageLayer, kNextLayer, 0.5F);
    fixture.scene.show_layer(kImageLayer, 0, fixture.time);
    EXPECT_TRUE(log.serialize_events().empty());
    fixture.scene.show_layer(kNextLayer, 1, fixture.time);
    ASSERT_TRUE(fixture.advance_until_idle(5));
    EXPECT_EQ(log.get_events<events::Fracture>().size(), transition == TransitionName::kGlass ? 1U : 0U);
    EXPECT_EQ(log.get_events<events::Tear>().size(), transition == TransitionName::kTear ? 1U : 0U);
  }
}

TEST(TearEvent, LiesBetweenTheDragAndTheRailAndIsRateLimited) {
  SceneFixture fixture({.effect = kCloth, .fray = 0});
  EventLog log(fixture);
  tear_downward(fixture);
  const auto tears = log.get_events<events::Tear>();
  ASSERT_GE(tears.size(), 2U);
  EXPECT_TRUE(is_near(tears[0].point, {0.5F, 0.25F}, 0.12F));
  EXPECT_LE(log.get_max_rate(EventName::kTear), 4);
}

TEST(TearEvent, IsNotEmittedByAFoldOrACut) {
  SceneFixture fixture(make_default_settings(kCloth));
  EventLog log(fixture);
  fold_corner(fixture);
  release_pointer(fixture);
  ASSERT_TRUE(fixture.advance_until_idle(10));
  EXPECT_TRUE(log.serialize_events().empty());
  fixture.perform_action(actions::Slice{{0, 0.5F}, {1, 0.5F}});
  fixture.advance_seconds(0.5);
  EXPECT_TRUE(log.get_events<events::Tear>().empty());
}

TEST(CollisionLimiter, EmitsTheStrongestCollisionOfEachInterval) {
  SceneFixture fixture({.effect = {}});
  CollisionLimiter limiter;
  for (const float speed : {0.5F, 0.6F, 1.5F, 0.7F, 0.8F, 0.01F, 0.01F, 0.01F, 0.01F, 0.01F}) {
    limiter.add_collision({speed, 0}, speed, 0.1F);
    limiter.tick(fixture.scene);
  }
  const auto collisions = fixture.take_events<events::Collision>();
  ASSERT_EQ(collisions.size(), 2U);
  EXPECT_EQ(collisions[0].point.x, 0.5F);
  EXPECT_EQ(collisions[1].point.x, 1.5F);
  EXPECT_FLOAT_EQ(collisions[1].force, 3 * collisions[0].force);
}

TEST(CollisionEvent, ComesFromTheLandingPileAndEndsBeforeItRests) {
  GlassFixture fixture(make_permanent_pile_settings());
  EventLog log(fixture);
  fixture.apply_impact();
  fixture.advance_seconds(3);
  const auto collisions = log.get_events<events::Collision>();
  ASSERT_GT(collisions.size(), 8U);
  EXPECT_LE(log.get_max_rate(EventName::kCollision), 20);
  for (const events::Collision& collision : collisions) {
    EXPECT_TRUE(collision.force > 0 && collision.force <= 1) << collision.force;
    EXPECT_GT(collision.point.y, 0.4F);
    EXPECT_LT(collision.point.y, 1.05F);
  }
  EXPECT_GT(std::ranges::max(collisions, {}, &events::Collision::force).force, 0.3F);
  ASSERT_TRUE(fixture.advance_until_idle(8));
  EXPECT_EQ(log.get_events<events::Collision>().size(), collisions.size());
}

TEST(CollisionEvent, RequiresAFloor) {
  GlassFixture fixture;
  fixture.apply_impact();
  ASSERT_TRUE(fixture.advance_until_idle(8));
  EXPECT_TRUE(fixture.take_events<events::Collision>().empty());
}

TEST(DamageEvents, AreIndependentOfTheFrameRate) {
  for (const Settings& settings : {make_rubble_preset(), make_linen_preset()}) {
    const auto record_events = [&](double frame_rate) {
      SceneFixture fixture(settings, {400, 300}, frame_rate);
      EventLog log(fixture);
      fixture.perform_action(actions::Play{});
      fixture.advance_seconds(2.5);
      return log.serialize_events();
    };
    const std::vector<float> expected = record_events(60);
    EXPECT_GT(expected.size(), 50U);
    EXPECT_EQ(record_events(30), expected);
    EXPECT_EQ(record_events(144), expected);
  }
}

class RestoreEvent : public testing::TestWithParam<EffectList> {};

TEST_P(RestoreEvent, IsEmittedOnceAfterHealingAndOnceByReset) {
  SceneFixture fixture({.effect = GetParam(), .resolution = 32, .heal = 3});
  EventLog log(fixture);
  fixture.scene.reset();
  fixture.perform_action(actions::Play{});
  fixture.advance_seconds(0.7);
  EXPECT_TRUE(log.get_events<events::Restore>().empty());
  ASSERT_TRUE(fixture.advance_until_idle(15));
  EXPECT_EQ(log.get_events<events::Restore>().size(), 1U);
  EXPECT_EQ(log.get_revealed_fraction(), 0);
  // The event at rest may be additional.
  EXPECT_LE(log.get_max_rate(EventName::kReveal), 11);

  fixture.perform_action(actions::Play{});
  fixture.advance_seconds(0.9);
  fixture.scene.reset();
  fixture.scene.reset();
  EXPECT_EQ(log.get_events<events::Restore>().size(), 2U);
  EXPECT_EQ(log.get_revealed_fraction(), 0);
}

INSTANTIATE_TEST_SUITE_P(, RestoreEvent,
                         testing::Values(EffectList{EffectName::kSlice}, EffectList{EffectName::kGlass},
                                         EffectList{EffectName::kCloth}, EffectList{EffectName::kReveal},
                                         EffectList{EffectName::kReveal, EffectName::kGlass}));

TEST(Displacement, EmitsNoEvents) {
  SceneFixture fixture({.effect = {EffectName::kStir, EffectName::kWater}, .resolution = 32});
  EventLog log(fixture);
  fixture.replay_recording(0.5);
  fixture.scene.reset();
  EXPECT_TRUE(log.serialize_events().empty());
}

}  // namespace
}  // namespace swish::test
