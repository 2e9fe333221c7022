// Tests how pointers and actions break glass, and how each broken image ends.
#include "support/glass.hpp"

namespace swish::test {
namespace {

using Phase = glass::BrokenImage::Phase;

TEST(Glass, PressCracksImmediatelyAndPiecesFallAfterADelay) {
  GlassFixture fixture;
  fixture.send_pointer(PointerPhase::kDown, {100, 120});
  ASSERT_TRUE(fixture.scene.is_modified());
  EXPECT_GT(fixture.get_pieces().size(), 60);
  fixture.send_pointer(PointerPhase::kUp, {100, 120});
  fixture.advance_seconds(0.25);
  for (const glass::Piece& piece : fixture.get_pieces()) EXPECT_EQ(piece.pose.position, piece.shard.center);
  fixture.advance_seconds(0.3);
  EXPECT_EQ(fixture.get_broken_image().get_phase(), Phase::kFalling);
}

TEST(Glass, EachFractureDiffers) {
  GlassFixture fixture;
  fixture.apply_impact();
  const std::vector<float> first = fixture.capture_poses();
  fixture.scene.reset();
  fixture.apply_impact();
  EXPECT_NE(fixture.capture_poses(), first);
}

TEST(Glass, SingleImageReassemblesExactly) {
  for (const Settings& settings :
       {make_glass_settings(), make_smash_preset(), make_rubble_preset(), make_weightless_preset()}) {
    GlassFixture fixture(settings);
    fixture.apply_impact();
    ASSERT_TRUE(fixture.advance_until_phase(Phase::kReassembling, 14));
    ASSERT_TRUE(fixture.advance_until_phase(Phase::kFadingCracks, 2));
    for (const glass::Piece& piece : fixture.get_pieces()) {
      EXPECT_EQ(piece.pose.position, piece.shard.center);
      EXPECT_EQ(glm::vec4(piece.pose.angle, piece.pose.tumble, piece.pose.scale, piece.pose.detachment),
                glm::vec4(0, 0, 1, 0));
    }
    EXPECT_TRUE(fixture.advance_until_idle(1));
    EXPECT_FALSE(fixture.scene.is_modified());
  }
}

TEST(Glass, PressNavigatesForwardAndRightSwipeNavigatesBack) {
  for (const auto& [to, expected_layer] : {std::pair{200.F, 2}, {100.F, 2}, {300.F, 3}}) {
    GlassFixture fixture;
    fixture.set_neighbors(2, 3);
    fixture.swipe({200, 150}, {to, 150});
    fixture.advance_seconds(0.5);
    EXPECT_EQ(fixture.scene.get_current_layer(), expected_layer);
    EXPECT_EQ(fixture.take_events<events::Navigate>().size(), 1);
    EXPECT_TRUE(fixture.scene.uses_layer(kImageLayer));
    EXPECT_TRUE(fixture.advance_until_idle(4));
    EXPECT_FALSE(fixture.scene.uses_layer(kImageLayer));
  }
}

TEST(Glass, ReleaseWaitsForTheNextImageUntilATimeout) {
  for (const LayerId late_layer : {2, kNoLayer}) {
    GlassFixture fixture;
    fixture.set_neighbors(kNoLayer);
    fixture.apply_impact();
    fixture.advance_seconds(0.6);
    fixture.set_neighbors(late_layer);
    fixture.advance_seconds(0.3);
    EXPECT_EQ(fixture.scene.get_current_layer(), late_layer == kNoLayer ? kImageLayer : late_layer);
    EXPECT_EQ(fixture.take_events<events::Navigate>().size(), 1);
  }
}

TEST(Glass, TouchCanceledByScrollingDoesNotNavigate) {
  GlassFixture fixture;
  fixture.set_neighbors(2);
  fixture.send_pointer(PointerPhase::kDown, {200, 150});
  fixture.move_pointer({200, 150}, {200, 170}, 0.45);
  fixture.send_pointer(PointerPhase::kCancel, {200, 170});
  EXPECT_TRUE(fixture.advance_until_idle(0.6));
  EXPECT_EQ(fixture.scene.get_current_layer(), kImageLayer);
}

TEST(Glass, WithSliceADragCutsAndATapStrikes) {
  GlassFixture fixture(make_default_settings({EffectName::kGlass, EffectName::kSlice}));
  fixture.swipe({20, 150}, {380, 160});
  EXPECT_EQ(fixture.take_events<events::Slice>().size(), 1);
  EXPECT_FALSE(fixture.get_glass_effect().modifies_image());
  fixture.swipe({200, 100}, {201, 100});
  EXPECT_TRUE(fixture.get_glass_effect().modifies_image());
}

TEST(Glass, GravityAloneDropsCutPiecesButIgnoresImpacts) {
  GlassFixture fixture(make_chop_preset());
  fixture.apply_impact();
  fixture.swipe({200, 100}, {200, 100});
  EXPECT_FALSE(fixture.scene.is_modified());

  fixture.swipe({20, 150}, {380, 150});
  EXPECT_EQ(fixture.take_events<events::Slice>().size(), 1);
  ASSERT_EQ(fixture.get_pieces().size(), 2);
  ASSERT_TRUE(fixture.advance_until_phase(Phase::kAtRest, 6));
  // The upper half rests on the lower half, which rests on the floor.
  const float height = fixture.get_pane_size().y;
  const auto [upper, lower] =
      std::minmax(fixture.get_pieces()[0].pose.position.y, fixture.get_pieces()[1].pose.position.y);
  EXPECT_NEAR(lower, 0.8F * height, 4);
  EXPECT_NEAR(upper, 0.4F * height, 4);
}

TEST(Glass, CutShattersABrittleImage) {
  GlassFixture fixture(make_shatter_preset());
  fixture.perform_action(actions::Slice{{0, 2}, {1, 2}});
  EXPECT_FALSE(fixture.scene.is_modified());
  fixture.swipe({20, 150}, {380, 160});
  EXPECT_EQ(fixture.take_events<events::Slice>().size(), 1);
  EXPECT_GT(fixture.get_pieces().size(), 60);
}

TEST(Glass, PieceCanBeDraggedAndThrown) {
  GlassFixture fixture(make_permanent_pile_settings());
  fixture.apply_impact();
  ASSERT_TRUE(fixture.advance_until_idle(8));
  const glm::vec2 start = fixture.get_topmost_piece_uv() * fixture.layout.viewport;
  fixture.send_pointer(PointerPhase::kDown, start);
  const auto dragged =
      std::ranges::find_if(fixture.get_pieces(), [](const auto& piece) { return piece.drag.has_value(); });
  ASSERT_NE(dragged, fixture.get_pieces().end());

  const glm::vec2 pointer_position{100, 60};
  fixture.move_pointer(start, pointer_position, 0.5);
  fixture.advance_seconds(0.6);
  EXPECT_GT(
      glass::compute_signed_distance(dragged->compute_projected_outline(),
                                     pointer_position / fixture.layout.viewport * fixture.get_pane_size()),
      -glass::kHitTolerance);
  fixture.move_pointer(pointer_position, {200, 60}, 0.15);
  fixture.send_pointer(PointerPhase::kUp, {200, 60});
  const float release_x = dragged->pose.position.x;
  fixture.advance_seconds(0.15);
  EXPECT_GT(dragged->pose.position.x, release_x + 120);
  EXPECT_TRUE(fixture.advance_until_idle(8));
}

TEST(Glass, ImpactsAndCutsConserveAreaUpToThePieceLimit) {
  GlassFixture fixture(make_permanent_pile_settings());
  fixture.apply_impact();
  fixture.advance_seconds(2);
  Random random(3);
  std::size_t limit_event_count = 0;
  for (int iteration = 0; iteration < 400 && limit_event_count < 3; ++iteration) {
    const glm::vec2 point =
        fixture.get_pieces()[sample_index(random, static_cast<int>(fixture.get_pieces().size()))]
            .pose.position /
        fixture.get_pane_size();
    const glm::vec2 end_point = sample_point(random, {1, 1});
    fixture.perform_action(iteration % 2 == 0 ? Action(actions::Strike{point})
                                              : actions::Slice{point, end_point});
    limit_event_count += fixture.scene.take_limit_message() != nullptr ? 1 : 0;
    ASSERT_LE(fixture.get_pieces().size(), glass::kMaxPieceCount);
    ASSERT_NEAR(fixture.compute_total_area(), 1, 1e-4);
    fixture.advance_frames(3);
  }
  EXPECT_EQ(limit_event_count, 3);
  EXPECT_GT(fixture.get_pieces().size(), 450);
  EXPECT_TRUE(fixture.advance_until_idle(10));
  fixture.expect_pieces_inside_walls();
}

TEST(Glass, NewPileReplacesThePreviousOne) {
  GlassFixture fixture(make_permanent_pile_settings());
  for (LayerId next = 2; next < 5; ++next) {
    fixture.set_neighbors(next);
    fixture.apply_impact({0.5F, 0.1F});
    ASSERT_TRUE(fixture.advance_until_idle(8));
    ASSERT_EQ(fixture.get_glass_effect().get_images().size(), 1);
    EXPECT_EQ(fixture.get_broken_image().get_outgoing_layer(), next - 1);
  }
}

TEST(Glass, PlayAndIntervalActionsBreakAndRepair) {
  for (const Action action : {Action(actions::Play{}), Action(actions::Interval{})}) {
    GlassFixture fixture(make_permanent_pile_settings());
    fixture.perform_action(action);
    ASSERT_TRUE(fixture.advance_until_idle(8));
    ASSERT_TRUE(fixture.scene.is_modified());
    fixture.perform_action(action);
    EXPECT_TRUE(fixture.advance_until_idle(2));
    EXPECT_FALSE(fixture.scene.is_modified());
  }
}

TEST(Glass, PiecesDoNotMoveUnderReducedMotion) {
  GlassFixture fixture;
  fixture.conditions.reduced_motion = true;
  fixture.set_neighbors(2);
  fixture.apply_impact();
  ASSERT_TRUE(fixture.scene.is_modified());
  while (fixture.get_glass_effect().modifies_image()) {
    for (const glass::Piece& piece : fixture.get_pieces()) ASSERT_EQ(piece.pose.position, piece.shard.center);
    fixture.advance_frames(1);
  }
  EXPECT_EQ(fixture.scene.get_current_layer(), 2);
}

}  // namespace
}  // namespace swish::test
