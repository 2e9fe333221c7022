#include "offscreen_renderer.hpp"
#include "support/inspect.hpp"

namespace swish::test {
namespace {

constexpr glm::vec2 kImageSize{400, 200};
constexpr glm::vec2 kFrom{40, 30};
constexpr glm::vec2 kTo{360, 170};
const Line kCut = make_line_through(kFrom, kTo);

/// Visits the pixels that both halves still cover after a few ticks.
void for_each_inner_pixel(const Bitmap& bitmap, const std::function<void(glm::vec2, glm::vec4)>& visit) {
  const float ratio = static_cast<float>(bitmap.size.x) / kImageSize.x;
  for_each_cell(bitmap.size, [&](int x, int y) {
    const glm::vec2 point = (glm::vec2(x, y) + 0.5F) / ratio;
    if (point == glm::clamp(point, glm::vec2(30), kImageSize - 30.F)) visit(point, get_pixel(bitmap, {x, y}));
  });
}

TEST(ClassicSlicePixels, HalvesSlideAndFadeOverTheBackground) {
  for (const glm::vec4 background : {glm::vec4(0), glm::vec4(0, 0, 1, 1)}) {
    SceneFixture fixture(make_classic_settings(kSlice), kImageSize);
    OffscreenRenderer renderer(fixture);
    if (background.a > 0) fixture.set_neighbors(2, 2);
    renderer.upload_layer(2, make_solid_pattern(background));
    fixture.swipe(kFrom, kTo);
    fixture.advance_frames(12);
    const Bitmap actual = renderer.draw_frame();
    for_each_cell(actual.size, [&](int x, int y) {
      const glm::vec2 point = glm::vec2(x, y) + 0.5F;
      const glm::vec2 source = point + kCut.direction * (kCut.get_signed_distance(point) >= 0 ? 60.F : -60.F);
      const float inside = std::min({source.x, source.y, kImageSize.x - source.x, kImageSize.y - source.y});
      if (std::abs(inside) < 1.5F || std::abs(kCut.get_signed_distance(point)) < 1.5F) return;
      const glm::vec4 expected = glm::mix(background, sample_wave_pattern(source / kImageSize),
                                          inside > 0 ? (255 - 3 * 12) / 255.F : 0);
      ASSERT_LT(glm::distance(get_pixel(actual, {x, y}), expected * 255.F), 3) << x << ", " << y;
    });
    fixture.advance_frames(70);
    EXPECT_LE(compare_bitmaps(renderer.draw_frame(),
                              rasterize_pattern(kImageSize, background.a > 0 ? make_solid_pattern(background)
                                                                             : sample_wave_pattern))
                  .max,
              1);
  }
}

TEST(ClassicSlicePixels, TheHalvesMeetWithNoSeam) {
  for (const float ratio : {1.F, 2.F}) {
    for (const float alpha : {1.F, 0.5F}) {
      SceneFixture fixture(make_classic_settings(kSlice), kImageSize);
      OffscreenRenderer renderer(fixture, make_solid_pattern(glm::vec4(alpha)), ratio);
      fixture.swipe(kFrom, kTo);
      for (const int ticks : {0, 5}) {
        fixture.advance_frames(ticks);
        for_each_inner_pixel(renderer.draw_frame(), [&](glm::vec2 point, glm::vec4 color) {
          // Conventional anti-aliasing of both halves would leave the seam 25% transparent.
          ASSERT_NEAR(color.a, alpha * (255 - 3 * ticks), 0.02 * 255)
              << point.x << ", " << point.y << ", tick " << ticks;
        });
      }
    }
  }
}

TEST(SlicePixels, TheCutEdgeIsAntiAliasedWithClassicAndDefaultSettings) {
  Settings unshaded = make_default_settings(kSlice);
  unshaded.shadow = unshaded.glint = 0;
  unshaded.gap = 0.04F;
  unshaded.duration = 1.3F;
  unshaded.tilt = 1;
  for (const Settings& settings : {make_classic_settings(kSlice), unshaded}) {
    SceneFixture fixture(settings, kImageSize);
    OffscreenRenderer renderer(fixture, make_solid_pattern(glm::vec4(1)));
    fixture.swipe({0, 90}, {400, 110});
    fixture.advance_frames(30);
    const Bitmap actual = renderer.draw_frame();
    // The coverage in a column sums to the edge's position, which must vary continuously.
    const auto sum_column_coverage = [&](int x) {
      float total = 0;
      for (int y = 70; y < 130; ++y) total += get_pixel(actual, {x, y}).a / 255;
      return total / get_sliced_images(fixture)[0].get_opacity();
    };
    for (int x = 40; x < 100; ++x)
      ASSERT_LT(std::abs(sum_column_coverage(x + 1) - sum_column_coverage(x)), 0.3F) << x;
    int partial_pixel_count = 0;
    const float full = 255 * get_sliced_images(fixture)[0].get_opacity();
    for_each_cell({60, 60}, [&](int x, int y) {
      partial_pixel_count += std::abs(get_pixel(actual, {40 + x, 70 + y}).a / full - 0.5F) < 0.4F ? 1 : 0;
    });
    EXPECT_GT(partial_pixel_count, 30);
  }
}

TEST(SlicePixels, ANewCutShowsTheUnmodifiedImage) {
  Settings settings = make_default_settings(kSlice);
  settings.glint = 0;
  SceneFixture fixture(settings, kImageSize);
  OffscreenRenderer renderer(fixture);
  fixture.swipe(kFrom, kTo);
  fixture.advance_frames(0);
  const Difference error =
      compare_bitmaps(renderer.draw_frame(), rasterize_pattern(kImageSize, sample_wave_pattern));
  EXPECT_LE(error.max, 4);
  EXPECT_LT(error.mean, 0.1);
  fixture.advance_frames(10);
  EXPECT_GT(compare_bitmaps(renderer.draw_frame(), rasterize_pattern(kImageSize, sample_wave_pattern)).max,
            30);
}

TEST(ClassicSlicePixels, TheBladeIsAThinWhiteLineFromThePressToThePointer) {
  SceneFixture fixture(make_classic_settings(kSlice), kImageSize);
  OffscreenRenderer renderer(fixture, make_solid_pattern({0, 0, 0, 1}));
  fixture.send_pointer(PointerPhase::kDown, kFrom);
  fixture.send_pointer(PointerPhase::kMove, kTo);
  const Bitmap actual = renderer.draw_frame();
  for_each_cell(actual.size, [&](int x, int y) {
    const glm::vec2 point = glm::vec2(x, y) + 0.5F;
    const float along = std::clamp(glm::dot(point - kFrom, kCut.direction), 0.F, glm::distance(kFrom, kTo));
    const float offset = glm::distance(point, kFrom + kCut.direction * along);
    if (offset > 0.25F && offset < 2) return;
    ASSERT_LT(glm::distance(get_pixel(actual, {x, y}), glm::vec4(glm::vec3(offset < 2 ? 255 : 0), 255)), 2)
        << x << ", " << y;
  });
  fixture.send_pointer(PointerPhase::kCancel, kTo);
  EXPECT_EQ(
      compare_bitmaps(renderer.draw_frame(), rasterize_pattern(kImageSize, make_solid_pattern({0, 0, 0, 1})))
          .max,
      0);
}

TEST(SlicePixels, PiecesKeepTheStirDisplacement) {
  Settings settings = make_classic_settings(kStir);
  settings.shading = Shading::kNone;
  SceneFixture uncut(settings, kImageSize);
  settings.effect = kStir | kSlice;
  SceneFixture cut(settings, kImageSize);
  for (SceneFixture* fixture : {&uncut, &cut}) fixture->move_pointer({120, 80}, {280, 120}, 4 / 60.0);
  cut.perform_action(actions::Slice{{0, 0.5F}, {1, 0.5F}});
  for (SceneFixture* fixture : {&uncut, &cut}) fixture->advance_frames(4);
  const Bitmap stirred = OffscreenRenderer(uncut).draw_frame();
  ASSERT_GT(compare_bitmaps(stirred, rasterize_pattern(kImageSize, sample_wave_pattern)).max, 30);
  for_each_inner_pixel(OffscreenRenderer(cut).draw_frame(), [&](glm::vec2 point, glm::vec4 color) {
    if (std::abs(point.y - 100) < 2) return;
    const glm::vec4 source = get_pixel(stirred, point + glm::vec2(point.y > 100 ? 20 : -20, 0));
    ASSERT_LT(glm::distance(color, source * (243 / 255.F)), 3) << point.x << ", " << point.y;
  });
}

}  // namespace
}  // namespace swish::test
