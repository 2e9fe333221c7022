#include "generated/modules.hpp"
#include "offscreen_renderer.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{192, 128};
constexpr LayerId kSecondLayer = 2;
constexpr LayerId kThirdLayer = 3;
constexpr float kProgressEpsilon = 5e-4F;

glm::vec4 sample_second_pattern(glm::vec2 uv) {
  return {glm::vec3(1) - glm::vec3(sample_wave_pattern({uv.y, uv.x})) * 0.6F, 1};
}

class TransitionPixels : public testing::TestWithParam<int> {
 protected:
  TransitionPixels() {
    fixture_.settings.transition = static_cast<TransitionName>(GetParam());
    fixture_.settings.duration = 1;
    fixture_.configure();
    renderer_.upload_layer(kSecondLayer, sample_second_pattern);
    renderer_.upload_layer(kThirdLayer, make_solid_pattern({0, 1, 0, 1}));
  }

  Bitmap draw_at_progress(float progress, LayerId from = kImageLayer) {
    fixture_.scene.scrub_transition(from, kSecondLayer, progress);
    return renderer_.draw_frame();
  }

  SceneFixture fixture_{make_default_settings({}), kSize};
  OffscreenRenderer renderer_{fixture_};
  const Bitmap first_ = rasterize_pattern(kSize, sample_wave_pattern);
  const Bitmap second_ = rasterize_pattern(kSize, sample_second_pattern);
};

TEST_P(TransitionPixels, IsContinuousAtBothEnds) {
  EXPECT_LE(compare_bitmaps(draw_at_progress(0), first_).max, 1);
  EXPECT_LT(compare_bitmaps(draw_at_progress(kProgressEpsilon), first_).mean, 1);
  EXPECT_LT(compare_bitmaps(draw_at_progress(1 - kProgressEpsilon), second_).mean, 1);
  EXPECT_LE(compare_bitmaps(draw_at_progress(1), second_).max, 1);
  const Bitmap halfway = draw_at_progress(0.5F);
  EXPECT_GT(compare_bitmaps(halfway, first_).mean, 8);
  EXPECT_GT(compare_bitmaps(halfway, second_).mean, 8);
  // A transition between opaque images is opaque.
  for_each_cell(kSize, [&](int x, int y) { ASSERT_GE(get_pixel(halfway, {x, y}).a, 250); });
}

TEST_P(TransitionPixels, OutputDependsOnlyOnProgress) {
  const Bitmap jumped = draw_at_progress(0.43F);
  ASSERT_GT(compare_bitmaps(jumped, first_).mean, 2);
  Random random(7);
  for (int visit = 0; visit < 6; ++visit) draw_at_progress(random.sample_uniform(0, 1));
  EXPECT_EQ(compare_bitmaps(draw_at_progress(0.43F), jumped).max, 0);
  fixture_.scene.show_layer(kImageLayer, 0, fixture_.time);
  for (const float progress : {0.1F, 0.2F, 0.3F}) draw_at_progress(progress);
  EXPECT_EQ(compare_bitmaps(draw_at_progress(0.43F), jumped).max, 0);
}

TEST_P(TransitionPixels, ASingleImageEntersFromTransparent) {
  const Bitmap transparent = rasterize_pattern(kSize, make_solid_pattern(glm::vec4(0)));
  EXPECT_EQ(compare_bitmaps(draw_at_progress(0, kNoLayer), transparent).max, 0);
  EXPECT_LT(compare_bitmaps(draw_at_progress(kProgressEpsilon, kNoLayer), transparent).mean, 1);
  EXPECT_GT(compare_bitmaps(draw_at_progress(0.6F, kNoLayer), transparent).mean, 8);
  EXPECT_GT(compare_bitmaps(draw_at_progress(0.6F, kNoLayer), second_).mean, 2);
  EXPECT_LT(compare_bitmaps(draw_at_progress(1 - kProgressEpsilon, kNoLayer), second_).mean, 1);
}

TEST_P(TransitionPixels, IsContinuousWhenInterruptedOrReversed) {
  fixture_.scene.show_layer(kSecondLayer, 1, fixture_.time);
  fixture_.advance_seconds(0.5);
  for (const auto& [layer, direction] : {std::pair{kThirdLayer, 1}, {kSecondLayer, -1}, {kImageLayer, -1}}) {
    const Bitmap before = renderer_.draw_frame();
    ASSERT_GT(compare_bitmaps(before, first_).mean, 2);
    fixture_.scene.show_layer(layer, direction, fixture_.time);
    EXPECT_LE(compare_bitmaps(renderer_.draw_frame(), before).max, 2);
    fixture_.advance_seconds(0.1);
  }
  ASSERT_TRUE(fixture_.advance_until_idle(1));
  EXPECT_LE(compare_bitmaps(renderer_.draw_frame(), first_).max, 1);
}

TEST_P(TransitionPixels, DiffersBetweenForwardAndBackward) {
  const auto play = [this](int direction) {
    SceneFixture fixture(fixture_.settings, kSize);
    OffscreenRenderer renderer(fixture);
    renderer.upload_layer(kSecondLayer, sample_second_pattern);
    fixture.scene.show_layer(kSecondLayer, direction, fixture.time);
    fixture.advance_seconds(0.5);
    return renderer.draw_frame();
  };
  const TransitionName name = fixture_.settings.transition;
  const bool is_crossfade = name == TransitionName::kFade || name == TransitionName::kCustom;
  EXPECT_EQ(compare_bitmaps(play(1), play(-1)).mean > 3, !is_crossfade);
}

TEST_P(TransitionPixels, IsACrossfadeUnderReducedMotion) {
  fixture_.conditions.reduced_motion = true;
  fixture_.configure();
  const Bitmap blend = rasterize_pattern(
      kSize, [](glm::vec2 uv) { return (sample_wave_pattern(uv) + sample_second_pattern(uv)) / 2.F; });
  EXPECT_LE(compare_bitmaps(draw_at_progress(0.5F), blend).max, 2);
}

INSTANTIATE_TEST_SUITE_P(Every, TransitionPixels,
                         testing::Range(0, static_cast<int>(kTransitionKeywords.size())),
                         [](const auto& row) { return std::string(kTransitionKeywords[row.param]); });

TEST(TransitionOrigin, TheIncomingImageFirstAppearsAtThePointer) {
  for (const TransitionName name : {TransitionName::kStir, TransitionName::kWater, TransitionName::kFluid}) {
    for (const float x : {0.15F, 0.85F}) {
      SceneFixture fixture({.effect = {}, .transition = name, .duration = 1}, kSize);
      OffscreenRenderer renderer(fixture, make_solid_pattern({0, 0, 0, 1}));
      renderer.upload_layer(kSecondLayer, make_solid_pattern({1, 1, 1, 1}));
      fixture.send_pointer(PointerPhase::kMove, glm::vec2(kSize) * glm::vec2(x, 0.5F));
      fixture.scene.show_layer(kSecondLayer, 1, fixture.time);
      fixture.advance_seconds(0.3);
      const Bitmap actual = renderer.draw_frame();
      glm::vec2 moment{0};
      for_each_cell(kSize, [&](int column, int row) {
        moment += glm::vec2(column, 1) * get_pixel(actual, {column, row}).r;
      });
      EXPECT_NEAR(moment.x / moment.y / kSize.x, x, 0.25);
    }
  }
}

}  // namespace
}  // namespace swish::test
