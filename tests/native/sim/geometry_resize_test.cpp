// Tests that pieces, surfaces and transitions keep their state when the box changes.
#include "generated/modules.hpp"
#include "support/cloth.hpp"
#include "support/draw_inputs.hpp"
#include "support/glass.hpp"
#include "support/inspect.hpp"
#include "support/resize.hpp"

namespace swish::test {
namespace {

/// Returns the vertices, fields and matrices of the current frame.
std::vector<float> capture_draw_inputs(const SceneFixture& fixture) {
  std::vector<float> values;
  for_each_draw_input(fixture.scene, [&](const DrawInput& input) {
    if (input.kind != DrawInput::Kind::kUniform) values.append_range(input.values);
  });
  return values;
}

void create_pile(GlassFixture& fixture, glm::vec2 size) {
  fixture.resize(size);
  fixture.apply_impact();
  ASSERT_TRUE(fixture.advance_until_idle(15));
}

/// Returns the mean height of the pieces above the floor, as a fraction of the pane's height.
float compute_mean_height(const GlassFixture& fixture) {
  float height_sum = 0;
  for (const glass::Piece& piece : fixture.get_pieces())
    height_sum += 1 - piece.pose.position.y / fixture.get_pane_size().y;
  return height_sum / static_cast<float>(fixture.get_pieces().size());
}

TEST(ResizedGlass, APileSettlesUndistortedInARotatedBox) {
  GlassFixture fixture(make_permanent_pile_settings());
  create_pile(fixture, kPortraitSize);
  const std::size_t piece_count = fixture.get_pieces().size();
  for (const glm::vec2 size : {kLandscapeSize, kPortraitSize}) {
    fixture.resize(size);
    EXPECT_TRUE(is_near(fixture.get_pane_size(), glass::compute_pane_size(size), 0.01F));
    ASSERT_TRUE(fixture.advance_until_idle(15));
    EXPECT_EQ(fixture.get_pieces().size(), piece_count);
    EXPECT_NEAR(fixture.compute_total_area(), 1, 1e-3);
    EXPECT_LT(compute_mean_height(fixture), 0.3F);
    fixture.expect_pieces_inside_walls();
  }
}

TEST(ResizedGlass, APileIsUndisturbedByAUniformOrSmallResize) {
  GlassFixture fixture(make_permanent_pile_settings());
  create_pile(fixture, {60, 45});
  const std::vector<float> expected = fixture.capture_poses();
  fixture.after_frame = [&] { EXPECT_FALSE(fixture.scene.is_moving()); };
  animate_resize(fixture, {1600, 1200});
  fixture.layout.bleed = 80;
  animate_resize(fixture, {1600, 1140});
  EXPECT_EQ(fixture.capture_poses(), expected);
}

TEST(ResizedGlass, ReassemblyAfterARotationRestoresEveryPiece) {
  GlassFixture fixture(make_rubble_preset());
  fixture.resize(kPortraitSize);
  fixture.apply_impact();
  ASSERT_TRUE(fixture.advance_until_phase(glass::BrokenImage::Phase::kReassembling, 20));
  fixture.advance_seconds(0.4);
  fixture.resize(kLandscapeSize);
  ASSERT_TRUE(fixture.advance_until_phase(glass::BrokenImage::Phase::kFadingCracks, 2));
  for (const glass::Piece& piece : fixture.get_pieces()) {
    EXPECT_TRUE(is_near(piece.pose.position, piece.shard.center, 1e-3F));
    EXPECT_EQ(piece.pose.angle, 0);
  }
}

TEST(ResizedGlass, APileSurvivesRandomResizes) {
  for (std::uint32_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    Settings settings = make_permanent_pile_settings();
    settings.shards = 40;
    GlassFixture fixture(settings, 60, seed);
    fixture.apply_impact();
    const std::size_t piece_count = fixture.get_pieces().size();
    Random random(seed);
    for (int iteration = 0; iteration < 20; ++iteration) {
      animate_resize(fixture, glm::exp(sample_point(random, {8, 8})), 1 + sample_index(random, 20));
      ASSERT_TRUE(is_state_valid(fixture));
    }
    fixture.resize({400, 300});
    ASSERT_TRUE(fixture.advance_until_idle(15));
    EXPECT_EQ(fixture.get_pieces().size(), piece_count);
    EXPECT_NEAR(fixture.compute_total_area(), 1, 1e-3);
    EXPECT_LT(compute_mean_height(fixture), 0.3F);
    fixture.expect_pieces_inside_walls();
  }
}

TEST(ResizedCloth, ATearIsUnchangedByResizes) {
  Settings settings = make_default_settings(kCloth);
  settings.heal = 0;
  SceneFixture fixture(settings);
  tear_hole(fixture);
  release_pointer(fixture);
  ASSERT_TRUE(fixture.advance_until_idle(15));
  const std::vector<float> expected = capture_draw_inputs(fixture);
  for (const glm::vec2 size : {kThumbnailSize, kPortraitSize, kFullScreenSize, glm::vec2(400, 300)})
    animate_resize(fixture, size);
  ASSERT_TRUE(get_cloth(fixture)->is_torn());
  EXPECT_EQ(get_max_difference(capture_draw_inputs(fixture), expected), 0);
}

TEST(ResizedSlice, AnOpenCutScalesWithoutAFrame) {
  SceneFixture fixture(make_default_settings(kSlice));
  fixture.perform_action(actions::Slice{{0, 0.3F}, {1, 0.6F}});
  fixture.advance_seconds(0.4);
  const std::vector<float> expected = capture_appearance(fixture);
  fixture.resize({1600, 1200});
  EXPECT_LT(get_max_difference(capture_appearance(fixture), expected), 1e-5F);
}

TEST(ResizedRipple, KeepsItsCameraAndWaves) {
  SceneFixture fixture(make_default_settings(kRipple));
  SceneFixture reference(make_default_settings(kRipple));
  for (SceneFixture* current : {&fixture, &reference}) {
    current->perform_action(actions::Rotate{{0.4F, 0.2F}});
    current->perform_action(actions::Zoom{1.5F});
  }
  animate_resize(fixture, kPortraitSize);
  animate_resize(fixture, reference.layout.viewport);
  reference.advance_frames(60);
  EXPECT_LT(get_max_difference(capture_appearance(fixture), capture_appearance(reference)), 1e-5F);
}

class ResizedTransition : public testing::TestWithParam<TransitionName> {};

TEST_P(ResizedTransition, KeepsPlaying) {
  const Settings settings{.effect = {}, .transition = GetParam(), .duration = 2};
  SceneFixture fixture(settings);
  SceneFixture reference(settings);
  for (SceneFixture* current : {&fixture, &reference}) current->scene.show_layer(2, 1, current->time);
  fixture.after_frame = [&] { EXPECT_TRUE(is_state_valid(fixture)); };
  for (const glm::vec2 size : {kThumbnailSize, kPortraitSize, reference.layout.viewport})
    animate_resize(fixture, size, 10);
  reference.advance_frames(30);
  const std::vector<float> expected = capture_draw_inputs(reference);
  EXPECT_LE(get_max_difference(capture_draw_inputs(fixture), expected), 1e-3F * get_max_abs(expected));
  EXPECT_FLOAT_EQ(fixture.scene.get_playbacks().get_entries()[0].progress,
                  reference.scene.get_playbacks().get_entries()[0].progress);
}

TEST_P(ResizedTransition, IsNotRecreatedInEveryFrameWhileScrubbed) {
  SceneFixture fixture({.effect = {}, .transition = GetParam()}, kThumbnailSize);
  fixture.scene.scrub_transition(kImageLayer, 2, 0.5F);
  // A new transition is allocated before the old one is freed, so their addresses differ.
  const auto get_transition = [&] { return fixture.scene.get_playbacks().get_entries()[0].transition.get(); };
  const Transition* transition = get_transition();
  int recreation_count = 0;
  fixture.after_frame = [&] {
    recreation_count += std::exchange(transition, get_transition()) != get_transition() ? 1 : 0;
  };
  animate_resize(fixture, kFullScreenSize);
  EXPECT_EQ(recreation_count, 1);

  fixture.settings.strength *= 2;
  animate_resize(fixture, kFullScreenSize);
  EXPECT_EQ(recreation_count, 2);
}

INSTANTIATE_TEST_SUITE_P(, ResizedTransition,
                         testing::Values(TransitionName::kCut, TransitionName::kFluid, TransitionName::kGlass,
                                         TransitionName::kTear),
                         [](const auto& param_info) {
                           return kTransitionKeywords[std::to_underlying(param_info.param)];
                         });

}  // namespace
}  // namespace swish::test
