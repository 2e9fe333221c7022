#include "support/scene_fixture.hpp"

namespace swish::test {
namespace {

class Reveal : public testing::Test {
 protected:
  /// Returns the fraction in the scene's most recent event.
  float get_revealed_fraction() {
    for (const auto& event : fixture_.take_events<events::Reveal>()) revealed_fraction_ = event.revealed;
    return revealed_fraction_;
  }

  void scratch_rows(int bottom) {
    for (int y = 0; y <= bottom; y += 30) fixture_.move_pointer({0, y}, {400, y}, 0.2);
    fixture_.send_pointer(PointerPhase::kLeave, {0, 0});
  }

  void set_heal(float heal) {
    fixture_.settings.heal = heal;
    fixture_.configure();
  }

  SceneFixture fixture_{make_default_settings({EffectName::kReveal})};
  float revealed_fraction_ = 0;
};

TEST_F(Reveal, StaysOpenAndIdleUnderAStationaryPointerAndClosesOnLeave) {
  fixture_.move_pointer({100, 150}, {200, 150}, 0.2);
  ASSERT_TRUE(fixture_.advance_until_idle(5));
  EXPECT_GT(get_revealed_fraction(), 0.04F);
  EXPECT_LT(get_revealed_fraction(), 0.15F);
  fixture_.send_pointer(PointerPhase::kLeave, {0, 0});
  ASSERT_TRUE(fixture_.advance_until_idle(5));
  EXPECT_EQ(get_revealed_fraction(), 0);
  EXPECT_FALSE(fixture_.scene.is_modified());
}

TEST_F(Reveal, WithZeroHealTheFractionPersistsAndCanReachOne) {
  set_heal(0);
  scratch_rows(90);
  ASSERT_TRUE(fixture_.advance_until_idle(3));
  EXPECT_NEAR(get_revealed_fraction(), 0.48, 0.08);
  scratch_rows(300);
  ASSERT_TRUE(fixture_.advance_until_idle(3));
  EXPECT_EQ(get_revealed_fraction(), 1);
  fixture_.scene.reset();
  EXPECT_EQ(get_revealed_fraction(), 0);
}

TEST_F(Reveal, FractionCountsOnlyTheAreaInsideTheMask) {
  std::vector<float> upper_quarter(std::size_t{kMaskSide} * kMaskSide);
  std::fill_n(upper_quarter.begin(), upper_quarter.size() / 4, 255);
  fixture_.scene.set_mask(upper_quarter);
  fixture_.scene.set_layers({.textures = {.mask = 9}});
  set_heal(0);
  scratch_rows(90);
  ASSERT_TRUE(fixture_.advance_until_idle(3));
  EXPECT_EQ(get_revealed_fraction(), 1);
}

TEST_F(Reveal, PersistentRegionClosesWhenHealIsRaised) {
  set_heal(0);
  scratch_rows(30);
  ASSERT_TRUE(fixture_.advance_until_idle(3));
  ASSERT_GT(get_revealed_fraction(), 0);
  set_heal(2);
  ASSERT_TRUE(fixture_.advance_until_idle(3));
  EXPECT_EQ(get_revealed_fraction(), 0);
}

}  // namespace
}  // namespace swish::test
