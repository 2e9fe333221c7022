#include "offscreen_renderer.hpp"
#include "support/cloth.hpp"

namespace swish::test {
namespace {

constexpr glm::ivec2 kSize{240, 160};
constexpr LayerId kNextLayer = 2;
constexpr glm::vec4 kRed{0.7F, 0, 0, 1};
constexpr glm::vec4 kBlue{0, 0, 1, 1};

/// Returns the fraction of the pixels of `frame` that satisfy `predicate`. Channels are from 0 to 255.
float compute_pixel_fraction(const Bitmap& frame, const std::function<bool(glm::vec4)>& predicate) {
  int count = 0;
  for_each_cell(frame.size, [&](int x, int y) { count += predicate(get_pixel(frame, {x, y})) ? 1 : 0; });
  return static_cast<float>(count) / (frame.size.x * frame.size.y);
}

bool is_blue(glm::vec4 color) { return color.b > 100 && color.r < 10; }

TEST(ClothPixels, StartsAndEndsContinuouslyWithTheUnmodifiedImage) {
  for (const float pixel_ratio : {1.F, 2.F}) {
    SceneFixture fixture(make_default_settings(kCloth), kSize);
    fixture.layout.bleed = 12;
    fixture.set_neighbors(kNextLayer);
    OffscreenRenderer renderer(fixture, sample_wave_pattern, pixel_ratio);
    renderer.upload_layer(kNextLayer, make_solid_pattern(kBlue));
    const Bitmap flat = renderer.draw_frame();
    fixture.move_pointer({100, 80}, {100.05F, 80}, 1 / 60.);
    ASSERT_TRUE(fixture.scene.is_modified());
    EXPECT_LE(compare_bitmaps(renderer.draw_frame(), flat).max, 3);
    fixture.move_pointer({20, 80}, {220, 100}, 0.6);
    EXPECT_GT(compare_bitmaps(renderer.draw_frame(), flat).mean, 10);
    while (get_cloth(fixture)->get_effect_weight() > 0.07F) fixture.advance_frames(1);
    EXPECT_LT(compare_bitmaps(renderer.draw_frame(), flat).mean, 1.5);
    ASSERT_TRUE(fixture.advance_until_idle(4));
    EXPECT_EQ(compare_bitmaps(renderer.draw_frame(), flat).max, 0);
  }
}

TEST(ClothPixels, FoldHasShadingALightBackFaceAndAShadow) {
  SceneFixture fixture(make_default_settings(kCloth), kSize);
  OffscreenRenderer renderer(fixture, make_solid_pattern(kRed));
  fold_corner(fixture);
  const auto is_shadow = [](glm::vec4 color) { return color.r == 0 && color.a > 20 && color.a < 200; };
  const auto is_shaded = [](glm::vec4 color) { return color.a == 255 && color.g < 20 && color.r < 160; };
  const Bitmap folded = renderer.draw_frame();
  EXPECT_GT(compute_pixel_fraction(folded, [](glm::vec4 color) { return color.g > 90 && color.b > 80; }),
            0.03F);
  EXPECT_GT(compute_pixel_fraction(folded, is_shadow), 0.02F);
  EXPECT_GT(compute_pixel_fraction(folded, is_shaded), 0.02F);
  EXPECT_EQ(get_pixel(folded, kSize - 3).a, 0);

  fixture.settings.shadow = fixture.settings.light = 0;
  fixture.configure();
  EXPECT_EQ(compute_pixel_fraction(renderer.draw_frame(), is_shadow), 0);
  EXPECT_EQ(compute_pixel_fraction(renderer.draw_frame(), is_shaded), 0);
}

TEST(ClothPixels, TearShowsTheNextImageAndLightFibers) {
  const auto measure_fiber_fraction = [](float fray) {
    Settings settings = make_default_settings(kCloth);
    settings.fray = fray;
    settings.sheen = 0;
    SceneFixture fixture(settings, kSize);
    fixture.set_neighbors(kNextLayer);
    OffscreenRenderer renderer(fixture, make_solid_pattern(kRed), 2);
    renderer.upload_layer(kNextLayer, make_solid_pattern(kBlue));
    tear_hole(fixture);
    fixture.advance_seconds(0.2);
    const Bitmap torn = renderer.draw_frame();
    int blue_pixel_count = 0;
    for (int y = 10; y < kSize.y; ++y) blue_pixel_count += is_blue(get_pixel(torn, {kSize.x, y})) ? 1 : 0;
    EXPECT_GT(blue_pixel_count, 8) << fray;
    return compute_pixel_fraction(torn, [](glm::vec4 color) { return color.g > 30; });
  };
  EXPECT_GT(measure_fiber_fraction(1), measure_fiber_fraction(0) + 0.003F);
}

TEST(ClothPixels, HealingRegrowsTheMissingPartWithoutASeam) {
  SceneFixture fixture(make_default_settings(kCloth), kSize, 20);
  OffscreenRenderer renderer(fixture);
  const Bitmap flat = renderer.draw_frame();
  const auto measure_coverage = [&] {
    return compute_pixel_fraction(renderer.draw_frame(), [](glm::vec4 color) { return color.a > 250; });
  };
  tear_downward(fixture);
  release_pointer(fixture);
  fixture.advance_seconds(1.9);
  float previous_coverage = measure_coverage();
  EXPECT_LT(previous_coverage, 0.6F);
  Bitmap last_frame;
  for (; get_cloth(fixture)->is_torn(); fixture.advance_frames(1)) {
    EXPECT_NEAR(measure_coverage(), previous_coverage + 0.05F, 0.07F);
    previous_coverage = measure_coverage();
    last_frame = renderer.draw_frame();
  }
  EXPECT_LT(compare_bitmaps(last_frame, flat).mean, 1);
  EXPECT_GT(previous_coverage, 0.96F);
}

TEST(ClothPixels, TransparentRegionsHaveNoShadowOrBackFace) {
  SceneFixture fixture(make_default_settings(kCloth), kSize);
  OffscreenRenderer renderer(fixture, [](glm::vec2 uv) { return uv.x < 0.2F ? kRed : glm::vec4(0); });
  fold_corner(fixture);
  const Bitmap folded = renderer.draw_frame();
  EXPECT_GT(compute_pixel_fraction(folded, [](glm::vec4 color) { return color.r > 100; }), 0.1F);
  for_each_cell(kSize / 2,
                [&](int x, int y) { ASSERT_EQ(get_pixel(folded, kSize / 2 + glm::ivec2(x, y)).a, 0); });
}

TEST(TearPixels, TearsAWhiteEdgedStripFromTheSideSetByDirection) {
  for (const int direction : {1, -1}) {
    Settings settings = make_default_settings({});
    settings.transition = TransitionName::kTear;
    settings.duration = 1;
    SceneFixture fixture(settings, kSize);
    OffscreenRenderer renderer(fixture, make_solid_pattern(kRed));
    renderer.upload_layer(kNextLayer, make_solid_pattern(kBlue));
    fixture.scene.show_layer(kNextLayer, direction, fixture.time);
    fixture.advance_seconds(0.25);
    const Bitmap frame = renderer.draw_frame();
    const int start_x = direction > 0 ? kSize.x - 15 : 15;
    EXPECT_TRUE(is_blue(get_pixel(frame, {start_x, kSize.y / 2})));
    EXPECT_GT(get_pixel(frame, {kSize.x - start_x, kSize.y / 2}).r, 170);
    EXPECT_GT(compute_pixel_fraction(frame, [](glm::vec4 color) { return color.g > 180; }), 0.04F);
  }
}

}  // namespace
}  // namespace swish::test
