#include <fstream>
#include <sstream>

#include "support/scene_fixture.hpp"

namespace swish::test {
namespace {

/// Reads keywords up to the next "|".
EffectList read_effect_list(std::istream& stream) {
  EffectList list;
  for (std::string keyword; stream >> keyword && keyword != "|";) {
    for (const EffectTraits& traits : kEffectTraits) {
      if (keyword == traits.keyword) list.set(traits.name, true);
    }
  }
  return list;
}

TEST(PassList, MatchesTheCasesThatTheElementAlsoPasses) {
  std::ifstream file(SWISH_FIXTURES_DIRECTORY "/pass-lists.txt");
  int case_count = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::istringstream stream(line);
    Settings settings{.effect = read_effect_list(stream)};
    std::string separator;
    stream >> settings.gravity.emplace() >> separator;
    EXPECT_TRUE(resolve_passes(settings) == read_effect_list(stream)) << line;
    ++case_count;
  }
  EXPECT_GT(case_count, 0);
}

TEST(PassList, TheSceneKeepsTheGivenOrderAndTheStateOfReorderedPasses) {
  SceneFixture fixture(make_default_settings({EffectName::kStir, EffectName::kWater}));
  const Effect* stir = fixture.scene.get_pipeline().get_entries()[0].effect.get();
  fixture.scene.configure(fixture.settings, {EffectName::kWater, EffectName::kStir}, fixture.layout, {});
  const std::span entries = fixture.scene.get_pipeline().get_entries();
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].traits->name, EffectName::kWater);
  EXPECT_EQ(entries[1].effect.get(), stir);
}

}  // namespace
}  // namespace swish::test
