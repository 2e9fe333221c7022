#include "render/offscreen_renderer.hpp"
#include "support/glass.hpp"

namespace swish::test {
namespace {

constexpr glm::vec4 kMagenta{1, 0, 1, 1};

/// Returns the fraction of the pixels from `min_corner` up to `max_corner` that satisfy `predicate`.
double compute_pixel_fraction(const Bitmap& bitmap, glm::ivec2 min_corner, glm::ivec2 max_corner,
                              const std::function<bool(glm::vec4)>& predicate) {
  int match_count = 0;
  for_each_cell(max_corner - min_corner, [&](int x, int y) {
    match_count += predicate(get_pixel(bitmap, min_corner + glm::ivec2(x, y))) ? 1 : 0;
  });
  return static_cast<double>(match_count) / ((max_corner.x - min_corner.x) * (max_corner.y - min_corner.y));
}

bool is_transparent(glm::vec4 color) { return color.a == 0; }
bool is_opaque(glm::vec4 color) { return color.a >= 254; }

TEST(GlassPixels, FirstFrameShowsCracksAtTheImpactAndThePaneStaysOpaque) {
  GlassFixture fixture;
  OffscreenRenderer renderer(fixture, make_solid_pattern({0.2F, 0.2F, 0.2F, 1}));
  fixture.send_pointer(PointerPhase::kDown, {100, 100});
  fixture.advance_frames(0);
  const auto is_bright = [](glm::vec4 color) { return color.g > 130; };
  const Bitmap first = renderer.draw_frame();
  EXPECT_GT(compute_pixel_fraction(first, {80, 80}, {120, 120}, is_bright), 0.1);
  EXPECT_EQ(compute_pixel_fraction(first, {250, 0}, {400, 300}, is_bright), 0);

  fixture.advance_seconds(0.2);
  const Bitmap cracked = renderer.draw_frame();
  EXPECT_GT(compute_pixel_fraction(cracked, {250, 0}, {400, 300}, is_bright), 0.005);
  EXPECT_GT(compute_pixel_fraction(cracked, {0, 0}, cracked.size, is_opaque), 0.9995);
}

TEST(GlassPixels, SingleImageFallsAndEndsContinuously) {
  GlassFixture fixture;
  OffscreenRenderer renderer(fixture);
  const Bitmap intact = renderer.draw_frame();
  fixture.apply_impact();
  fixture.advance_seconds(1.1);
  EXPECT_GT(compute_pixel_fraction(renderer.draw_frame(), {100, 0}, {300, 100}, is_transparent), 0.4);

  ASSERT_TRUE(fixture.advance_until_phase(glass::BrokenImage::Phase::kFadingCracks, 5));
  EXPECT_GT(compare_bitmaps(renderer.draw_frame(), intact).mean, 2);
  fixture.advance_frames(23);
  ASSERT_TRUE(fixture.get_glass_effect().modifies_image());
  EXPECT_LT(compare_bitmaps(renderer.draw_frame(), intact).mean, 0.5);
  fixture.advance_frames(3);
  ASSERT_FALSE(fixture.get_glass_effect().modifies_image());
  EXPECT_EQ(compare_bitmaps(renderer.draw_frame(), intact).max, 0);
}

TEST(GlassPixels, PileIsDrawnInFrontOfTheNextImage) {
  GlassFixture fixture(make_permanent_pile_settings());
  OffscreenRenderer renderer(fixture, make_solid_pattern({0, 0.6F, 0, 1}));
  renderer.upload_layer(2, make_solid_pattern(kMagenta));
  fixture.set_neighbors(2);
  fixture.apply_impact();
  ASSERT_TRUE(fixture.advance_until_idle(8));
  const Bitmap frame = renderer.draw_frame();
  EXPECT_EQ(compute_pixel_fraction(frame, {0, 0}, {400, 100},
                                   [](glm::vec4 color) { return color == kMagenta * 255.F; }),
            1);
  EXPECT_GT(
      compute_pixel_fraction(frame, {0, 270}, {400, 300}, [](glm::vec4 color) { return color.g > color.r; }),
      0.7);
}

TEST(GlassPixels, TransparentRegionsShowNoCracks) {
  GlassFixture fixture;
  OffscreenRenderer renderer(fixture, [](glm::vec2 uv) { return uv.x < 0.5F ? kMagenta : glm::vec4(0); });
  const Bitmap intact = renderer.draw_frame();
  fixture.apply_impact({0.2F, 0.5F});
  fixture.advance_seconds(0.3);
  const Bitmap cracked = renderer.draw_frame();
  EXPECT_GT(compare_bitmaps(cracked, intact).mean, 2);
  EXPECT_EQ(compute_pixel_fraction(cracked, {215, 0}, {400, 300}, is_transparent), 1);
}

TEST(GlassPixels, ShardsFallIntoTheBleed) {
  GlassFixture fixture;
  fixture.layout.bleed = 80;
  fixture.configure();
  OffscreenRenderer renderer(fixture);
  EXPECT_EQ(compute_pixel_fraction(renderer.draw_frame(), {80, 385}, {480, 410}, is_transparent), 1);
  fixture.apply_impact();
  fixture.advance_seconds(1);
  EXPECT_LT(compute_pixel_fraction(renderer.draw_frame(), {80, 385}, {480, 410}, is_transparent), 0.6);
}

TEST(GlassPixels, TransitionIsAFunctionOfProgressBetweenBothImages) {
  for (const LayerId from : {kImageLayer, kNoLayer}) {
    Settings settings = make_default_settings({});
    settings.transition = TransitionName::kGlass;
    SceneFixture fixture(settings, {240, 160});
    OffscreenRenderer renderer(fixture);
    renderer.upload_layer(2, make_solid_pattern(kMagenta));
    const auto draw_at_progress = [&](float progress) {
      fixture.scene.scrub_transition(from, 2, progress);
      return renderer.draw_frame();
    };
    const Bitmap start = rasterize_pattern(
        {240, 160}, from == kNoLayer ? make_solid_pattern(glm::vec4(0)) : sample_wave_pattern);
    const Bitmap end = rasterize_pattern({240, 160}, make_solid_pattern(kMagenta));
    const Bitmap halfway = draw_at_progress(0.5F);
    EXPECT_GT(compare_bitmaps(halfway, start).mean, 20);
    EXPECT_GT(compare_bitmaps(halfway, end).mean, 20);
    EXPECT_LT(compare_bitmaps(draw_at_progress(0.999F), end).mean, 0.5);
    EXPECT_LT(compare_bitmaps(draw_at_progress(0.001F), start).mean, 0.5);
    EXPECT_EQ(compare_bitmaps(draw_at_progress(0.5F), halfway).max, 0);
  }
}

}  // namespace
}  // namespace swish::test
