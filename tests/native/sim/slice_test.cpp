#include "support/inspect.hpp"

namespace swish::test {
namespace {

using enum PointerPhase;

Settings make_eased_settings(float duration) {
  Settings settings = make_default_settings(kSlice);
  settings.motion = Motion::kEased;
  settings.duration = duration;
  return settings;
}

/// Returns the result of a cut, from the events since the last call.
CutResult take_cut_result(SceneFixture& fixture) {
  const bool has_cut = !fixture.take_events<events::Slice>().empty();
  if (fixture.scene.take_limit_message() != nullptr) return CutResult::kOverLimit;
  return has_cut ? CutResult::kMade : CutResult::kMissed;
}

CutResult swipe(SceneFixture& fixture, glm::vec2 from, glm::vec2 to) {
  take_cut_result(fixture);
  fixture.swipe(from, to);
  return take_cut_result(fixture);
}

bool has_blade(const SceneFixture& fixture) {
  return fixture.scene.get_pipeline().test_any_effect(&Effect::has_overlay);
}

TEST(ClassicSlice, HalvesSlideFivePixelsPerTickAlongTheCutAtAnyAspectRatio) {
  Random random(4);
  for (const glm::vec2 size : {glm::vec2(400, 400), {1600, 200}, {240, 900}}) {
    for (int iteration = 0; iteration < 20; ++iteration) {
      const glm::vec2 a = size / 4.F + sample_point(random, size / 2.F);
      const float angle = random.sample_uniform(0, 6.283F);
      const glm::vec2 b = a + 40.F * glm::vec2(std::cos(angle), std::sin(angle));
      SceneFixture fixture(make_classic_settings(kSlice), size);
      ASSERT_EQ(swipe(fixture, a, b), CutResult::kMade);
      fixture.advance_frames(iteration);
      ASSERT_EQ(get_sliced_images(fixture)[0].get_pieces().size(), 2U);
      for (const Piece& piece : get_sliced_images(fixture)[0].get_pieces()) {
        const auto s = [&](glm::vec2 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); };
        const float side = s(compute_vertex_mean(piece.outline)) >= 0 ? 1 : -1;
        for (const glm::vec2 corner : piece.outline) {
          EXPECT_GT(s(corner) * side / 40, -0.02F);
          EXPECT_TRUE(is_near(piece.pose.transform_point(corner) - corner,
                              (a - b) / 40.F * side * 5.F * static_cast<float>(iteration), 0.01F));
        }
      }
    }
  }
}

TEST(ClassicSlice, OpacityDropsByThreePerTickUntilTick82) {
  SceneFixture fixture(make_classic_settings(kSlice));
  fixture.swipe({50, 150}, {350, 150});
  for (int step = 0; step < 82; ++step) {
    ASSERT_EQ(get_sliced_images(fixture).size(), 1U) << step;
    EXPECT_NEAR(get_sliced_images(fixture)[0].get_opacity() * 255, 255 - 3 * step, 0.01);
    fixture.advance_frames(1);
  }
  EXPECT_FALSE(fixture.scene.is_modified());
  EXPECT_FALSE(fixture.scene.is_moving());
}

TEST(Slice, AClickAShortDragAMissOrACancelCutsNothing) {
  for (const Settings& settings : {make_classic_settings(kSlice), make_default_settings(kSlice)}) {
    SceneFixture fixture(settings);
    EXPECT_EQ(swipe(fixture, {100, 100}, {100, 100}), CutResult::kMissed);
    EXPECT_EQ(swipe(fixture, {100, 100}, {104, 103}), CutResult::kMissed);
    EXPECT_EQ(swipe(fixture, {0, -20}, {400, -20}), CutResult::kMissed);
    fixture.send_pointer(kDown, {50, 50});
    fixture.send_pointer(kMove, {300, 200});
    EXPECT_TRUE(has_blade(fixture));
    fixture.send_pointer(kCancel, {300, 200});
    EXPECT_FALSE(has_blade(fixture));
    fixture.send_pointer(kUp, {300, 200});
    EXPECT_FALSE(fixture.scene.is_modified());
    EXPECT_EQ(take_cut_result(fixture), CutResult::kMissed);
  }
}

TEST(Slice, APressAfterAMissedReleaseRestartsTheGestureAndEmitsOneCut) {
  SceneFixture fixture(make_default_settings(kSlice));
  fixture.send_pointer(kDown, {10, 10});
  fixture.swipe({100, 150}, {300, 75});
  EXPECT_FALSE(has_blade(fixture));
  const auto cuts = fixture.take_events<events::Slice>();
  ASSERT_EQ(cuts.size(), 1U);
  EXPECT_LT(glm::distance(glm::vec4(cuts[0].from, cuts[0].to), glm::vec4(0.25F, 0.5F, 0.75F, 0.25F)), 1e-6F);
}

TEST(Slice, TenFingersCutAtOnce) {
  SceneFixture fixture(make_eased_settings(2));
  for (int finger = 0; finger < 10; ++finger) fixture.send_pointer(kDown, {20 + 40 * finger, 20}, finger);
  for (int finger = 0; finger < 10; ++finger) fixture.send_pointer(kUp, {20 + 40 * finger, 280}, finger);
  EXPECT_EQ(get_sliced_images(fixture)[0].get_pieces().size(), 11U);
}

TEST(Slice, ASingleImageClosesContinuously) {
  SceneFixture fixture(make_eased_settings(1));
  fixture.swipe({50, 100}, {350, 200});
  fixture.advance_frames(59);
  ASSERT_EQ(get_sliced_images(fixture).size(), 1U);
  EXPECT_EQ(get_sliced_images(fixture)[0].get_opacity(), 1);
  for (const Piece& piece : get_sliced_images(fixture)[0].get_pieces())
    EXPECT_TRUE(is_near(piece.pose.transform_point(piece.outline[0]), piece.outline[0], 0.5F));
  fixture.advance_frames(1);
  EXPECT_FALSE(fixture.scene.is_modified());
}

TEST(Slice, AMovingPieceIsCutAtItsDisplayedPosition) {
  SceneFixture fixture(make_eased_settings(2));
  fixture.swipe({0, 150}, {400, 150});
  fixture.advance_seconds(0.5);
  ASSERT_EQ(swipe(fixture, {200, 0}, {200, 300}), CutResult::kMade);
  fixture.advance_frames(0);
  ASSERT_EQ(get_sliced_images(fixture)[0].get_pieces().size(), 4U);
  for (const Piece& piece : get_sliced_images(fixture)[0].get_pieces()) {
    const auto is_on_cut_line = [&](glm::vec2 corner) {
      return std::abs(piece.pose.transform_point(corner).x - 200) < 0.01F;
    };
    EXPECT_EQ(std::ranges::count_if(piece.outline, is_on_cut_line), 2);
  }
}

TEST(Slice, PieceAreasAlwaysSumToTheImageArea) {
  Random random(5);
  std::size_t max_piece_count = 0;
  for (int iteration = 0; iteration < 16; ++iteration) {
    Settings settings = make_random_settings(random);
    settings.effect = kSlice;
    settings.gravity.reset();
    SceneFixture fixture(settings, sample_point(random, {2000, 2000}) + 50.F);
    for (int cut = 0; cut < 50; ++cut) {
      fixture.perform_action(actions::Slice{sample_point(random, {1, 1}), sample_point(random, {1, 1})});
      if (cut % 16 == 15) fixture.resize(sample_point(random, {2000, 2000}) + 50.F);
      fixture.advance_frames(sample_index(random, 4));
      if (cut % 5 != 4) continue;
      ASSERT_TRUE(is_state_valid(fixture)) << iteration << ", cut " << cut;
      for (const SlicedImage& sliced_image : get_sliced_images(fixture))
        max_piece_count = std::max(max_piece_count, sliced_image.get_pieces().size());
    }
    fixture.frame_rate = 4;
    EXPECT_TRUE(fixture.advance_until_idle(7));
  }
  EXPECT_GT(max_piece_count, 200U);
}

TEST(Slice, ACutOverTheLimitIsRefusedAndChangesNothing) {
  SceneFixture fixture(make_eased_settings(1), {1000, 300});
  for (std::size_t cut = 0; cut < kMaxCuts; ++cut)
    ASSERT_EQ(swipe(fixture, {10 + 15 * cut, 0}, {10 + 15 * cut, 300}), CutResult::kMade);
  const std::vector<float> before = capture_appearance(fixture);
  EXPECT_EQ(swipe(fixture, {0, 150}, {1000, 150}), CutResult::kOverLimit);
  EXPECT_EQ(capture_appearance(fixture), before);
  ASSERT_TRUE(fixture.advance_until_idle(2));
  EXPECT_EQ(swipe(fixture, {0, 150}, {1000, 150}), CutResult::kMade);
}

TEST(Slice, ContinuousCuttingReachesThePieceLimitAndRecovers) {
  SceneFixture fixture(make_eased_settings(1), {1600, 1200});
  Random random(6);
  const auto cut = [&] {
    fixture.advance_frames(6);
    fixture.perform_action(actions::Slice{sample_point(random, {1, 1}), sample_point(random, {1, 1})});
    return take_cut_result(fixture);
  };
  int cut_count = 0;
  while (cut_count < 300 && cut() != CutResult::kOverLimit) ++cut_count;
  EXPECT_GT(cut_count, kMaxCuts);
  EXPECT_TRUE(is_state_valid(fixture));
  fixture.advance_seconds(1);
  EXPECT_EQ(cut(), CutResult::kMade);
}

TEST(Slideshow, ACutShowsTheNeighborAndReleasesTheOldLayer) {
  for (const Settings& settings : {make_classic_settings(kSlice), make_eased_settings(1)}) {
    SceneFixture fixture(settings);
    fixture.set_neighbors(2, 2);
    fixture.swipe({0, -20}, {400, -20});
    EXPECT_EQ(fixture.scene.get_current_layer(), kImageLayer);
    fixture.swipe({0, 100}, {400, 200});
    EXPECT_EQ(fixture.scene.get_current_layer(), 2);
    EXPECT_EQ(fixture.take_events<events::Navigate>().size(), 1U);
    ASSERT_EQ(get_sliced_images(fixture).size(), 1U);
    EXPECT_EQ(get_sliced_images(fixture)[0].get_layer(), kImageLayer);
    EXPECT_TRUE(fixture.scene.uses_layer(kImageLayer));
    ASSERT_TRUE(fixture.advance_until_idle(2));
    EXPECT_FALSE(fixture.scene.uses_layer(kImageLayer));
    EXPECT_EQ(fixture.scene.get_current_layer(), 2);
  }
}

TEST(Slideshow, ASecondQuickCutSplitsThePiecesNotTheNextSlide) {
  SceneFixture fixture(make_eased_settings(2));
  fixture.set_neighbors(2, 2);
  fixture.swipe({0, 150}, {400, 150});
  fixture.set_neighbors(3, 3);
  fixture.advance_frames(5);
  fixture.swipe({200, 0}, {200, 300});
  EXPECT_EQ(fixture.scene.get_current_layer(), 2);
  EXPECT_EQ(get_sliced_images(fixture)[0].get_pieces().size(), 4U);
}

TEST(Slideshow, TwoHundredQuickNavigationsRetainAtMostFourLayers) {
  SceneFixture fixture(make_eased_settings(2));
  for (LayerId slide = 2; slide <= 201; ++slide) {
    fixture.scene.show_layer(slide, slide % 2 == 0 ? 1 : -1, fixture.time);
    ASSERT_EQ(take_cut_result(fixture), CutResult::kMade);
    fixture.advance_frames(1);
    ASSERT_EQ(fixture.scene.get_current_layer(), slide);
    int retained_count = 0;
    for (LayerId earlier = kImageLayer; earlier < slide; ++earlier)
      retained_count += fixture.scene.uses_layer(earlier) ? 1 : 0;
    ASSERT_LE(retained_count, 4);
  }
  fixture.scene.show_layer(500, 0, fixture.time);
  EXPECT_FALSE(fixture.scene.is_modified());
}

}  // namespace
}  // namespace swish::test
